"""A cheap sign that a picture may show piles of cards: upright edges, evenly spaced.

It only says when first sight is worth its cost. A spreadsheet shows it, and an endgame may not.
"""

from __future__ import annotations

import cv2
import numpy as np

from assistant.vision.picture import Picture

SHRINK = 4  # a thumbnail has one pixel for this many, each way

# Lengths are in a thumbnail's pixels.
STEP = 8  # levels: a grey hairline between a white card and a white page still makes twice this
TALL = 10  # the straight side of the smallest card, and more than a letter of any usual text
NARROWEST = 9  # from one pile of the smallest cards to the next
PILES = 6  # of the eight columns, which leaves room for a panel over two
MOST_EDGES = 120  # in one row: more are a pattern, in which any spacing would be found


def thumbnail(picture: Picture) -> Picture:
    """Grey, from a capture or a glance. Of the rows, only those that are kept are read."""
    if min(picture.shape[:2]) < SHRINK:
        return np.zeros((1, 1), np.uint8)
    rows = picture[::SHRINK, : picture.shape[1] // SHRINK * SHRINK]
    grey = cv2.cvtColor(rows, cv2.COLOR_BGR2GRAY if rows.shape[2] == 3 else cv2.COLOR_BGRA2GRAY)
    size = grey.shape[1] // SHRINK, len(grey)
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)


def may_show_piles(small: Picture) -> bool:
    """`small` is a thumbnail."""
    if small.shape[1] < PILES * NARROWEST:
        return False
    steps = (cv2.absdiff(small[:, 1:], small[:, :-1]) >= STEP).astype(np.uint8)
    tall = cv2.erode(steps, np.ones((TALL, 1), np.uint8))[:: TALL // 2]
    rows = {row.tobytes(): row for row in tall[tall.sum(axis=1) >= PILES]}
    return any(map(_is_evenly_spaced, rows.values()))


def _is_evenly_spaced(row: Picture) -> bool:
    """Whether any two of its edges have enough others at even steps between them."""
    edges = np.flatnonzero(np.diff(row, prepend=np.uint8(0)) == 1)
    if not PILES <= len(edges) <= MOST_EDGES:
        return False
    is_near = np.convolve(np.isin(np.arange(len(row)), edges), (1, 1, 1), "same") > 0
    first, last = np.nonzero(edges - edges[:, None] >= (PILES - 1) * NARROWEST)
    places = np.linspace(edges[first], edges[last], PILES).round().astype(int)
    return bool(is_near[places].all(axis=0).any())
