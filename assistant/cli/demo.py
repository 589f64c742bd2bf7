"""The `demo` command: the practice table in a process of its own, with the assistant on it."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from assistant.cli.output import CommandError, Exit, remark
from assistant.cli.read import find_board
from assistant.cli.running import narrated_app, run
from assistant.cli.solve import Solving
from assistant.cli.sources import Source
from assistant.desktop import Desktop
from assistant.desktop.protocols import Screen
from assistant.desktop.views import WindowView
from assistant.game import Rules, Variant
from assistant.live.play.autoplay import Orders
from assistant.profiles.overrides import Overrides
from assistant.runtime.clock import Clock
from assistant.runtime.processes import environment_for_a_window, start_module
from assistant.runtime.resources import DEMO_SCREENSHOT
from assistant.solver import Budget
from assistant.store.instance import SESSION

TITLE = "Practice table"  # how its window's begins. Not every desktop names its program
DEAL = 1  # a fixed one, because a few deals cannot be won
FORECELL_DEAL = 2  # the first is one of those
POLL = 0.1  # seconds between looks for the table's window
WON_TABLE_STAYS = 1.5  # seconds, for the player to see it


def run_demo(game: Variant, source: str | None, number: int | None, *, plays: bool) -> Exit:
    usual = FORECELL_DEAL if game is Variant.FORECELL else DEAL
    words = ["--deal", str(number or usual), "--game", game.value]
    if source:
        words += "--board", str(find_board(Source(source)).board)
    opened, closed = threading.Event(), threading.Event()

    @contextmanager
    def table_only(desktop: Desktop, clock: Clock) -> Iterator[Screen]:
        """Any other game on screen is the player's own, and must not be played."""
        opened.set()
        remark("Move the mouse to stop." if plays else "Follow the hints. Close the table to stop.")
        earlier = _tables_on(desktop)
        with _practice_table(words, closed, clock.stop):
            while not (new := _tables_on(desktop) - earlier):
                clock.sleep(POLL)
            yield WindowView(desktop, lambda window: window.handle in new)
            clock.stop.wait(WON_TABLE_STAYS)

    app = replace(narrated_app(Overrides(), table_only), learns_decks=False)
    try:
        code = run(app, lambda: app.play(Orders()) if plays else app.watch())
    except CommandError as error:
        if opened.is_set() or error.code is not Exit.NO_DESKTOP or source or number:
            raise
        if SESSION.is_taken():
            raise
        code = Solving(Rules(), Budget()).sources([str(DEMO_SCREENSHOT)], draw=_unused_name())
        remark(f"That was a bundled screenshot, in place of the practice table. {error}")
    return Exit.DONE if closed.is_set() and not plays else code


@contextmanager
def _practice_table(
    words: list[str], closed: threading.Event, stop: threading.Event
) -> Iterator[None]:
    """Sets `closed` and `stop` if the player closes it."""
    # On Wayland, only a window that goes through XWayland can be told from the player's own.
    platform = {"QT_QPA_PLATFORM": "xcb"} if sys.platform == "linux" else {}
    with start_module(
        "assistant.table", *words, env=environment_for_a_window() | platform
    ) as table:

        def notice_the_end() -> None:
            if table.wait() == 0 and not stop.is_set():
                closed.set()
            stop.set()

        threading.Thread(target=notice_the_end, daemon=True).start()
        try:
            yield
        finally:
            stop.set()
            table.terminate()


def _tables_on(desktop: Desktop) -> set[int]:
    return {window.handle for window in desktop.windows.listed() if window.title.startswith(TITLE)}


def _unused_name() -> Path:
    names = (Path(f"freecell-demo{f'-{n}' if n > 1 else ''}.png") for n in count(1))
    return next(name for name in names if not name.exists())
