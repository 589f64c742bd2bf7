"""Which cards of a learned deck each thing on the table cannot be.

A top only ever rules a card out. Cards that look the same as far as they show, and cards that the
deck has not learned, all cost nothing, so they stay in doubt.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game import DECK
from assistant.vision.accounting import Costs
from assistant.vision.learned import SHARPER, LearnedDeck
from assistant.vision.sketches import Sketches
from assistant.vision.tops import SAME_TOP, Levels, Top, View, differences

UNLIKE = 40.0  # nats: more than the namer can say against a rank and a suit together
LEVELS_TO_A_NAT = 2  # so that two cards told apart by 7 levels each are beyond doubt
# A card may match and still be ruled out by one that matches far better. Between look-alikes the
# blur of scaling alone stays under this ratio and these levels.
WORSE_RATIO, WORSE_LEVELS = 1.5, 5
ROUGH_MATCH = 50  # root-mean-square levels: a card's own top was under 40 in every trial
PROMISING = 6  # of those levels behind the nearest top: the rough comparison cannot tell
MOST_TRIES = 20  # in order of rough likeness, a card's own top came no later than this
FIRST_TRIES = 4  # are enough for most cards, and so to tell whether a deck is worth more
MORE_TRIES = 2  # after the last that matched


class Likeness(NamedTuple):
    costs: Costs  # for each view, of being each card of the DECK
    matched: NDArray[np.bool_]  # whether each view looks like any card that the deck has learned


@dataclass(frozen=True, slots=True)
class _Search:
    """One view against a deck's tops, which are known by their index. Each trial is dear."""

    tops: Sequence[Top]
    view: View
    errors: Levels  # of the rough comparison
    places: NDArray[np.intp]
    tried: dict[int, Levels]

    @property
    def has_matched(self) -> bool:
        return any(map(_matches, self.tried.values()))

    def is_near(self, n: int) -> bool:
        return bool(self.errors[n] < ROUGH_MATCH)

    def is_promising(self, n: int) -> bool:
        return self.is_near(n) and bool(self.errors[n] < self.errors.min() + PROMISING)

    def matches(self, n: int) -> bool:
        return n in self.tried and _matches(self.tried[n])

    def tries(self, n: int) -> bool:
        if n not in self.tried:
            rows = differences(self.tops[n], self.view, self.places[n])
            # A sliver of an A fits roughly anywhere along its slope, so try from the middle too.
            if rows.max(initial=0) > SAME_TOP / 2 and self.is_promising(n):
                again = differences(self.tops[n], self.view, np.zeros(2, np.intp))
                rows = again if len(again) and again.max() < rows.max() else rows
            self.tried[n] = rows
        return self.matches(n)


class Comparer:
    def __init__(self, deck: LearnedDeck) -> None:
        self.deck = deck
        self._tops = list(deck.tops.values())
        self._sketches = Sketches(self._tops)

    def roughly(self, view: View) -> float:
        """How far the view is from the nearest card, at a glance."""
        return float(self._sketches.compare(view)[0].min())

    def knows(self, view: View) -> bool:
        return self._search(view, FIRST_TRIES).has_matched

    def likeness(self, views: Sequence[View]) -> Likeness:
        searches = [self._search(view, MOST_TRIES) for view in views]
        for search in searches:
            for n in filter(search.is_promising, range(len(self._tops))):
                search.tries(n)
        # A search stops early, and may have been content with a look-alike. So each top looks for
        # its own view too, and then each view meets every card that it could swap with.
        for n in range(len(self._tops)):
            nearest = sorted(searches, key=lambda search: search.errors[n])[:MOST_TRIES]
            _until_no_more_match(search.tries(n) for search in nearest if search.is_near(n))
        matches = np.array([[s.matches(n) for n in range(len(self._tops))] for s in searches])
        for search, rivals in zip(searches, matches @ matches.T @ matches, strict=True):
            for n in np.flatnonzero(rivals).tolist():
                search.tries(n)
        costs = np.zeros((len(views), len(DECK)))
        costs[:, [DECK.index(card) for card in self.deck.tops]] = [
            self._costs(search.tried) for search in searches
        ]
        return Likeness(costs, np.array([search.has_matched for search in searches]))

    def _search(self, view: View, tries: int) -> _Search:
        search = _Search(self._tops, view, *self._sketches.compare(view), {})
        nearest = np.argsort(search.errors)[:tries].tolist()
        _until_no_more_match(search.tries(n) for n in nearest if search.is_near(n))
        return search

    def _costs(self, tried: dict[int, Levels]) -> Costs:
        costs = np.full(len(self._tops), UNLIKE)
        matches = {n: rows for n, rows in tried.items() if _matches(rows)}
        for n, rows in tried.items():
            # Only over rows that both show, or a short top would beat a long one by hiding more.
            behind = (
                rows[: len(better)].max(initial=0) - WORSE_RATIO * better.max() - WORSE_LEVELS
                for rival, better in matches.items()
                if _equally_sharp(self._tops[n], self._tops[rival])
            )
            excess = max(0, rows.max(initial=0) - SAME_TOP, *behind)
            costs[n] = min(excess / LEVELS_TO_A_NAT, UNLIKE)
        return costs


def _until_no_more_match(trials: Iterable[bool]) -> None:
    misses = None
    for is_match in trials:
        if is_match:
            misses = 0
        elif misses is not None and (misses := misses + 1) == MORE_TRIES:
            return


def _matches(rows: Levels) -> bool:
    return bool(len(rows) and rows.max() < SAME_TOP)


def _equally_sharp(one: Top, other: Top) -> bool:
    return 1 / SHARPER < one.card_width / other.card_width < SHARPER
