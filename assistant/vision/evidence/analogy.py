"""Settles a doubt by analogy: QC differs from QS as, in this very picture, 7C does from 7S.

Taking one card from the other leaves only what tells them apart, so a few rows of a suit sign are
enough, in any artwork. Lengths here are in card widths.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple

import cv2
import numpy as np

from assistant.game import DECK, Card, Rank, Suit
from assistant.vision.assignment import Evidence
from assistant.vision.evidence.inks import CARD_BORDER, InkMap, find_index
from assistant.vision.picture import Levels
from assistant.vision.reading import Reading

MOST_PAIRS = 16  # more doubts than this mean covered suits, where there is nothing to compare
FEWEST_EXAMPLES = 2

MISPLACED = 0.05  # two cards are laid over each other within this reach
LANE = 0.12  # to either side of an index's middle
INDEX_REACH = 0.09  # and as far as a small sign reaches
SIGN_SIDE = 0.17  # the side of a square that holds a small suit sign
SIGN_SHIFT = (0.03, 0.07)  # down and across: a sign moves with the size of the rank before it
MOST_SQUARES = 10
FAINT_DIFFERENCE = 0.25  # of full ink: a smaller difference is smoothing or grain


class _Grade(NamedTuple):
    match: float  # from -1 to 1
    nats: float  # against the two cards lying the other way round


# Only a close match settles a doubt by itself. On drawn decks, a loose one misleads 1 time in 40.
GRADES = (_Grade(0.75, 7.5), _Grade(0.5, 3.0))
MATCH_LEAD = 0.3  # of either, over the best match the other way round


def by_analogy(
    reading: Reading, ink_maps: Mapping[Card, InkMap], groups: Iterable[Sequence[Card]]
) -> Evidence:
    """For the pairs of cards within these groups."""
    known = {card for card in ink_maps if reading.is_sure(card)}
    index = find_index(list(ink_maps.values()))

    @cache
    def difference(one: Card, other: Card) -> Levels:
        lane = index.centre.x if one.rank is other.rank else None
        return _difference(ink_maps[one].ink, ink_maps[other].ink, lane)

    evidence = {card: np.zeros(len(DECK)) for card in ink_maps}
    pairs = (
        (pair, examples)
        for group in groups
        for pair in combinations(group, 2)
        if ink_maps.keys() >= set(pair)
        and len(examples := [ex for ex in _analogies(*pair) if ex != pair and known >= set(ex)])
        >= FEWEST_EXAMPLES
    )
    for (one, other), examples in islice(pairs, MOST_PAIRS):
        ours = difference(one, other)
        if one.rank is other.rank >= Rank.JACK:
            ours = _without_portraits(ours, index.centre.x)
        kept, swapped = _matches(ours, [difference(*example) for example in examples])
        match, lead = max(kept, swapped), abs(kept - swapped)
        nats = max((g.nats for g in GRADES if match > g.match and lead > MATCH_LEAD), default=0)
        unlike = (other, one) if kept > swapped else (one, other)
        for card, name in zip((one, other), unlike, strict=True):
            evidence[card][DECK.index(name)] = nats / 2
    return evidence


def _analogies(one: Card, other: Card) -> list[tuple[Card, Card]]:
    """The pairs of cards that differ as these two do."""
    if one.rank is other.rank:
        return [(Card(rank, one.suit), Card(rank, other.suit)) for rank in Rank]
    if one.suit is other.suit:
        return [(Card(one.rank, suit), Card(other.rank, suit)) for suit in Suit]
    return []


def _difference(one: Levels, other: Levels, lane: int | None) -> Levels:
    """The first less the second, laid over it to a fraction of a pixel, as far as both show.

    They are lined up by what lies around the column `lane`, if given: portraits would mislead.
    """
    rows, width = min(len(one), len(other)), one.shape[1]
    ours, theirs = (cv2.GaussianBlur(ink[:rows], (3, 3), 0.6) for ink in (one, other))
    rim, reach = (
        min(round(CARD_BORDER * width), rows // 3),
        min(round(MISPLACED * width), rows // 3),
    )
    left, right = rim, width - rim
    if lane is not None:
        left, right = max(lane - round(LANE * width), left), min(lane + round(LANE * width), right)
    around = cv2.copyMakeBorder(theirs, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    area, mark = around[rim:, left : right + 2 * reach], ours[rim:, left:right]
    errors = np.asarray(cv2.matchTemplate(area, mark, cv2.TM_SQDIFF), np.float32)
    y, x = np.unravel_index(errors.argmin(), errors.shape)
    shift = np.array([[1, 0, _lowest(errors[y], int(x))], [0, 1, _lowest(errors[:, x], int(y))]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    rest = ours - cv2.warpAffine(around, shift, (width, rows), None, flags, cv2.BORDER_REPLICATE)
    # These are no print: a line right across, the rim, and the next card's corners.
    rest -= np.median(rest, axis=1, keepdims=True)
    rest[:rim] = rest[:, :rim] = rest[:, width - rim :] = 0
    rest[rows - rim :, : 2 * rim] = rest[rows - rim :, width - 2 * rim :] = 0
    return np.asarray(rest, np.float32)


def _without_portraits(difference: Levels, lane: int) -> Levels:
    """Two portraits differ in so many ways that one would pass for a suit sign."""
    width = difference.shape[1]
    from_middle = np.abs(np.arange(width) - width / 2)
    return np.where(abs(from_middle - abs(lane - width / 2)) < INDEX_REACH * width, difference, 0)


def _lowest(errors: Levels, at: int) -> float:
    """Where a parabola through the lowest of these and its neighbours is lowest."""
    if not 0 < at < len(errors) - 1:
        return float(at)
    before, here, after = map(float, errors[at - 1 : at + 2])
    return at + (before - after) / max(2 * (before + after - 2 * here), 1e-6)


def _matches(difference: Levels, examples: Sequence[Levels]) -> tuple[float, float]:
    """How well some square of this difference is found in most examples; and how well reversed."""
    down, across = (round(reach * difference.shape[1]) for reach in SIGN_SHIFT)
    padded = [np.pad(example, ((down, 2 * down), (across, across))) for example in examples]
    best = np.zeros(2)
    for top, left, square in islice(_squares(difference), MOST_SQUARES):
        bottom, right = top + len(square) + 2 * down, left + square.shape[1] + 2 * across
        found = [_match(square, ex[top:bottom, left:right]) for ex in padded if len(ex) >= bottom]
        if len(found) >= FEWEST_EXAMPLES:
            best = np.maximum(best, np.sort(found, axis=0)[(len(found) - 1) // 2])
    return float(best[0]), float(best[1])


def _squares(difference: Levels) -> Iterator[tuple[int, int, Levels]]:
    """The squares where two cards differ most, each with its top and its left."""
    rows, width = difference.shape
    side = round(SIGN_SIDE * width)
    energy = cv2.GaussianBlur(difference**2, (0, 0), side / 6)
    while energy.max() > FAINT_DIFFERENCE**2 / side:
        y, x = divmod(int(energy.argmax()), width)
        top, left = (max(min(at - side // 2, end - side), 0) for at, end in ((y, rows), (x, width)))
        energy[
            max(y - side // 2, 0) : y + side // 2 + 1, max(x - side // 2, 0) : x + side // 2 + 1
        ] = 0
        square = difference[top : top + side, left : left + side]
        if np.abs(square).max() > FAINT_DIFFERENCE:
            yield top, left, square


def _match(square: Levels, area: Levels) -> tuple[float, float]:
    """1 if the area holds this very square, at this strength; and the same for its reverse."""
    products = cv2.matchTemplate(area, square, cv2.TM_CCORR)
    sums = cv2.boxFilter(area**2, -1, square.shape[::-1], anchor=(0, 0), normalize=False)
    matches = 2 * products / (sums[: len(products), : products.shape[1]] + (square**2).sum())
    return float(matches.max()), float(-matches.min())
