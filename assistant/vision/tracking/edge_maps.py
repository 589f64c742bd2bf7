"""Compares cards by the directions of their edges, which no tint, glow or inversion changes."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from assistant.geometry import Point, Rect
from assistant.vision.picture import Levels, Picture, crop, grey

FAINT = 8.0  # levels a pixel: a slope this steep is half an edge, and a card's texture is less
SOBEL_GAIN = 8
BLANK = 0.005  # energy a pixel, added to both sides so that two bare parts are alike
INKED = 0.1  # mean energy of a column of pixels that has something printed in it

# Lengths are in card widths.
SPREAD = 0.008  # over which an edge is smeared, so that half a pixel's shift costs little
INDEX_WIDTH = 0.2  # from its first ink


class Found(NamedTuple):
    likeness: float  # 1 for the same edges, and about 0 for unrelated ones
    corner: Point  # in the picture


def edge_map(pixels: Picture, card_width: int) -> Levels:
    """Each edge as a vector of up to unit length. Its angle is doubled, so it has no light side."""
    greys = grey(pixels)
    x, y = (cv2.Sobel(greys, cv2.CV_32F, dx, 1 - dx, scale=1 / SOBEL_GAIN) for dx in (1, 0))
    steepness = x * x + y * y + FAINT**2
    doubled = cv2.merge([(x * x - y * y) / steepness, 2 * x * y / steepness])
    return np.asarray(cv2.GaussianBlur(doubled, (0, 0), SPREAD * card_width), np.float32)


def likeness(picture: Picture, other: Picture, area: Rect, card_width: int) -> float:
    """Of one area in two pictures."""
    if not (area.width and area.height):
        return 1
    ours, theirs = (edge_map(crop(each, area), card_width) for each in (picture, other))
    blank = BLANK * ours.size
    shared, both = float((ours * theirs).sum()), float((ours * ours + theirs * theirs).sum())
    return (2 * shared + blank) / (both + blank)


class EdgeArea:
    """A part of a picture, in which the tops of several cards are looked for."""

    def __init__(self, picture: Picture, area: Rect, card_width: int) -> None:
        self._corner, self._card_width = area.corner, card_width
        self._edges = edge_map(crop(picture, area), card_width)
        self._sums = cv2.integral(_energies(self._edges))

    def find(self, edges: Levels, corners: Rect) -> Found:
        """The best place for these edges, with their top left corner somewhere in `corners`.

        The index counts as much as the whole, since a row of pips looks like the row below it.
        """
        height, width = edges.shape[:2]
        room = Rect.between(0, 0, self._edges.shape[1] - width + 1, len(self._edges) - height + 1)
        corners = corners.moved(-self._corner.x, -self._corner.y) & room
        if not (corners.width and corners.height):
            return Found(0, self._corner)
        start = int((_energies(edges).mean(axis=0) > INKED).argmax())
        index = edges[:, start : start + round(INDEX_WIDTH * self._card_width)]
        both = self._likenesses(edges, corners) + self._likenesses(index, corners.moved(start, 0))
        _, best, _, (x, y) = cv2.minMaxLoc(both / 2)
        return Found(best, corners.moved(self._corner.x + x, self._corner.y + y).corner)

    def _likenesses(self, edges: Levels, corners: Rect) -> Levels:
        (left, top), (height, width) = corners.corner, edges.shape[:2]
        bottom, right = corners.bottom + height, corners.right + width
        part = self._edges[top : bottom - 1, left : right - 1]
        shared = cv2.matchTemplate(part, edges, cv2.TM_CCORR)
        sums = self._sums[top:bottom, left:right]
        tall = sums[height:] - sums[:-height]
        both = tall[:, width:] - tall[:, :-width] + max(float(_energies(edges).sum()), 1)
        return np.asarray(2 * shared / both, np.float32)


def _energies(edges: Levels) -> Levels:
    return np.asarray(np.einsum("yxc,yxc->yx", edges, edges), np.float32)
