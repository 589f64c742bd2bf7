"""What a picture was found to show."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce
from itertools import chain, pairwise
from operator import or_
from typing import NamedTuple

from assistant.game import CELLS, COLUMNS, Board, Card, Pile, Rank, Suit
from assistant.geometry import Rect, Side
from assistant.vision.picture import Picture

AISLE = 0.1  # card widths, where the cells and foundations are not above the columns
INDEX_DEPTH = 0.5  # card widths: no index reaches further down
SAME_SHAPE = 0.01  # of a table's width: first sight places piles better than this
# Indexes into `Layout.places`.
CELL_PLACES, FOUNDATION_PLACES, COLUMN_PLACES = range(4), range(4, 8), range(8, 16)


@dataclass(frozen=True, slots=True)
class Layout:
    """The sixteen places of a table, from left to right. The top row may be drawn smaller."""

    top_row: tuple[Rect, ...]  # two groups of four, which a few apps put elsewhere
    columns: tuple[Rect, ...]  # where each column's most buried card lies
    foundations_side: Side = Side.RIGHT
    is_top_row_seen: bool = True  # if not, it is empty and its places are a guess: never click them

    @property
    def places(self) -> tuple[Rect, ...]:
        """Cells, then foundations, then columns."""
        return self.cells + self.foundations + self.columns

    @property
    def cells(self) -> tuple[Rect, ...]:
        return self.top_row[:4] if self.foundations_side is Side.RIGHT else self.top_row[4:]

    @property
    def foundations(self) -> tuple[Rect, ...]:
        return self.top_row[4:] if self.foundations_side is Side.RIGHT else self.top_row[:4]

    @property
    def card_width(self) -> int:
        return self.columns[0].width

    @property
    def aisle(self) -> Rect:
        """A strip of bare table, just above the columns."""
        first, last = self.columns[0], self.columns[-1]
        above = (place.bottom for place in self.top_row if place.bottom <= first.top)
        top = max(above, default=first.top - round(AISLE * first.width))
        return Rect.between(first.left, top, last.right, first.top)

    def resembles(self, other: Layout) -> bool:
        """Whether the two have one shape, wherever they lie and however large they are."""
        return all(
            math.dist(a, b) < SAME_SHAPE for a, b in zip(self._shape(), other._shape(), strict=True)
        )

    def place(self, pile: Pile) -> Rect:
        """Where the first card of a column or a cell lies."""
        return (self.columns if pile.is_column else self.cells)[pile.index]

    def _shape(self) -> list[tuple[float, float]]:
        (left, top), width = self.columns[0].centre, self.columns[-1].right - self.columns[0].left
        return [((p.centre.x - left) / width, (p.centre.y - top) / width) for p in self.top_row]


@dataclass(frozen=True, slots=True)
class Reading:
    """A whole board. The truth differs from it at most by swaps inside the groups of `doubts`."""

    board: Board
    doubts: tuple[tuple[Card, ...], ...]
    layout: Layout
    suits_at_home: tuple[Suit | None, ...]  # on each of the layout's foundations
    cards: Mapping[Card, Rect] = field(repr=False)  # each card in view, its covered part included
    picture: Picture = field(repr=False, compare=False)
    # For each card in play, in nats, how much less likely any other name for it is.
    leads: Mapping[Card, float] = field(default_factory=dict, repr=False, compare=False)
    out_of_sight: frozenset[Card] = frozenset()  # beyond the window's edge: found by elimination

    def piles(self) -> Iterator[tuple[Rect, tuple[Card, ...]]]:
        """Each of the layout's places, with the cards in view there."""
        homes = [
            () if suit is None else (Card(Rank(self.board.height(suit)), suit),)
            for suit in self.suits_at_home
        ]
        cells, columns = (list(map(self.board.cards, kind)) for kind in (CELLS, COLUMNS))
        return zip(self.layout.places, cells + homes + columns, strict=True)

    def shown(self) -> dict[Card, Rect]:
        """The part of each card that no other card covers."""
        parts = dict(self.cards)
        for card, cover in chain(*map(pairwise, self.board.columns)):
            whole, end = self.cards[card], self.cards[cover].top
            parts[card] = Rect.between(whole.left, whole.top, whole.right, end)
        return parts | {card: replace(parts[card], height=0) for card in self.out_of_sight}

    def alike(self, card: Card) -> tuple[Card, ...]:
        """All that this card might be, itself included."""
        return next((group for group in self.doubts if card in group), (card,))

    def is_sure(self, card: Card) -> bool:
        return len(self.alike(card)) == 1

    @property
    def tells_sides(self) -> bool:
        """An ace fits a cell as well as a foundation; any other card shows which side is which."""
        return (
            any(card and card.rank > Rank.ACE for card in self.board.cells)
            or max(self.board.foundations) > Rank.ACE
        )

    @property
    def area(self) -> Rect:
        return reduce(or_, (*self.layout.places, *self.cards.values()))


class Mark(NamedTuple):
    """A part of a picture, and what it was taken for."""

    rect: Rect
    text: str


class Cause(Enum):
    """Why there is no board."""

    NO_CARDS = auto()
    NO_LAYOUT = auto()  # there are cards, but not in eight columns and two groups of four
    OTHER_GAME = auto()
    CARD_IN_THE_AIR = auto()
    COVERED = auto()
    CUT_OFF = auto()
    NOT_ONE_DECK = auto()  # cards are missing, or one is there twice
    ILLEGIBLE = auto()
    SIDES_UNKNOWN = auto()  # the cells cannot be told from the foundations
    TWO_GAMES = auto()
    # No single picture shows these: they come from following a game.
    BUTTON_HELD = auto()
    NEVER_STILL = auto()
    TOP_ROW_UNSEEN = auto()
    WINDOW_CLOSED = auto()
    DIMMED = auto()


@dataclass(frozen=True, slots=True)
class NoBoard:
    """No whole board is in view."""

    cause: Cause
    detail: str  # what was seen instead
    remedy: str = "Show the whole game, with nothing over it."
    layout: Layout | None = None  # given with SIDES_UNKNOWN
    marks: tuple[Mark, ...] = field(default=(), repr=False, compare=False)  # what was made out

    def __str__(self) -> str:
        return f"No FreeCell board: {self.detail}. {self.remedy}"
