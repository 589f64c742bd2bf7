"""What the naming net sees of a card: its upper part, at one size, without its cover."""

from __future__ import annotations

import cv2
import numpy as np

from assistant.vision.picture import Picture, crop, resized

WIDTH = 112
INDEX_ROWS = 52  # the corner index, at the same scale as the width
BODY_ROWS = 28  # the pips below it, squashed: they are large, and only an exposed card shows them
HEIGHT = INDEX_ROWS + BODY_ROWS

MARGIN = 0.04  # of a card's width, so that a card placed slightly off keeps its whole index
DEPTH = 1.0  # in card widths: no card is shorter than this
COVERED = 128  # the grey that stands for "cannot be seen"


def cut_strip(
    picture: Picture, centre: float, top: float, width: float, shown: float, zoom: float = 1
) -> Picture:
    """`centre` and `top` give the middle of the top edge; `shown` rows of the card are in view."""
    left, right = (round(centre + side * width * (0.5 + MARGIN)) for side in (-1, 1))
    first, last = round(top - MARGIN * width), round(top + DEPTH * width)
    card = crop(picture, left, first, right, last, fill=COVERED)
    card[max(round(top + shown) - first, 0) :] = COVERED
    seam = round((right - left) * INDEX_ROWS / WIDTH)
    across, index, body = (round(zoom * side) for side in (WIDTH, INDEX_ROWS, BODY_ROWS))
    parts = [resized(card[:seam], across, index), resized(card[seam:], across, body)]
    return np.asarray(cv2.vconcat(parts), np.uint8)
