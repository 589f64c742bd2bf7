"""The macOS desktop. Its units are points, of which a Retina monitor has two pixels to each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from assistant.desktop.macos.permissions import require_screen
from assistant.desktop.macos.pointer import MacPointer
from assistant.desktop.macos.screen import open_screen
from assistant.desktop.macos.windows import MacWindows
from assistant.desktop.protocols import Desktop


@contextmanager
def open_macos(warn: Callable[[str], None]) -> Iterator[Desktop]:
    require_screen()
    with open_screen(warn) as screen, closing(MacPointer(screen.projection)) as pointer:
        yield Desktop(screen, pointer, MacWindows(screen), screen.projection)
