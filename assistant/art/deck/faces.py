"""A card's face, laid out on a grid 100 wide and 140 high with the origin at its centre."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from assistant.art.deck.courts import paint_court
from assistant.art.deck.drawing import placed
from assistant.art.deck.signs import paint_rank, paint_suit
from assistant.game import DECK, Card, Rank

WIDTH, HEIGHT = 100, 140
CORNER_RADIUS = 7
INDEX_DEPTH = 43  # this much of a covered card shows its rank and the sign beneath it

_PAPER, _EDGE = QColor("#fffefb"), QColor("#70757a")
_INDEX_X, _RANK_Y, _SIGN_Y = -36.5, -54.5, -35.5
_RANK_HEIGHT, _SIGN_HEIGHT, _PIP_HEIGHT, _ACE_HEIGHT = 20, 13, 18, 48

# Each pip's place, from -1 to 1 across and down the field of pips.
_FIELD_X, _FIELD_Y = 16.5, 41
_ENDS = ((0, -1), (0, 1))
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT_AT_THE_SIDES = (*_CORNERS, *((x, y / 3) for x, y in _CORNERS))
_PIPS: dict[Rank, tuple[tuple[float, float], ...]] = {
    Rank.TWO: _ENDS,
    Rank.THREE: (*_ENDS, (0, 0)),
    Rank.FOUR: _CORNERS,
    Rank.FIVE: (*_CORNERS, (0, 0)),
    Rank.SIX: _SIX,
    Rank.SEVEN: (*_SIX, (0, -1 / 2)),
    Rank.EIGHT: (*_SIX, (0, -1 / 2), (0, 1 / 2)),
    Rank.NINE: (*_EIGHT_AT_THE_SIDES, (0, 0)),
    Rank.TEN: (*_EIGHT_AT_THE_SIDES, (0, -2 / 3), (0, 2 / 3)),
}


@lru_cache(maxsize=len(DECK))
def face(card: Card, width: int, height: int) -> QImage:
    """The card at this size in pixels, with clear corners."""
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    scale = width / WIDTH
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(_EDGE, 1))
        painter.setBrush(_PAPER)
        radius = CORNER_RADIUS * scale
        painter.drawRoundedRect(QRectF(0.5, 0.5, width - 1, height - 1), radius, radius)
        with placed(painter, width / 2, height / 2, scale=scale):
            _paint_indices(painter, card)
            _paint_middle(painter, card)
    return image


def _paint_indices(painter: QPainter, card: Card) -> None:
    """A second sign, across from the rank, still shows when a long column is squeezed."""
    for upside_down in (False, True):
        with placed(painter, 0, 0, upside_down=upside_down):
            paint_rank(painter, card, _INDEX_X, _RANK_Y, _RANK_HEIGHT)
            paint_suit(painter, card.suit, _INDEX_X, _SIGN_Y, _SIGN_HEIGHT)
            paint_suit(painter, card.suit, -_INDEX_X + 1, _RANK_Y - 2, _SIGN_HEIGHT)


def _paint_middle(painter: QPainter, card: Card) -> None:
    if card.rank is Rank.ACE:
        paint_suit(painter, card.suit, 0, 0, _ACE_HEIGHT)
    elif card.rank in _PIPS:
        for across, down in _PIPS[card.rank]:
            x, y = across * _FIELD_X, down * _FIELD_Y
            paint_suit(painter, card.suit, x, y, _PIP_HEIGHT, upside_down=down > 0)
    else:
        paint_court(painter, card)
