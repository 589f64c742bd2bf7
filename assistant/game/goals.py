"""What a game is played for: a win, or one of the lesser goals that daily challenges set."""

from __future__ import annotations

import re
from dataclasses import dataclass

from assistant.game.board import Board
from assistant.game.cards import RANK_SPELLINGS, SUIT_SPELLINGS, Card, Rank, Suit
from assistant.game.faults import quoted

_SUITS = SUIT_SPELLINGS | {suit.sign: suit for suit in Suit}


@dataclass(frozen=True, slots=True)
class Goal:
    """So many cards of a rank at home or, with a `suit`, that one card. `Goal()` is a win."""

    rank: Rank = Rank.KING
    count: int = len(Suit)
    suit: Suit | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.count <= len(self.cards):
            most = "1 to 4 cards of a rank" if self.suit is None else "a named card only once"
            raise ValueError(f"a goal takes {most}, not {self.count}")

    @classmethod
    def of(cls, card: Card) -> Goal:
        return cls(card.rank, 1, card.suit)

    @classmethod
    def parse(cls, text: str) -> Goal:
        """A card as in "8D", a count and a rank as in "2x6", or "win"."""
        word = "".join(text.upper().split())
        if word == "WIN":
            return cls()
        if (parts := re.fullmatch(r"([0-9]{1,3})[X×](.+)", word)) and parts[2] in RANK_SPELLINGS:
            return cls(RANK_SPELLINGS[parts[2]], int(parts[1]))
        if word[:-1] in RANK_SPELLINGS and word[-1] in _SUITS:
            return cls(RANK_SPELLINGS[word[:-1]], 1, _SUITS[word[-1]])
        raise ValueError(
            f"{quoted(text)} is not a goal: write a card as in 8D, two sixes as 2x6, or win"
        )

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that count towards it."""
        return tuple(Card(self.rank, suit) for suit in Suit if self.suit in (None, suit))

    @property
    def is_win(self) -> bool:
        return self.rank == Rank.KING and self.count == len(Suit)

    @property
    def name(self) -> str:
        """For people: "the 8♦ home", "two 6s home" or "a win"."""
        if self.is_win:
            return "a win"
        if self.suit is not None:
            return f"the {self.cards[0].name} home"
        rank = self.rank.sign if self.rank.sign.isdigit() else self.rank.name.lower()
        count = ("one", "two", "three", "four")[self.count - 1]
        return f"{count} {rank}{'s' * (self.count > 1)} home"

    def is_met(self, board: Board) -> bool:
        heights = board.foundations if self.suit is None else (board.height(self.suit),)
        return sum(height >= self.rank for height in heights) >= self.count

    def __str__(self) -> str:
        if self.is_win:
            return "win"
        return f"{self.count}x{self.rank.letter}" if self.suit is None else str(self.cards[0])
