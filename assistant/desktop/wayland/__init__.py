"""The Wayland desktop: screen and mouse through the portals, and windows through XWayland."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from assistant.desktop.consent import Consent
from assistant.desktop.protocols import Desktop
from assistant.desktop.wayland.pointer import WaylandPointer
from assistant.desktop.wayland.sharing import SharedScreen
from assistant.desktop.wayland.xwayland import WaylandWindows
from assistant.desktop.x11.connection import Connection
from assistant.desktop.x11.pointer import X11Pointer


@contextmanager
def open_wayland(consent: Consent) -> Iterator[Desktop]:
    with ExitStack() as stack:
        name = os.environ.get("DISPLAY")
        xwayland = stack.enter_context(closing(Connection(name))) if name else None
        screen = stack.enter_context(closing(SharedScreen(consent, xwayland)))
        pointer = WaylandPointer(screen, X11Pointer(xwayland) if xwayland else None)
        windows = WaylandWindows(screen, xwayland)
        yield Desktop(screen, pointer, windows, windows.projection)
