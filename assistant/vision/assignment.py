"""Accounts for the deck: each of the 52 cards is in one place, or there is no board.

First sight and tracking both come here with what each card in view looks like. A cost is a
surprise in nats, so costs add up, and a lead of 7 is odds of 1,000 to 1.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, permutations

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components

from assistant.game import DECK, Board, Card, Rank, Suit
from assistant.geometry import Rect
from assistant.vision.picture import Picture
from assistant.vision.reading import Layout, Reading

Costs = NDArray[np.float64]  # of being each card of the DECK, and then of being no card
Evidence = Mapping[Card, NDArray[np.float64]]  # by a card's present name: against each of the DECK

DECK_INDEX = {card: index for index, card in enumerate(DECK)}
NOTHING = len(DECK)
SUITS = len(Suit)  # the DECK goes through the suits within each rank
NEVER = 1e4
SURE = 7.0  # the lead over every other answer that a card needs to be beyond doubt
WARY = 10.0  # and the lead that it needs in a picture that leaves other cards in doubt
LEGIBLE = 3.0  # the lead with which a rank counts as read, and not as found by elimination
SUIT_ORDERS = np.array(list(permutations(range(SUITS))))  # the foundation that each suit is on
CELL_PLACES, FOUNDATION_PLACES, COLUMN_PLACES = (
    range(4),
    range(4, 8),
    range(8, 16),
)  # of `Layout.places`


@dataclass(frozen=True, slots=True)
class Sighting:
    """Something that may be a card."""

    place: int  # of `Layout.places`
    rect: Rect
    costs: Costs

    def plus(self, against_cards: NDArray[np.float64]) -> Sighting:
        return replace(self, costs=self.costs + np.append(against_cards, 0))


@dataclass(frozen=True, slots=True)
class Assignment:
    reading: Reading
    cost: float
    answers: list[tuple[Sighting, int]]  # the index in `Costs` that each sighting was given
    shape_lead: float  # over the best account that is more than a swap of cards
    close_calls: tuple[tuple[Card, ...], ...]  # the doubts, and the swaps that only just lose

    @property
    def is_strained(self) -> bool:
        """Whether something got its name by elimination, against the namer's word."""
        return any(sighting.costs[answer] > LEGIBLE for sighting, answer in self.answers)


@dataclass(frozen=True, slots=True)
class _Assignment:
    cost: float
    tops: tuple[int, ...]  # an answer for each foundation
    answers: NDArray[np.intp]  # and for each other sighting


def account(sightings: Sequence[Sighting], layout: Layout, picture: Picture) -> Assignment | None:
    """The likeliest whole board, if any. A column's sightings come from top to bottom."""
    homes = [s for s in sightings if s.place in FOUNDATION_PLACES]
    in_play = [s for s in sightings if s.place not in FOUNDATION_PLACES]
    costs = np.array([s.costs for s in in_play]).reshape(-1, NOTHING + 1)
    assignments = sorted(_assignments(homes, costs), key=lambda assignment: assignment.cost)
    if not assignments or assignments[0].cost >= NEVER:
        return None
    best = assignments[0]
    rivals = (a.cost - best.cost for a in assignments if _heights(a.tops) != _heights(best.tops))
    rings = _rings(costs, best.answers)
    is_card = best.answers != NOTHING
    cards, swaps = [DECK[n] for n in best.answers[is_card]], rings[is_card][:, is_card]
    emptying = float(rings[is_card][:, ~is_card].min(initial=NEVER))
    answers = list(zip(homes + in_play, [*best.tops, *map(int, best.answers)], strict=True))
    reading = replace(
        _reading(answers, layout, picture),
        doubts=_groups(cards, swaps < SURE),
        leads=_leads(cards, swaps),
    )
    return Assignment(
        reading,
        best.cost,
        answers,
        min(emptying, next(rivals, NEVER)),
        _close_calls(cards, swaps, reading.board),
    )


def _assignments(homes: list[Sighting], costs: Costs) -> Iterator[_Assignment]:
    """The best for each set of foundation heights that could come near the best of all.

    Every height is weighed, however unlike it a foundation looks: its index may be covered.
    """
    # By foundation, suit and height. A foundation that was not seen is empty.
    looks = np.full((SUITS, SUITS, len(Rank) + 1), NEVER)
    looks[len(homes) :, :, 0] = 0
    for look, home in zip(looks, homes, strict=False):
        look[:, 0], look[:, 1:] = home.costs[NOTHING], home.costs[:NOTHING].reshape(-1, SUITS).T
    possible = (np.flatnonzero(each < NEVER) for each in looks.min(axis=0))
    heights = np.ix_(*possible)
    by_order = sum(looks[SUIT_ORDERS[:, suit], suit][:, heights[suit]] for suit in Suit)
    home_costs = np.min(by_order, axis=0)
    floors, best = home_costs + _least_in_play(costs, heights), NEVER
    while floors.size and floors.min() < min(best + SURE, NEVER):
        at = np.unravel_index(floors.argmin(), floors.shape)
        floors[at] = np.inf
        chosen = [int(heights[suit].flat[at[suit]]) for suit in Suit]
        order = SUIT_ORDERS[np.asarray(by_order)[:, *at].argmin()]
        tops = [(chosen[s] - 1) * SUITS + s if chosen[s] else NOTHING for s in np.argsort(order)]
        wanted = [n for n in range(NOTHING) if n // SUITS >= chosen[n % SUITS]]
        options = np.array(wanted + [NOTHING] * (len(costs) - len(wanted)), np.intp)
        rows, taken = linear_sum_assignment(costs[:, options])
        cost = float(home_costs[at] + costs[rows, options[taken]].sum())
        best = min(best, cost)
        yield _Assignment(cost, tuple(map(int, tops[: len(homes)])), options[taken])


def _least_in_play(costs: Costs, heights: Sequence[NDArray[np.intp]]) -> Costs:
    """For each set of heights, a floor under the cost of all that lies outside the foundations.

    Each card in play must be found somewhere, and whatever is left over must be no card.
    """
    least = costs.min(axis=1, keepdims=True)
    extra = costs - least
    finding = extra[:, :NOTHING].min(axis=0, initial=NEVER).reshape(-1, SUITS)
    above = np.vstack([finding[::-1].cumsum(axis=0)[::-1], np.zeros(SUITS)])
    emptying = np.concatenate([[0], np.sort(extra[:, NOTHING]).cumsum(), [np.inf]])
    spare = np.clip(len(costs) - NOTHING + sum(heights), -1, None)  # -1: too few for the cards
    return np.asarray(least.sum() + sum(above[heights[s], s] for s in Suit) + emptying[spare])


def _heights(tops: Sequence[int]) -> tuple[int, ...]:
    ranks = {DECK[top].suit: int(DECK[top].rank) for top in tops if top != NOTHING}
    return tuple(ranks.get(suit, 0) for suit in Suit)


def _rings(costs: Costs, answers: NDArray[np.intp]) -> Costs:
    """What it costs in all for each sighting to take each other's answer.

    If one sighting takes another's answer, that one takes a third's, and so on round a ring. The
    cheapest such ring through each pair is a shortest path, found as Floyd and Warshall do.
    """
    taking = costs[:, answers] - costs[np.arange(len(answers)), answers][:, None]
    paths = taking.copy()
    for via in range(len(answers)):
        np.minimum(paths, paths[:, via, None] + paths[via], out=paths)
    return np.asarray(taking + paths.T)


def _groups(cards: list[Card], may_swap: NDArray[np.bool_]) -> tuple[tuple[Card, ...], ...]:
    """The groups of cards that could change places."""
    if np.count_nonzero(may_swap) == np.count_nonzero(may_swap.diagonal()):
        return ()  # as after most moves, which the search for groups would slow
    count, group_of = connected_components(may_swap, directed=False)
    groups = (sorted(compress(cards, group_of == group), key=DECK.index) for group in range(count))
    return tuple(sorted(tuple(group) for group in groups if len(group) > 1))


def _close_calls(cards: list[Card], swaps: Costs, board: Board) -> tuple[tuple[Card, ...], ...]:
    """Covered suits are no reason to be wary of ranks, or of a suit in plain view."""
    ranks = np.array([card.rank for card in cards])
    is_one_rank = ranks[:, None] == ranks
    are_ranks_in_doubt = (swaps[~is_one_rank] < SURE).any()
    covered = {card for column in board.columns for card in column[:-1]}
    is_covered = np.array([card in covered for card in cards], bool)
    is_suspect = (is_one_rank & is_covered & is_covered[:, None]) | are_ranks_in_doubt
    return _groups(cards, swaps < np.where(is_suspect, WARY, SURE))


def _leads(cards: list[Card], swaps: Costs) -> dict[Card, float]:
    others = swaps + NEVER * np.eye(len(cards))
    return dict(zip(cards, map(float, others.min(axis=1, initial=NEVER)), strict=True))


def _reading(answers: list[tuple[Sighting, int]], layout: Layout, picture: Picture) -> Reading:
    found = {DECK[answer]: sighting for sighting, answer in answers if answer != NOTHING}
    piles = [
        tuple(card for card, sighting in found.items() if sighting.place == place)
        for place in range(len(layout.places))
    ]
    board = Board(
        columns=tuple(piles[place] for place in COLUMN_PLACES),
        cells=tuple(next(iter(piles[place]), None) for place in CELL_PLACES),
        foundations=_heights(
            [DECK.index(top) for place in FOUNDATION_PLACES for top in piles[place]]
        ),
    )
    suits = tuple(piles[place][0].suit if piles[place] else None for place in FOUNDATION_PLACES)
    rects = {card: sighting.rect for card, sighting in found.items()}
    return Reading(board, (), layout, suits, rects, picture)


def ranks_and_suits(costs: Costs) -> tuple[Costs, Costs]:
    """The surprise of each rank and of each suit, for one row of costs or for many."""
    cards = costs[..., :NOTHING].reshape(*costs.shape[:-1], len(Rank), len(Suit))
    cards = cards - cards.min(axis=(-2, -1), keepdims=True)
    return cards.min(axis=-1), cards.min(axis=-2)


def legibility(costs: Costs) -> float:
    """The lead of its likeliest rank over any other, and over being no card."""
    ranks, _ = ranks_and_suits(costs)
    return float(min(costs[NOTHING] - costs[:NOTHING].min(), np.sort(ranks)[1]))


def rank_surprise(costs: Costs, answer: int) -> float:
    return float(ranks_and_suits(costs)[0][answer // SUITS])
