"""The panel's window: it shows a layout, and tells what the pointer does to it."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QRegion

from assistant.geometry import Point, Rect
from assistant.ui.floating import FloatingWindow
from assistant.ui.panel.elements import HEADER_HEIGHT, RADIUS, Button, PanelLayout
from assistant.ui.panel.painting import paint_layout, rounded

TITLE = "FreeCell Assistant panel"
SHORTEST_DRAG = 4  # pixels; less is a click with an unsteady hand


class PanelWindow(FloatingWindow):
    clicked = Signal(object)  # with the button
    dropped = Signal()
    left = Signal()

    def __init__(self) -> None:
        super().__init__(TITLE)
        self.place: Rect | None = None  # in Qt's units; any thread may read it
        self._layout = PanelLayout(1, 1, ())
        self._scale = 1.0
        self._hovered: Button | None = None
        self._pressed: Button | None = None
        self._grip: QPoint | None = None  # where the header is held
        self._is_dragged = False

    @property
    def shows_the_focus(self) -> bool:
        return self.place is not None and self._layout.focused is not None

    def put_up(self, layout: PanelLayout, place: Rect) -> None:
        """While it is dragged it keeps to the pointer, and to its size."""
        if self._is_dragged and self.place:
            if (layout.width, layout.height) != (self._layout.width, self._layout.height):
                return
            place = self.place
        if (layout, place) != (self._layout, self.place):
            self._layout, self._scale = layout, place.width / layout.width
            self._move(place)
            self.show()
            self.update()
        self.raise_()

    def take_down(self) -> None:
        if not self._is_dragged:
            self.hide()
            self.place = None

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.scale(self._scale, self._scale)
            paint_layout(painter, self._layout, self._hovered)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if event.button() is Qt.MouseButton.LeftButton:
            point = self._in_layout(event)
            self._pressed = self._layout.button_at(point)
            if self._pressed is None and point.y < HEADER_HEIGHT:
                self._grip = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._grip is None or self.place is None:
            self._hover(self._layout.button_at(self._in_layout(event)))
            return
        corner = event.globalPosition().toPoint() - self._grip
        shift = corner - QPoint(self.place.left, self.place.top)
        if self._is_dragged or shift.manhattanLength() >= SHORTEST_DRAG:
            self._is_dragged = True
            self._move(Rect(corner.x(), corner.y(), self.place.width, self.place.height))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        pressed, was_dragged = self._pressed, self._is_dragged
        self._pressed, self._grip, self._is_dragged = None, None, False
        if was_dragged:
            self.dropped.emit()
        elif pressed and pressed == self._layout.button_at(self._in_layout(event)):
            self.clicked.emit(pressed)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Leave:
            self._hover(None)
            self.left.emit()
        return super().event(event)

    def _move(self, place: Rect) -> None:
        before, self.place = self.place, place
        if place != before:
            self.setGeometry(place.left, place.top, place.width, place.height)
        if before is None or (before.width, before.height) != (place.width, place.height):
            shape = rounded(Rect(0, 0, place.width, place.height), RADIUS * self._scale)
            self.setMask(QRegion(shape.toFillPolygon().toPolygon()))

    def _hover(self, button: Button | None) -> None:
        if button != self._hovered:
            self._hovered = button
            self.update()

    def _in_layout(self, event: QMouseEvent) -> Point:
        position = event.position()
        return Point(int(position.x() // self._scale), int(position.y() // self._scale))
