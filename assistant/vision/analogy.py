"""Settles a doubt by analogy: QC differs from QS as, in this very picture, 7C does from 7S.

Taking one card from the other leaves only what tells them apart, so a few rows of a suit sign are
enough, in any artwork. Lengths here are in card widths.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice

import cv2
import numpy as np

from assistant.game import DECK, Card, Rank, Suit
from assistant.vision.accounting import Evidence
from assistant.vision.faces import Face, Levels
from assistant.vision.reading import Reading

UNLIKE = 4.0  # nats against each of two cards, so 8 against their swap
MOST_PAIRS = 16  # more doubts than this mean covered suits, where there is nothing to compare
FEWEST_EXAMPLES = 2

MISPLACED = 0.05  # two cards are laid over each other within this reach
PATCH = 0.17  # the side of a square that holds a small suit sign
ASTRAY = (0.035, 0.1)  # down and across: a sign moves with the size of the rank before it
MOST_PATCHES = 10  # the faces of two courts differ in more places than their signs
FAINT = 0.25  # of full ink: a smaller difference is smoothing or grain

# A match runs from -1 to 1. See docs/reading.md for how often these mislead.
CLOSE = 0.7
LEAD = 0.25  # over the best match for the two cards the other way round


def by_analogy(
    reading: Reading, faces: Mapping[Card, Face], groups: Iterable[Sequence[Card]]
) -> Evidence:
    """For the pairs of cards within these groups."""
    known = {card for card in faces if reading.alike(card) == (card,)}
    difference = cache(lambda one, other: _difference(faces[one].ink, faces[other].ink))
    evidence = {card: np.zeros(len(DECK)) for card in faces}
    pairs = (
        (pair, examples)
        for group in groups
        for pair in combinations(group, 2)
        if len(examples := [ex for ex in _analogies(*pair) if ex != pair and known >= set(ex)])
        >= FEWEST_EXAMPLES
    )
    for (one, other), examples in islice(pairs, MOST_PAIRS):
        kept, swapped = _matches(difference(one, other), [difference(*ex) for ex in examples])
        if max(kept, swapped) > CLOSE and abs(kept - swapped) > LEAD:
            unlike = (other, one) if kept > swapped else (one, other)
            for card, name in zip((one, other), unlike, strict=True):
                evidence[card][DECK.index(name)] = UNLIKE
    return evidence


def _analogies(one: Card, other: Card) -> list[tuple[Card, Card]]:
    """The pairs of cards that differ as these two do."""
    if one.rank is other.rank:
        return [(Card(rank, one.suit), Card(rank, other.suit)) for rank in Rank]
    if one.suit is other.suit:
        return [(Card(one.rank, suit), Card(other.rank, suit)) for suit in Suit]
    return []


def _difference(one: Levels, other: Levels) -> Levels:
    """The first less the second, laid over it to a fraction of a pixel, as far as both show."""
    rows, width = min(len(one), len(other)), one.shape[1]
    ours, theirs = (cv2.GaussianBlur(ink[:rows], (3, 3), 0.6) for ink in (one, other))
    reach = min(round(MISPLACED * width), (rows - 1) // 3)
    around = cv2.copyMakeBorder(theirs, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    errors = np.asarray(cv2.matchTemplate(around, ours, cv2.TM_SQDIFF), np.float32)
    y, x = np.unravel_index(errors.argmin(), errors.shape)
    shift = np.array([[1, 0, _lowest(errors[y], int(x))], [0, 1, _lowest(errors[:, x], int(y))]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    rest = ours - cv2.warpAffine(around, shift, (width, rows), None, flags, cv2.BORDER_REPLICATE)
    # A line right across is a card's edge or its shadow.
    return np.asarray(rest - np.median(rest, axis=1, keepdims=True), np.float32)


def _lowest(errors: Levels, at: int) -> float:
    """Where a parabola through the lowest of these and its neighbours is lowest."""
    if not 0 < at < len(errors) - 1:
        return float(at)
    before, here, after = map(float, errors[at - 1 : at + 2])
    return at + (before - after) / max(2 * (before + after - 2 * here), 1e-6)


def _matches(difference: Levels, examples: Sequence[Levels]) -> tuple[float, float]:
    """How well some patch of this difference is found in most examples; and how well reversed."""
    down, across = (round(reach * difference.shape[1]) for reach in ASTRAY)
    padded = [np.pad(example, ((down, 2 * down), (across, across))) for example in examples]
    best = np.zeros(2)
    for top, left, patch in islice(_patches(difference), MOST_PATCHES):
        bottom, right = top + len(patch) + 2 * down, left + patch.shape[1] + 2 * across
        found = [_match(patch, ex[top:bottom, left:right]) for ex in padded if len(ex) >= bottom]
        if len(found) >= FEWEST_EXAMPLES:
            best = np.maximum(best, np.sort(found, axis=0)[(len(found) - 1) // 2])
    return float(best[0]), float(best[1])


def _patches(difference: Levels) -> Iterator[tuple[int, int, Levels]]:
    """The squares where two cards differ most, each with its top and its left."""
    rows, width = difference.shape
    side = round(PATCH * width)
    energy = cv2.GaussianBlur(difference**2, (0, 0), side / 6)
    while energy.max() > FAINT**2 / side:
        y, x = divmod(int(energy.argmax()), width)
        top, left = (max(min(at - side // 2, end - side), 0) for at, end in ((y, rows), (x, width)))
        energy[
            max(y - side // 2, 0) : y + side // 2 + 1, max(x - side // 2, 0) : x + side // 2 + 1
        ] = 0
        patch = difference[top : top + side, left : left + side]
        if np.abs(patch).max() > FAINT:
            yield top, left, patch


def _match(patch: Levels, area: Levels) -> tuple[float, float]:
    """1 if the area holds this very patch, at this strength; and the same for its reverse."""
    products = cv2.matchTemplate(area, patch, cv2.TM_CCORR)
    sums = cv2.boxFilter(area**2, -1, patch.shape[::-1], anchor=(0, 0), normalize=False)
    matches = 2 * products / (sums[: len(products), : products.shape[1]] + (patch**2).sum())
    return float(matches.max()), float(-matches.min())
