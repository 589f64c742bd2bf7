"""What each card box looks like to the naming net, as costs for the assignment."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from assistant.game import DECK
from assistant.geometry import Rect
from assistant.vision import nets
from assistant.vision.assignment import LEGIBLE, NO_CARD, SURE, Costs, card_lead, is_legible, lead
from assistant.vision.evidence.inks import COVER_ERROR
from assistant.vision.layout.candidates import CardBox
from assistant.vision.picture import Picture, crop

# On a strange deck the naming net is sometimes certain and wrong, so its word has a limit.
MOST_SURPRISE = 12.0  # nats
FINDERS_WORD = 4.0  # nats at most: on whether a card lies in the top row, it is a second witness
ZOOMS = (1.6, 2.8)  # of the closer looks: the last brings the smallest index to a usual size
SECOND_LOOK = 0.5  # of such a look's word counts: it shares some mistakes with the first
FEWEST_ODD = 2  # cards that show an ink which their suit seldom has: one may be tinted


class Namer:
    """Names the boxes of one picture, each once. The first ones show the kind of deck."""

    def __init__(self, picture: Picture, first: Sequence[CardBox]) -> None:
        self._picture, self._first = picture, first
        self._namings: dict[Rect, nets.Naming] = {}
        self._costs: dict[CardBox, Costs] = {}
        cards = [(b, n) for b, n in zip(first, self._named(first), strict=True) if n.is_card > 0]
        odd = (_is_odd(naming, is_whole=box.part == box.rect) for box, naming in cards)
        self.has_odd_inks = sum(odd) >= FEWEST_ODD

    @property
    def strips_named(self) -> int:
        return len(self._namings)

    def costs(self, boxes: Sequence[CardBox]) -> list[Costs]:
        new = [box for box in boxes if box not in self._costs]
        for box, naming in zip(new, self._named(new), strict=True):
            costs = _costs(naming, self.has_odd_inks)
            if box.part == box.rect and (box.odds > 0 or card_lead(costs) > -LEGIBLE):
                costs = self._by_both_corners(box, costs)
            costs[NO_CARD if box.odds > 0 else slice(NO_CARD)] += min(abs(box.odds), FINDERS_WORD)
            self._costs[box] = costs
        return [self._costs[box] for box in boxes]

    def shapes(self, boxes: Sequence[CardBox]) -> list[nets.Scores]:
        """The surprise of each suit, by the shape of its sign and whatever its colour."""
        return [naming.shapes for naming in self._named(boxes)]

    def home_marks(self, boxes: Sequence[CardBox]) -> list[float]:
        """For each of these that is empty, the odds that it has a foundation's mark."""
        return [naming.is_home for naming in self._named(boxes) if naming.is_card < 0]

    def _named(self, boxes: Sequence[CardBox]) -> list[nets.Naming]:
        new = [*dict.fromkeys(b.part for b in boxes if b.shown and b.part not in self._namings)]
        self._namings.update(_closely_named(self._picture, new))
        return [self._namings[box.part] if box.shown else _OUT_OF_SIGHT for box in boxes]

    def _by_both_corners(self, box: CardBox, upright: Costs) -> Costs:
        """A pointer or a tooltip seldom covers both of a whole card's indices."""
        if (lead(upright) >= SURE and card_lead(upright) > 0) or not self._has_two_indices:
            return upright
        (turned,) = self._turned([box])
        if not is_legible(turned):
            return upright
        if is_legible(upright) and upright[turned.argmin()] >= LEGIBLE:
            return np.minimum(upright, turned)  # either may be the covered one
        if not is_legible(upright):
            return turned
        both = upright + SECOND_LOOK * turned
        return np.asarray(both - both.min() + upright.min())

    @cached_property
    def _has_two_indices(self) -> bool:
        whole = [box for box in self._first if box.part == box.rect]
        upright = [_costs(naming, self.has_odd_inks) for naming in self._named(whole)]
        plain = [(b, c) for b, c in zip(whole, upright, strict=True) if is_legible(c)][-4:]
        turned = self._turned([box for box, _ in plain])
        agreed = (
            lead(other) >= LEGIBLE and other.argmin() == costs.argmin()
            for (_, costs), other in zip(plain, turned, strict=True)
        )
        return 2 * sum(agreed) > len(plain)

    def _turned(self, boxes: Sequence[CardBox]) -> list[Costs]:
        strips = [_turned_strip(self._picture, box.rect) for box in boxes]
        return [_costs(naming, self.has_odd_inks) for naming in nets.name(strips)]


def name_card(picture: Picture, shown: Rect) -> Costs:
    (naming,) = nets.name([_strip(picture, shown)])
    return _costs(naming, _is_odd(naming, is_whole=True))


def features_of(picture: Picture, shown: Sequence[Rect]) -> list[nets.Scores]:
    return [naming.features for naming in nets.name([_strip(picture, part) for part in shown])]


def _closely_named(picture: Picture, parts: Sequence[Rect]) -> dict[Rect, nets.Naming]:
    """Looks closer at the unsure cards, and again if the deck's small index is the cause."""

    def look(parts: Sequence[Rect], zoom: float) -> dict[Rect, nets.Naming]:
        return dict(zip(parts, nets.name([_strip(picture, p, zoom) for p in parts]), strict=True))

    first = look(parts, 1)
    namings = dict(first)
    for zoom in ZOOMS:
        closer = look([part for part in parts if _least_lead(namings[part]) < SURE], zoom)
        namings |= {part: _joined(namings[part], naming) for part, naming in closer.items()}
        clearer = sum(lead(n.ranks) > lead(first[part].ranks) for part, n in closer.items())
        if 2 * clearer <= len(DECK):
            break
    return namings


def _is_odd(naming: nets.Naming, is_whole: bool) -> bool:
    """Whether its ink is an unusual one, or speaks for another suit than its whole shape does."""
    return max(naming.has_odd_inks, is_whole * naming.shapes[naming.suits.argmin()]) > LEGIBLE


def _least_lead(naming: nets.Naming) -> float:
    return min(lead(naming.ranks), lead(naming.suits)) if naming.is_card > 0 else math.inf


def _joined(first: nets.Naming, second: nets.Naming) -> nets.Naming:
    return first._replace(
        ranks=nets.surprise(-first.ranks - SECOND_LOOK * second.ranks),
        suits=nets.surprise(-first.suits - SECOND_LOOK * second.suits),
        shapes=nets.surprise(-first.shapes - SECOND_LOOK * second.shapes),
    )


def _strip(picture: Picture, shown: Rect, zoom: float = 1) -> Picture:
    centre = shown.left + shown.width / 2
    # A row too many shows only the next card's edge, and one too few may cost the tip of a suit.
    rows = shown.height + COVER_ERROR * shown.width
    return nets.cut_strip(picture, centre, shown.top, shown.width, rows, zoom)


def _turned_strip(picture: Picture, card: Rect) -> Picture:
    margin = card.width // 8  # more than a strip's own
    turned = crop(picture, card.grown(margin))[::-1, ::-1]
    return _strip(turned, Rect(margin, margin, card.width, card.height))


def _costs(naming: nets.Naming, has_odd_inks: bool) -> Costs:
    """A covered suit costs nothing, as it is just as covered on every rival table."""
    suits = naming.shapes if has_odd_inks else naming.suits
    whether = np.logaddexp(0, [-naming.is_card, naming.is_card])
    ranks, suits, (card, no_card) = (
        np.minimum(part, MOST_SURPRISE) for part in (naming.ranks, suits - suits.min(), whether)
    )
    return np.append(np.add.outer(ranks, suits).ravel() + card, no_card).astype(np.float64)


_EVEN = nets.surprise(np.zeros(13, np.float32))
_OUT_OF_SIGHT = nets.Naming(_EVEN, _EVEN[:4], _EVEN[:4], 0, MOST_SURPRISE, 0, _EVEN[:0])
