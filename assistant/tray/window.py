"""The app's own window: how things stand, and a button for each entry of the tray's menu."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton

from assistant.tray.dialog import Dialog, button, label

WIDTH = 340
NOTE_HEIGHT = 52  # three lines, so that the buttons seldom move
MOST_WARNINGS = 2


class MainWindow(Dialog):
    def __init__(self, actions: Sequence[QAction], leading: QAction) -> None:
        super().__init__("", WIDTH)
        self.setWindowFlags(Qt.WindowType.Window)  # so that it can be minimised
        self._headline, self._note = label(look="headline"), label(look="muted")
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._warning, self._warnings = label(look="warning"), list[str]()
        self.stays_on_escape = False
        for each in (self._headline, self._note, self._warning):
            self.add(each)
        self._warning.hide()
        grid = QGridLayout()
        self.column.addLayout(grid)
        for number, action in enumerate(actions):
            made = button(action.text(), action.trigger, leads=action is leading)
            action.changed.connect(partial(_mirror, action, made))
            grid.addWidget(made, *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)

    def tell(self, headline: str, note: str) -> None:
        if (headline, note) != (self._headline.text(), self._note.text()):
            self._headline.setText(headline)
            self._note.setText(note)
            self._refit()

    def warn(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.append(warning)
            self._warning.setText("\n".join(self._warnings[-MOST_WARNINGS:]))
            self._warning.show()
            self._refit()

    def forget_warnings(self) -> None:
        self._warnings.clear()
        self._warning.hide()
        self._refit()

    def rescaled(self) -> None:
        self._note.setMinimumHeight(round(NOTE_HEIGHT * self.scale))

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802
        if not (self.stays_on_escape and event.key() == Qt.Key.Key_Escape):
            super().keyPressEvent(event)

    def _refit(self) -> None:
        """It grows upwards, since it lies at the foot of the screen."""
        if self.isVisible():
            before = self.geometry()
            self.fit()
            if growth := self.height() - before.height():
                self.setGeometry(before.adjusted(0, -growth, 0, 0))


def _mirror(action: QAction, button: QPushButton) -> None:
    button.setText(action.text())
    button.setEnabled(action.isEnabled())
