"""The window that holds a hint: cut to the shape of its marks, and deaf to mouse and keyboard."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPaintEvent, QRasterWindow

from assistant.geometry import Rect
from assistant.ui import pixels
from assistant.ui.marks import CORE, Marks

_FLAGS = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.NoDropShadowWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
    | Qt.WindowType.WindowTransparentForInput
    | Qt.WindowType.X11BypassWindowManagerHint  # or the window manager's frame swallows clicks
)


class HintWindow(QRasterWindow):
    """Translucency needs a compositor, so this window is opaque within its shape.

    Its edges are smooth all the same, as they are blended with a photograph of what lay beneath.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setTitle("FreeCell Assistant hint")
        self.setFlags(_FLAGS)
        self._face = QImage()
        self._place = QRect()
        self._core: pixels.Mask = np.zeros((0, 0), np.bool_)

    def put_up(self, marks: Marks) -> tuple[Rect, ...]:
        """Start to show these marks on a clear screen. Returns what they will cover."""
        colours = pixels.colours(marks.image)
        inked = colours != 0
        self._place = marks.place
        self._face = pixels.photograph(marks.place)
        # What has the core's colour already could not tell us whether our marks have come or gone.
        self._core = (colours == CORE.rgba()) & (pixels.colours(self._face) != CORE.rgba())
        self._core &= self._on_screen()
        with QPainter(self._face) as painter:
            painter.drawImage(0, 0, marks.image)
        self.setGeometry(marks.place)
        self.setMask(pixels.region(inked))
        self.show()
        self.raise_()
        return pixels.tiles(inked, marks.place)

    def has_appeared(self) -> bool:
        return bool(self._core_showing().all())

    def has_vanished(self) -> bool:
        """Without a compositor our pixels stay on the screen until the game paints over them."""
        return not self._core_showing().any()

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._face)

    def _core_showing(self) -> pixels.Mask:
        photograph = pixels.photograph(self._place)
        showing: pixels.Mask = pixels.colours(photograph)[self._core] == CORE.rgba()
        return showing

    def _on_screen(self) -> pixels.Mask:
        screens = QGuiApplication.primaryScreen().virtualGeometry()
        part = (self._place & screens).translated(-self._place.topLeft())
        mask = np.zeros((self._place.height(), self._place.width()), np.bool_)
        mask[part.top() : part.bottom() + 1, part.left() : part.right() + 1] = True
        return mask
