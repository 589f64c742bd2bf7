"""Lets go of the mouse if the assistant is killed: a held button outlives its process.

It runs as a process of its own. Each byte of its input is the platform's number for the release
that is now due, or 0.
"""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from assistant.runtime.processes import start_module


@contextmanager
def guardian(display_name: str = "") -> Iterator[Callable[[int], None]]:
    """Gives the way to tell it which release is due."""
    quiet = subprocess.DEVNULL
    with start_module(
        __name__, display_name, bufsize=0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
    ) as process:

        def tell(release: int) -> None:
            with suppress(OSError):
                if process.stdin:
                    process.stdin.write(bytes([release]))

        yield tell


def _let_go(release: int, display_name: str) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.mouse_event(release, 0, 0, 0, None)
    elif sys.platform == "darwin":
        import Quartz

        place = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        event = Quartz.CGEventCreateMouseEvent(None, release, place, Quartz.kCGMouseButtonCenter)
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
    else:
        from Xlib import X
        from Xlib.display import Display

        display = Display(display_name)
        display.xtest_fake_input(X.ButtonRelease, release)
        display.sync()


if __name__ == "__main__" and any(due := sys.stdin.buffer.read()[-1:]):
    _let_go(due[0], sys.argv[1])
