"""What the player sees of the assistant: hints, drawn over the game."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

from assistant.live.hint import Overlay
from assistant.ui.startup import start_qt

__all__ = ["run_with_overlay"]

T = TypeVar("T")


def run_with_overlay(job: Callable[[Overlay], T], stop: threading.Event) -> T:
    """Run `job` on a worker thread while this one, the main thread, draws for it.

    Returns what the job returns, or raises what it raises. The job is to end soon after `stop` is
    set, as it is by a Ctrl-C that has no other handler; from then on the overlay stays hidden.
    Raises `DesktopError` if Qt cannot start.
    """
    start_qt()

    # These need Qt's libraries, whose absence `start_qt` has just had the chance to explain.
    from assistant.ui.overlay import QtOverlay
    from assistant.ui.threads import MainThread

    main_thread = MainThread(stop)
    overlay = QtOverlay(main_thread, stop)
    try:
        return main_thread.serve(lambda: job(overlay))
    finally:
        overlay.close()
