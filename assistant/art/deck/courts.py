"""Jack, queen and king: double-headed figures in a few flat colours, about the card's centre."""

from __future__ import annotations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from assistant.art.deck.drawing import curve, placed, round_pen
from assistant.art.deck.signs import paint_suit
from assistant.game import Card, Rank

_FRAME = QRectF(-25, -55, 50, 110)
_FRAME_RADIUS = 3
_LINE = QColor("#2b2a38")
_LINE_WIDTH = 0.6
_MEDALLION_RADIUS = 9.5

_COMMON_COLOURS = {
    "ground": "#fbf3dd",
    "gold": "#e6b445",
    "skin": "#fde3c8",
    "linen": "#ffffff",
    "lips": "#c8454f",
    "eyes": "#2b2a38",
}
_RED_COLOURS = {"robe": "#c22b38", "trim": "#2d4a80", "hair": "#c98a3d"}
_BLACK_COLOURS = {"robe": "#2d4a80", "trim": "#c22b38", "hair": "#6b4a38"}

# A figure is its upper half, as layers of a colour and an outline, from back to front.
Layers = tuple[tuple[str, str], ...]

_BODY: Layers = (
    ("robe", "M-25 0 L-25 -7 C-22 -15 -13 -17 -6 -19 L6 -19 C13 -17 22 -15 25 -7 L25 0 Z"),
    ("trim", "M-11 -17.6 L-5 0 L5 0 L11 -17.6 L6 -19 L-6 -19 Z"),
    ("gold", "M-15 -16.2 L-9 0 L-5 0 L-11 -17.6 Z M15 -16.2 L9 0 L5 0 L11 -17.6 Z"),
)
_FACE: Layers = (
    ("skin", "M-3.4 -24 L-3.8 -18.6 Q0 -14.5 3.8 -18.6 L3.4 -24 Z"),
    ("skin", "M-8 -39 L-8 -31 C-8 -25 -4 -21 0 -21 C4 -21 8 -25 8 -31 L8 -39 Z"),
    ("eyes", "M-4.6 -32.6 Q-3.5 -33.7 -2.4 -32.6 Q-3.5 -31.7 -4.6 -32.6 Z"),
    ("eyes", "M4.6 -32.6 Q3.5 -33.7 2.4 -32.6 Q3.5 -31.7 4.6 -32.6 Z"),
    ("skin", "M.2 -32 L1.2 -28.3 L-.3 -28"),
)
_MOUTH = ("lips", "M-2.1 -25.6 Q0 -25.9 2.1 -25.6 Q0 -23.4 -2.1 -25.6 Z")

_FIGURES: dict[Rank, Layers] = {
    Rank.JACK: (
        *_BODY,
        ("hair", "M-9 -40 C-12 -34 -10 -30 -13 -25 Q0 -21 13 -25 C10 -30 12 -34 9 -40 Z"),
        ("linen", "M-4 -21 L-11 -18 L-6 -12.5 L0 -16 L6 -12.5 L11 -18 L4 -21 Z"),
        *_FACE,
        _MOUTH,
        ("linen", "M4 -43 C6 -51 14 -53 21 -51 C18 -46 13 -42 4 -43 Z"),
        ("robe", "M-9 -39 C-18 -41 -14 -49 -3 -49 C7 -49 14 -44 9 -39 Z"),
        ("gold", "M-9.4 -40.4 Q0 -42 9.4 -40.4 L9 -37 Q0 -38.4 -9 -37 Z"),
    ),
    Rank.QUEEN: (
        *_BODY,
        ("hair", "M-8 -41 C-16 -35 -10 -28 -15 -20 C-13 -14 -6 -16 -4 -20 L4 -20"
         " C6 -16 13 -14 15 -20 C10 -28 16 -35 8 -41 Z"),
        *_FACE,
        _MOUTH,
        ("hair", "M0 -40 Q-2 -35 -8.6 -33.5 L-8.6 -41 L8.6 -41 L8.6 -33.5 Q2 -35 0 -40 Z"),
        ("gold", "M-8.6 -39.5 L-12 -48 Q-6 -42 -5.6 -48.5 Q-2.5 -43 0 -52 Q2.5 -43 5.6 -48.5"
         " Q6 -42 12 -48 L8.6 -39.5 Q0 -42 -8.6 -39.5 Z"),
        ("trim", "M0 -46 L1.4 -44 L0 -42 L-1.4 -44 Z"),
    ),
    Rank.KING: (
        *_BODY,
        ("linen", "M-9 -39 C-13 -34 -10 -30 -13.5 -24 Q0 -18 13.5 -24 C10 -30 13 -34 9 -39 Z"),
        *_FACE,
        ("linen", "M-8 -30.5 C-9.5 -21 -4 -15 0 -12 C4 -15 9.5 -21 8 -30.5 Q6 -25.5 0 -27"
         " Q-6 -25.5 -8 -30.5 Z"),
        ("lips", "M-1.6 -24.4 L1.6 -24.4 Q0 -22.8 -1.6 -24.4 Z"),
        ("linen", "M0 -27.4 Q-4 -27.8 -6 -23.6 Q-2 -23.8 0 -25.6 Q2 -23.8 6 -23.6"
         " Q4 -27.8 0 -27.4 Z"),
        ("robe", "M-10 -42 C-10 -52 10 -52 10 -42 Z"),
        ("gold", "M-9.6 -39 L-13 -50 L-5.6 -44 L0 -52.5 L5.6 -44 L13 -50 L9.6 -39 Z"),
        ("trim", "M-10.1 -40.4 L10.1 -40.4 L9.4 -37.2 L-9.4 -37.2 Z"),
    ),
}  # fmt: skip


def paint_court(painter: QPainter, card: Card) -> None:
    colours = _COMMON_COLOURS | (_RED_COLOURS if card.suit.is_red else _BLACK_COLOURS)
    frame = QPainterPath()
    frame.addRoundedRect(_FRAME, _FRAME_RADIUS, _FRAME_RADIUS)

    def paint(colour: str, outline: QPainterPath) -> None:
        painter.fillPath(outline, QColor(colours[colour]))
        painter.strokePath(outline, round_pen(_LINE, _LINE_WIDTH))

    paint("ground", frame)
    for upside_down in (False, True):
        with placed(painter, 0, 0, upside_down=upside_down):
            for colour, outline in _FIGURES[card.rank]:
                paint(colour, curve(outline))
    radius = _MEDALLION_RADIUS
    medallion = QPainterPath()
    medallion.addEllipse(-radius, -radius, 2 * radius, 2 * radius)
    paint("linen", medallion)
    paint_suit(painter, card.suit, 0, 0, 1.3 * radius)
