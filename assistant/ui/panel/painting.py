"""Paints a page: its boxes, its icons, and its words, with the names of red cards in red."""

from __future__ import annotations

import re
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from assistant.geometry import Rect
from assistant.ui.panel.elements import RADIUS, Box, Button, Colour, Icon, PanelLayout, Text
from assistant.ui.panel.icons import DRAWINGS, LINE_WIDTH, SIDE, Circle, Points

HOVER = QColor(150, 165, 190, 60)  # shows on dark buttons and on pale cards alike
HOVER_RADIUS = 5
FOCUS_RING = ((Colour.INSET, 6), (Colour.BLUE, 2.5))  # its dark edge parts it from a pale button

LINE_PITCH = 1.28  # type sizes from one line to the next
MOST_SHRINKAGE = 2  # sizes that words may lose before they are cut short
SMALLEST_SIZE = 10
# The first that is installed. All have plain suit signs, where a fallback might bring in emoji.
FAMILIES = ("DejaVu Sans", "Segoe UI", "Liberation Sans", "Arial")

RED_CARD = re.compile(r"((?:10|[2-9AJQK])?[♥♦])")


def paint_layout(painter: QPainter, layout: PanelLayout, hovered: Button | None) -> None:
    whole = Rect(0, 0, layout.width, layout.height)
    painter.fillRect(_box(whole.grown(1)), QColor(Colour.BACKGROUND.value))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for element in layout.elements:
        match element:
            case Box():
                painter.fillPath(
                    rounded(element.place, element.radius), QColor(element.colour.value)
                )
            case Text():
                _paint_text(painter, element)
            case Icon():
                paint_icon(painter, element)
            case Button() if element == hovered:
                painter.fillPath(rounded(element.place, HOVER_RADIUS), HOVER)
    if layout.focused:
        ring = rounded(layout.focused.place.grown(1), HOVER_RADIUS)
        for colour, width in FOCUS_RING:
            painter.strokePath(ring, _pen(QColor(colour.value), width))
    painter.strokePath(rounded(whole, RADIUS), _pen(QColor(Colour.EDGE.value), 2))  # half shows


def rounded(place: Rect, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(_box(place), radius, radius)
    return path


def _box(place: Rect) -> QRectF:
    return QRectF(place.left, place.top, place.width, place.height)


def _paint_text(painter: QPainter, text: Text) -> None:
    size, lines = _fitted(text)
    font, metrics = _font(size, text.is_bold)
    painter.setFont(font)
    place, pitch = text.place, round(size * LINE_PITCH)
    first = place.top + (place.height - pitch * (len(lines) - 1) + metrics.capHeight()) / 2
    for number, line in enumerate(lines):
        x = place.left + (place.width - metrics.horizontalAdvance(line)) * text.align.value
        for index, piece in enumerate(RED_CARD.split(line)):
            painter.setPen(QColor((text.colour.for_red_suits if index % 2 else text.colour).value))
            painter.drawText(QPointF(x, int(first + 0.5) + number * pitch), piece)
            x += metrics.horizontalAdvance(piece)


def _fitted(text: Text) -> tuple[int, list[str]]:
    """The type size and the lines with which these words stay in their place."""
    width, smallest = text.place.width, max(text.size - MOST_SHRINKAGE, SMALLEST_SIZE)
    for size in range(text.size, smallest - 1, -1):
        metrics = _font(size, text.is_bold)[1]
        room = max(text.place.height // round(size * LINE_PITCH), 1)
        lines = [
            line for element in text.words.split("\n") for line in _wrapped(element, metrics, width)
        ]
        if len(lines) <= room:
            break
    else:
        lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])]
    return size, [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines]


def _wrapped(words: str, metrics: QFontMetricsF, width: int) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _font(size: int, is_bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    font.setFamilies([*FAMILIES, font.family()])
    font.setPixelSize(size)
    font.setBold(is_bold)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # so widths scale
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, QFontMetricsF(font)


def paint_icon(painter: QPainter, icon: Icon) -> None:
    drawing, colour = DRAWINGS[icon.name], QColor(icon.colour.value)
    painter.save()
    painter.translate(icon.place.left, icon.place.top)
    painter.scale(icon.place.width / SIDE, icon.place.height / SIDE)
    painter.setBrush(colour)
    painter.setPen(_pen(colour, 1))  # rounds the corners
    for points in drawing.solids:
        painter.drawPolygon(_polygon(points))
    painter.setPen(Qt.PenStyle.NoPen)
    _circles(painter, drawing.discs)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(_pen(colour, LINE_WIDTH))
    _circles(painter, drawing.rings)
    _lines(painter, drawing.lines)
    beneath = Colour.CARD_FACE if icon.colour is Colour.INSET else Colour.INSET
    painter.setPen(_pen(QColor(beneath.value), LINE_WIDTH))
    _lines(painter, drawing.cuts)
    painter.restore()


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(
        colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def _circles(painter: QPainter, circles: tuple[Circle, ...]) -> None:
    for x, y, radius in circles:
        painter.drawEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))


def _lines(painter: QPainter, lines: tuple[Points, ...]) -> None:
    for points in lines:
        painter.drawPolyline(_polygon(points))


def _polygon(points: Points) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in zip(points[::2], points[1::2], strict=True)])
