"""Solving a board that is not quite certain."""

from __future__ import annotations

import math
import random
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, permutations, product

from assistant.analysis.plan import Plan
from assistant.game import Board, Card, Rules
from assistant.solver import Budget, GaveUp, Solved, Unsolvable, solve

Doubts = Sequence[tuple[Card, ...]]

MOST_BOARDS = 16  # four pairs in doubt; each proof of a loss can take seconds


@dataclass(frozen=True, slots=True)
class Undecided:
    """Neither a win nor a proof of loss was found."""

    reason: str

    def __str__(self) -> str:
        return f"No win was found, yet the game may be winnable: {self.reason}."


def decide(
    guess: Board,
    doubts: Doubts,
    rules: Rules,
    budget: Budget,
    cancel: threading.Event | None = None,
) -> Plan | Unsolvable | Undecided:
    """A plan for the best guess or, if that is lost, for another board that the doubts allow.

    The game is lost only if all of them are.
    """
    deadline = time.monotonic() + budget.limit
    for board in possible_boards(guess, doubts):
        left = replace(budget, limit=max(deadline - time.monotonic(), 0))
        match verdict := solve(board, rules, left, cancel=cancel):
            case Solved(moves):
                return Plan(board, moves)
            case GaveUp(reason):
                return Undecided(reason)
    too_many = math.prod(math.factorial(len(group)) for group in doubts) > MOST_BOARDS
    return (
        verdict
        if isinstance(verdict, Unsolvable) and not too_many
        else Undecided("it depends on the cards in doubt")
    )


def possible_boards(guess: Board, doubts: Doubts) -> Iterator[Board]:
    """The guess, and then others, up to `MOST_BOARDS`."""
    yield guess
    # `product` lists each factor first, and a large group has more orders than fit in memory.
    orders = product(*(islice(permutations(group), MOST_BOARDS) for group in doubts))
    for order in islice(orders, 1, MOST_BOARDS):
        yield _renamed(guess, doubts, order)


def sample_of_boards(guess: Board, doubts: Doubts, size: int) -> list[Board]:
    """Other possible boards, at random, but the same ones for as long as the doubts stand."""
    chance = random.Random(0)
    orders = ([chance.sample(group, len(group)) for group in doubts] for _ in range(size))
    boards = dict.fromkeys(_renamed(guess, doubts, order) for order in orders)
    return [board for board in boards if board != guess]


def _renamed(board: Board, doubts: Doubts, order: Sequence[Sequence[Card]]) -> Board:
    swaps = dict(zip(chain(*doubts), chain(*order), strict=True))
    columns = tuple(tuple(swaps.get(card, card) for card in column) for column in board.columns)
    cells = tuple(card and swaps.get(card, card) for card in board.cells)
    return Board(columns, cells, board.foundations)
