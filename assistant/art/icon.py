"""The app's icon: a card on the felt, with a hint's outline around it.

`python -m assistant.art.icon SIZE FILE.png` saves it. None of this needs a display.
"""

from __future__ import annotations

import argparse

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QLinearGradient, QPainter, QPen

from assistant.art.deck.signs import paint_suit
from assistant.game import Suit

# Lengths are sixteenths of the side, so that edges lie on whole pixels at the smallest size.
SIDE = 16
_FELT, _CARD, _OUTLINE = QRectF(0, 0, 16, 16), QRectF(4, 3, 8, 10), QRectF(2.5, 1.5, 11, 13)
_FELT_LIT, _FELT_SHADED = QColor("#2a8f63"), QColor("#124a35")
_PAPER, _GOLD = QColor("#fbfaf6"), QColor("#ffd43b")


def icon(size: int) -> QImage:
    """`size` pixels square, with clear corners."""
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    felt = QLinearGradient(_FELT.topLeft(), _FELT.bottomLeft())
    felt.setStops([(0, _FELT_LIT), (1, _FELT_SHADED)])
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size / SIDE, size / SIDE)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(felt)
        painter.drawRoundedRect(_FELT, 3, 3)
        painter.setBrush(_PAPER)
        painter.drawRoundedRect(_CARD, 1, 1)
        paint_suit(painter, Suit.SPADES, SIDE / 2, SIDE / 2, height=6.5)
        painter.setPen(QPen(_GOLD, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(_OUTLINE, 2.2, 2.2)
    return image


def png(size: int) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(icon(size))
    return bytes(buffer.data().data())


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m assistant.art.icon")
    parser.add_argument("size", type=int, help="in pixels")
    parser.add_argument("file", type=argparse.FileType("wb"))
    options = parser.parse_args()
    with options.file as file:
        file.write(png(options.size))
