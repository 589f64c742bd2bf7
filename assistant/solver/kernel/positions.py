"""A board in 64 bytes, and the steps by which it changes: a card is taken, or put down.

Each step keeps the position's key and sums up to date, which is far quicker than counting anew.
"""

from typing import Annotated

from assistant.solver.kernel.cards import (
    CARDS,
    KING,
    NO_CARD,
    SUITS,
    card_of,
    is_among,
    rank_of,
    suit_of,
)
from assistant.solver.kernel.columns import EMPTY, Column, ColumnCatalogue, with_card
from assistant.solver.kernel.foundations import (
    FoundationCatalogue,
    Foundations,
    height_of,
    number_of,
    raised,
)
from assistant.solver.records import Array, Flag, Int16, Int32, Int64, UInt8, UInt16, UInt32
from assistant.solver.weights import Weights

# Piles are numbered as in `game.Pile`: the columns, the cells, then home.
COLUMNS = 8
CELLS = 4
FIRST_CELL = COLUMNS
HOME = COLUMNS + CELLS
FIRST_FOUNDATION = HOME + 1  # as the source of a move, each suit's has a number of its own

NO_PARENT = -1


class Position:
    columns: Annotated[Array[UInt16], COLUMNS]  # numbers in the catalogue, in screen order
    cells: Annotated[Array[UInt8], CELLS]
    foundations: UInt16  # a number in the catalogue
    used_columns: UInt8
    used_cells: UInt8
    key: UInt32  # blind to the order of columns, and to cells: they hold whatever is nowhere else

    card_score: Int32  # of all the cards, each where it lies
    cover_score: Int32  # of the cards that lie on urgent ones
    urgency: Annotated[Array[Int16], COLUMNS]  # of all the cards in each column
    urgency_is_stale: Flag  # a card went home, so those two must be counted anew
    forced_moves: UInt8  # it cannot be won in fewer, besides the moves home

    # How the search got here
    cost: UInt16  # moves so far, not counting those home of `free_cards`
    parent: Int32
    source: UInt8
    target: UInt8
    count: UInt8
    resting: UInt8  # the pile that got one card, if nothing else changed; or else HOME


class Room:
    """What follows from the number of cells and columns in use."""

    has_free_cell: Flag
    run_onto_card: UInt8  # the longest
    run_to_empty_column: UInt8
    score: Int32


class Start:
    """The board that is to be won."""

    columns: Annotated[Array[UInt8], CARDS + COLUMNS]  # NO_CARD ends each
    cells: Annotated[Array[UInt8], CELLS]
    heights: Annotated[Array[UInt8], SUITS]


class Game:
    """What all positions of one search share."""

    start: Start
    opens_freely: Flag  # nothing goes home before the first move
    takes_back: Flag
    deals_to_cells: Flag
    first_cards: Int64  # the set of those that an empty column takes
    free_cards: Int64  # the set of those whose move home costs nothing
    weights: Weights
    hand: Annotated[Array[UInt8], KING]  # the run that is being moved, top card first
    rooms: Annotated[Array[Room], (COLUMNS + 1) * (CELLS + 1)]
    column_catalogue: ColumnCatalogue
    foundation_catalogue: FoundationCatalogue


def column_at(game: Game, position: Position, pile: int) -> Column:
    return game.column_catalogue.columns[position.columns[pile]]


def foundations_of(game: Game, position: Position) -> Foundations:
    return game.foundation_catalogue.states[position.foundations]


def room_of(game: Game, position: Position) -> Room:
    return game.rooms[position.used_columns * (CELLS + 1) + position.used_cells]


def is_won(game: Game, position: Position) -> bool:
    return foundations_of(game, position).is_goal != 0


def is_same(one: Position, other: Position) -> bool:
    """Compares the cards, and not just their keys: a proof rests on this."""
    if one.key != other.key:
        return False
    same = is_in_order = one.foundations == other.foundations
    for pile in range(COLUMNS):
        is_in_order &= one.columns[pile] == other.columns[pile]
    if is_in_order:
        return True
    same &= one.used_columns == other.used_columns
    for pile in range(COLUMNS):
        same &= has_column(other, one.columns[pile])
    return same


def take_from_column(game: Game, position: Position, pile: int) -> int:
    column = column_at(game, position, pile)
    position.columns[pile] = column.beneath
    _count_top_card(position, column, -1)
    position.urgency[pile] -= foundations_of(game, position).urgency[column.top]
    position.cover_score -= position.urgency[pile]
    return column.top


def put_on_column(game: Game, position: Position, pile: int, card: int) -> None:
    longer = with_card(game.column_catalogue, position.columns[pile], card)
    grow_column(game, position, pile, longer)


def grow_column(game: Game, position: Position, pile: int, number: int) -> None:
    """Into column `number`, which is the present one with a card more."""
    column = game.column_catalogue.columns[number]
    position.columns[pile] = number
    _count_top_card(position, column, +1)
    position.cover_score += position.urgency[pile]
    position.urgency[pile] += foundations_of(game, position).urgency[column.top]


def take_from_cell(game: Game, position: Position, cell: int) -> int:
    card, position.cells[cell] = position.cells[cell], NO_CARD
    _count_cell_card(game.weights, position, card, -1)
    return card


def put_in_cell(game: Game, position: Position, cell: int, card: int) -> None:
    position.cells[cell] = card
    _count_cell_card(game.weights, position, card, +1)


def send_home(game: Game, position: Position, card: int) -> None:
    _raise_foundation(game, position, suit_of(card), +1)


def take_from_home(game: Game, position: Position, suit: int) -> int:
    card = card_of(height_of(foundations_of(game, position).heights, suit), suit)
    _raise_foundation(game, position, suit, -1)
    return card


def sweep(game: Game, position: Position) -> None:
    """Send cards home for as long as the `Sweep` takes any."""
    for _ in range(CARDS):
        card = _take_swept_card(game, position)
        if card == NO_CARD:
            return
        send_home(game, position, card)


def _raise_foundation(game: Game, position: Position, suit: int, cards: int) -> None:
    before = foundations_of(game, position)
    position.foundations = number_of(game.foundation_catalogue, raised(before.heights, suit, cards))
    position.key ^= before.key ^ foundations_of(game, position).key
    position.urgency_is_stale = True


def _take_swept_card(game: Game, position: Position) -> int:
    swept = foundations_of(game, position).swept
    for pile in range(COLUMNS):
        if is_among(column_at(game, position, pile).top, swept):
            return take_from_column(game, position, pile)
    for cell in range(CELLS):
        if is_among(position.cells[cell], swept):
            return take_from_cell(game, position, cell)
    return NO_CARD


def _count_top_card(position: Position, column: Column, sign: int) -> None:
    position.key ^= column.key
    position.card_score += sign * column.score
    position.forced_moves += sign * column.forces_move
    position.used_columns += sign * (column.beneath == EMPTY)


def _count_cell_card(weights: Weights, position: Position, card: int, sign: int) -> None:
    position.card_score += sign * (weights.in_cell + weights.per_cell_rank * rank_of(card))
    position.used_cells += sign


def has_column(position: Position, number: int) -> bool:
    found = False
    for pile in range(COLUMNS):
        found |= position.columns[pile] == number
    return found
