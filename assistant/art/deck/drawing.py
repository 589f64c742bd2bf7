"""The deck's inks, and a short way to write its curves."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from assistant.game import Suit

RED = QColor("#c8202f")
BLACK = QColor("#191b22")


def ink(suit: Suit) -> QColor:
    return RED if suit.is_red else BLACK


def curve(written: str) -> QPainterPath:
    """A path in SVG's notation, limited to the absolute commands M, L, Q, C and Z."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    commands: dict[str, Callable[..., None]] = {
        "M": path.moveTo,
        "L": path.lineTo,
        "Q": path.quadTo,
        "C": path.cubicTo,
        "Z": path.closeSubpath,
    }
    for letter, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", written):
        commands[letter](*map(float, numbers.split()))
    return path


def round_pen(colour: QColor, width: float) -> QPen:
    return QPen(
        colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


@contextmanager
def placed(
    painter: QPainter, x: float, y: float, *, scale: float = 1, upside_down: bool = False
) -> Iterator[None]:
    """Within the block, the painter's origin is at (x, y)."""
    painter.save()
    painter.translate(x, y)
    painter.scale(scale, scale)
    painter.rotate(180 if upside_down else 0)
    try:
        yield
    finally:
        painter.restore()
