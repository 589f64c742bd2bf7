"""Go one move deeper at a time, and keep only the best few positions of each depth.

The first win is therefore the shortest that the beam can see. Positions are stored level after
level, and expanded in that order. The level that is being gathered lies just past the stored ones.
"""

from typing import NamedTuple

import numpy as np

from assistant.solver.kernel import heap
from assistant.solver.kernel.cards import CARDS
from assistant.solver.kernel.compiler import compiled, entry_point
from assistant.solver.kernel.moves import MOST_MOVES, Move, list_moves, play
from assistant.solver.kernel.positions import Game, Position, is_won
from assistant.solver.kernel.progress import Progress, Status
from assistant.solver.kernel.records import Array, layout, reserve, zeroed
from assistant.solver.kernel.score import least_cost, score

_KEYS_PER_WIDTH = 16  # remembers the last few levels, which is where nearly all repeats come from


class Search(NamedTuple):
    positions: Array[Position]  # the first is the start, and the last is scratch
    seen: Array[int]  # hashes of recent positions; a beam proves nothing, so it may forget or err
    gathered: Array[int]  # a heap of the next level, worst first, as long as the beam is wide
    moves: Array[Move]
    progress: Progress
    under: int  # only a win that costs less than this is wanted

    @classmethod
    def empty(cls, width: int, under: int, greedy: bool) -> "Search":
        return cls(
            reserve(Position, width * _levels(under, greedy) + 2),
            np.zeros(1 << (_KEYS_PER_WIDTH * width - 1).bit_length(), np.int64),
            np.empty(width, np.int64),
            reserve(Move, MOST_MOVES),
            zeroed(Progress),
            under,
        )


def widest(memory: int, under: int, greedy: bool) -> int:
    """The widest beam that fits into this many bytes."""
    keys_and_heap = 8 * (2 * _KEYS_PER_WIDTH + 1)
    return memory // (_levels(under, greedy) * layout(Position).itemsize + keys_and_heap)


def _levels(under: int, greedy: bool) -> int:
    """A move home that the sweep does not make takes a level too, though it costs nothing."""
    return under if greedy else under + CARDS


@entry_point
def advance(game: Game, search: Search, expansions: int) -> int:
    """Expand this many positions at most, and return a `Status`."""
    positions, progress = search.positions, search.progress
    scratch = len(positions) - 1
    if progress.stored == 0:
        if is_won(positions[0]):
            return Status.WON.value
        progress.stored = 1
    for _ in range(expansions):
        if progress.expanded == progress.stored:
            if progress.queued == 0:
                return Status.OUT_OF_ROOM.value if progress.dropped else Status.EXHAUSTED.value
            progress.stored += progress.queued
            progress.queued = 0
        parent = progress.expanded
        progress.expanded += 1
        for index in range(list_moves(game, positions[parent], search.moves)):
            play(game, positions, parent, search.moves[index], scratch)
            if least_cost(game, positions[scratch]) >= search.under:
                continue
            if is_won(positions[scratch]):
                progress.winner = scratch
                return Status.WON.value
            _gather(game, search, scratch)
    return Status.UNFINISHED.value


@compiled
def _gather(game: Game, search: Search, scratch: int) -> None:
    """Admit a new position to the next level. Once that is full, it must displace the worst."""
    progress, gathered, position = search.progress, search.gathered, search.positions[scratch]
    merit = -score(game, position)
    is_full = progress.queued == len(gathered)
    progress.dropped += is_full
    if is_full and merit <= heap.first_priority(gathered):
        return
    slot = position.key & (len(search.seen) - 1)
    if search.seen[slot] == position.key:
        return
    search.seen[slot] = position.key
    if is_full:
        place = heap.first_index(gathered)
        heap.replace_first(gathered, progress.queued, heap.entry(merit, place))
    else:
        place = progress.stored + progress.queued
        heap.push(gathered, progress.queued, heap.entry(merit, place))
        progress.queued += 1
    search.positions[place] = position
