"""The two compiled searches, as Python sees them: boards go in and steps come out.

A search runs in short slices without the GIL. Between slices it looks at its `Deadline`, and
Python gets to see Ctrl-C.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from assistant.game import CELLS, COLUMNS, DECK, Auto, Board, Card, Move, Pile, Rules, Runs, deal
from assistant.solver.kernel import beam, best_first, compiler
from assistant.solver.kernel.cards import NO_CARD, SUITS
from assistant.solver.kernel.columns import Catalogue
from assistant.solver.kernel.positions import NO_PARENT, Game, Position, set_up
from assistant.solver.kernel.progress import Progress, Status
from assistant.solver.kernel.records import Array
from assistant.solver.line import Line, Step
from assistant.solver.weights import QUICK, Weights

SLICE = 2048  # positions expanded between looks at the clock: a millisecond or two

_PILES = tuple(Pile)
_CARD_NUMBERS: dict[Card | None, int] = {None: NO_CARD} | {c: n for n, c in enumerate(DECK)}
_warming_up = threading.Lock()
_is_warm = threading.Event()


@dataclass(frozen=True, slots=True)
class Deadline:
    """When to stop: at a moment of `time.perf_counter`, or as soon as `cancel` is set."""

    moment: float
    cancel: threading.Event | None = None

    @classmethod
    def after(cls, seconds: float, cancel: threading.Event | None = None) -> "Deadline":
        return cls(time.perf_counter() + seconds, cancel)

    @property
    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.is_cancelled else max(self.moment - time.perf_counter(), 0.0)


NEVER = Deadline(float("inf"))


class Style(NamedTuple):
    """How a search plays."""

    weights: Weights
    greedy: bool  # every card goes home as soon as it can, not only when that is safe
    opens_freely: bool = False  # nothing goes home before the first move


class Outcome(NamedTuple):
    status: Status
    expanded: int  # positions whose moves were tried
    line: Line | None  # if it won


def search_best_first(
    board: Board, rules: Rules, style: Style, deadline: Deadline = NEVER, *, capacity: int
) -> Outcome:
    """Any win within `capacity` positions. Tries every move, so running out of them is a proof."""
    search = best_first.Search.empty(capacity)
    game = _game(board, rules, style, search.positions[0])
    status = _run(lambda: best_first.advance(game, search, SLICE), deadline)
    return _outcome(status, search.positions, search.progress)


def search_beam(
    board: Board, rules: Rules, style: Style, deadline: Deadline = NEVER, *, width: int, under: int
) -> Outcome:
    """A win that costs less than `under`, keeping the best `width` positions after each move."""
    search = beam.Search.empty(width, under, style.greedy)
    game = _game(board, rules, style, search.positions[0])
    status = _run(lambda: beam.advance(game, search, SLICE), deadline)
    return _outcome(status, search.positions, search.progress)


def is_compiled() -> bool:
    """False if `warm_up` has yet to compile the search, which takes many seconds, once."""
    return _is_warm.is_set() or compiler.is_cached()


def warm_up() -> None:
    """Load the search, or compile it. `solve` does so too, before it starts its clock."""
    with _warming_up:
        if not _is_warm.is_set():
            board, rules, style = deal(1), Rules(), Style(QUICK, greedy=False)
            search_best_first(board, rules, style, capacity=1)
            search_beam(board, rules, style, width=1, under=1)
            compiler.mark_cached()
            _is_warm.set()


def _run(advance: Callable[[], int], deadline: Deadline) -> Status:
    while (status := Status(advance())) is Status.UNFINISHED and deadline.seconds_left:
        pass
    return status


def _game(board: Board, rules: Rules, style: Style, start: Position) -> Game:
    """The rules in the kernel's terms. Writes the board into `start`."""
    catalogue = Catalogue.empty(style.weights, moves_runs=rules.runs != Runs.SINGLE)
    greedy = style.greedy or rules.auto == Auto.GREEDY
    game = Game(catalogue, _run_limits(rules.runs), rules.cells, greedy)
    columns = [card for column in board.columns for card in (*column, None)]
    set_up(
        game,
        start,
        bytes(map(_CARD_NUMBERS.__getitem__, columns)),
        bytes(map(_CARD_NUMBERS.__getitem__, board.cells)),
        bytes(board.foundations),
        not style.opens_freely,
    )
    return game


@cache
def _run_limits(runs: Runs) -> Array[Array[Array[int]]]:
    limits = np.zeros((len(CELLS) + 1, len(COLUMNS) + 1, 2), np.int16)
    for free_cells, spare_columns, to_empty in np.ndindex(limits.shape):
        limit = runs.limit(free_cells, spare_columns, to_empty_column=bool(to_empty))
        limits[free_cells, spare_columns, to_empty] = limit
    return cast(Array[Array[Array[int]]], limits)


def _outcome(status: Status, positions: Array[Position], progress: Progress) -> Outcome:
    line = _line_to(progress.winner, positions) if status is Status.WON else None
    return Outcome(status, int(progress.expanded), line)


def _line_to(index: int, positions: Array[Position]) -> Line:
    """Follows the parents back to the start. Reads whole fields, as single records are slow."""
    records = np.asarray(positions)
    path, parents = [], records["parent"]
    while index != NO_PARENT:
        path.append(index)
        index = parents.item(index)
    visited = records[path[::-1]]
    moves = [
        Move(_PILES[source], _PILES[target], count)
        for source, target, count in visited[["source", "target", "count"]][1:].tolist()
    ]
    heights = map(tuple, (visited["wanted"] // SUITS).tolist())
    return Line(tuple(map(Step, [None, *moves], heights)))
