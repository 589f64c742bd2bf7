"""Solving a board that is not quite certain."""

from __future__ import annotations

import math
import random
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, islice, permutations, product

from assistant.analysis.plan import Plan
from assistant.game import Board, Card, Rules, Variant
from assistant.solver import Budget, GaveUp, Reason, Solved, Unsolvable, Verdict, solve

Doubts = Sequence[tuple[Card, ...]]  # groups of cards that may have changed places
Names = Mapping[Card, Card]  # for a card as it was read, what it really is

MOST_BOARDS = 16  # four pairs in doubt; each proof of a loss can take seconds


class WhyUnproved(StrEnum):
    """Why a search that was not cut short proves nothing."""

    DOUBTS = "it depends on the cards in doubt"
    GUESSED_AUTO = "it depends on which cards the app sends home by itself"
    CLICKS = "the app chooses where a clicked card goes, and none of its choices wins"


@dataclass(frozen=True, slots=True)
class Undecided:
    """Neither a win nor a proof of loss was found."""

    cause: Reason | WhyUnproved | Variant  # a game that this may be, rather than the one believed
    is_challenge: bool = False

    @property
    def is_out_of_time(self) -> bool:
        return self.cause is Reason.TIME

    def __str__(self) -> str:
        if isinstance(self.cause, Variant):
            return which_game(self.cause)
        if self.is_challenge:
            return f"No way to the goal was found, yet there may be one: {self.cause}."
        return f"No win was found, yet the game may be winnable: {self.cause}."


def which_game(suspect: Variant) -> str:
    return f"Is this {suspect.full_name}? Choose the game in the panel, or give --game {suspect}."


def decide(
    guess: Board,
    doubts: Doubts,
    rules: Rules,
    budget: Budget,
    cancel: threading.Event | None = None,
    solver: Callable[..., Verdict] = solve,
) -> Plan | Unsolvable | Undecided:
    """A plan for the best guess or, if that is lost, for another board that the doubts allow.

    The game is lost only if all of them are.
    """
    deadline = time.monotonic() + budget.limit
    for board in possible_boards(guess, doubts):
        left = replace(budget, limit=max(deadline - time.monotonic(), 0))
        match verdict := solver(board, rules, left, cancel=cancel):
            case Solved(moves, at_least):
                return Plan(board, moves, rules, at_least)
            case GaveUp(reason):
                return Undecided(reason, rules.is_challenge)
    too_many = math.prod(math.factorial(len(group)) for group in doubts) > MOST_BOARDS
    return (
        verdict
        if isinstance(verdict, Unsolvable) and not too_many
        else Undecided(WhyUnproved.DOUBTS, rules.is_challenge)
    )


def possible_boards(guess: Board, doubts: Doubts) -> Iterator[Board]:
    """The guess, and then others, up to `MOST_BOARDS`."""
    return (renamed(guess, names) for names in possible_names(doubts))


def possible_names(doubts: Doubts) -> Iterator[Names]:
    """What the cards in doubt may really be: first as guessed, and up to `MOST_BOARDS` in all."""
    # `product` lists each factor first, and a large group has more orders than fit in memory.
    orders = product(*(islice(permutations(group), MOST_BOARDS) for group in doubts))
    return (_names(doubts, order) for order in islice(orders, MOST_BOARDS))


def doubts_in_play(board: Board, doubts: Doubts) -> tuple[tuple[Card, ...], ...]:
    """For a later board: a card that has gone home is what it was taken for."""
    groups = (tuple(c for c in group if c.rank > board.height(c.suit)) for group in doubts)
    return tuple(group for group in groups if len(group) > 1)


def sample_of_boards(guess: Board, doubts: Doubts, size: int) -> list[Board]:
    """Other possible boards, at random, but the same ones for as long as the doubts stand."""
    chance = random.Random(0)
    orders = ([chance.sample(group, len(group)) for group in doubts] for _ in range(size))
    boards = dict.fromkeys(renamed(guess, _names(doubts, order)) for order in orders)
    return [board for board in boards if board != guess]


def renamed(board: Board, names: Names) -> Board:
    if not names:
        return board
    columns = tuple(tuple(names.get(card, card) for card in column) for column in board.columns)
    cells = tuple(card and names.get(card, card) for card in board.cells)
    return Board(columns, cells, board.foundations)


def _names(doubts: Doubts, order: Sequence[Sequence[Card]]) -> Names:
    pairs = zip(chain(*doubts), chain(*order), strict=True)
    return {old: new for old, new in pairs if old != new}
