"""Which cards of a learned deck each thing on the table cannot be.

A top only ever rules a card out. Cards that look the same as far as they show, and cards that the
deck has not learned, all cost nothing, so they stay in doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game import DECK
from assistant.vision.accounting import Costs
from assistant.vision.learned import SHARPER, LearnedDeck
from assistant.vision.tops import FEWEST_ROWS, MATCH, Levels, Sketches, Top, View, differences

UNLIKE = 40.0  # nats: more than the namer can say against a rank and a suit together
LEVELS_TO_A_NAT = 2  # so that two cards told apart by 7 levels each are beyond doubt
# A card may match and still be ruled out by one that matches far better. Between look-alikes the
# blur of scaling alone stays under this ratio and these levels.
WORSE_RATIO, WORSE_LEVELS = 1.5, 5
ROUGH_MATCH = 50  # root-mean-square levels: a card's own top was under 40 in every trial
MOST_TRIES = 20  # in order of rough likeness, a card's own top came no later than this
MORE_TRIES = 3  # after the last that matched


class Likeness(NamedTuple):
    costs: Costs  # for each view, of being each card of the DECK
    matched: NDArray[np.bool_]  # whether each view looks like any card that the deck has learned


class Comparer:
    def __init__(self, deck: LearnedDeck) -> None:
        self.deck = deck
        self._tops = list(deck.tops.values())
        self._sketches = Sketches(self._tops)

    def roughly(self, view: View) -> float:
        """How far the view is from the nearest card, at a glance."""
        return float(self._sketches.compare(view)[0].min())

    def knows(self, view: View) -> bool:
        return any(map(_matches, self._search(view, MORE_TRIES).values()))

    def likeness(self, views: Sequence[View]) -> Likeness:
        found = [self._search(view, MOST_TRIES) for view in views]
        matches = np.zeros((len(views), len(self._tops)), bool)
        for row, tried in zip(matches, found, strict=True):
            row[[n for n, rows in tried.items() if _matches(rows)]] = True
        # The search stops early. It must not pass over a card that this one could swap with.
        for view, tried, rivals in zip(views, found, matches @ matches.T @ matches, strict=True):
            if missed := set(np.flatnonzero(rivals).tolist()) - tried.keys():
                _, places = self._sketches.compare(view)
                tried |= {n: differences(self._tops[n], view, places[n]) for n in missed}
        costs = np.zeros((len(views), len(DECK)))
        costs[:, [DECK.index(card) for card in self.deck.tops]] = [
            self._costs(view, tried) for view, tried in zip(views, found, strict=True)
        ]
        return Likeness(costs, np.asarray(matches.any(axis=1)))

    def _search(self, view: View, tries: int) -> dict[int, Levels]:
        """The differences from the likeliest tops, by their index."""
        errors, places = self._sketches.compare(view)
        tried = {}
        for n in np.argsort(errors).tolist():
            if not tries or errors[n] > ROUGH_MATCH:
                break
            tried[n] = differences(self._tops[n], view, places[n])
            tries = MORE_TRIES if _matches(tried[n]) else tries - 1
        return tried

    def _costs(self, view: View, tried: dict[int, Levels]) -> Costs:
        costs = np.full(len(self._tops), UNLIKE if view.rows > FEWEST_ROWS else 0)
        matches = {n: rows for n, rows in tried.items() if _matches(rows)}
        for n, rows in tried.items():
            # Only over rows that both show, or a short top would beat a long one by hiding more.
            behind = (
                rows[: len(better)].max(initial=0) - WORSE_RATIO * better.max() - WORSE_LEVELS
                for rival, better in matches.items()
                if _equally_sharp(self._tops[n], self._tops[rival])
            )
            excess = max(0, rows.max(initial=0) - MATCH, *behind)
            costs[n] = min(excess / LEVELS_TO_A_NAT, UNLIKE)
        return costs


def _matches(rows: Levels) -> bool:
    return bool(len(rows) and rows.max() < MATCH)


def _equally_sharp(one: Top, other: Top) -> bool:
    return 1 / SHARPER < one.card_width / other.card_width < SHARPER
