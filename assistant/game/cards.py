"""The 52 cards."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "CDHS"[self]

    @property
    def sign(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def is_red(self) -> bool:
        return self.letter in "DH"


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def letter(self) -> str:
        """As a board file spells it: one character, so "T" for ten."""
        return "A23456789TJQK"[self - 1]

    @property
    def sign(self) -> str:
        """As a card shows it: "10" for ten."""
        return "10" if self is Rank.TEN else self.letter


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> Card:
        """The card written as "TD", "10D" or "td"."""
        try:
            return cls(RANK_SPELLINGS[text[:-1].upper()], SUIT_SPELLINGS[text[-1:].upper()])
        except KeyError:
            raise ValueError(f"{text!a} is not a card: write rank, then suit, as in TD") from None

    @property
    def name(self) -> str:
        """For people: "10♦"."""
        return self.rank.sign + self.suit.sign

    def stacks_on(self, other: Card) -> bool:
        """Columns build down in alternating colours."""
        return self.rank + 1 == other.rank and self.suit.is_red != other.suit.is_red

    def __str__(self) -> str:
        return self.rank.letter + self.suit.letter

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)

RANK_SPELLINGS = {word: rank for rank in Rank for word in (rank.letter, str(rank.value))}
SUIT_SPELLINGS = {suit.letter: suit for suit in Suit}
