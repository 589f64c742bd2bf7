"""A small window that senses the pointer, so that `doctor` need not take a back end's word."""

from __future__ import annotations

import threading

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QColor, QCursor, QPainter, QPaintEvent, QSinglePointEvent

from assistant.geometry import Point, Rect
from assistant.hints.marks import CASING
from assistant.ui.floating import FloatingWindow
from assistant.ui.threads import MainThread


class QtSensor:
    """Made and closed on the main thread, and used from the job's. Places are in Qt's units."""

    def __init__(self, stop: threading.Event) -> None:
        self._main_thread = MainThread(stop)
        self._window = _SensorWindow()

    def cover(self, place: Rect) -> None:
        self._main_thread.call(lambda: self._window.cover(place))

    def shrink(self) -> None:
        self._main_thread.call(lambda: self._window.resize(1, 1))

    def last_motion(self) -> Point | None:
        return self._window.last_motion

    def cursor(self) -> Point:
        place = self._main_thread.call(QCursor.pos)
        return Point(place.x(), place.y())

    def close(self) -> None:
        self._window.destroy()


class _SensorWindow(FloatingWindow):
    def __init__(self) -> None:
        super().__init__("FreeCell Assistant doctor")
        self.last_motion: Point | None = None
        # Open from before the hint's window, since GNOME keeps the two in that order.
        self.setGeometry(QRect(self.screen().geometry().topLeft(), QSize(1, 1)))
        self.show()

    def cover(self, place: Rect) -> None:
        self.last_motion = None
        self.setGeometry(place.left, place.top, place.width, place.height)

    def event(self, event: QEvent) -> bool:
        is_motion = event.type() in (QEvent.Type.Enter, QEvent.Type.MouseMove)
        if is_motion and isinstance(event, QSinglePointEvent):
            place = self.position() + event.position().toPoint()
            self.last_motion = Point(place.x(), place.y())
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.fillRect(QRect(0, 0, self.width(), self.height()), QColor(*reversed(CASING)))
