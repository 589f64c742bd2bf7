"""Try every line that could cost less than `under`, so that finding none proves that there is none.

The positions are a stack, on which each lies above its parent. A table spares the search one
that it has reached as cheaply. That table may forget, which costs time but loses no line.
"""

from typing import Annotated

from assistant.solver.kernel.columns import is_nearly_full
from assistant.solver.kernel.cycles import Cycles, fewest_lifts, piles_in_the_way
from assistant.solver.kernel.moves import list_moves, play
from assistant.solver.kernel.positions import COLUMNS, HOME, Game, Position, has_column, is_won
from assistant.solver.kernel.score import least_cost
from assistant.solver.kernel.search import SLICE, Search, Status
from assistant.solver.kernel.start import set_up
from assistant.solver.records import Array, Flag, Int32, Int64, UInt16, UInt32, prefetch

ALL_PILES = -1  # as a set of bits


class Visit:
    """Two fill a cache line: the cheaper of those that met there, and the latest."""

    columns: Annotated[Array[UInt16], COLUMNS]
    key: UInt32
    foundations: Int32  # 0 in a vacant slot
    used_columns: Int32
    cost: Int32


class Proof:
    is_done: Array[Flag]  # for each position: it has been expanded, or need not be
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
        search.stored = 1
    while search.expanded < end:
        parent = search.stored - 1
        if parent < 0:
            return Status.EXHAUSTED.value
        if proof.is_done[parent]:
            search.stored = parent
            continue
        if is_nearly_full(game.column_catalogue):
            return Status.OUT_OF_ROOM.value
        proof.is_done[parent] = True
        search.expanded += 1
        _push_children(game, search, proof, parent)
        for child in range(parent + 1, search.stored):
            if is_won(game, positions[child]):
                search.winner = child
                return Status.WON.value
            proof.is_done[child] = not _is_cheapest_visit(proof, positions[child])
    return Status.UNFINISHED.value


def _push_children(game: Game, search: Search, proof: Proof, parent: int) -> None:
    """Those through which a line could still be short enough."""
    positions, moves, catalogue = search.positions, search.moves, game.column_catalogue
    spare = search.under - 1 - least_cost(positions[parent])
    has_spare = fewest_lifts(catalogue, proof.cycles, positions[parent]) < spare
    sources = (
        ALL_PILES if has_spare else piles_in_the_way(catalogue, proof.cycles, positions[parent])
    )
    list_moves(game, positions[parent], moves, False)
    for index in range(moves.size):
        move, child = moves.items[index], positions[search.stored]
        if move.target != HOME and sources >> move.source & 1 == 0:
            continue
        play(game, positions, parent, move, search.stored)
        spare = search.under - 1 - least_cost(child)
        if spare >= 0 and fewest_lifts(catalogue, proof.cycles, child) <= spare:
            prefetch(proof.visits[2 * (child.key & proof.pair_mask)])
            search.stored += 1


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
