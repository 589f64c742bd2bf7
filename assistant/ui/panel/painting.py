"""Paints a sheet."""

from __future__ import annotations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from assistant.geometry import Rect
from assistant.ui.panel.icons import paint_icon, pen
from assistant.ui.panel.lettering import paint_text
from assistant.ui.panel.sheet import Box, Button, Icon, Sheet, Text
from assistant.ui.panel.theme import RADIUS, Ink

HOVER = QColor(150, 165, 190, 60)  # shows on dark buttons and on pale chips alike
HOVER_RADIUS = 5


def paint_sheet(painter: QPainter, sheet: Sheet, hovered: Button | None) -> None:
    whole = Rect(0, 0, sheet.width, sheet.height)
    painter.fillRect(_box(whole.grown(1)), QColor(Ink.GROUND.value))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for part in sheet.parts:
        match part:
            case Box():
                painter.fillPath(rounded(part.place, part.radius), QColor(part.ink.value))
            case Text():
                paint_text(painter, part)
            case Icon():
                paint_icon(painter, part)
            case Button() if part == hovered:
                painter.fillPath(rounded(part.place, HOVER_RADIUS), HOVER)
    painter.strokePath(rounded(whole, RADIUS), pen(QColor(Ink.EDGE.value), 2))  # half shows


def rounded(place: Rect, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(_box(place), radius, radius)
    return path


def _box(place: Rect) -> QRectF:
    return QRectF(place.left, place.top, place.width, place.height)
