"""What the player sees of the assistant: hints drawn over the game, and a panel beside it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from assistant.analysis.played import PlayedGame
from assistant.desktop.protocols import Desktop
from assistant.live.controls import Controls
from assistant.live.events import Overlay, Panel
from assistant.ui.startup import start_qt

__all__ = ["run_analysis_board", "run_with_overlay", "run_with_panel"]

T = TypeVar("T")


def run_with_overlay(
    job: Callable[[Overlay], T],
    desktop: Desktop,
    stop: threading.Event,
    warn: Callable[[str], None] = lambda _: None,
) -> T:
    """Run `job` on a worker thread while this one, the main thread, draws for it.

    Returns what the job returns, or raises what it raises. The job is to end soon after `stop` is
    set, as it is by a Ctrl-C that has no other handler; from then on nothing new is drawn.
    The overlay looks at `desktop` from the job's thread. Raises `DesktopError` if Qt cannot start.
    `warn` is told if a game in full screen hides the hints.
    """
    start_qt()

    # These need Qt's libraries, whose absence `start_qt` has just had the chance to explain.
    from assistant.ui.overlay.qt_overlay import QtOverlay
    from assistant.ui.threads import MainThread

    main_thread = MainThread(stop)
    with closing(QtOverlay(main_thread, desktop, stop, warn)) as overlay:
        return main_thread.serve(lambda: job(overlay))


def run_with_panel(
    job: Callable[[Overlay, Panel], T],
    desktop: Desktop,
    controls: Controls,
    stop: threading.Event,
    warn: Callable[[str], None] = lambda _: None,
    *,
    only_for_games: bool = False,
) -> T:
    """As `run_with_overlay`, with a panel too, whose buttons work `controls`.

    `only_for_games`: the panel does not stay on screen to say that it is waiting for one.
    """
    start_qt()

    from assistant.ui.panel.qt_panel import QtPanel

    with closing(QtPanel(controls, desktop.projection, only_for_games)) as panel:
        return run_with_overlay(lambda overlay: job(overlay, panel), desktop, stop, warn)


def run_analysis_board(
    game: PlayedGame,
    name: str,
    opener: Callable[[Path | bytes], PlayedGame | str],
    *,
    reviews: bool,
) -> None:
    """Until its window is closed. Raises `DesktopError` if Qt cannot start."""
    start_qt(for_hints=False, for_widgets=True)

    from assistant.ui.viewer.running import run
    from assistant.ui.viewer.window import AnalysisWindow

    run(AnalysisWindow(game, name, opener, reviews=reviews))
