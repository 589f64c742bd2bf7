"""Qt's images as arrays, and sets of their pixels as regions and rectangles."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QBitmap, QGuiApplication, QImage, QRegion

from assistant.desktop.protocols import DesktopError
from assistant.geometry import Rect

Mask = NDArray[np.bool_]

# Pixels. Exact rectangles around a curve are one row high, and a hint would have thousands; tiles
# of this size need a few hundred, and hide little more of the cards than the marks do.
TILE = 4


def photograph(place: QRect) -> QImage:
    """What the screen shows there now. Whatever lies off the screen is black."""
    screen = QGuiApplication.primaryScreen()
    visible = place & screen.virtualGeometry()
    if visible.isEmpty():  # its monitor has just been unplugged
        visible = QRect(screen.geometry().topLeft(), QSize(1, 1))
    corner = visible.topLeft() - screen.geometry().topLeft()
    shot = screen.grabWindow(0, corner.x(), corner.y(), visible.width(), visible.height())
    if shot.isNull():
        raise DesktopError("The display has gone away; start again once the desktop is back.")
    image = shot.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return image.copy(place.translated(-visible.topLeft()))


def colours(image: QImage) -> NDArray[np.uint32]:
    """A view of a 32-bit image, as rows of 0xAARRGGBB. It is good while the image lives."""
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())


def region(mask: Mask) -> QRegion:
    height, width = mask.shape
    bits = np.packbits(mask, axis=1).tobytes()
    return QRegion(QBitmap.fromData(QSize(width, height), bits, QImage.Format.Format_Mono))


def tiles(mask: Mask, place: QRect) -> tuple[Rect, ...]:
    """A few rectangles that hold every set pixel of a mask which lies at `place` on the screen."""
    rows, columns = np.nonzero(mask)
    touched = np.zeros([side // TILE + 1 for side in mask.shape], np.bool_)
    touched[rows // TILE, columns // TILE] = True
    return tuple(
        Rect(
            place.x() + TILE * run.x(),
            place.y() + TILE * run.y(),
            TILE * run.width(),
            TILE * run.height(),
        )
        for run in region(touched)  # type: ignore[attr-defined]  # iterable, though not so declared
    )
