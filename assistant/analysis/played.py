"""A game as it was played: every move, those that were undone too, and the help that it had."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from assistant.game import Board, Card, Move, Rules


class Help(StrEnum):
    """What the assistant did for a move, from the least to the most."""

    NONE = "none"
    MARKS = "marks"  # the losing moves were marked
    HINT = "hint"  # a card or a move was shown
    PLAYED = "played"


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


class PlayedMove(NamedTuple):
    number: int  # from 1; after an undo, the same number comes again
    board: Board  # before it
    move: Move | None  # None for several moves that were not seen
    end: Board  # once the app has sent its cards home
    help: Help = Help.NONE
    is_undone: bool = False
    was_called_losing: bool = False  # at the time
    doubts: tuple[tuple[Card, ...], ...] = ()

    @classmethod
    def of(cls, number: int, board: Board, move: Move, rules: Rules) -> PlayedMove:
        """With all that the app then sends home."""
        end = rules.play(board, move)
        for automatic in rules.automatic_moves(end):
            end = rules.play(end, automatic)
        return cls(number, board, move, end)


class Tally(NamedTuple):
    """Of all the moves that were made, undone or not."""

    moves: int = 0
    losing: int = 0
    undone: int = 0
    marked: int = 0
    hinted: int = 0
    played_for: int = 0

    @classmethod
    def of(cls, moves: Iterable[PlayedMove]) -> Tally:
        seen = [each for each in moves if each.move]
        helps = [each.help for each in seen]
        return cls(
            len(seen),
            sum(each.was_called_losing for each in seen),
            sum(each.is_undone for each in seen),
            *map(helps.count, (Help.MARKS, Help.HINT, Help.PLAYED)),
        )

    @property
    def is_unaided(self) -> bool:
        return not (self.marked or self.hinted or self.played_for)


@dataclass(frozen=True, slots=True)
class PlayedGame:
    start: Board
    moves: tuple[PlayedMove, ...] = ()  # in the order in which they were made
    rules: Rules = Rules()  # noqa: RUF009 (frozen)
    result: Result = Result.UNFINISHED
    doubts: tuple[tuple[Card, ...], ...] = ()  # on its last board
    began: datetime | None = None  # if it was watched

    @property
    def line(self) -> tuple[PlayedMove, ...]:
        """The moves that stood."""
        return tuple(each for each in self.moves if not each.is_undone)

    def line_through(self, index: int) -> tuple[PlayedMove, ...]:
        """The moves that stood just after `moves[index]` was made."""
        line: list[PlayedMove] = []
        for each in self.moves[: index + 1]:
            line[each.number - 1 :] = [each]
        return tuple(line)
