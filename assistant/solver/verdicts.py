"""What a search may spend, and the three ways in which it can end."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn

from assistant.game import Move

MEGABYTE = 2**20


@dataclass(frozen=True, slots=True)
class Budget:
    think: float = 0.1  # seconds spent shortening the first answer; 0 returns it as it is
    limit: float = 10.0  # seconds spent looking for a first answer before giving up
    memory: int = 512 * MEGABYTE  # bytes for the positions that one search remembers
    threads: int = 2  # for a board that is hard to decide: so many searches run at once

    def __post_init__(self) -> None:
        if not (self.think >= 0 and self.limit >= 0):
            raise ValueError(f"think and limit are seconds, 0 or more: {self.think}, {self.limit}")
        if self.memory < MEGABYTE:
            raise ValueError(f"a search needs a megabyte at least, not {self.memory} bytes")
        if self.threads < 1:
            raise ValueError(f"a search needs a thread at least, not {self.threads}")


class _NoTruthValue:
    """`if solve(board):` would take "I do not know" for "lost", so it fails loudly."""

    def __bool__(self) -> NoReturn:
        raise TypeError("a verdict is not true or false: match on Solved, Unsolvable or GaveUp")


@dataclass(frozen=True)
class Solved(_NoTruthValue):
    moves: tuple[Move, ...]  # every move to the end, those that the app makes by itself too
    # From `solve_shortest`:
    at_least: int = 0  # no line has fewer moves, as `Rules.moves_counted` counts them
    is_shortest: bool = False  # and this one has just so many


@dataclass(frozen=True)
class Unsolvable(_NoTruthValue):
    positions_exhausted: int  # the size of the proof: none of these wins, and they lead no further


class Reason(StrEnum):
    TIME = "out of time"
    MEMORY = "out of memory"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class GaveUp(_NoTruthValue):
    """Says nothing about the board, which may be won or lost."""

    reason: Reason
    budget: Budget


Verdict = Solved | Unsolvable | GaveUp
