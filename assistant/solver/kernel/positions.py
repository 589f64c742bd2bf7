"""A board in 64 bytes, and the sweep that sends its cards home."""

from typing import Annotated, NamedTuple

import numpy as np

from assistant.solver.kernel.cards import CARDS, NO_CARD, SUITS, rank_of, suit_of
from assistant.solver.kernel.columns import EMPTY, Catalogue, scramble, with_dealt_card
from assistant.solver.kernel.compiler import compiled, entry_point
from assistant.solver.kernel.records import Array, Int8, Int32, Int64

# Piles are numbered as in `game.Pile`: the columns, the cells, then home.
COLUMNS = 8
CELLS = 4
FIRST_CELL = COLUMNS
HOME = COLUMNS + CELLS

NO_PARENT = -1


class Position:
    columns: Annotated[Array[int], np.int32, COLUMNS]  # numbers in the catalogue, in screen order
    cells: Annotated[Array[int], np.int8, CELLS]
    wanted: Annotated[Array[int], np.int8, SUITS]  # the next card of each foundation
    key: Int64  # a hash, blind to the order of columns and cells

    # How the search got here
    parent: Int32
    cost: Int32  # moves so far, not counting those home
    source: Int8
    target: Int8
    count: Int8


class Game(NamedTuple):
    """What all positions of one search share."""

    catalogue: Catalogue
    run_limits: Array[Array[Array[int]]]  # by free cells, spare columns, and "to an empty column"
    cells: int
    greedy: bool


@entry_point
def set_up(
    game: Game, start: Position, columns: bytes, cells: bytes, heights: bytes, sweeps: bool
) -> None:
    """Write a board into `start`. In `columns`, NO_CARD ends each column."""
    pile, number = 0, EMPTY
    for card in columns:
        if card == NO_CARD:
            start.columns[pile] = number
            pile, number = pile + 1, EMPTY
        else:
            number = with_dealt_card(game.catalogue, number, int(card))
    for cell in range(CELLS):
        start.cells[cell] = cells[cell]
    for suit in range(SUITS):
        start.wanted[suit] = heights[suit] * SUITS + suit
    start.parent, start.cost = NO_PARENT, 0
    if sweeps:
        sweep(game, start)
    start.key = key_of(game, start)


@compiled
def sweep(game: Game, position: Position) -> None:
    """Send cards home for as long as any will go: all that can if greedy, else the safe ones."""
    columns = game.catalogue.columns
    is_moving = True
    while is_moving:
        is_moving = False
        for pile in range(COLUMNS):
            column = columns[position.columns[pile]]
            if _goes_home(game, position, column.top):
                send_home(position, column.top)
                position.columns[pile] = column.beneath
                is_moving = True
        for cell in range(CELLS):
            if _goes_home(game, position, position.cells[cell]):
                send_home(position, position.cells[cell])
                position.cells[cell] = NO_CARD
                is_moving = True


@compiled
def is_playable(position: Position, card: int) -> bool:
    return position.wanted[suit_of(card)] == card


@compiled
def send_home(position: Position, card: int) -> None:
    position.wanted[suit_of(card)] = card + SUITS


@compiled
def is_won(position: Position) -> bool:
    wanted = position.wanted
    return min(wanted[0], wanted[1], wanted[2], wanted[3]) >= CARDS


@compiled
def free_cells(game: Game, position: Position) -> int:
    held = 0
    for cell in range(CELLS):
        held += position.cells[cell] != NO_CARD
    return max(game.cells - held, 0)


@compiled
def empty_columns(position: Position) -> int:
    count = 0
    for pile in range(COLUMNS):
        count += position.columns[pile] == EMPTY
    return count


@compiled
def key_of(game: Game, position: Position) -> int:
    """The cells are left out, here and in `is_same`: they hold whatever is nowhere else."""
    foundations = 1
    for suit in range(SUITS):
        foundations = foundations << 8 | position.wanted[suit]
    key = scramble(foundations)
    for pile in range(COLUMNS):
        key ^= game.catalogue.columns[position.columns[pile]].key
    return key


@compiled
def is_same(one: Position, other: Position) -> bool:
    """Compares the cards, and not just their hashes: a proof rests on this."""
    if one.key != other.key:
        return False
    same = empty_columns(one) == empty_columns(other)
    for suit in range(SUITS):
        same &= one.wanted[suit] == other.wanted[suit]
    for pile in range(COLUMNS):
        same &= _has_column(other, one.columns[pile])
    return same


@compiled
def _has_column(position: Position, number: int) -> bool:
    found = False
    for pile in range(COLUMNS):
        found |= position.columns[pile] == number
    return found


@compiled
def _goes_home(game: Game, position: Position, card: int) -> bool:
    return is_playable(position, card) and (game.greedy or _is_safe(position, card))


@compiled
def _is_safe(position: Position, card: int) -> bool:
    """Raymond's rule, which never loses a game.

    Every card that could stack on this one is home already; or it could go home instead, and so
    could every card that could stack on that.
    """
    suit, wanted = suit_of(card), position.wanted
    other_colour = rank_of(min(wanted[suit ^ 1], wanted[suit ^ 2]))
    same_colour = rank_of(wanted[suit ^ 3])
    rank = rank_of(card)
    return other_colour >= rank or (other_colour >= rank - 1 and same_colour >= rank - 2)
