"""When a search has to stop."""

import threading
import time
from dataclasses import dataclass

from assistant.solver.verdicts import Reason


@dataclass(frozen=True, slots=True)
class Deadline:
    """At a moment of `time.perf_counter`, or as soon as either event is set."""

    moment: float
    cancel: threading.Event | None = None
    settled: threading.Event | None = None  # by another search of the same board

    @classmethod
    def after(cls, seconds: float, cancel: threading.Event | None = None) -> "Deadline":
        return cls(time.perf_counter() + seconds, cancel)

    def within(self, seconds: float) -> "Deadline":
        """This one, or sooner."""
        return Deadline(min(self.moment, time.perf_counter() + seconds), self.cancel, self.settled)

    @property
    def reason(self) -> Reason:
        """For giving up, once it has passed."""
        return Reason.CANCELLED if self.is_cancelled else Reason.TIME

    @property
    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    @property
    def seconds_left(self) -> float:
        is_over = self.is_cancelled or (self.settled is not None and self.settled.is_set())
        return 0.0 if is_over else max(self.moment - time.perf_counter(), 0.0)


NEVER = Deadline(float("inf"))
