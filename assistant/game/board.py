"""Where all 52 cards lie."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.game import text
from assistant.game.cards import DECK, Card, Rank, Suit
from assistant.game.faults import BoardError, deck_faults
from assistant.game.piles import CELLS, COLUMNS, Move, Pile

_WHOLE_DECK = frozenset(DECK)
_BY_SUIT = tuple(tuple(card for card in DECK if card.suit is suit) for suit in Suit)


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """A position. It holds each card exactly once, or it cannot be made."""

    columns: tuple[tuple[Card, ...], ...]  # eight, buried card first
    cells: tuple[Card | None, ...]  # four, in screen order
    foundations: tuple[int, ...]  # how many cards of each `Suit` are home

    def __post_init__(self) -> None:
        if faults := self._shape_faults() or self._deck_faults():
            raise BoardError.listing(faults, "A board holds each of the 52 cards once.")

    @classmethod
    def parse(cls, written: str) -> Board:
        """The board in a text: as `str` gives it, or in any form that docs/boards.md lists."""
        from assistant.game import forms  # most runs parse nothing, and should start quickly

        return forms.read(written)

    def cards(self, pile: Pile) -> tuple[Card, ...]:
        """What a column or a cell holds, buried card first."""
        if pile.is_column:
            return self.columns[pile.index]
        if pile.is_cell:
            card = self.cells[pile.index]
            return (card,) if card else ()
        raise ValueError("home is four piles: ask for the height of a suit")

    def height(self, suit: Suit) -> int:
        """How many cards of this suit are home."""
        return self.foundations[suit]

    @property
    def is_won(self) -> bool:
        return sum(self.foundations) == len(DECK)

    def moved_cards(self, move: Move) -> tuple[Card, ...]:
        """The cards that `move` picks up, buried card first."""
        if move.source is Pile.HOME and move.suit is not None:
            return _BY_SUIT[move.suit][: self.height(move.suit)][-move.count :]
        return self.cards(move.source)[-move.count :]

    def __str__(self) -> str:
        return text.write(self.columns, self.cells, self.foundations)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def _shape_faults(self) -> list[str]:
        faults = [
            f"a board has {wanted} {kind}, not {len(piles)}"
            for kind, piles, wanted in (
                ("columns", self.columns, len(COLUMNS)),
                ("cells", self.cells, len(CELLS)),
                ("foundations", self.foundations, len(_BY_SUIT)),
            )
            if len(piles) != wanted
        ]
        return faults + [
            f"a foundation cannot hold {height} cards"
            for height in self.foundations
            if not 0 <= height <= Rank.KING
        ]

    def _deck_faults(self) -> list[str]:
        """Every move makes a board, so count quickly, and name places only when the count fails."""
        cards = [card for card in self.cells if card]
        for column in self.columns:
            cards += column
        for suit, height in zip(_BY_SUIT, self.foundations, strict=True):
            cards += suit[:height]
        if len(cards) == len(DECK) and set(cards) == _WHOLE_DECK:
            return []
        return deck_faults(self._sightings())

    def _sightings(self) -> Iterator[tuple[Card, str]]:
        for pile in COLUMNS + CELLS:
            yield from ((card, f"in {pile}") for card in self.cards(pile))
        for suit, height in zip(_BY_SUIT, self.foundations, strict=True):
            yield from ((card, "at home") for card in suit[:height])
