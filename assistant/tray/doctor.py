"""The `doctor` command in a window, with its report to copy."""

from __future__ import annotations

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit

from assistant.tray.children import Child
from assistant.tray.dialog import Dialog, button, copy_button, label
from assistant.tray.hints import Hints

WIDTH, REPORT_HEIGHT = 720, 330
BEFORE = (
    "The doctor tries the screen, the hints and the mouse, and says how to mend what fails. "
    "It draws yellow boxes and moves the pointer, but never clicks. Press Check, and let go of "
    "the mouse for a few seconds."
)
DURING = "Checking. Keep your hand off the mouse."
COPY = "&Copy the report"


class Doctor(Dialog):
    """The hints rest while it runs, since it needs their place on the screen and their hotkeys."""

    def __init__(self, hints: Hints) -> None:
        super().__init__("Doctor", WIDTH)
        self._hints, self._hints_were_on = hints, False
        self._verdict = label("Is this computer ready?", "headline")
        self._report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._report.setAccessibleName("The report")
        self._report.setPlaceholderText("The report will appear here.")
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self._report.setStyleSheet(f'font-family: "{family}";')
        self._check = button("Chec&k", self._begin, leads=True)
        self._copy = copy_button(COPY, self._report.toPlainText)
        self._copy.setEnabled(False)
        for each in (self._verdict, label(BEFORE, "muted"), self._report):
            self.add(each)
        self.add_buttons(self._check, self._copy, button("Close", self.close))
        self._check.setFocus()

        self._child = Child("assistant", "doctor")
        self._child.said.connect(self._report.appendPlainText)
        self._child.ended.connect(self._conclude)
        self.finished.connect(self._child.stop)

    def rescaled(self) -> None:
        self._report.setFixedHeight(round(REPORT_HEIGHT * self.scale))

    def _begin(self) -> None:
        self._report.setFocus()
        self._report.clear()
        self._verdict.setText(DURING)
        self._copy.setText(COPY)
        for each in (self._check, self._copy):
            each.setEnabled(False)
        self._hints_were_on = self._hints.is_on
        self._hints.stop(then=self._child.start)

    def _conclude(self) -> None:
        """The last line of a report is its verdict."""
        self._verdict.setText(self._child.lines[-1] if self._child.lines else "Stopped.")
        self.fit()
        for each in (self._check, self._copy):
            each.setEnabled(True)
        self._copy.setFocus()
        if self._hints_were_on:
            self._hints.start()
