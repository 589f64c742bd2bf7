"""Qt's images as arrays, and sets of their pixels as regions and rectangles."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize
from PySide6.QtGui import QBitmap, QImage, QRegion

from assistant.geometry import Rect

Colours = NDArray[np.uint32]  # rows of 0xAARRGGBB
Mask = NDArray[np.bool_]
Spots = NDArray[np.intp]  # pixels of an image, counted along its rows

# Pixels. Exact rectangles around a curve are one row high, and a hint would have thousands; tiles
# of this size need a few hundred, and hide little more of the cards than the marks do.
TILE = 4


def colours(image: QImage) -> Colours:
    """A view of a 32-bit image. It is good while the image lives."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())


def opaque_image(rows: Colours) -> QImage:
    height, width = rows.shape
    return QImage(
        (rows | np.uint32(0xFF000000)).data, width, height, QImage.Format.Format_RGB32
    ).copy()


def region(mask: Mask, width: int, height: int) -> QRegion:
    """Stretched to this size, with nothing of the mask left out."""
    if mask.shape != (height, width):
        mask = (
            cv2.resize(mask.astype(np.float32), (width, height), interpolation=cv2.INTER_AREA) > 0
        )
    bits = np.packbits(mask, axis=1).tobytes()
    return QRegion(QBitmap.fromData(QSize(width, height), bits, QImage.Format.Format_Mono))


def tiles(spots: Spots, place: Rect) -> tuple[Rect, ...]:
    """A few rectangles that hold these pixels of an image which lies at `place` on the screen."""
    rows, columns = np.divmod(spots, place.width)
    # A clear tile at each end of every row, so that each run of tiles has two edges.
    touched = np.zeros((place.height // TILE + 1, place.width // TILE + 3), np.bool_)
    touched[rows // TILE, columns // TILE + 1] = True
    edges = np.flatnonzero(touched[:, 1:] != touched[:, :-1])
    tops, sides = np.divmod(edges, touched.shape[1] - 1)
    runs = zip(sides[::2].tolist(), sides[1::2].tolist(), tops[::2].tolist(), strict=True)
    x, y = place.left, place.top
    return tuple(
        Rect(x + TILE * left, y + TILE * top, TILE * (right - left), TILE * (bottom - top))
        for left, right, top, bottom in _stacked(runs)
    )


def _stacked(runs: Iterable[tuple[int, int, int]]) -> list[tuple[int, int, int, int]]:
    """Joins each run (left, right, row) to the like one above it, and adds the bottom."""
    blocks: list[tuple[int, int, int, int]] = []
    for left, right, row in sorted(runs):
        joins = blocks and blocks[-1][:2] == (left, right) and blocks[-1][3] == row
        blocks.append((left, right, blocks.pop()[2] if joins else row, row + 1))
    return blocks
