"""The screen, the pointer and the windows of whichever desktop we are running on."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import PurePath

from assistant.desktop.consent import Consent
from assistant.desktop.hotkeys import Chord
from assistant.desktop.protocols import Desktop, DesktopError

__all__ = [
    "Chord",
    "Consent",
    "Desktop",
    "DesktopError",
    "desktop_name",
    "display_name",
    "open_desktop",
    "open_hotkeys",
]


def desktop_name() -> str:
    if system := {"win32": "Windows", "darwin": "macOS"}.get(sys.platform):
        return system
    # XWayland would accept a connection, and then hand over black pictures without complaint.
    is_wayland = (
        os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    )
    return "Wayland" if is_wayland else "X11"


def display_name() -> str:
    """Tells apart the desktops that one user may have on one machine. Empty if there is none."""
    match desktop_name():
        case "X11":  # :0, :0.0 and unix/:0 are one
            return re.sub(r"^unix/?(?=:)|\.\d+$", "", os.environ.get("DISPLAY", ""))
        case "Wayland":
            socket = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
            return str(PurePath(os.environ.get("XDG_RUNTIME_DIR", ""), socket))
        case system:
            return system


def open_desktop(
    consent: Consent | None = None, warn: Callable[[str], None] = lambda _: None
) -> AbstractContextManager[Desktop]:
    """Connect to the player's desktop, or raise `DesktopError`.

    Use it from one thread at a time. However the block ends, no mouse button stays held.
    `warn` hears of a screen that gives no pictures, and may yet give them again.
    """
    if sys.platform == "win32":
        from assistant.desktop.win32 import open_win32

        return open_win32()
    elif sys.platform == "darwin":
        from assistant.desktop.macos import open_macos

        return open_macos(warn)
    elif desktop_name() == "Wayland":
        from assistant.desktop.wayland import open_wayland

        return open_wayland(consent or Consent())
    else:
        from assistant.desktop.x11 import open_x11

        return open_x11(_x11_display())


def open_hotkeys(
    bindings: Mapping[Chord, Callable[[], None]], warn: Callable[[str], None]
) -> AbstractContextManager[None]:
    """Answer these chords, whichever window has the focus, or raise `DesktopError`.

    Each binding is called on a thread of the hotkeys' own. A chord that cannot be had is a warning.
    """
    if sys.platform == "win32":
        from assistant.desktop.win32.hotkeys import open_win32_hotkeys

        return open_win32_hotkeys(bindings, warn)
    elif sys.platform == "darwin":
        from assistant.desktop.macos.hotkeys import open_macos_hotkeys

        return open_macos_hotkeys(bindings, warn)
    elif desktop_name() == "Wayland":
        from assistant.desktop.wayland.hotkeys import open_wayland_hotkeys

        return open_wayland_hotkeys(bindings, warn)
    else:
        from assistant.desktop.x11.hotkeys import open_x11_hotkeys

        return open_x11_hotkeys(_x11_display(), bindings, warn)


def _x11_display() -> str:
    if not (name := os.environ.get("DISPLAY")):
        raise DesktopError(
            "There is no display (DISPLAY is not set); run this from a terminal on your desktop."
        )
    return name
