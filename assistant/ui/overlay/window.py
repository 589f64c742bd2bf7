"""The window that holds a hint: it shows only its marks, and takes no mouse or keyboard input."""

from __future__ import annotations

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QRegion

from assistant.desktop import desktop_name
from assistant.desktop.protocols import HINT_TITLE
from assistant.geometry import Rect
from assistant.hints.painting import Canvas
from assistant.ui.floating import FloatingWindow

# Compositors take a third of a second to fade a window in or out, but move one at once. So between
# hints this one stays open, this far above and to the left of every monitor.
OFF_SCREEN = QPoint(-16, -16)
ONE_PIXEL = QSize(1, 1)
TWO_FRAMES = 0.035  # seconds


def hint_window() -> HintWindow:
    return ClearWindow() if desktop_name() in ("Wayland", "macOS") else ShapedWindow()


class HintWindow(FloatingWindow):
    def __init__(self) -> None:
        super().__init__(HINT_TITLE, Qt.WindowType.WindowTransparentForInput)
        self._image, self._shape, self._frame = QImage(), QRegion(), QRect()
        self.setPosition(self.screen().geometry().topLeft())
        self.take_down()
        self.show()

    def put_up(self, canvas: Canvas, shape: QRegion, place: Rect) -> None:
        """The shape and the place are in Qt's units, and the canvas is stretched to fit."""
        height, width = canvas.shape
        self._image = QImage(canvas.data, width, height, QImage.Format.Format_RGB32)
        self._canvas = canvas  # the image only borrows its pixels
        self._shape, self._frame = shape, QRect(0, 0, place.width, place.height)
        self.setGeometry(place.left, place.top, place.width, place.height)
        self.raise_()
        self.update()

    def let_clicks_through(self) -> float:
        """Once the hint is on the screen. Gives the seconds until clicks are sure to pass it."""
        return 0

    def take_down(self) -> None:
        self._image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipRegion(self._shape)
            painter.drawImage(self._frame, self._image)


class ShapedWindow(HintWindow):
    """Translucency needs a compositor, so this one is cut to its marks, and opaque within them."""

    def put_up(self, canvas: Canvas, shape: QRegion, place: Rect) -> None:
        super().put_up(canvas, shape, place)
        self.setMask(shape)  # not before: GNOME would cut it to the size that the window had

    def take_down(self) -> None:
        super().take_down()
        if screen := self.screen():
            self.setGeometry(QRect(screen.virtualGeometry().topLeft() + OFF_SCREEN, ONE_PIXEL))
        self.setMask(QRegion(QRect(QPoint(), ONE_PIXEL)))


class ClearWindow(HintWindow):
    """For desktops that always have a compositor. GNOME can take seconds to draw a shaped one."""

    def let_clicks_through(self) -> float:
        """GNOME 43 lets a window catch clicks each time that it is painted, until its size changes.

        So it grows, outside a mask, where nothing is painted.
        """
        self.setMask(QRegion(self._frame))
        self.resize(self._frame.size() + ONE_PIXEL)
        return TWO_FRAMES

    def take_down(self) -> None:
        """It stays where it is: one that has left the monitors is never drawn again."""
        super().take_down()
        self.resize(ONE_PIXEL)
        self.setMask(QRegion())
        self.update()
