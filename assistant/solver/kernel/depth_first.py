"""Try every line that could cost less than `under`, so that finding none proves that there is none.

The positions are a stack, of the line that is being tried. A table spares the search a position
that it has reached as cheaply. That table may forget, which costs time but loses no line.
"""

from typing import Annotated

from assistant.solver.kernel.columns import is_nearly_full
from assistant.solver.kernel.cycles import Cycles, fewest_lifts
from assistant.solver.kernel.moves import Moves, list_moves, play
from assistant.solver.kernel.positions import COLUMNS, Game, Position, has_column, is_won
from assistant.solver.kernel.score import least_cost
from assistant.solver.kernel.search import SLICE, Search, Status
from assistant.solver.kernel.start import set_up
from assistant.solver.records import Array, Int32, Int64, UInt16, UInt32


class Visit:
    """Two fill a cache line: the cheaper of those that met there, and the latest."""

    columns: Annotated[Array[UInt16], COLUMNS]
    key: UInt32
    foundations: Int32  # 0 in a vacant slot
    used_columns: Int32
    cost: Int32


class Proof:
    untried: Array[Moves]  # from each position of the stack
    visits: Array[Visit]
    pair_mask: Int64  # one less than the number of pairs of visits, which is a power of two
    cycles: Cycles


def advance(game: Game, search: Search, proof: Proof) -> int:
    """Expand a slice of positions, and return a `Status`."""
    positions, end = search.positions, search.expanded + SLICE
    if search.expanded == 0:
        set_up(game, positions[0])
        if is_won(game, positions[0]):
            return Status.WON.value
        _push(game, search, proof)
    while search.expanded < end:
        child = search.stored
        if child == 0:
            return Status.EXHAUSTED.value
        moves = proof.untried[child - 1]
        if moves.size == 0:
            search.stored -= 1
            continue
        moves.size -= 1
        play(game, positions, child - 1, moves.items[moves.size], child)
        position = positions[child]
        spare = search.under - 1 - least_cost(position)
        if spare < 0 or fewest_lifts(game.column_catalogue, proof.cycles, position) > spare:
            continue
        if is_won(game, position):
            search.winner = child
            return Status.WON.value
        if is_nearly_full(game.column_catalogue):
            return Status.OUT_OF_ROOM.value
        if _is_cheapest_visit(proof, position):
            _push(game, search, proof)
    return Status.UNFINISHED.value


def _push(game: Game, search: Search, proof: Proof) -> None:
    list_moves(game, search.positions[search.stored], proof.untried[search.stored])
    search.stored += 1
    search.expanded += 1


def _is_cheapest_visit(proof: Proof, position: Position) -> bool:
    """If so, it is noted."""
    visits, first = proof.visits, 2 * (position.key & proof.pair_mask)
    for slot in range(first, first + 2):
        if _is_visit_to(visits[slot], position):
            is_cheaper = position.cost < visits[slot].cost
            visits[slot].cost = min(visits[slot].cost, position.cost)
            return is_cheaper
    visit = visits[first + 1]
    if visits[first].foundations == 0 or position.cost <= visits[first].cost:
        visits[first + 1] = visits[first]
        visit = visits[first]
    visit.columns, visit.key, visit.cost = position.columns, position.key, position.cost
    visit.foundations, visit.used_columns = position.foundations, position.used_columns
    return True


def _is_visit_to(visit: Visit, position: Position) -> bool:
    """Compares the cards, and not just their keys: a proof rests on this."""
    if visit.key != position.key:
        return False
    same = visit.foundations == position.foundations and visit.used_columns == position.used_columns
    for pile in range(COLUMNS):
        same &= has_column(position, visit.columns[pile])
    return same
