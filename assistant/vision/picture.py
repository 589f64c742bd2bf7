"""Pictures: rows, columns, and blue, green, red, one byte each."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]


def crop(picture: Picture, left: int, top: int, right: int, bottom: int, fill: int = 0) -> Picture:
    """A copy of this part of the picture, with `fill` wherever it reaches outside."""
    part = np.full((bottom - top, right - left, *picture.shape[2:]), fill, np.uint8)
    inside = picture[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    down, across = max(-top, 0), max(-left, 0)
    part[down : down + inside.shape[0], across : across + inside.shape[1]] = inside
    return part


def resized(picture: Picture, width: int, height: int) -> Picture:
    """Averages when it shrinks, so that thin lines fade instead of vanishing."""
    shrinks = width < picture.shape[1] or height < picture.shape[0]
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    size = max(width, 1), max(height, 1)
    return np.asarray(cv2.resize(picture, size, interpolation=method), np.uint8)
