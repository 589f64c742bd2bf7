"""The screen, the pointer and the windows of whichever desktop we are running on."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.desktop.protocols import Desktop, DesktopError

__all__ = ["Desktop", "DesktopError", "open_desktop"]

_UNSUPPORTED_SYSTEMS = {"win32": "Windows", "darwin": "macOS"}


@contextmanager
def open_desktop() -> Iterator[Desktop]:
    """Connect to the player's desktop, or raise `DesktopError`.

    Use it from one thread at a time. However the block ends, no mouse button stays held.
    """
    if system := _UNSUPPORTED_SYSTEMS.get(sys.platform):
        raise DesktopError(
            f"The {system} desktop is not supported yet; "
            "take a screenshot and give it to `read` or `solve`."
        )
    # XWayland would accept the connection, and then hand over black pictures without complaint.
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        raise DesktopError(
            "This is a Wayland session, whose screen cannot be captured yet; "
            "log in to an X11 (Xorg) session instead."
        )
    if not (display_name := os.environ.get("DISPLAY")):
        raise DesktopError(
            "There is no display (DISPLAY is not set); run this from a terminal on your desktop."
        )

    from assistant.desktop.x11 import open_x11

    with open_x11(display_name) as desktop:
        yield desktop
