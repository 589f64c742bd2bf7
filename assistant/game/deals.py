"""Microsoft's numbered deals, with FreeCell Pro's extension beyond 2**31."""

from itertools import chain, zip_longest
from math import gcd
from typing import Any

from assistant.game.board import Board
from assistant.game.cards import DECK, Card, Suit
from assistant.game.piles import CELLS, COLUMNS
from assistant.game.variants import Variant

LAST_DEAL = 2**33 - 1
MULTIPLIER, INCREMENT = 214013, 2531011  # of the `rand` in Microsoft's C library
CARDS = len(DECK)


def deal(number: int, game: Variant = Variant.FREECELL) -> Board:
    """The opening board of this deal, the same in every app that numbers them as Windows does."""
    if not 1 <= number <= LAST_DEAL:
        raise ValueError(f"there is no deal {number}: deals run from 1 to {LAST_DEAL:,}")
    stock = list(DECK)
    shuffle(stock, number)
    dealt = stock[::-1]
    cells: tuple[Card | None, ...] = (None,) * len(CELLS)
    if game == Variant.FORECELL:
        dealt, cells = dealt[: -len(CELLS)], tuple(dealt[-len(CELLS) :])
    columns = tuple(tuple(dealt[pile.index :: len(COLUMNS)]) for pile in COLUMNS)
    return Board(columns, cells, (0,) * len(Suit))


def shuffle(stock: Any, number: int) -> None:
    """Put 52 items in this deal's order, the first to be dealt last. The solver compiles this."""
    state = number % 2**32
    for last in range(CARDS - 1, -1, -1):
        state = (state * MULTIPLIER + INCREMENT) % 2**32
        drawn = _draw(number, state >> 16) % (last + 1)
        stock[drawn], stock[last] = stock[last], stock[drawn]


def is_numbered(board: Board) -> bool:
    """Whether a number gives this fresh deal. The last two bits of a draw depend on only 18 bits
    of the shuffle's state, so all are tried. One other deal in 500,000 passes by chance."""
    for added in (0, 1):  # deals from 2**32 on add one to each draw
        stock, first = list(DECK), (DECK.index(board.columns[0][0]) - added) % 4 << 16
        states = list(range(first, first + 2**16))
        for card in filter(None, chain(*zip_longest(*board.columns))):
            drawn, modulus = stock.index(card), gcd(len(stock), 4)
            stock[drawn] = stock[-1]
            stock.pop()
            fitting = (state for state in states if ((state >> 16) + added - drawn) % modulus == 0)
            states = [(state * MULTIPLIER + INCREMENT) % 2**18 for state in fitting]
        if states:
            return True
    return False


def _draw(number: int, bits: int) -> int:
    """Each range of deals takes the bits of `rand` in its own way."""
    if number < 2**31:
        return bits & 0x7FFF
    return bits | 0x8000 if number < 2**32 else bits + 1
