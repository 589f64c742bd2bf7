"""The memory of one search. Python writes the question into it, and reads the line out of it."""

import ctypes
from functools import cache
from typing import Any, NamedTuple

from assistant.game import Board, Move, Pile, Rules, Suit
from assistant.solver.kernel.cards import SUITS
from assistant.solver.kernel.depth_first import Proof
from assistant.solver.kernel.entry import Task
from assistant.solver.kernel.foundations import height_of
from assistant.solver.kernel.positions import FIRST_FOUNDATION, NO_PARENT, Position, foundations_of
from assistant.solver.kernel.search import Search, Status
from assistant.solver.line import Line, Step
from assistant.solver.machine_code import entry_point
from assistant.solver.records import Int64, UInt8, UInt32, reserve, size_of, zeroed
from assistant.solver.terms import CARD_NUMBERS, Style, game_for

_PILES = tuple(Pile)


class Sizes(NamedTuple):
    """How long the arrays of a search are."""

    positions: int
    slots: int
    queue: int

    @property
    def bytes(self) -> int:
        slot = size_of(UInt32) + size_of(UInt8)
        return self.positions * size_of(Position) + self.slots * slot + self.queue * size_of(Int64)


class Workspace:
    def __init__(self, rules: Rules, style: Style, sizes: Sizes) -> None:
        self._game = game_for(rules, style)
        self.search = search = zeroed(Search)
        search.positions = reserve(Position, sizes.positions)
        search.queue = reserve(Int64, sizes.queue)
        search.slots, search.rivals = reserve(UInt32, sizes.slots), reserve(UInt8, sizes.slots)
        search.capacity, search.slot_mask = sizes.positions, sizes.slots - 1

    def lay_out(self, board: Board) -> None:
        start: Any = self._game.start  # ctypes fills an array from a tuple
        columns = (card for column in board.columns for card in (*column, None))
        start.columns = tuple(map(CARD_NUMBERS.__getitem__, columns))
        start.cells = tuple(map(CARD_NUMBERS.__getitem__, board.cells))
        start.heights = board.foundations

    def advance(self, task: Task, proof: Proof | None = None) -> Status:
        records: tuple[Any, ...] = self._game, self.search, proof
        return Status(entry_point()(task, *(each and ctypes.byref(each) for each in records)))

    def line_to(self, index: int) -> Line:
        """Follows the parents back to the start."""
        steps, cost = [], self.search.positions[index].cost
        while index != NO_PARENT:
            position = self.search.positions[index]
            index = position.parent
            move = _move(position.source, position.target, position.count)
            heights = _heights(foundations_of(self._game, position).heights)
            steps.append(Step(None if index == NO_PARENT else move, heights))
        return Line(tuple(reversed(steps)), cost)


@cache
def _heights(packed: int) -> tuple[int, ...]:
    return tuple(height_of(packed, suit) for suit in range(SUITS))


@cache
def _move(source: int, target: int, count: int) -> Move:
    if source >= FIRST_FOUNDATION:
        return Move(Pile.HOME, _PILES[target], suit=Suit(source - FIRST_FOUNDATION))
    return Move(_PILES[source], _PILES[target], count)
