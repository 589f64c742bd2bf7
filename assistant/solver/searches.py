"""The compiled searches, as Python sees them: boards go in and steps come out.

A search runs in short slices without the GIL. Between slices it looks at its `Deadline`, and
Python gets to see Ctrl-C.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from assistant.game import Board, Rules
from assistant.solver.deadline import NEVER, Deadline
from assistant.solver.kernel.cards import CARDS
from assistant.solver.kernel.depth_first import Proof, Visit
from assistant.solver.kernel.entry import Task
from assistant.solver.kernel.moves import MOST_MOVES
from assistant.solver.kernel.search import SLICE, Search, Status
from assistant.solver.line import Line
from assistant.solver.records import Flag, reserve, size_of, zeroed
from assistant.solver.terms import Style
from assistant.solver.workspace import Sizes, Workspace

MOST_MEMORY = 2**36  # bytes. With more, the index of a position would outgrow its 31 bits
SLOTS_PER_POSITION = 2  # a table that is at most half full has short probes
SLOTS_PER_WIDTH = 8  # a beam remembers its last few levels, where nearly all repeats come from

# The last levels of a beam are thinned out by its bound, and need little of the time.
CHEAP_LEVELS = 2
FEWEST_LEVELS_AHEAD = 3  # so that no level takes all that is left
TIME_TO_FILL = 0.85  # of what is left, since later positions have more moves
NARROWEST = 16  # however late it is
SIFTING_WORKSPACES = 64  # that are kept: one for each quick attempt, on each of 16 cores


class Outcome(NamedTuple):
    status: Status
    expanded: int  # positions whose moves were tried
    line: Line | None = None  # if it won


class Sifted(NamedTuple):
    """An item in each for each deal."""

    statuses: list[int]
    expanded: list[int]
    played: list[int]


def search_best_first(
    board: Board,
    rules: Rules,
    style: Style,
    deadline: Deadline = NEVER,
    *,
    capacity: int,
    blind: bool = False,
    hasty: bool = False,
) -> Outcome:
    """Any win within `capacity` positions. Running out of them is a proof, unless `hasty`."""
    workspace = Workspace(rules, style, best_first_sizes(capacity))
    workspace.lay_out(board)
    workspace.search.blind, workspace.search.hasty = blind, hasty
    while (status := workspace.advance(Task.BEST_FIRST)) is Status.UNFINISHED:
        if not deadline.seconds_left:
            break
    return _outcome(workspace, status)


def search_beam(
    board: Board, rules: Rules, style: Style, deadline: Deadline = NEVER, *, width: int, under: int
) -> Outcome:
    """A win that costs less than `under`, keeping the best `width` positions after each move.

    A beam that is cut off yields nothing, so it narrows as much as it must to end in time.
    """
    workspace = Workspace(rules, style, beam_sizes(width, under, greedy=style.greedy))
    workspace.lay_out(board)
    search, looked = workspace.search, time.perf_counter()
    search.width, search.under = width, under
    while (status := workspace.advance(Task.BEAM)) is Status.UNFINISHED:
        if not (seconds_left := deadline.seconds_left):
            break
        looked, before = time.perf_counter(), looked
        expansions_left = TIME_TO_FILL * seconds_left * SLICE / (looked - before)
        search.width = int(min(_affordable_width(search, expansions_left), width))
    return _outcome(workspace, status)


def search_depth_first(
    board: Board, rules: Rules, style: Style, *, under: int, visits: int
) -> Iterator[Outcome]:
    """A win that costs less than `under`, or a proof that there is none: how each slice ends.

    It remembers about this many `visits`, and is only slowed by needing more.
    """
    stack, pairs = (_levels(under, greedy=False) + 2) * MOST_MOVES, _power_of_two(visits) // 2
    workspace, proof = Workspace(rules, style, Sizes(stack, slots=1, queue=1)), zeroed(Proof)
    workspace.lay_out(board)
    workspace.search.under, proof.pair_mask = under, pairs - 1
    proof.is_done, proof.visits = reserve(Flag, stack), reserve(Visit, 2 * pairs)
    status = Status.UNFINISHED
    while status is Status.UNFINISHED:
        status = workspace.advance(Task.DEPTH_FIRST, proof)
        yield _outcome(workspace, status)


def sift_deals(
    numbers: Sequence[int], rules: Rules, style: Style, *, capacity: int, hasty: bool = False
) -> Sifted:
    """How `search_best_first` ends on each of these deals, `MOST_DEALS` at most. No lines."""
    workspace = _sifting_workspace(threading.get_ident(), rules, style, capacity)
    batch: Any = workspace.search.batch  # ctypes copies whole slices
    size = batch.size = len(numbers)
    batch.numbers[:size], workspace.search.hasty = numbers, hasty
    workspace.advance(Task.SIFT)
    return Sifted(batch.statuses[:size], batch.expanded[:size], batch.played[:size])


@lru_cache(maxsize=SIFTING_WORKSPACES)
def _sifting_workspace(thread: int, rules: Rules, style: Style, capacity: int) -> Workspace:
    """A new one costs as much as the few deals that a later attempt gets from a batch."""
    return Workspace(rules, style, best_first_sizes(capacity))


def largest_capacity(memory: int) -> int:
    """Of a best-first search in this many bytes."""
    return _how_many(Sizes(1, 2 * SLOTS_PER_POSITION, 1), memory)


def largest_table(memory: int) -> int:
    """Of a depth-first search's visits, in this many bytes."""
    return _power_of_two(min(memory, MOST_MEMORY) // size_of(Visit) + 1) // 2


def largest_width(memory: int, under: int, *, greedy: bool) -> int:
    """Of a beam in this many bytes."""
    return max(_how_many(Sizes(_levels(under, greedy), 2 * SLOTS_PER_WIDTH, 1), memory) - 1, 1)


def best_first_sizes(capacity: int) -> Sizes:
    return Sizes(capacity, _power_of_two(SLOTS_PER_POSITION * capacity), queue=capacity)


def beam_sizes(width: int, under: int, *, greedy: bool) -> Sizes:
    """With room for the start, and for a position to try moves in."""
    slots = _power_of_two(SLOTS_PER_WIDTH * width)
    return Sizes(width * _levels(under, greedy) + 2, slots, queue=width)


def _how_many(sizes: Sizes, memory: int) -> int:
    return min(memory, MOST_MEMORY) // sizes.bytes


def _levels(under: int, greedy: bool) -> int:
    """A move home that the sweep does not make takes a level too, though it costs nothing."""
    return under if greedy else under + CARDS


def _power_of_two(at_least: int) -> int:
    """Less than twice as much."""
    return 1 << (at_least - 1).bit_length()


def _affordable_width(search: Search, expansions_left: float) -> float:
    levels_left = search.under - search.positions[search.expanded - 1].cost - CHEAP_LEVELS
    unclaimed = expansions_left - (search.stored - search.expanded)
    return max(unclaimed / max(levels_left, FEWEST_LEVELS_AHEAD), NARROWEST)


def _outcome(workspace: Workspace, status: Status) -> Outcome:
    line = workspace.line_to(workspace.search.winner) if status is Status.WON else None
    return Outcome(status, workspace.search.expanded, line)
