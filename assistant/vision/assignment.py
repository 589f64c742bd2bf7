"""Gives each of the 52 cards one place, or finds that there is no board.

First sight and tracking both come here with what each card in view looks like. A cost is a
surprise in nats, so costs add up, and a lead of 7 is odds of 1,000 to 1.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, islice, permutations
from typing import NamedTuple

import lap
import numpy as np
from numpy.typing import NDArray

from assistant.game import DECK, Board, Card, Rank, Suit
from assistant.geometry import Rect
from assistant.vision.picture import Picture
from assistant.vision.reading import CELL_PLACES, COLUMN_PLACES, FOUNDATION_PLACES, Layout, Reading

Costs = NDArray[np.float64]  # of each answer: each card of the DECK, and then NO_CARD
Evidence = Mapping[Card, Costs]  # by a card's present name: against each card of the DECK

DECK_INDEX = {card: index for index, card in enumerate(DECK)}
NO_CARD = len(DECK)
SUITS = len(Suit)  # the DECK goes through the suits within each rank
SUIT_ORDERS = np.array(list(permutations(range(SUITS))))  # which foundation each suit is on

NEVER = 1e4  # the cost of what cannot be
IMPOSSIBLE = NEVER / 2  # a total that holds one, whatever the other cards have in their favour
SURE = 7.0  # the lead over every other answer that a card needs to be beyond doubt
WARY = 10.0  # and the lead that it needs in a picture that leaves other cards in doubt
LEGIBLE = 3.0  # a rank this far ahead was read; one this far behind was found by elimination
MOST_CHOICES = 50  # of foundation heights: if more could be best, the cards cannot be counted


@dataclass(frozen=True, slots=True)
class Observation:
    """What something that may be a card looks like."""

    place: int  # of `Layout.places`
    rect: Rect
    costs: Costs

    def plus(self, against_cards: Costs) -> Observation:
        return replace(self, costs=self.costs + np.append(against_cards, 0))

    def shows(self, answer: int) -> bool:
        """Whether it looks like a card of this answer's rank, more than like all else together."""
        by_rank = self.costs[:NO_CARD].reshape(-1, SUITS).min(axis=1)
        others = np.append(np.delete(by_rank, answer // SUITS), self.costs[NO_CARD])
        return bool(by_rank[answer // SUITS] < -np.logaddexp.reduce(-others))

    def hides_rank(self, answer: int) -> bool:
        """Whether this answer is a card, though it looks like another rank or like no card."""
        if answer == NO_CARD:
            return False
        ranks, _ = ranks_and_suits(self.costs)
        is_no_card = min(self.costs[NO_CARD], LEGIBLE) < self.costs[:NO_CARD].min()
        return bool(is_no_card or ranks[answer // SUITS] > LEGIBLE)


@dataclass(frozen=True)
class Assignment:
    reading: Reading
    cost: float
    answers: list[tuple[Observation, int]]  # the index in `Costs` that each was given
    count_lead: float  # over the best assignment in which a pile has another size
    swaps: Costs  # what it would cost for each of `reading.leads` to take each other's name

    @cached_property
    def close_calls(self) -> tuple[tuple[Card, ...], ...]:
        """The doubts, and the swaps that only just lose."""
        return self.doubts_within(0)

    @property
    def strain(self) -> float:
        """How far the looks of two cards were overruled. One alone may just be covered."""
        regrets = (
            each.costs[answer] - each.costs[:NO_CARD].min()
            for each, answer in self.answers
            if answer != NO_CARD
        )
        return float(sorted([0, 0, *regrets])[-2])

    def doubts_within(self, extra: float) -> tuple[tuple[Card, ...], ...]:
        """If each lead must be this much larger.

        Covered suits are no reason to be wary of ranks, or of a suit in plain view.
        """
        cards, swaps = list(self.reading.leads), self.swaps - extra
        if not cards:
            return ()
        ranks = np.array([card.rank for card in cards])
        is_one_rank = ranks[:, None] == ranks
        are_ranks_in_doubt = (swaps[~is_one_rank] < SURE).any()
        covered = {card for column in self.reading.board.columns for card in column[:-1]}
        is_covered = np.array([card in covered for card in cards], bool)
        # Where even an exposed card is in doubt, no suit is in plain view.
        is_covered |= any(set(group) - covered for group in self.reading.doubts)
        is_suspect = (is_one_rank & is_covered & is_covered[:, None]) | are_ranks_in_doubt
        may_swap = swaps < np.where(is_suspect, WARY, SURE)
        # One rank looks the same in every suit, so two that are confused twice always are.
        is_one_suit = np.equal.outer(*[[card.suit for card in cards]] * 2)
        by_rank = np.equal.outer(list(Rank), ranks).astype(int)
        is_confused = by_rank.T @ (by_rank @ (may_swap & is_one_suit) @ by_rank.T > 1) @ by_rank > 0
        return _groups(cards, may_swap | (is_confused & is_one_suit))

    @property
    def is_strained(self) -> bool:
        """Whether something got its answer by elimination, against its looks."""
        return any(each.costs[answer] > LEGIBLE for each, answer in self.answers)

    def again(self, observations: Sequence[Observation]) -> Assignment:
        """For the same picture, with more known about it."""
        return assign(observations, self.reading.layout, self.reading.picture) or self


class _Choice(NamedTuple):
    cost: float
    heights: tuple[int, ...]  # by suit
    at_home: list[int]  # an answer for each foundation
    in_play: NDArray[np.intp]  # and for each other observation


def assign(
    observations: Sequence[Observation], layout: Layout, picture: Picture, limit: float = IMPOSSIBLE
) -> Assignment | None:
    """The likeliest whole board, if any costs less than `limit`.

    A column's observations come from top to bottom.
    """
    homes = [each for each in observations if each.place in FOUNDATION_PLACES]
    in_play = [each for each in observations if each.place not in FOUNDATION_PLACES]
    costs = np.array([each.costs for each in in_play]).reshape(-1, NO_CARD + 1)
    choices = sorted(islice(_choices(homes, costs, limit), MOST_CHOICES), key=lambda c: c.cost)
    if not choices or choices[0].cost >= limit:
        return None
    best, *rivals = choices
    rings, is_card = _ring_costs(costs, best.in_play), best.in_play != NO_CARD
    cards, swaps = [DECK[n] for n in best.in_play[is_card]], rings[is_card][:, is_card]
    emptying = float(rings[is_card][:, ~is_card].min(initial=NEVER))
    count_lead = min([emptying, *(rival.cost - best.cost for rival in rivals)])
    count_lead *= len(choices) < MOST_CHOICES
    leads = (swaps + NEVER * np.eye(len(cards))).min(axis=1, initial=NEVER).tolist()
    answers = list(zip(homes + in_play, [*best.at_home, *best.in_play.tolist()], strict=True))
    reading = replace(
        _reading(answers, best.heights, layout, picture),
        doubts=_groups(cards, swaps < SURE),
        leads=dict(zip(cards, leads, strict=True)),
    )
    return Assignment(reading, best.cost, answers, count_lead, swaps)


def ranks_and_suits(costs: Costs) -> tuple[Costs, Costs]:
    """The surprise of each rank and of each suit, for one row of costs or for many."""
    cards = costs[..., :NO_CARD].reshape(*costs.shape[:-1], len(Rank), SUITS)
    cards = cards - cards.min(axis=(-2, -1), keepdims=True)
    return cards.min(axis=-1), cards.min(axis=-2)


def lead(costs: NDArray[np.floating]) -> float:
    """Of the least of these over the next."""
    least, second = np.sort(costs)[:2]
    return float(second - least)


def card_lead(costs: Costs) -> float:
    """Of being some card over being none."""
    return float(costs[NO_CARD] - costs[:NO_CARD].min())


def is_legible(costs: Costs) -> bool:
    """Whether it is plainly a card, and of one rank."""
    return min(card_lead(costs), lead(ranks_and_suits(costs)[0])) >= LEGIBLE


def _choices(homes: list[Observation], costs: Costs, best: float) -> Iterator[_Choice]:
    """The best for each set of foundation heights that could come near the best of all.

    Every height is weighed, however unlike it a foundation looks: its index may be covered.
    """
    looks = np.full((SUITS, SUITS, len(Rank) + 1), NEVER)  # by foundation, suit and height
    looks[len(homes) :, :, 0] = 0  # where nothing was observed, nothing lies
    for look, home in zip(looks, homes, strict=False):
        look[:, 0], look[:, 1:] = home.costs[NO_CARD], home.costs[:NO_CARD].reshape(-1, SUITS).T
    grid = np.ix_(*(np.flatnonzero(each < IMPOSSIBLE) for each in looks.min(axis=0)))
    in_play = _floors_in_play(costs, grid)
    # First each suit on the foundation that it likes best, even if two like the same one.
    is_hopeful = in_play + sum(looks.min(axis=0)[s][grid[s]] for s in Suit) < best + SURE
    hopeful = np.column_stack([np.broadcast_to(each, in_play.shape)[is_hopeful] for each in grid])
    by_order = looks[SUIT_ORDERS, range(SUITS), hopeful[:, None]].sum(axis=2)
    floors = in_play[is_hopeful] + by_order.min(axis=1)
    for at in floors.argsort():
        if floors[at] >= best + SURE:
            return
        heights = tuple(hopeful[at].tolist())
        suits = np.argsort(SUIT_ORDERS[by_order[at].argmin()]).tolist()[: len(homes)]
        at_home = [(heights[s] - 1) * SUITS + s if heights[s] else NO_CARD for s in suits]
        wanted = [n for n in range(NO_CARD) if n // SUITS >= heights[n % SUITS]]
        options = np.array(wanted + [NO_CARD] * (len(costs) - len(wanted)), np.intp)
        cost_in_play, taken = cheapest_pairing(costs[:, options])
        cost = float(by_order[at].min() + cost_in_play)
        best = min(best, cost)
        yield _Choice(cost, heights, at_home, options[taken])


def cheapest_pairing(costs: Costs) -> tuple[float, NDArray[np.intp]]:
    """Its total, and each row's column. SciPy would do too, but takes half a second to load."""
    if not len(costs):  # as in a won game, on which lapjv writes outside its memory
        return 0, np.zeros(0, np.intp)
    total, columns, _ = lap.lapjv(costs)
    return total, columns


def _floors_in_play(costs: Costs, heights: Sequence[NDArray[np.intp]]) -> Costs:
    """For each set of heights, the least that all outside the foundations could cost.

    Each card in play must be found somewhere, and whatever is left over must be no card.
    """
    least = costs.min(axis=1, keepdims=True)
    extra = costs - least
    finding = extra[:, :NO_CARD].min(axis=0, initial=NEVER).reshape(-1, SUITS)
    above = np.vstack([finding[::-1].cumsum(axis=0)[::-1], np.zeros(SUITS)])
    emptying = np.concatenate([[0], np.sort(extra[:, NO_CARD]).cumsum(), [np.inf]])
    spare = np.maximum(len(costs) - NO_CARD + sum(heights), -1)  # -1: too few for the cards
    return np.asarray(least.sum() + sum(above[heights[s], s] for s in Suit) + emptying[spare])


def _ring_costs(costs: Costs, answers: NDArray[np.intp]) -> Costs:
    """What it costs in all for each observation to take each other's answer.

    If one takes another's answer, that one takes a third's, and so on round a ring. The cheapest
    such ring through each pair is a shortest path, found as Floyd and Warshall do.
    """
    taking = costs[:, answers] - costs[np.arange(len(answers)), answers][:, None]
    paths = taking.copy()
    for via in range(len(answers)):
        np.minimum(paths, paths[:, via, None] + paths[via], out=paths)
    return np.asarray(taking + paths.T)


def _groups(cards: list[Card], may_swap: NDArray[np.bool_]) -> tuple[tuple[Card, ...], ...]:
    """The groups of cards that could change places."""
    linked = may_swap | may_swap.T | np.eye(len(cards), dtype=bool)
    in_doubt = np.flatnonzero(linked.sum(axis=1) > 1)
    for via in in_doubt:
        linked[linked[via]] |= linked[via]
    groups = {tuple(sorted(compress(cards, row), key=DECK.index)) for row in linked[in_doubt]}
    return tuple(sorted(groups))


def _reading(
    answers: list[tuple[Observation, int]],
    heights: tuple[int, ...],
    layout: Layout,
    picture: Picture,
) -> Reading:
    found = {DECK[answer]: each for each, answer in answers if answer != NO_CARD}
    piles: list[list[Card]] = [[] for _ in layout.places]
    for card, each in found.items():
        piles[each.place].append(card)
    columns = tuple(tuple(piles[place]) for place in COLUMN_PLACES)
    cells = tuple(next(iter(piles[place]), None) for place in CELL_PLACES)
    suits = tuple(piles[place][0].suit if piles[place] else None for place in FOUNDATION_PLACES)
    rects = {card: each.rect for card, each in found.items()}
    return Reading(Board(columns, cells, heights), (), layout, suits, rects, picture)
