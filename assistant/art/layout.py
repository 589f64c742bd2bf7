"""Where every pile and card lies on a table of a given size."""

from __future__ import annotations

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QSize

from assistant.art import deck
from assistant.art.position import Position
from assistant.game import CELLS, COLUMNS, Card, Pile, Rank, Suit

# Lengths are in card widths.
CARD_HEIGHT = deck.HEIGHT / deck.WIDTH
FAN = deck.INDEX_DEPTH / deck.WIDTH
MARGIN = 0.24
COLUMN_GAP = 0.17
TOP_ROW_GAP = 0.09  # tighter than the columns, which parts the cells from the foundations
ROW_GAP = 0.28
LONGEST_UNSQUEEZED = 9  # cards; room for more would make every card smaller in a wide window

TABLE_WIDTH = 2 * MARGIN + len(COLUMNS) + (len(COLUMNS) - 1) * COLUMN_GAP
TABLE_HEIGHT = 2 * MARGIN + 2 * CARD_HEIGHT + ROW_GAP + (LONGEST_UNSQUEEZED - 1) * FAN


class Layout:
    """In whole pixels, so that a card looks exactly the same wherever it lies."""

    def __init__(self, size: QSize) -> None:
        width = max(int(min(size.width() / TABLE_WIDTH, size.height() / TABLE_HEIGHT)), 1)
        margin = round(MARGIN * width)
        self.size = size
        self.card = QSize(width, round(CARD_HEIGHT * width))
        self._fan = round(FAN * width)
        self._bottom = size.height() - margin

        pitch, top_pitch = (round((1 + gap) * width) for gap in (COLUMN_GAP, TOP_ROW_GAP))
        span = (len(COLUMNS) - 1) * pitch
        left = (size.width() - span - width) // 2
        columns_top = margin + self.card.height() + round(ROW_GAP * width)
        self.cells = self._row(left, margin, top_pitch, len(CELLS))
        self.foundations = self._row(
            left + span - (len(Suit) - 1) * top_pitch, margin, top_pitch, len(Suit)
        )
        self.columns = self._row(left, columns_top, pitch, len(COLUMNS))

    def cards(self, position: Position) -> Iterator[tuple[Card, QRect]]:
        """Every card with its place, buried cards first."""
        board = position.board
        for card, place in zip(board.cells, self.cells, strict=True):
            if card:
                yield card, place
        for suit, place in zip(position.suits, self.foundations, strict=True):
            if suit is not None:
                yield from ((Card(rank, suit), place) for rank in list(Rank)[: board.height(suit)])
        for column, place in zip(board.columns, self.columns, strict=True):
            room = self._bottom - place.top() - place.height()
            fan = min(self._fan, room // max(len(column) - 1, 1))
            yield from ((card, place.translated(0, row * fan)) for row, card in enumerate(column))

    def place_of(self, card: Card, position: Position) -> QRect:
        return dict(self.cards(position))[card]

    def card_at(self, point: QPoint, position: Position) -> Card | None:
        under = [card for card, place in self.cards(position) if place.contains(point)]
        return under[-1] if under else None

    def pile_at(self, point: QPoint) -> Pile | None:
        """The pile that a drop here means. A column takes drops all the way down the table."""
        if self.foundation_at(point) is not None:
            return Pile.HOME
        lanes = [place.adjusted(0, 0, 0, self._bottom - place.bottom()) for place in self.columns]
        zones = zip(CELLS + COLUMNS, self.cells + lanes, strict=True)
        return next((pile for pile, zone in zones if zone.contains(point)), None)

    def foundation_at(self, point: QPoint) -> int | None:
        places = enumerate(self.foundations)
        return next((index for index, place in places if place.contains(point)), None)

    def _row(self, left: int, top: int, pitch: int, count: int) -> list[QRect]:
        return [QRect(QPoint(left + index * pitch, top), self.card) for index in range(count)]
