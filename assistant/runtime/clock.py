"""Time, and the ways to interrupt a wait."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

SLICE = 0.02  # seconds between calls of a guard: a tenth of the time in which play must stop


class Interrupted(Exception):  # noqa: N818 (asked for, so no error)
    """The assistant was told to stop."""


class Clock:
    def __init__(self, stop: threading.Event) -> None:
        self.stop = stop
        self._guards: list[Callable[[], None]] = []
        self._helper = ThreadPoolExecutor(1, "beside")

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        """Waits, unless told to stop."""
        end = self.now() + seconds
        while self._guards and end - self.now() > SLICE:
            self._wait(SLICE)
            self._check()
        self._wait(max(end - self.now(), 0))
        self._check()

    @contextmanager
    def guarded(self, guard: Callable[[], None]) -> Iterator[None]:
        """Every wait in the block calls `guard` often, and ends with what it raises."""
        self._guards.append(guard)
        try:
            yield
        finally:
            self._guards.pop()

    def beside(self, work: Callable[[], T], cancel: threading.Event | None = None) -> T:
        """Slow work, under guard like a wait. If it cannot be cancelled, it is left behind."""
        if not self._guards:
            return work()
        outcome = self._helper.submit(work)
        try:
            while not wait([outcome], SLICE).done:
                self._check()
        finally:
            if cancel:
                cancel.set()
                wait([outcome])
        return outcome.result()

    def _wait(self, seconds: float) -> None:
        self.stop.wait(seconds)

    def _check(self) -> None:
        if self.stop.is_set():
            raise Interrupted
        for guard in self._guards:
            guard()
