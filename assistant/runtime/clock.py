"""Time, and waits that can be stopped."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SLICE = 0.02  # seconds between calls of a guard: a tenth of the time in which play must stop


class Interrupted(Exception):  # noqa: N818 (asked for, so no error)
    """The assistant was told to stop."""


class Clock:
    def __init__(self, stop: threading.Event) -> None:
        self.stop = stop
        self._guards: list[Callable[[], None]] = []

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float, *, guarded_every: float = SLICE) -> None:
        end = self.now() + seconds
        while self._guards and end - self.now() > guarded_every:
            self._wait(guarded_every)
            self.check()
        self._wait(max(end - self.now(), 0))
        self.check()

    def check(self) -> None:
        """Raises `Interrupted` if told to stop, or whatever a guard raises."""
        if self.stop.is_set():
            raise Interrupted
        for guard in self._guards:
            guard()

    @contextmanager
    def guarded(self, guard: Callable[[], None]) -> Iterator[None]:
        """Every wait in the block calls `guard` often, and ends with what it raises."""
        self._guards.append(guard)
        try:
            yield
        finally:
            self._guards.pop()

    def _wait(self, seconds: float) -> None:
        self.stop.wait(seconds)
