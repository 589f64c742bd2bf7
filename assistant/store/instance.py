"""One assistant at a time, for each user and display. Two would read each other's hints."""

from __future__ import annotations

import hashlib
import logging
import platform
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.desktop import DesktopError, display_name
from assistant.store.files import try_lock
from assistant.store.folders import cache_folder

log = logging.getLogger(__name__)

ALREADY_RUNNING = (
    "Another assistant is already running on this desktop; stop that one first. "
    "If it is the desktop app, turn its hints off."
)


class AlreadyRunningError(DesktopError):
    pass


@dataclass(frozen=True, slots=True)
class Instance:
    """A part that only one process may play. The system frees it if that process dies."""

    part: str

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Raises `AlreadyRunningError`. A folder that cannot be written in stops nobody."""
        with ExitStack() as stack:
            try:
                if display_name() and not self._lock(stack):
                    raise AlreadyRunningError(ALREADY_RUNNING)
            except OSError as fault:
                log.info("Cannot tell whether another assistant runs: %s", fault)
            yield

    def is_taken(self) -> bool:
        with suppress(AlreadyRunningError), self.claim():
            return False
        return True

    @property
    def call_file(self) -> Path:
        """It changes whenever a second process asks the first to come to the front."""
        return self._file(".call")

    def call(self) -> None:
        with suppress(OSError):
            self.call_file.write_text(str(time.time_ns()))

    def _lock(self, stack: ExitStack) -> bool:
        file = self._file(".lock")
        file.parent.mkdir(parents=True, exist_ok=True)
        return try_lock(stack.enter_context(file.open("ab")))

    def _file(self, suffix: str) -> Path:
        """Machines may share a home folder, and each has a display :0."""
        display = hashlib.sha256(ascii((platform.node(), display_name())).encode()).hexdigest()
        return cache_folder() / "running" / f"{self.part}-{display[:16]}{suffix}"


SESSION = Instance("session")  # whatever follows the screen: `watch`, `play`, or the app's hints
DESKTOP_APP = Instance("app")
