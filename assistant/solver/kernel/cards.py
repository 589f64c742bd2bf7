"""A card is its index in `game.DECK`: four times its rank, counted from zero, plus its suit."""

from assistant.solver.kernel.compiler import compiled

SUITS = 4
CARDS = 52
KING = 13
NO_CARD = 60  # ranks so far above a king that nothing stacks on it and no foundation wants it


@compiled
def rank_of(card: int) -> int:
    return (card >> 2) + 1


@compiled
def suit_of(card: int) -> int:
    return card & 3


@compiled
def colour_of(card: int) -> int:
    """1 for diamonds and hearts, 0 for clubs and spades."""
    return (card ^ card >> 1) & 1


@compiled
def stacks_on(card: int, other: int) -> bool:
    return (rank_of(card) + 1 == rank_of(other)) & (colour_of(card) != colour_of(other))
