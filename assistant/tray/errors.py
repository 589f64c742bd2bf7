"""An error as a dialog: what went wrong, what to do about it, and buttons that do that."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt

from assistant.tray.dialog import Dialog, button, copy_button, label

WIDTH = 460
A_BUG = (
    "That was a bug in the assistant; try again. If it comes back, copy the details, "
    "and report them with the doctor's report."
)

Remedies = Mapping[str, Callable[[], object]]  # by the words on their buttons, the best first


class ErrorDialog(Dialog):
    def __init__(self, headline: str, message: str, remedies: Remedies, details: str = "") -> None:
        super().__init__(headline, WIDTH)
        self.add(label(headline, "headline"))
        for paragraph in paragraphs(message):
            self.add(words := label(paragraph))
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [
            button(name, partial(self._apply, remedy), leads=not number)
            for number, (name, remedy) in enumerate(remedies.items())
        ]
        if details:
            buttons.append(copy_button("&Copy the details", lambda: details))
        buttons.append(button("Close", self.close, leads=not remedies))
        self.add_buttons(*buttons)
        buttons[0].setFocus()

    def _apply(self, remedy: Callable[[], object]) -> None:
        self.close()
        remedy()


def paragraphs(message: str) -> list[str]:
    """Our messages give the cause, a semicolon, and the remedy."""
    parts = re.split(r"; (?=[a-z])", message, maxsplit=1)
    return [f"{parts[0]}.", parts[1][0].upper() + parts[1][1:]] if len(parts) > 1 else parts
