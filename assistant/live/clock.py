"""Time, and the one way to interrupt a wait."""

from __future__ import annotations

import threading
import time


class Interrupted(Exception):  # noqa: N818 (asked for, so no error)
    """The assistant was told to stop."""


class Clock:
    def __init__(self, stop: threading.Event) -> None:
        self.stop = stop

    def now(self) -> float:
        return time.monotonic()

    def pause(self, seconds: float) -> None:
        """Waits whatever happens: for the middle of a gesture."""
        time.sleep(seconds)

    def sleep(self, seconds: float) -> None:
        """Waits, unless told to stop."""
        if self.stop.wait(seconds):
            raise Interrupted
