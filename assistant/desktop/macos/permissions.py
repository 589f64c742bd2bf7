"""Without leave, macOS shows only the wallpaper and drops every click, and says nothing.

It grants leave to the app that has started us: our own, or a terminal.
"""

from __future__ import annotations

import Quartz

from assistant.desktop.permissions import Permission
from assistant.desktop.protocols import DesktopError, MouseTakenError

_PRIVACY = "x-apple.systempreferences:com.apple.preference.security?Privacy_"

SCREEN = Permission(
    "Screen Recording",
    "to see your cards",
    True,
    Quartz.CGPreflightScreenCaptureAccess,
    Quartz.CGRequestScreenCaptureAccess,
    f"{_PRIVACY}ScreenCapture",
)
MOUSE = Permission(
    "Accessibility",
    "for hotkeys, and to play for you",
    False,
    Quartz.CGPreflightPostEventAccess,
    Quartz.CGRequestPostEventAccess,
    f"{_PRIVACY}Accessibility",
)


def remedy(permission: Permission) -> str:
    return (
        "turn on FreeCell Assistant, or the terminal that starts it, under System Settings > "
        f"Privacy & Security > {permission.name}, and then quit it and open it again."
    )


def require_screen() -> None:
    if not (SCREEN.is_granted() or SCREEN.request()):
        raise DesktopError(f"macOS does not allow a look at the screen; {remedy(SCREEN)}")


def require_mouse() -> None:
    if not (MOUSE.is_granted() or MOUSE.request()):
        raise MouseTakenError(f"macOS does not allow use of the mouse; {remedy(MOUSE)}")
