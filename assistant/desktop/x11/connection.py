"""The line to the X server, and what to tell the player when it fails."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError

from assistant.desktop.protocols import DesktopError

_LOST = (ConnectionClosedError, OSError)


class Connection:
    def __init__(self, name: str) -> None:
        self.name = name
        try:
            # python-xlib warns of an empty Xauthority file on standard output, among our results.
            with redirect_stdout(io.StringIO()):
                self._display = Display(name)
        except (DisplayError, OverflowError, *_LOST) as error:  # Overflow: too high a number
            raise DesktopError(
                f"Cannot connect to display {name}; "
                "check DISPLAY and XAUTHORITY, or run this from a terminal on your desktop."
            ) from error

    @contextmanager
    def talking(self) -> Iterator[Display]:
        """Lend the display for a few requests, and turn its loss into a `DesktopError`."""
        try:
            yield self._display
        except _LOST as error:
            raise DesktopError(
                f"Display {self.name} has gone away; start again once the desktop is back."
            ) from error

    def close(self) -> None:
        with suppress(*_LOST):
            self._display.close()
