"""Microsoft's numbered deals, with FreeCell Pro's extension beyond 2**31."""

from collections.abc import Iterator

from assistant.game.board import Board
from assistant.game.cards import DECK, Suit
from assistant.game.piles import CELLS, COLUMNS

LAST_DEAL = 2**33 - 1
MULTIPLIER, INCREMENT = 214013, 2531011  # of the `rand` in Microsoft's C library


def deal(number: int) -> Board:
    """The opening board of this deal, the same in every app that numbers them as Windows does."""
    if not 1 <= number <= LAST_DEAL:
        raise ValueError(f"there is no deal {number}: deals run from 1 to {LAST_DEAL:,}")
    stock, dealt, draws = list(DECK), [], _draws(number)
    while stock:
        drawn = next(draws) % len(stock)
        stock[drawn], stock[-1] = stock[-1], stock[drawn]
        dealt.append(stock.pop())
    columns = tuple(tuple(dealt[pile.index :: len(COLUMNS)]) for pile in COLUMNS)
    return Board(columns, (None,) * len(CELLS), (0,) * len(Suit))


def _draws(number: int) -> Iterator[int]:
    """Each range of deals takes the bits of `rand` in its own way."""
    state = number
    while True:
        state = (state * MULTIPLIER + INCREMENT) % 2**32
        bits = state >> 16
        if number < 2**31:
            yield bits & 0x7FFF
        elif number < 2**32:
            yield bits | 0x8000
        else:
            yield bits + 1
