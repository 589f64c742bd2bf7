"""Solving a board that is not quite certain."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, permutations, product

from assistant.game import Board, Card, Rules
from assistant.live.plan import Plan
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
    """A plan for the best guess. Lost only if every board that the doubts allow is lost."""
    match verdict := solve(guess, rules, budget, cancel=cancel):
        case Solved(moves):
            return Plan(guess, moves)
        case GaveUp(reason):
            return Undecided(reason)
        case Unsolvable() if (
            math.prod(math.factorial(len(group)) for group in doubts) <= MOST_BOARDS
        ):
            proof = Budget(think=0, limit=budget.limit)
            others = (
                solve(b, rules, proof, cancel=cancel) for b in _boards(guess, doubts) if b != guess
            )
            if all(isinstance(other, Unsolvable) for other in others):
                return verdict
    return Undecided("it depends on the cards in doubt")


def _boards(guess: Board, doubts: Doubts) -> Iterator[Board]:
    for orders in product(*map(permutations, doubts)):
        swaps = dict(zip(chain(*doubts), chain(*orders), strict=True))
        columns = tuple(tuple(swaps.get(card, card) for card in column) for column in guess.columns)
        cells = tuple(card and swaps.get(card, card) for card in guess.cells)
        yield Board(columns, cells, guess.foundations)
