"""Always go on from the most promising position, and never visit one twice."""

from typing import NamedTuple

import numpy as np

from assistant.solver.kernel import heap
from assistant.solver.kernel.compiler import compiled, entry_point
from assistant.solver.kernel.moves import MOST_MOVES, Move, list_moves, play
from assistant.solver.kernel.positions import Game, Position, is_same, is_won
from assistant.solver.kernel.progress import Progress, Status
from assistant.solver.kernel.records import Array, layout, reserve, zeroed
from assistant.solver.kernel.score import score

BYTES_PER_POSITION = layout(Position).itemsize + 8 + 16  # itself, its heap entry, up to four slots
_VACANT = 0


class Search(NamedTuple):
    positions: Array[Position]  # the first is the start
    slots: Array[int]  # a hash table, at most half full, of one more than each position's index
    queue: Array[int]  # a heap of the positions that are yet to be expanded
    moves: Array[Move]
    progress: Progress

    @classmethod
    def empty(cls, capacity: int) -> "Search":
        return cls(
            reserve(Position, capacity),
            np.zeros(1 << (2 * capacity - 1).bit_length(), np.int32),
            np.empty(capacity, np.int64),
            reserve(Move, MOST_MOVES),
            zeroed(Progress),
        )


@entry_point
def advance(game: Game, search: Search, expansions: int) -> int:
    """Expand this many positions at most, and return a `Status`."""
    positions, progress = search.positions, search.progress
    if progress.stored == 0:
        if is_won(positions[0]):
            return Status.WON.value
        _keep_if_new(game, search)
    for _ in range(expansions):
        if progress.queued == 0:
            return Status.EXHAUSTED.value
        parent = _take_best(search)
        for index in range(list_moves(game, positions[parent], search.moves)):
            child = progress.stored
            if child == len(positions):
                return Status.OUT_OF_ROOM.value
            play(game, positions, parent, search.moves[index], child)
            if is_won(positions[child]):
                progress.winner = child
                return Status.WON.value
            _keep_if_new(game, search)
    return Status.UNFINISHED.value


@compiled
def _take_best(search: Search) -> int:
    best = heap.first_index(search.queue)
    heap.drop_first(search.queue, search.progress.queued)
    search.progress.queued -= 1
    search.progress.expanded += 1
    return best


@compiled
def _keep_if_new(game: Game, search: Search) -> None:
    """Store and queue the position just past the stored ones, unless it is one of them."""
    progress, slots, mask = search.progress, search.slots, len(search.slots) - 1
    position = search.positions[progress.stored]
    slot = position.key & mask
    while slots[slot] != _VACANT:
        if is_same(position, search.positions[slots[slot] - 1]):
            return
        slot = (slot + 1) & mask
    slots[slot] = progress.stored + 1
    heap.push(search.queue, progress.queued, heap.entry(score(game, position), progress.stored))
    progress.stored += 1
    progress.queued += 1
