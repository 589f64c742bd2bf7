"""Slow jobs, each on a thread of its own, so that whoever waits for one can still be stopped.

A job that does not heed its cancellation is left behind. So it must share nothing unlocked.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from typing import TypeVar

from assistant.runtime.clock import SLICE, Clock

T = TypeVar("T")
Work = Callable[[threading.Event], T]  # the event is set once its result is no longer wanted

THREAD_NAME = "slow job"


class Worker:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    @contextmanager
    def start(self, work: Work[T]) -> Iterator[Future[T]]:
        """The job is cancelled when the block ends."""
        job, cancel = Future[T](), threading.Event()

        def do() -> None:
            try:
                job.set_result(work(cancel))
            except Exception as error:
                job.set_exception(error)

        threading.Thread(target=do, name=THREAD_NAME, daemon=True).start()
        try:
            yield job
        finally:
            cancel.set()

    def run(self, work: Work[T]) -> T:
        """Waits for the result as the clock does: a stop or a guard ends the wait."""
        with self.start(work) as job:
            while not wait([job], SLICE).done:
                self._clock.check()
            return job.result()


def exit_now_if_jobs_remain(code: int) -> None:
    """Ends the process at once if a job was left behind.

    Python's own exit would kill its thread inside OpenCV or LLVM, and those then abort.
    """
    if any(thread.name == THREAD_NAME for thread in threading.enumerate()):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        os._exit(code)
