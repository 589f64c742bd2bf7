"""The practice table, the analysis board and the doctor, each in a process of its own."""

from __future__ import annotations

import locale
import subprocess
import sys
import threading

from PySide6.QtCore import QObject, Signal

from assistant.runtime.processes import environment_for_a_window, start_module

# On Wayland, only a window that goes through XWayland is known by its title and its place.
_PLATFORM = {"QT_QPA_PLATFORM": "xcb"} if sys.platform == "linux" else {}


class Child(QObject):
    """One program, which may be started again once it has ended."""

    said = Signal(str)  # a line, from either of its streams
    ended = Signal(int)  # with its exit code
    _exited = Signal(int)

    def __init__(self, module: str, *words: str) -> None:
        super().__init__()
        self._command = module, *words
        self._process: subprocess.Popen[bytes] | None = None
        self.lines: list[str] = []
        self._exited.connect(self._end)

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        if self._process:
            return
        self.lines = []
        self._process = start_module(
            *self._command,
            env=environment_for_a_window() | _PLATFORM,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        threading.Thread(target=self._listen, args=[self._process], daemon=True).start()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        with process:
            for line in process.stdout or ():
                self.lines.append(line.decode(locale.getpreferredencoding(), "replace").rstrip())
                self.said.emit(self.lines[-1])
        self._exited.emit(process.returncode)

    def _end(self, code: int) -> None:
        self._process = None
        self.ended.emit(code)
