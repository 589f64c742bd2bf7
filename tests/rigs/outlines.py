"""Whether a hint is drawn on the right card, judged by pictures that the assistant did not take."""

import numpy as np

from assistant.game import Board, Move, Pile
from assistant.geometry import Rect
from assistant.hints.marks import CORE
from assistant.vision import read

BLUR = 40  # levels by which a compositor's resampling may change the ink


def is_outlined(hint, bare, picture):
    """Ink lies just outside the left, right and bottom of the card that the hint moves."""
    move, reading = hint["move"], read(bare)
    assert reading.board == Board.parse(hint["board"])
    cards = reading.board.moved_cards(Move(Pile(move["from"]), Pile(move["to"]), move["cards"]))
    card = reading.shown()[cards[-1]]
    reach, (x, y) = card.width // 12, card.centre
    sides = (
        Rect(card.left - reach, y, reach, 1),
        Rect(card.right, y, reach, 1),
        Rect(x, card.bottom, 1, reach),
    )
    return all(_has_ink(picture[side.slices]) and not _has_ink(bare[side.slices]) for side in sides)


def _has_ink(pixels):
    ink = np.array(CORE)
    return (np.abs(pixels - ink).max(axis=-1) <= BLUR).any()
