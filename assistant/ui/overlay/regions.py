"""The pixels that a hint covers: as a window's shape, and as a few rectangles for the reader."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize
from PySide6.QtGui import QBitmap, QImage, QRegion

from assistant.geometry import Rect
from assistant.hints.painting import Indices

Mask = NDArray[np.bool_]

# Pixels. Exact rectangles around a curve are one row high, and a hint would have thousands; tiles
# of this size need a few hundred, and hide little more of the cards than the marks do.
TILE = 4


def region(mask: Mask, width: int, height: int) -> QRegion:
    """Stretched to this size, with nothing of the mask left out."""
    if mask.shape != (height, width):
        mask = (
            cv2.resize(mask.astype(np.float32), (width, height), interpolation=cv2.INTER_AREA) > 0
        )
    bits = np.packbits(mask, axis=1, bitorder="little").tobytes()
    return QRegion(QBitmap.fromData(QSize(width, height), bits, QImage.Format.Format_MonoLSB))


def tiles(pixels: Indices, place: Rect, margin: int = 0) -> list[Rect]:
    """Rectangles that hold these pixels, counted along the rows of `place`, and a margin."""
    rows = pixels // place.width
    columns = pixels - rows * place.width
    # A clear tile at each end of every row, so that each run of tiles has two edges.
    pitch = place.width // TILE + 3
    touched = np.zeros((place.height // TILE + 1) * pitch, np.bool_)
    touched[rows // TILE * pitch + columns // TILE + 1] = True
    tops, sides = np.divmod(np.flatnonzero(touched[1:] != touched[:-1]), pitch)
    runs = np.column_stack([sides[::2], tops[::2], sides[1::2] - sides[::2]])
    blocks = TILE * _stacked(runs) + (place.left - margin, place.top - margin, *[2 * margin] * 2)
    return [Rect(*block) for block in blocks.tolist()]


def _stacked(runs: Indices) -> Indices:
    """Joins each run (left, top, width) to the like one above it, and adds the height."""
    lefts, tops, widths = runs.T
    runs = runs[np.lexsort((tops, widths, lefts))]
    firsts = np.flatnonzero((np.diff(runs, axis=0, prepend=-1) != (0, 1, 0)).any(axis=1))
    return np.column_stack([runs[firsts], np.diff(firsts, append=len(runs))])
