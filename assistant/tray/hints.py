"""Turns the hints on and off: each time is one run of `app`, as `watch` is."""

from __future__ import annotations

import gc
from collections.abc import Callable
from operator import attrgetter

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from assistant.app import App, Host
from assistant.desktop import Desktop
from assistant.live.controls import Action, Controls, OpenBoard, Play
from assistant.live.events import Listener, Outlook, Status
from assistant.runtime.clock import Interrupted

# For which an order to finish waits for a game: our menu or window may have been over its cards.
FINISH_WAITS_MS = 5000
NOTHING_TO_FINISH = (
    "There is no game in view that is known to be winnable; bring one to the front, and try again."
)

_gist = attrgetter("outlook", "note", "sight", "is_playing")  # all that the app shows of a status


class Hints(QObject):
    """Used on the main thread, which a run keeps serving. Its signals arrive there too."""

    changed = Signal()
    dismissed = Signal()  # the player has closed the panel
    warned = Signal(str)
    alerted = Signal(str)
    failed = Signal(object)  # with the exception that has turned the hints off
    _reported = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.status = Status()
        self.controls: Controls | None = None  # once a run has begun
        self._app: App | None = None
        self._is_due = False
        self._afterwards: list[Callable[[], object]] = []
        self._finishing = QTimer(self, singleShot=True, interval=FINISH_WAITS_MS)
        self._finishing.timeout.connect(lambda: self.alerted.emit(NOTHING_TO_FINISH))
        self._reported.connect(self._take_note, Qt.ConnectionType.QueuedConnection)

    @property
    def is_on(self) -> bool:
        return self._is_due or (self._app is not None and not self._app.stop.is_set())

    @property
    def is_paused(self) -> bool:
        return self.is_on and self.controls is not None and self.controls.is_paused

    def start(self) -> None:
        if self.controls and self.is_paused:
            self.controls.act(Action.PAUSE)
        elif not self.is_on:
            self._is_due = True
            QTimer.singleShot(0, self._run)
            self.changed.emit()

    def stop(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called once the screen, the mouse and the hotkeys have been let go."""
        self._is_due = False
        self._finishing.stop()
        self.changed.emit()
        if self._app:
            self._app.stop.set()
            self._afterwards.append(then)
        else:
            then()

    def restart(self) -> None:
        if self.is_on:
            self.stop()
            self.start()

    def finish_the_game(self) -> None:
        self.start()
        self._finishing.start()
        self._take_note()

    def open_board(self) -> bool:
        """On the game that is being followed. False if there is none."""
        if not (self.is_on and self.controls and self.status.board):
            return False
        self.controls.ask(OpenBoard())
        return True

    def _run(self) -> None:
        """A run that is asked for while the last is ending follows it, and is not nested in it."""
        while self._is_due and not self._app:
            host = Host(self._report, self.alerted.emit, QCoreApplication.processEvents)
            self._is_due, self._app = False, App(self._listen, self.warned.emit, host=host)
            try:
                self._app.watch()
                if not self._afterwards:  # `stop` leaves one
                    self.dismissed.emit()
            except Interrupted:
                pass
            except Exception as error:
                self.failed.emit(error)
            self._app, self.controls, self.status = None, None, Status()
            if not self._is_due:
                self._finishing.stop()
            gc.collect()  # here, or the next run's thread would destroy this one's windows
            self.changed.emit()
            while self._afterwards:
                self._afterwards.pop(0)()

    def _listen(self, _: Desktop, controls: Controls) -> Listener:
        self.controls = controls
        controls.listen(self._reported.emit)
        return lambda event: None  # the status says it all

    def _report(self, status: Status) -> None:
        before, self.status = self.status, status
        if _gist(status) != _gist(before):
            self._reported.emit()

    def _take_note(self) -> None:
        if self._finishing.isActive() and self.controls and self.status.outlook is Outlook.WINNABLE:
            self._finishing.stop()
            self.controls.ask(Play(to_the_end=True))
        self.changed.emit()
