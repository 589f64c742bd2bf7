"""Every move that leads somewhere new, and what it does.

Empty cells are all alike, and so are empty columns, so only the first of each is a target. A move
from cell to cell, or of a whole column to an empty one, changes nothing. A card that has
just moved, with none going home, stays for a turn: it could have gone to its next place at once.
No other move is left out: a proof rests on that.
"""

from typing import Annotated

from assistant.solver.kernel.cards import NO_CARD, SUITS, card_of, is_among, rank_of
from assistant.solver.kernel.columns import EMPTY
from assistant.solver.kernel.foundations import height_of
from assistant.solver.kernel.positions import (
    CELLS,
    COLUMNS,
    FIRST_CELL,
    FIRST_FOUNDATION,
    HOME,
    NO_PARENT,
    Game,
    Position,
    column_at,
    foundations_of,
    put_in_cell,
    put_on_column,
    room_of,
    send_home,
    sweep,
    take_from_cell,
    take_from_column,
    take_from_home,
)
from assistant.solver.records import Array, Int64, UInt8

MOST_MOVES = (
    128  # 52 to an empty column, 24 onto cards, 8 to a cell, 4 home, 16 back, and some to spare
)


class Move:
    source: UInt8
    target: UInt8
    count: UInt8


class Moves:
    size: Int64
    resting: Int64  # the pile whose top card stays
    items: Annotated[Array[Move], MOST_MOVES]


def list_moves(game: Game, position: Position, moves: Moves, hasty: bool) -> None:
    """In haste, no run is split to fill an empty column."""
    moves.size, moves.resting = 0, position.resting
    _list_moves_home(game, position, moves)
    _list_moves_onto_cards(game, position, moves)
    if room_of(game, position).has_free_cell:
        _list_moves_to_cell(position, moves)
    if position.used_columns < COLUMNS:
        _list_moves_to_empty_column(game, position, moves, hasty)
    if game.takes_back:
        _list_moves_from_home(game, position, moves)


def play(game: Game, positions: Array[Position], parent: int, move: Move, child: int) -> None:
    """Write the position after the move, and after its sweep, into `positions[child]`."""
    positions[child] = positions[parent]
    position, source, target, count = positions[child], move.source, move.target, move.count
    position.cost += 1
    if count == 1:
        _put(game, position, target, _take(game, position, source))
    else:
        _move_run(game, position, move)
    if position.parent == NO_PARENT or _may_start_sweep(game, position, move):
        sweep(game, position)
    position.parent = parent
    position.source, position.target, position.count = source, target, count
    is_plain = count == 1 and position.foundations == positions[parent].foundations
    position.resting = target if is_plain else HOME


def _take(game: Game, position: Position, pile: int) -> int:
    if pile < COLUMNS:
        return take_from_column(game, position, pile)
    if pile < HOME:
        return take_from_cell(game, position, pile - FIRST_CELL)
    card = take_from_home(game, position, pile - FIRST_FOUNDATION)
    position.cost += is_among(card, game.free_cards)  # its second move home is not free
    return card


def _put(game: Game, position: Position, pile: int, card: int) -> None:
    if pile < COLUMNS:
        put_on_column(game, position, pile, card)
    elif pile < HOME:
        put_in_cell(game, position, pile - FIRST_CELL, card)
    else:
        send_home(game, position, card)
        position.cost -= is_among(card, game.free_cards)


def _move_run(game: Game, position: Position, move: Move) -> None:
    for depth in range(move.count):
        game.hand[depth] = take_from_column(game, position, move.source)
    for depth in range(move.count - 1, -1, -1):
        put_on_column(game, position, move.target, game.hand[depth])


def _may_start_sweep(game: Game, position: Position, move: Move) -> bool:
    """Given that the position was swept before the move, which only the start may not be."""
    if move.source >= FIRST_CELL or move.target == HOME:
        return move.target == HOME
    uncovered = column_at(game, position, move.source).top
    return is_among(uncovered, foundations_of(game, position).swept)


def _list_moves_home(game: Game, position: Position, moves: Moves) -> None:
    playable = foundations_of(game, position).playable
    for pile in range(COLUMNS):
        if is_among(column_at(game, position, pile).top, playable):
            _append(moves, pile, HOME, 1)
    for cell in range(CELLS):
        if is_among(position.cells[cell], playable):
            _append(moves, FIRST_CELL + cell, HOME, 1)


def _list_moves_onto_cards(game: Game, position: Position, moves: Moves) -> None:
    taken = 0
    for pile in range(COLUMNS):
        taken |= column_at(game, position, pile).takes
    for cell in range(CELLS):
        card = position.cells[cell]
        if is_among(card, taken):
            _list_takers(game, position, moves, FIRST_CELL + cell, card, 1 << card)
    for pile in range(COLUMNS):
        column = column_at(game, position, pile)
        if column.run_cards & taken:
            _list_takers(game, position, moves, pile, column.top, column.run_cards)


def _list_takers(
    game: Game, position: Position, moves: Moves, source: int, top: int, run_cards: int
) -> None:
    """The moves of this run, or of its upper part, onto another card."""
    longest = room_of(game, position).run_onto_card
    for target in range(COLUMNS):
        column = column_at(game, position, target)
        count = rank_of(column.top) - rank_of(top)
        fits = column.takes & run_cards != 0
        _append_if(fits & (count <= longest), moves, source, target, count)


def _list_moves_to_cell(position: Position, moves: Moves) -> None:
    target = _free_cell(position)
    for pile in range(COLUMNS):
        _append_if(position.columns[pile] != EMPTY, moves, pile, target, 1)


def _list_moves_to_empty_column(game: Game, position: Position, moves: Moves, hasty: bool) -> None:
    target, longest = _empty_column(position), room_of(game, position).run_to_empty_column
    first_cards = game.first_cards
    for cell in range(CELLS):
        _append_if(is_among(position.cells[cell], first_cards), moves, FIRST_CELL + cell, target, 1)
    for pile in range(COLUMNS):
        column = column_at(game, position, pile)
        run = column.run
        for count in range(1, min(run, longest) + 1):
            is_new = (column.beneath != EMPTY) & is_among(column.top, first_cards)
            _append_if(is_new & ((count == run) | (hasty == 0)), moves, pile, target, count)
            column = game.column_catalogue.columns[column.beneath]


def _list_moves_from_home(game: Game, position: Position, moves: Moves) -> None:
    foundations = foundations_of(game, position)
    for suit in range(SUITS):
        card, source = card_of(height_of(foundations.heights, suit), suit), FIRST_FOUNDATION + suit
        if card < 0 or not is_among(card, foundations.returnable):
            continue
        _list_takers(game, position, moves, source, card, 1 << card)
        if room_of(game, position).has_free_cell:
            _append(moves, source, _free_cell(position), 1)
        if position.used_columns < COLUMNS and is_among(card, game.first_cards):
            _append(moves, source, _empty_column(position), 1)


def _free_cell(position: Position) -> int:
    cell = 0
    while position.cells[cell] != NO_CARD:
        cell += 1
    return FIRST_CELL + cell


def _empty_column(position: Position) -> int:
    pile = 0
    while position.columns[pile] != EMPTY:
        pile += 1
    return pile


def _append(moves: Moves, source: int, target: int, count: int) -> None:
    _append_if(True, moves, source, target, count)


def _append_if(is_legal: bool, moves: Moves, source: int, target: int, count: int) -> None:
    """Writing the move in any case is quicker than a branch that the processor cannot foresee."""
    size = moves.size
    move = moves.items[size]
    move.source, move.target, move.count = source, target, count
    moves.size = size + (is_legal & ((source != moves.resting) | (count > 1)))
