"""Which card a word is: TD, 10d, 0D, T♦, D10, or Ten of Diamonds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.game.cards import RANK_SPELLINGS, Card, Rank, Suit

_SIGNS = {suit.sign: suit for suit in Suit} | dict(zip("♧♢♡♤", Suit, strict=True))
_SIGNS["❤"] = Suit.HEARTS  # the heart that a phone's keyboard offers first
_SUIT_NAMES = {name: suit for suit in Suit for name in (suit.name, suit.name.removesuffix("S"))}
_SUITS = {suit.letter: suit for suit in Suit} | _SIGNS | _SUIT_NAMES
_RANKS = RANK_SPELLINGS | {rank.name: rank for rank in Rank}
_RANKS_FROM_ZERO = {str(rank - 1): rank for rank in Rank}
_HEIGHTS = {"0": 0} | {word: int(rank) for word, rank in _RANKS.items()}

_RANK, _SUIT = "|".join(["0", *_RANKS]), "|".join(_SUITS)
_RANK_FIRST = re.compile(rf"(?P<rank>{_RANK})(?:\sOF)?\s?(?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(rf"(?P<suit>{_SUIT})(?P<rank>{_RANK})")
_FOUNDATION = re.compile(rf"(?P<suit>{_SUIT})[-=:] ?(?P<top>{_RANK})")
_OTHER_SUIT = re.compile(r"\b(?:([EFGI-RT-Z])1?[0-9]|1?[0-9]([EFGI-RT-Z]))\b(?!:)")

# A dash, a bullet or the like, which may keep the place of a card that is not there.
NO_CARD = re.compile(r"[-_.]+|[*+•·◦▪‣●]|EMPTY|NONE|NULL", re.IGNORECASE)
# A pattern for the spellings that have a space inside, and are one word all the same.
SIGNS, _LONG_SUIT = "".join(_SIGNS), "|".join(_SUIT_NAMES | _SIGNS)
SPACED = rf"(?:(?:{_RANK})(?:\sOF)?\s(?:{_LONG_SUIT})|(?:{_SUIT}): (?:{_RANK}))(?![\w{SIGNS}])"


@dataclass(frozen=True, slots=True)
class Spelling:
    """S12 is a queen where ranks run from 1 to 13, and a king where they run from 0 to 12."""

    from_zero: bool = False
    twice: frozenset[Card | None] = frozenset()  # the cards that more than one word spells

    @classmethod
    def of(cls, words: Sequence[str]) -> "Spelling":
        """Only the whole text tells. It is put to a vote, so that a typo stays a single fault."""
        ranks = Counter(parts["rank"] for parts in map(_parts, words) if parts)
        plain = cls(ranks["12"] > 0 and ranks["0"] > ranks["13"] + ranks["K"])
        counts = Counter(map(plain.card, words))
        return cls(plain.from_zero, frozenset(card for card in counts if counts[card] > 1))

    def is_empty_foundation(self, word: str) -> bool:
        """0♣ is the ten of clubs, unless the ten lies somewhere else."""
        parts, card = _parts(word), self.card(word)
        return bool(parts and parts["rank"] == "0" and (not card or card in self.twice))

    def card(self, word: str) -> Card | None:
        if not (parts := _parts(word)):
            return None
        if self.from_zero:
            rank = _RANKS_FROM_ZERO.get(parts["rank"])
        elif parts["rank"] == "0" and parts.re is _RANK_FIRST:
            rank = Rank.TEN
        else:
            rank = _RANKS.get(parts["rank"])
        return Card(rank, _SUITS[parts["suit"]]) if rank else None


def is_card(word: str) -> bool:
    """Whether it has a rank and a suit, whichever way ranks are counted."""
    return _parts(word) is not None


def foundation(word: str) -> tuple[Suit, int] | None:
    """The suit and the height that a word such as H-5 gives."""
    parts = _FOUNDATION.fullmatch(word.upper())
    return (_SUITS[parts["suit"]], _HEIGHTS[parts["top"]]) if parts else None


def unknown_suits(text: str) -> list[str]:
    """Each letter that stands beside a number, as P does in P8, and is no suit or cell of ours."""
    return [before or after for before, after in _OTHER_SUIT.findall(text.upper())]


def _parts(word: str) -> re.Match[str] | None:
    return _RANK_FIRST.fullmatch(word.upper()) or _SUIT_FIRST.fullmatch(word.upper())
