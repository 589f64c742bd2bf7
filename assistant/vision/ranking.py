"""Rival tables compete on one cost: their geometry's, and that of naming their cards.

Naming can only add to a cost. So candidates are named from the cheapest up, until none that is
left could come near the best.
"""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import compress, count

import numpy as np

from assistant.game import DECK, Rank
from assistant.geometry import Side
from assistant.vision.assignment import (
    LEGIBLE,
    NEVER,
    NO_CARD,
    SUITS,
    SURE,
    Assignment,
    Costs,
    Observation,
    assign,
    is_legible,
)
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.decks.matching import deck_on_the_table
from assistant.vision.evidence.naming import Namer
from assistant.vision.layout.candidates import HOPELESS, Candidate, CardBox, Table, column_boxes
from assistant.vision.layout.columns import Fan
from assistant.vision.picture import Picture
from assistant.vision.reading import COLUMN_PLACES, Reading

# These are in nats.
# Where the top row fits either way round, only habit can tell: most apps have foundations on the
# right, and players seldom put an ace in a cell. Neither is enough alone to be sure.
AGAINST_HABIT = 0.6 * SURE
AGAINST_KNOWLEDGE = 2 * SURE  # only cards that cannot lie the known way round outweigh this

# A picture that needs more tables and candidates, or more strips, is too unclear to be read.
MOST_TRIES, MOST_STRIPS = 30, 4 * len(DECK)


@dataclass(frozen=True, slots=True)
class Entry:
    cost: float
    candidate: Candidate
    assignment: Assignment


class Looks:
    """What the boxes of one picture look like: to the naming net, and to a learned deck."""

    def __init__(self, picture: Picture, first: Candidate, decks: Sequence[LearnedDeck]) -> None:
        self.picture, self.namer = picture, Namer(picture, first.boxes)
        self._deck = deck_on_the_table(picture, first, self.namer.costs(first.boxes), decks)

    @property
    def has_learned_deck(self) -> bool:
        return self._deck is not None

    def without_watched_deck(self) -> Looks | None:
        """None if there is no such deck on the table."""
        if not self._deck or self._deck.is_taught:
            return None
        plain = copy(self)
        plain._deck = None
        return plain

    def costs(self, boxes: Sequence[CardBox]) -> list[Costs]:
        named = self.namer.costs(boxes)
        return self._deck.joined(boxes, named) if self._deck else named

    def loose_cards(self, candidate: Candidate) -> list[CardBox]:
        """The legible cards that it leaves out."""
        boxes = candidate.left_out
        return list(compress(boxes, map(is_legible, self.costs(boxes))))


def ranked(tables: Sequence[Table], looks: Looks, foundations: Side | None) -> list[Entry]:
    """The best way to read these tables, then each rival within SURE of it.

    `foundations` is their side, if known. Empty, if no way is any good, or if there are too many.
    """
    ties, entries, tries = count(), list[Entry](), count(1)
    queue: list[tuple[float, int, Table | Candidate]] = [(t.cost, next(ties), t) for t in tables]
    named_as_found = sum(costs.min() for costs in looks.costs(tables[0].likeliest.boxes))
    limit = tables[0].cost + named_as_found + HOPELESS
    while queue and queue[0][0] < limit:
        _, _, next_best = heapq.heappop(queue)
        if looks.namer.strips_named > MOST_STRIPS or next(tries) > MOST_TRIES:
            return []
        if isinstance(next_best, Table):
            floors = _floors_by_count(looks.costs(next_best.top_row))
            for cost, candidate in next_best.candidates(limit, _naming_costs(next_best, looks)):
                floor = cost + floors[sum(map(len, candidate.fans))]
                heapq.heappush(queue, (floor, next(ties), candidate))
        else:
            # From the right, so that an empty top row, which fits either way, has its cells first.
            for side in Side.RIGHT, Side.LEFT:
                if entry := _entry(next_best, side, looks, foundations, limit):
                    entries.append(entry)
                    limit = min(limit, entry.cost + SURE)
    return sorted((entry for entry in entries if entry.cost < limit), key=lambda e: e.cost)


def _naming_costs(table: Table, looks: Looks) -> dict[Fan, float]:
    """The least for each fan that could be its column's best: a false edge shows no card."""
    costs = {}
    for place, fans in zip(table.layout.columns, table.fans, strict=True):
        best = NEVER
        for fan in fans:
            if fan.cost < best:
                costs[fan] = sum(c[:NO_CARD].min() for c in looks.costs(column_boxes(place, fan)))
                best = min(best, fan.cost + costs[fan])
    return costs


def _floors_by_count(top_row: Sequence[Costs]) -> Costs:
    """For each number of cards in the columns, the least that the top row's could cost."""
    floors = np.full(len(DECK) + 1, NEVER)
    for homes in range(4), range(4, 8):
        held = np.append(0, np.full(len(DECK), NEVER))  # by the number of cards that it holds
        for n, costs in enumerate(top_row):
            ranks = costs[:NO_CARD].reshape(-1, SUITS).min(axis=1)
            options = [costs[NO_CARD], *(ranks if n in homes else [ranks.min()])]
            padded = np.append(np.full(len(options), NEVER), held)
            held = np.min(
                [padded[len(options) - k :][: len(held)] + c for k, c in enumerate(options)], 0
            )
        floors = np.minimum(floors, held[::-1])
    return floors


def _entry(
    candidate: Candidate, side: Side, looks: Looks, known_side: Side | None, limit: float
) -> Entry | None:
    layout, top_row = replace(candidate.layout, foundations_side=side), candidate.table.top_row
    # A legible card that it leaves out counts against it, besides the edge that it fails to use.
    cost = candidate.cost + SURE * sum(map(candidate.spans, looks.loose_cards(candidate)))
    cost += _against_the_side(
        side, known_side, [looks.namer.home_marks(g) for g in (top_row[:4], top_row[4:])]
    )
    costs = iter(looks.costs(candidate.boxes))
    observations = [Observation(layout.places.index(b.rect), b.rect, next(costs)) for b in top_row]
    observations += [
        Observation(place, box.rect, np.append(next(costs)[:NO_CARD], NEVER))
        for place, column in zip(COLUMN_PLACES, candidate.columns, strict=True)
        for box in column
    ]
    if not (found := assign(observations, layout, looks.picture, limit - cost)):
        return None
    habit = 0 if known_side else _against_habit(found.reading)
    return Entry(cost + found.cost + habit, candidate, found)


def _against_the_side(side: Side, known: Side | None, home_marks: list[list[float]]) -> float:
    """Empty foundations often show a suit or an A, where the cells show nothing."""
    for marked, (these, others) in zip(Side, (home_marks, home_marks[::-1]), strict=True):
        if these and others and np.median(these) > LEGIBLE and np.median(others) < -LEGIBLE:
            known = known or marked
    return AGAINST_KNOWLEDGE if known is side.other else 0


def _against_habit(reading: Reading) -> float:
    aces_in_cells = sum(card.rank is Rank.ACE for card in reading.board.cells if card)
    is_one_row = len({place.top for place in reading.layout.top_row}) == 1
    is_left = reading.layout.foundations_side is Side.LEFT
    return AGAINST_HABIT * (aces_in_cells + (is_one_row and is_left))
