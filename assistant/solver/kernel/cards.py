"""A card is its index in `game.DECK`: four times its rank, counted from zero, plus its suit.

A set of cards is an integer, with a bit for each.
"""

SUITS = 4
CARDS = 52
KING = 13
NO_CARD = 60  # ranks so far above a king that nothing stacks on it and no foundation wants it
EVERY_CARD = (1 << CARDS) - 1


def card_of(rank: int, suit: int) -> int:
    return (rank - 1) * SUITS + suit


def rank_of(card: int) -> int:
    return (card >> 2) + 1


def suit_of(card: int) -> int:
    return card & 3


def is_among(card: int, cards: int) -> bool:
    return cards >> card & 1 != 0


def count_of(cards: int) -> int:
    """Adds up the bits in pairs, then fours, then bytes."""
    cards -= cards >> 1 & 0x5555555555555555
    cards = (cards & 0x3333333333333333) + (cards >> 2 & 0x3333333333333333)
    return (cards + (cards >> 4) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56


def lower_than(card: int) -> int:
    """The set of the cards of lower rank."""
    return (1 << (card & ~3)) - 1


def whole_suit(suit: int) -> int:
    return EVERY_CARD // 0xF << suit


def stackable_on(card: int, by_suit: bool) -> int:
    """Of the rank below: the card of its suit, or the two of the other colour."""
    return (1 << card if by_suit else 1 << (card ^ 1) | 1 << (card ^ 2)) >> SUITS
