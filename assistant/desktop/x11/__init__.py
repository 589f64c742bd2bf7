"""The X11 desktop. Its coordinates are the root window's, so nothing needs converting."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager

from assistant.desktop.protocols import Desktop
from assistant.desktop.x11.connection import Connection
from assistant.desktop.x11.pointer import X11Pointer
from assistant.desktop.x11.screen import X11Screen
from assistant.desktop.x11.windows import X11Windows


@contextmanager
def open_x11(display_name: str) -> Iterator[Desktop]:
    with (
        closing(Connection(display_name)) as connection,
        closing(X11Screen(connection)) as screen,
        closing(X11Pointer(connection)) as pointer,
    ):
        yield Desktop(screen, pointer, X11Windows(connection))
