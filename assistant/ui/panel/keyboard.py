"""Borrows the arrow keys for the panel, whose window never has the focus."""

from __future__ import annotations

import logging
from contextlib import ExitStack
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from assistant.desktop import Chord, open_hotkeys
from assistant.desktop.hotkeys import Modifier
from assistant.ui.panel.focus import Key

log = logging.getLogger(__name__)

IDLE_MS = 20_000  # no other program gets these keys meanwhile, so they are not kept if forgotten

_PLAIN = {
    "Left": Key.LEFT,
    "Right": Key.RIGHT,
    "Up": Key.UP,
    "Down": Key.DOWN,
    "Tab": Key.NEXT,
    "Enter": Key.PRESS,
    "Escape": Key.BACK,
}
CHORDS = {Chord(frozenset(), name): key for name, key in _PLAIN.items()} | {
    Chord(frozenset([Modifier.SHIFT]), "Tab"): Key.PREVIOUS
}


class Keyboard(QObject):
    pressed = Signal(object)  # with a `Key`, on the main thread
    forgotten = Signal()
    _heard = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._held: ExitStack | None = None
        self._idle = QTimer(self, singleShot=True, interval=IDLE_MS)
        self._idle.timeout.connect(self.forgotten)
        self._heard.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    def hold(self, is_wanted: bool) -> None:
        if is_wanted and not self._held:
            bindings = {chord: partial(self._heard.emit, key) for chord, key in CHORDS.items()}
            self._held = ExitStack()
            self._held.enter_context(open_hotkeys(bindings, log.info))
            self._idle.start()
        elif self._held and not is_wanted:
            self._idle.stop()
            self._held.close()
            self._held = None

    def _pass_on(self, key: Key) -> None:
        if self._held:
            self._idle.start()
            self.pressed.emit(key)
