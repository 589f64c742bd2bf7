"""Paints the felt and the cards on it. None of this needs a display."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QRadialGradient

from assistant.art import deck
from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.game import Board, Card

_FELT_LIT, _FELT_SHADED = QColor("#237a55"), QColor("#124a35")
_HOLLOW, _HOLLOW_EDGE = QColor(0, 20, 10, 48), QColor(255, 255, 255, 70)
_SHADOW = QColor(0, 0, 0, 26)

# In card widths.
_RING_RADIUS = 0.2
_RESTING_SHADOW, _LIFTED_SHADOW = 0.02, 0.07


def render(board: Board, width: int, height: int) -> QImage:
    """The table as its window shows it, without the bar of buttons."""
    layout = Layout(QSize(width, height))
    image = felt(layout)
    with QPainter(image) as painter:
        paint_cards(painter, layout, Position.of(board), aloft={})
    return image


def felt(layout: Layout, pixel_ratio: float = 1) -> QImage:
    """The table with no cards on it."""
    image = QImage(layout.size * pixel_ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    width, height = layout.size.width(), layout.size.height()
    light = QRadialGradient(QPointF(width / 2, height / 3), 0.75 * max(width, height))
    light.setStops([(0, _FELT_LIT), (1, _FELT_SHADED)])
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), light)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(_HOLLOW_EDGE, 1.5))
        painter.setBrush(_HOLLOW)
        for place in layout.cells + layout.foundations + layout.columns:
            _paint_card_shape(painter, QRectF(place).adjusted(1, 1, -1, -1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for place in layout.foundations:
            radius = _RING_RADIUS * place.width()
            painter.drawEllipse(QRectF(place).center(), radius, radius)
    return image


def paint_cards(
    painter: QPainter, layout: Layout, position: Position, aloft: Mapping[Card, QRect]
) -> None:
    """Cards that are `aloft`, held or flying, go where it says and above the others."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # Of the cards on one foundation, only the last is seen.
    resting = {place: card for card, place in layout.cards(position) if card not in aloft}
    for place, card in resting.items():
        paint_resting_card(painter, card, place)
    if aloft:
        first, *_ = places = list(aloft.values())
        _paint_shadow(painter, first | places[-1], _LIFTED_SHADOW)
    for card, place in aloft.items():
        _paint_face(painter, card, place)


def paint_resting_card(painter: QPainter, card: Card, place: QRect) -> None:
    _paint_shadow(painter, place, _RESTING_SHADOW)
    _paint_face(painter, card, place)


def _paint_face(painter: QPainter, card: Card, place: QRect) -> None:
    pixels = place.size() * painter.device().devicePixelRatioF()
    painter.drawImage(place, deck.face(card, pixels.width(), pixels.height()))


def _paint_shadow(painter: QPainter, place: QRect, depth: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_SHADOW)
    for share in (0.5, 1):
        drop = share * depth * place.width()
        _paint_card_shape(painter, QRectF(place).adjusted(-drop / 2, 0, drop / 2, drop))


def _paint_card_shape(painter: QPainter, place: QRectF) -> None:
    radius = place.width() * deck.CORNER_RADIUS / deck.WIDTH
    painter.drawRoundedRect(place, radius, radius)
