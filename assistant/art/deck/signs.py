"""The thirteen ranks and the four suits, as curves."""

from __future__ import annotations

from PySide6.QtGui import QPainter

from assistant.art.deck.drawing import curve, ink, placed, round_pen
from assistant.game import Card, Rank, Suit

# A rank is the line that a round pen follows, in a box 10 wide and 16 high.
_RANK_WIDTH, _RANK_HEIGHT, _RANK_PEN = 10, 16, 2.8
_RANKS = {
    Rank.ACE: "M-.6 16 L5 0 L10.6 16 M1.4 11.4 L8.6 11.4",
    Rank.TWO: "M.6 3.8 C.9 1.3 2.7 0 5 0 C7.6 0 9.4 1.7 9.4 4.2 C9.4 8.4 3 11 .5 16 L9.8 16",
    Rank.THREE: "M.8 2.6 C1.5 .9 3 0 5 0 C7.4 0 9 1.5 9 3.7 C9 6.2 7 7.5 4.4 7.5"
    " C7.6 7.5 9.7 9 9.7 11.6 C9.7 14.3 7.7 16 5 16 C2.7 16 1 14.9 .3 13",
    Rank.FOUR: "M7.8 16 L7.8 0 L-.2 11.6 L10.4 11.6",
    Rank.FIVE: "M8.9 0 L1.9 0 L1.1 7.2 C2.1 6.2 3.4 5.7 4.9 5.7 C7.8 5.7 9.7 7.8 9.7 10.8"
    " C9.7 13.9 7.7 16 4.8 16 C2.7 16 1.1 15 .4 13.4",
    Rank.SIX: "M8.5 1.2 C7.7 .4 6.7 0 5.5 0 C2 0 .3 3.2 .3 8.6 C.3 13.6 2 16 5.1 16"
    " C7.8 16 9.7 14 9.7 11.1 C9.7 8.2 7.9 6.3 5.2 6.3 C2.8 6.3 .9 7.9 .4 10.4",
    Rank.SEVEN: "M.3 0 L9.7 0 C6.6 4.6 4.5 9.8 3.7 16",
    Rank.EIGHT: "M5 7.4 C2.6 7.4 .9 5.9 .9 3.7 C.9 1.5 2.6 0 5 0 C7.4 0 9.1 1.5 9.1 3.7"
    " C9.1 5.9 7.4 7.4 5 7.4 C2.2 7.4 .2 9.1 .2 11.7 C.2 14.3 2.2 16 5 16"
    " C7.8 16 9.8 14.3 9.8 11.7 C9.8 9.1 7.8 7.4 5 7.4",
    Rank.NINE: "M1.5 14.8 C2.3 15.6 3.3 16 4.5 16 C8 16 9.7 12.8 9.7 7.4 C9.7 2.4 8 0 4.9 0"
    " C2.2 0 .3 2 .3 4.9 C.3 7.8 2.1 9.7 4.8 9.7 C7.2 9.7 9.1 8.1 9.6 5.6",
    Rank.TEN: "M-2.4 2.2 L0 0 L0 16 M8.8 0 C6 0 4.9 3 4.9 8 C4.9 13 6 16 8.8 16"
    " C11.6 16 12.7 13 12.7 8 C12.7 3 11.6 0 8.8 0",
    Rank.JACK: "M4.6 0 L8.6 0 L8.6 11.4 C8.6 14.3 7.1 16 4.6 16 C2.3 16 .9 14.6 .7 12.2",
    Rank.QUEEN: "M5 0 C1.3 0 -.6 3.1 -.6 8 C-.6 12.9 1.3 16 5 16 C8.7 16 10.6 12.9 10.6 8"
    " C10.6 3.1 8.7 0 5 0 M5.8 11.4 L11.2 17",
    Rank.KING: "M.6 0 L.6 16 M9.6 0 L.6 10 M4.2 6.4 L10.2 16",
}

# A suit is an outline to fill, 100 high, about the origin.
_SUIT_HEIGHT = 100
_SUITS = {
    Suit.CLUBS: "M0 -50 C13 -50 23 -40 23 -27 C23 -21 20 -15 16 -11 C34 -19 49 -7 49 10"
    " C49 23 39 33 27 33 C17 33 9 28 4 19 C5 34 9 43 18 50 L-18 50 C-9 43 -5 34 -4 19"
    " C-9 28 -17 33 -27 33 C-39 33 -49 23 -49 10 C-49 -7 -34 -19 -16 -11"
    " C-20 -15 -23 -21 -23 -27 C-23 -40 -13 -50 0 -50 Z",
    Suit.DIAMONDS: "M0 -52 Q17 -23 41 0 Q17 23 0 52 Q-17 23 -41 0 Q-17 -23 0 -52 Z",
    Suit.HEARTS: "M0 49 C-11 28 -47 6 -47 -21 C-47 -37 -37 -47 -24 -47 C-12 -47 -3 -39 0 -27"
    " C3 -39 12 -47 24 -47 C37 -47 47 -37 47 -21 C47 6 11 28 0 49 Z",
    Suit.SPADES: "M0 -51 C11 -30 44 -13 44 12 C44 25 35 33 24 33 C15 33 8 28 4 21"
    " C5 34 9 43 18 50 L-18 50 C-9 43 -5 34 -4 21 C-8 28 -15 33 -24 33"
    " C-35 33 -44 25 -44 12 C-44 -13 -11 -30 0 -51 Z",
}


def paint_rank(painter: QPainter, card: Card, x: float, y: float, height: float) -> None:
    """Centred on (x, y)."""
    line = curve(_RANKS[card.rank]).translated(-_RANK_WIDTH / 2, -_RANK_HEIGHT / 2)
    with placed(painter, x, y, scale=height / (_RANK_HEIGHT + _RANK_PEN)):
        painter.strokePath(line, round_pen(ink(card.suit), _RANK_PEN))


def paint_suit(
    painter: QPainter, suit: Suit, x: float, y: float, height: float, *, upside_down: bool = False
) -> None:
    """Centred on (x, y)."""
    with placed(painter, x, y, scale=height / _SUIT_HEIGHT, upside_down=upside_down):
        painter.fillPath(curve(_SUITS[suit]), ink(suit))
