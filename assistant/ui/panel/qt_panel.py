"""The panel as the job sees it: calls that return at once, from any thread."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QGuiApplication

from assistant.desktop.projection import Projection
from assistant.geometry import Point, Rect
from assistant.live.controls import Controls
from assistant.live.events import Outlook, Sight, Status
from assistant.ui.panel.controller import Arrangement, PanelController
from assistant.ui.panel.elements import Button
from assistant.ui.panel.focus import Key
from assistant.ui.panel.keyboard import Keyboard
from assistant.ui.panel.window import PanelWindow
from assistant.ui.scaling import scale_of

# The words of a hint outlast its marks by this long. The next hint has mostly come by then, and
# painting the panel in between would delay it.
LINGER_MS = 150
LAST_WORD_MS = 8000  # to read why there is no hint, before a panel only for games goes


class QtPanel(QObject):
    """Made and closed on the main thread."""

    _changed = Signal()
    _withdrawn = Signal()

    def __init__(
        self, controls: Controls, projection: Callable[[], Projection], only_for_games: bool
    ) -> None:
        super().__init__()
        self._controls, self._only_for_games = controls, only_for_games
        self._has_a_game = self._has_explained = False
        self._last_word = QTimer(self, singleShot=True, interval=LAST_WORD_MS)
        self._last_word.timeout.connect(self._refresh)
        self._scale = self._games_scale = scale_of(QGuiApplication.primaryScreen())
        self._ask_projection, self._projection = projection, Projection()
        self._controller = PanelController(controls)
        self._window = PanelWindow()
        self._status: Status | None = None
        self._is_refresh_due = False
        self._is_closed = False
        self._changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        self._lingering = QTimer(self, singleShot=True, interval=LINGER_MS)
        self._lingering.timeout.connect(self._refresh)
        self._withdrawn.connect(self._lingering.start, Qt.ConnectionType.QueuedConnection)
        self._window.clicked.connect(self._handle_click)
        self._window.dropped.connect(self._handle_drop)
        self._window.left.connect(self._handle_leave)
        self._keyboard = Keyboard()
        self._keyboard.pressed.connect(self._handle_key)
        self._keyboard.forgotten.connect(self._give_back_the_keys)
        self._window.screen().virtualGeometryChanged.connect(self._changed)
        controls.listen(self._request_refresh)

    def show(self, status: Status) -> None:
        before, self._status = self._status, status
        if before and before.advice and status == replace(before, advice=None):
            self._withdrawn.emit()
        elif status != before:
            self._projection = self._ask_projection()
            self._request_refresh()

    def covered(self) -> Rect | None:
        place = self._window.place
        return place and self._projection.pixels(place)

    def close(self) -> None:
        self._is_closed = True
        self._keyboard.hold(False)
        self._controller.uncover_cards()
        self._window.take_down()
        self._window.destroy()

    def _request_refresh(self) -> None:
        """However many changes come while the main thread is busy, it sees to them once."""
        if not self._is_refresh_due:
            self._is_refresh_due = True
            self._changed.emit()

    def _refresh(self) -> None:
        self._is_refresh_due = False
        self._lingering.stop()
        if self._status is None or self._is_closed or not QGuiApplication.screens():
            return
        if self._is_wanted(self._status) and (arranged := self._arranged(self._status)):
            self._window.put_up(arranged.layout, self._projection.units(arranged.place))
        else:
            self._window.take_down()
        self._keyboard.hold(self._window.shows_the_focus)

    def _is_wanted(self, status: Status) -> bool:
        """A game that cannot be read is explained once, and not again whenever it is uncovered."""
        had_a_game, self._has_a_game = self._has_a_game, status.outlook is not Outlook.WAITING
        if not self._only_for_games or self._has_a_game or self._controls.is_suspended:
            return True
        is_unread = status.sight is Sight.UNREAD_GAME
        if had_a_game or (is_unread and not self._has_explained):
            self._has_explained = is_unread
            self._last_word.start()
        return self._last_word.isActive()

    def _arranged(self, status: Status) -> Arrangement | None:
        """At the scale of the monitor that it lies on, which in turn may depend on its size."""
        projection, arranged = self._projection, None
        monitors = [projection.pixels(monitor) for monitor in _monitors()]
        game = status.keep_clear.window or next(iter(status.keep_clear.piles), None)
        if game and (scale := self._scale_at(game)) != self._games_scale:
            self._scale = self._games_scale = scale  # or it might not fit beside the game
        for _ in range(len(monitors) + 1):
            used = self._scale
            arranged = self._controller.arrange(status, monitors, float(projection.scale) * used)
            self._scale = self._scale_at(arranged.place) if arranged else used
            if self._scale == used:
                break
        return arranged

    def _scale_at(self, area: Rect) -> float:
        screen = QGuiApplication.screenAt(QPoint(*self._projection.unit(area.centre)))
        return scale_of(screen) if screen else self._scale

    def _handle_click(self, button: Button) -> None:
        self._controller.handle(button.command)
        self._refresh()

    def _handle_key(self, key: Key) -> None:
        self._controller.press(key)
        self._refresh()

    def _give_back_the_keys(self) -> None:
        self._controller.give_back_the_keys()
        self._refresh()

    def _handle_drop(self) -> None:
        if place := self.covered():
            self._controller.drop(Point(place.left, place.top))

    def _handle_leave(self) -> None:
        """The pointer also leaves for an instant when the window changes shape beneath it."""
        pointer, place = QCursor.pos(), self._window.place
        if place and not self._window.mask().contains(pointer - self._window.position()):
            self._controller.uncover_cards()
            self._request_refresh()


def _monitors() -> list[Rect]:
    """The primary one first."""
    areas = (screen.availableGeometry() for screen in QGuiApplication.screens())
    return [Rect(area.x(), area.y(), area.width(), area.height()) for area in areas]
