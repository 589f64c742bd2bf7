"""Go one move deeper at a time, and keep only the best few positions of each depth.

The first win is therefore the shortest that the beam can see. Positions are stored level after
level, and expanded in that order. The level that is being gathered lies just past the stored ones.
"""

from assistant.solver.kernel import heap
from assistant.solver.kernel.columns import is_nearly_full
from assistant.solver.kernel.moves import list_moves, play
from assistant.solver.kernel.positions import Game, is_won
from assistant.solver.kernel.rivals import count_rivals, forget_rivals
from assistant.solver.kernel.score import least_cost, score
from assistant.solver.kernel.search import SLICE, Search, Status
from assistant.solver.kernel.start import set_up


def advance(game: Game, search: Search) -> int:
    """Expand a slice of positions, and return a `Status`."""
    positions = search.positions
    scratch = search.capacity - 1
    if search.stored == 0:
        set_up(game, positions[0])
        if is_won(game, positions[0]):
            return Status.WON.value
        score(game, positions[0])
        search.stored = 1
    for _ in range(SLICE):
        if search.expanded == search.stored:
            if search.queued == 0:
                return Status.OUT_OF_ROOM.value if search.has_dropped else Status.EXHAUSTED.value
            search.stored += search.queued
            search.queued = 0
            forget_rivals(search)
        if is_nearly_full(game.column_catalogue):
            return Status.OUT_OF_ROOM.value
        parent = search.expanded
        search.expanded += 1
        list_moves(game, positions[parent], search.moves, False)
        for index in range(search.moves.size):
            play(game, positions, parent, search.moves.items[index], scratch)
            if least_cost(positions[scratch]) >= search.under:
                continue
            if is_won(game, positions[scratch]):
                search.winner = scratch
                return Status.WON.value
            _gather(game, search, scratch)
    return Status.UNFINISHED.value


def _gather(game: Game, search: Search, scratch: int) -> None:
    """Admit a new position to the next level. Once that is full, it must displace the worst.

    The slots hold just keys, of recent positions: a beam proves nothing, so it may err.
    """
    gathered, position = search.queue, search.positions[scratch]
    merit = -score(game, position)
    is_full = search.queued >= search.width
    search.has_dropped |= is_full
    if is_full and merit <= heap.first_priority(gathered):
        return
    slot = position.key & search.slot_mask
    if search.slots[slot] == position.key:
        return
    search.slots[slot] = position.key
    merit -= game.weights.per_rival * count_rivals(game, search, position)
    if is_full and merit <= heap.first_priority(gathered):
        return
    if is_full:
        place = heap.first_index(gathered)
        heap.replace_first(gathered, search.queued, heap.entry(merit, place))
    else:
        place = search.stored + search.queued
        heap.push(gathered, search.queued, heap.entry(merit, place))
        search.queued += 1
    search.positions[place] = position
