"""Every move that leads somewhere new, and what it does.

Empty cells are all alike, and so are empty columns, so only the first of each is a target. A move
from cell to cell, or of a whole column to an empty one, changes nothing. No other move is left
out: a proof rests on that.
"""

from assistant.solver.kernel.cards import NO_CARD, colour_of, rank_of, stacks_on
from assistant.solver.kernel.columns import EMPTY, with_card, without_cards
from assistant.solver.kernel.compiler import compiled
from assistant.solver.kernel.positions import (
    CELLS,
    COLUMNS,
    FIRST_CELL,
    HOME,
    NO_PARENT,
    Game,
    Position,
    empty_columns,
    free_cells,
    is_playable,
    key_of,
    send_home,
    sweep,
)
from assistant.solver.kernel.records import Array, Int8

MOST_MOVES = 128  # 52 to an empty column, 24 onto cards, 8 to a cell, 4 home, and some to spare
NOWHERE = -1


class Move:
    source: Int8
    target: Int8
    count: Int8


@compiled
def list_moves(game: Game, position: Position, moves: Array[Move]) -> int:
    """Fill `moves` from the start, and return how many there are."""
    listed = _list_moves_from_cells(game, position, moves)
    listed = _list_moves_off_columns(game, position, moves, listed)
    listed = _list_moves_onto_cards(game, position, moves, listed)
    return _list_moves_to_empty_column(game, position, moves, listed)


@compiled
def play(game: Game, positions: Array[Position], parent: int, move: Move, child: int) -> None:
    """Write the position after the move, and after its sweep, into `positions[child]`."""
    positions[child] = positions[parent]
    position = positions[child]
    for depth in range(move.count - 1, -1, -1):
        _put(game, position, move.target, _card_at(game, position, move.source, depth))
    _take(game, position, move.source, move.count)
    if position.parent == NO_PARENT or _may_start_sweep(game, position, move):
        sweep(game, position)
    position.key = key_of(game, position)
    position.parent = parent
    position.cost += move.target != HOME
    position.source, position.target, position.count = move.source, move.target, move.count


@compiled
def _may_start_sweep(game: Game, position: Position, move: Move) -> bool:
    """Given that the position was swept before the move, which only the start may not be."""
    if move.target == HOME:
        return True
    return move.source < COLUMNS and is_playable(position, _top(game, position, move.source))


@compiled
def _list_moves_from_cells(game: Game, position: Position, moves: Array[Move]) -> int:
    listed, empty = 0, _first_empty_column(position)
    for cell in range(CELLS):
        card, source = position.cells[cell], FIRST_CELL + cell
        if card == NO_CARD:
            continue
        if is_playable(position, card):
            listed = _append(moves, listed, source, HOME, 1)
        for target in range(COLUMNS):
            if target == empty or stacks_on(card, _top(game, position, target)):
                listed = _append(moves, listed, source, target, 1)
    return listed


@compiled
def _list_moves_off_columns(game: Game, position: Position, moves: Array[Move], listed: int) -> int:
    cell = _first_empty_cell(position) if free_cells(game, position) else NOWHERE
    for source in range(COLUMNS):
        card = _top(game, position, source)
        if is_playable(position, card):
            listed = _append(moves, listed, source, HOME, 1)
        if card != NO_CARD and cell != NOWHERE:
            listed = _append(moves, listed, source, cell, 1)
    return listed


@compiled
def _list_moves_onto_cards(game: Game, position: Position, moves: Array[Move], listed: int) -> int:
    limit = game.run_limits[free_cells(game, position)][empty_columns(position)][0]
    for source in range(COLUMNS):
        column = game.catalogue.columns[position.columns[source]]
        longest = min(column.run, limit)
        for target in range(COLUMNS):
            # Only one length of run can fit, and colours alternate along it.
            onto = _top(game, position, target)
            count = rank_of(onto) - rank_of(column.top)
            colours_fit = colour_of(onto) ^ colour_of(column.top) == count & 1
            if (count >= 1) & (count <= longest) & colours_fit:
                listed = _append(moves, listed, source, target, count)
    return listed


@compiled
def _list_moves_to_empty_column(
    game: Game, position: Position, moves: Array[Move], listed: int
) -> int:
    target = _first_empty_column(position)
    if target == NOWHERE:
        return listed
    limit = game.run_limits[free_cells(game, position)][empty_columns(position) - 1][1]
    for source in range(COLUMNS):
        column = game.catalogue.columns[position.columns[source]]
        for count in range(1, min(column.run, limit) + 1):
            if column.beneath != EMPTY:
                listed = _append(moves, listed, source, target, count)
            column = game.catalogue.columns[column.beneath]
    return listed


@compiled
def _append(moves: Array[Move], listed: int, source: int, target: int, count: int) -> int:
    move = moves[listed]
    move.source, move.target, move.count = source, target, count
    return listed + 1


@compiled
def _first_empty_column(position: Position) -> int:
    for pile in range(COLUMNS):
        if position.columns[pile] == EMPTY:
            return pile
    return NOWHERE


@compiled
def _first_empty_cell(position: Position) -> int:
    for cell in range(CELLS):
        if position.cells[cell] == NO_CARD:
            return FIRST_CELL + cell
    return NOWHERE


@compiled
def _top(game: Game, position: Position, pile: int) -> int:
    return game.catalogue.columns[position.columns[pile]].top


@compiled
def _card_at(game: Game, position: Position, pile: int, depth: int) -> int:
    if pile >= FIRST_CELL:
        return position.cells[pile - FIRST_CELL]
    return game.catalogue.columns[without_cards(game.catalogue, position.columns[pile], depth)].top


@compiled
def _put(game: Game, position: Position, pile: int, card: int) -> None:
    if pile == HOME:
        send_home(position, card)
    elif pile >= FIRST_CELL:
        position.cells[pile - FIRST_CELL] = card
    else:
        position.columns[pile] = with_card(game.catalogue, position.columns[pile], card)


@compiled
def _take(game: Game, position: Position, pile: int, count: int) -> None:
    if pile >= FIRST_CELL:
        position.cells[pile - FIRST_CELL] = NO_CARD
    else:
        position.columns[pile] = without_cards(game.catalogue, position.columns[pile], count)
