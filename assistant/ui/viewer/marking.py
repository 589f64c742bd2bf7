"""The marks of a hint on the analysis board: where they lie, and how Qt paints them."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.game import CELLS, COLUMNS, Board, Card, Move, Pile, Suit
from assistant.geometry import Rect
from assistant.hints.hint import Label, Leg, Marking
from assistant.hints.marks import Points, Polygon, shapes_of


@dataclass(frozen=True, slots=True)
class Scene:
    """All that the table shows."""

    board: Board
    doubts: tuple[tuple[Card, ...], ...] = ()
    move: Move | None = None  # with an arrow
    losing: tuple[Move, ...] = ()
    is_lost: bool = False

    @property
    def position(self) -> Position:
        """Each suit keeps its foundation, whichever way the line is followed."""
        return Position(self.board, tuple(s if self.board.height(s) else None for s in Suit))


def as_rect(place: QRect) -> Rect:
    return Rect(place.x(), place.y(), place.width(), place.height())


def marking_of(scene: Scene, layout: Layout) -> Marking:
    board = scene.board
    cards = {card: as_rect(place) for card, place in layout.cards(scene.position)}
    places = dict(zip(CELLS + COLUMNS, map(as_rect, layout.cells + layout.columns), strict=True))

    def leg(move: Move) -> Leg:
        run = board.moved_cards(move)
        if move.target is Pile.HOME:
            target = as_rect(layout.foundations[run[0].suit])
        else:
            target = cards[on[-1]] if (on := board.cards(move.target)) else places[move.target]
        return Leg(cards[run[0]] | cards[run[-1]], target)

    between = as_rect(layout.cells[-1]) | as_rect(layout.foundations[0])
    middle = Rect(between.centre.x - layout.card.width() // 2, between.top, *layout.card.toTuple())
    return Marking(
        legs=(leg(scene.move),) if scene.move else (),
        doubts=tuple(cards[card] for group in scene.doubts for card in group),
        losing=tuple(map(leg, scene.losing)),
        loss=middle if scene.is_lost else None,
        labels=tuple(Label(place, pile) for pile, place in places.items()),
    )


def paint_marking(painter: QPainter, marking: Marking) -> None:
    for shape in shapes_of(marking):
        colour = QColor(*shape.colour[::-1])
        width = 2 * shape.margin if isinstance(shape, Polygon) else shape.width
        line = Qt.PenStyle.SolidLine if width else Qt.PenStyle.NoPen
        painter.setPen(
            QPen(colour, width, line, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        )
        painter.setBrush(colour)
        if isinstance(shape, Polygon):
            painter.drawPolygon(_polygon(shape.corners), Qt.FillRule.WindingFill)
        else:
            for points in shape.lines:
                painter.drawPolyline(_polygon(points))


def _polygon(points: Points) -> QPolygonF:
    return QPolygonF([QPointF(point.real, point.imag) for point in points])
