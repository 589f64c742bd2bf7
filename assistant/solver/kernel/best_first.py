"""Always go on from the most promising position, and never visit one twice.

A proof has to visit them all, so their order makes no difference to it. A search that expects one
is `blind`: it scores nothing and takes positions as they came, which is nearly twice as quick.

A search that expects an easy win is `hasty`: it leaves out moves that seldom help, and then proves
nothing.
"""

from assistant.solver.kernel import heap
from assistant.solver.kernel.columns import is_nearly_full
from assistant.solver.kernel.moves import list_moves, play
from assistant.solver.kernel.positions import Game, is_same, is_won
from assistant.solver.kernel.rivals import count_rivals, forget_rivals
from assistant.solver.kernel.score import score
from assistant.solver.kernel.search import SLICE, Search, Status
from assistant.solver.kernel.start import set_up

_VACANT = 0  # any other slot holds one more than the index of a position
HASTY_SETBACK = (
    1000  # of score: a hasty search drops a move that loses more. Its weights allow for that
)


def advance(game: Game, search: Search) -> int:
    """Expand a slice of positions, and return a `Status`."""
    positions = search.positions
    if search.stored == 0:
        set_up(game, positions[0])
        if is_won(game, positions[0]):
            return Status.WON.value
        _keep_if_new(game, search)
    for _ in range(SLICE):
        if search.expanded == search.stored:
            return Status.OUT_OF_ROOM.value if search.hasty else Status.EXHAUSTED.value
        if is_nearly_full(game.column_catalogue):
            return Status.OUT_OF_ROOM.value
        parent = _take_next(search)
        list_moves(game, positions[parent], search.moves, search.hasty)
        search.played += search.moves.size
        worst = score(game, positions[parent]) + HASTY_SETBACK if search.hasty else 0
        for index in range(search.moves.size):
            child = search.stored
            if child == search.capacity:
                return Status.OUT_OF_ROOM.value
            play(game, positions, parent, search.moves.items[index], child)
            if is_won(game, positions[child]):
                search.winner = child
                return Status.WON.value
            if not search.hasty or score(game, positions[child]) <= worst:
                _keep_if_new(game, search)
    return Status.UNFINISHED.value


def forget(search: Search) -> None:
    """Make ready for another board."""
    search.stored = search.queued = search.expanded = search.played = 0
    slots = search.slots
    for slot in range(search.slot_mask + 1):
        slots[slot] = _VACANT
    forget_rivals(search)


def _take_next(search: Search) -> int:
    search.expanded += 1
    if search.blind:
        return search.expanded - 1
    best = heap.first_index(search.queue)
    heap.drop_first(search.queue, search.queued)
    search.queued -= 1
    return best


def _keep_if_new(game: Game, search: Search) -> None:
    """Store and queue the position just past the stored ones, unless it is one of them."""
    slots, mask, index = search.slots, search.slot_mask, search.stored
    position = search.positions[index]
    slot = position.key & mask
    while slots[slot] != _VACANT:
        if is_same(position, search.positions[slots[slot] - 1]):
            return
        slot = (slot + 1) & mask
    slots[slot] = search.stored = index + 1
    if not search.blind:
        crowding = game.weights.per_rival * count_rivals(game, search, position)
        heap.push(search.queue, search.queued, heap.entry(score(game, position) + crowding, index))
        search.queued += 1
