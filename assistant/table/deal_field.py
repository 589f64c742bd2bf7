"""The box that shows the deal's number, and takes another."""

from __future__ import annotations

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from assistant.game import LAST_DEAL

WIDTH = 108  # pixels; holds the ten digits of the last deal


class DealField(QLineEdit):
    chosen = Signal(object)  # an int, but too large for Qt's
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._number: int | None = None
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]*"), self))
        self.setMaxLength(len(str(LAST_DEAL)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFixedWidth(WIDTH)
        self.returnPressed.connect(self._choose)
        self.editingFinished.connect(lambda: self.show_deal(self._number))

    def show_deal(self, number: int | None) -> None:
        self._number = number
        self.setText(str(number or ""))

    def take_typing(self) -> None:
        self.setFocus()
        self.selectAll()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        """Click, and typing replaces the number."""
        super().mouseReleaseEvent(event)
        if not self.isModified():
            self.selectAll()

    def _choose(self) -> None:
        number = int(self.text() or 0)
        if 1 <= number <= LAST_DEAL:
            self.chosen.emit(number)
        else:
            self.refused.emit("No such deal")
