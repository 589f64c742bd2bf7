"""Qt draws on the main thread only, so a job runs beside it and has it make calls."""

from __future__ import annotations

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QObject, QSocketNotifier, Qt, Signal

T = TypeVar("T")


class MainThread(QObject):
    stopping = Signal()
    _called = Signal(object)

    def __init__(self, stop: threading.Event) -> None:
        super().__init__()
        self._stop = stop
        self._called.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def serve(self, job: Callable[[], T]) -> T:
        """Make calls until `job` has ended, so that it is never left waiting for one."""
        loop = QEventLoop()
        with woken_by_signals(), _ctrl_c_sets(self._stop), ThreadPoolExecutor(1, "job") as worker:
            outcome = worker.submit(job)
            outcome.add_done_callback(lambda _: self._called.emit(lambda: None))  # wakes us
            while not outcome.done():
                loop.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
                if self._stop.is_set():
                    self.stopping.emit()
        return outcome.result()

    def call(self, function: Callable[[], T]) -> T:
        """From the job's thread: have the main thread run `function`, and wait for the result."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(function())
            except Exception as error:
                outcome.set_exception(error)

        self._called.emit(run)
        return outcome.result()

    def _run(self, function: Callable[[], None]) -> None:
        function()


@contextmanager
def _ctrl_c_sets(stop: threading.Event) -> Iterator[None]:
    """A KeyboardInterrupt could strike in mid-call, and leave the job waiting for ever."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def woken_by_signals() -> Iterator[None]:
    """Python runs signal handlers only between its own instructions, so Qt must return to it."""
    writer, reader = socket.socketpair()
    with writer, reader:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(1))
        before = signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)
            notifier.setEnabled(False)
