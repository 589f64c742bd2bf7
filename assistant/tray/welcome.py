"""The first start: what the assistant does, and what the desktop has to allow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton

from assistant.desktop import desktop_name
from assistant.desktop.permissions import Permission
from assistant.tray.dialog import Dialog, button, label
from assistant.tray.settings import LoginBox

WIDTH = 440
RECHECK_MS = 1000  # the system does not say when a permission has been given

STEPS = (
    "1.  Open any FreeCell game, in an app or a browser.",
    "2.  Keep all its cards in view. An arrow shows your next move.",
    "3.  Play as you like. The panel beside the game says whether it can still be won, "
    "and can finish it for you.",
)
PRIVACY = (
    "It reads the cards from your screen, and sends nothing anywhere. It uses the mouse only "
    "when you ask, and stops as soon as you move it."
)
IN_THE_TRAY = "It waits as a small green icon near the clock. Click that to see it again."
IN_A_WINDOW = "It has a small window of its own. Minimise that while you play; closing it quits."
OF_THE_DESKTOP = {
    "Windows": "Play Microsoft Solitaire Collection in a window. Maximised is fine, but Windows "
    "may hide the hints behind a game in full screen.",
    "macOS": "Press each Allow, and turn on FreeCell Assistant in the list that opens. Let macOS "
    "quit it and open it again. If macOS later asks whether it may bypass the private window "
    "picker, allow that: it is the same permission.",
    "Wayland": "Next, your desktop asks which monitor to share. Choose the one that you play on. "
    "Before the assistant plays for you it asks again: turn on remote interaction there.",
}


class Welcome(Dialog):
    def __init__(
        self, permissions: Sequence[Permission], practise: Callable[[], None], *, has_tray: bool
    ) -> None:
        super().__init__("Welcome", WIDTH)
        self.add(label("Hints for any FreeCell game", "headline"))
        for step in STEPS:
            self.add(label(step))
        self.add(label(f"{PRIVACY} {IN_THE_TRAY if has_tray else IN_A_WINDOW}", "muted"))
        if advice := OF_THE_DESKTOP.get(desktop_name()):
            self.add(label(advice, "warning"))
        self._allows = {each: self._add_permission(each) for each in permissions}
        self.add(LoginBox())

        def start_with_practice() -> None:
            self.accept()
            practise()

        start = button("&Start", self.accept, leads=True)
        self.add_buttons(button("Start with a &practice game", start_with_practice), start)
        start.setFocus()
        self._rechecking = QTimer(self, interval=RECHECK_MS)
        self._rechecking.timeout.connect(self._recheck)

    def showEvent(self, event: QShowEvent) -> None:  # noqa: N802
        self._recheck()
        self._rechecking.start()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:  # noqa: N802
        self._rechecking.stop()
        super().hideEvent(event)

    def _add_permission(self, permission: Permission) -> QPushButton:
        allow, row = button("Allow…", partial(_ask_for, permission)), QHBoxLayout()
        allow.setAccessibleName(f"Allow {permission.name}")
        row.addWidget(label(f"{permission.name}, {permission.purpose}"), stretch=1)
        row.addWidget(allow)
        self.column.addLayout(row)
        return allow

    def _recheck(self) -> None:
        for permission, allow in self._allows.items():
            is_granted = permission.is_granted()
            allow.setText("Allowed" if is_granted else "Allow…")
            allow.setEnabled(not is_granted)


def _ask_for(permission: Permission) -> None:
    """Asking puts us in the system's list, where the player can turn us on."""
    if not permission.request():
        QDesktopServices.openUrl(permission.page)
