"""Getting the player's attention, for a program that may have been started with no terminal."""

from __future__ import annotations

import ctypes
import sys

TITLE = "FreeCell Assistant"
_IN_FRONT_WITH_A_WARNING_SIGN = 0x10000 | 0x30
_ANY_PROCESS = -1


def alert_if_unheard(message: str) -> None:
    """In a dialog, on Windows with no console. It does without Qt, which may be what has failed."""
    if sys.platform == "win32" and sys.stderr is None:
        ctypes.windll.user32.MessageBoxW(None, message, TITLE, _IN_FRONT_WITH_A_WARNING_SIGN)


def let_another_come_to_the_front() -> None:
    """Windows gives that right to the program that was just started, which may pass it on."""
    if sys.platform == "win32":
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
