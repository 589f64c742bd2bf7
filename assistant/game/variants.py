"""The games that are played on FreeCell's table, and so cannot be told from it in a picture."""

from enum import StrEnum
from itertools import pairwise

from assistant.game.cards import Card, Rank


class Variant(StrEnum):
    FREECELL = "freecell"
    BAKERS = "bakers"  # columns build by suit
    FORECELL = "forecell"  # only a king fills an empty column, and the deal fills the cells
    RELAXED = "relaxed"  # a run of any length moves at once

    @property
    def full_name(self) -> str:
        return _FULL_NAMES[self]

    def stacks(self, card: Card, other: Card) -> bool:
        """Whether `card` may be put on `other` in a column."""
        if self is Variant.BAKERS:
            return card.rank + 1 == other.rank and card.suit is other.suit
        return card.stacks_on(other)

    def is_run(self, cards: tuple[Card, ...]) -> bool:
        return all(self.stacks(upper, lower) for lower, upper in pairwise(cards))

    def starts_column(self, card: Card) -> bool:
        return self is not Variant.FORECELL or card.rank is Rank.KING


_FULL_NAMES = {
    Variant.FREECELL: "FreeCell",
    Variant.BAKERS: "Baker's Game",
    Variant.FORECELL: "ForeCell",
    Variant.RELAXED: "Relaxed FreeCell",
}
