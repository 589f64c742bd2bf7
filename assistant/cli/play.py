"""The `play` command."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assistant.app import View
from assistant.cli.output import Exit, remark
from assistant.cli.running import narrated_app, run
from assistant.cli.wording import Notation, written_line
from assistant.desktop import Chord, open_hotkeys
from assistant.hints.hint import Hint, Level
from assistant.live.controls import Action, Challenge, Settings
from assistant.live.events import Halt, StopCause
from assistant.live.play.autoplay import Orders
from assistant.profiles.overrides import Overrides


def run_play(
    flags: Overrides,
    view: View,
    challenge: Challenge,
    orders: Orders,
    *,
    steps: bool,
    as_json: bool,
    record: Path | None = None,
) -> Exit:
    app = narrated_app(flags, view, challenge, as_json=as_json)
    return run(app, lambda: app.play(orders, _stepping) if steps else app.play(orders), record)


def run_dry(
    flags: Overrides,
    view: View,
    challenge: Challenge,
    moves: int | None,
    *,
    as_json: bool,
    record: Path | None = None,
) -> Exit:
    def whole_line(hint: Hint, _: Level) -> str:
        return written_line(hint.plan.steps[:moves], Notation.WORDS)

    app = narrated_app(flags, view, challenge, as_json=as_json, wording=whole_line)
    return run(app, app.dry_run, record)


@contextmanager
def _stepping(settings: Settings) -> Iterator[Callable[[], bool]]:
    """Each Enter allows a move. So does the hotkey, since a move gives the game the keyboard."""
    allowed, keys = threading.Semaphore(0), settings.hotkeys[Action.PLAY]

    def read_lines() -> None:
        with suppress(OSError):
            while typed := os.read(0, 1):
                if typed == b"\n":
                    allowed.release()

    reader = threading.Thread(target=read_lines, daemon=True)
    reader.start()

    def may_move() -> bool:
        has_ended = not reader.is_alive()
        if not (is_allowed := allowed.acquire(blocking=False)) and has_ended:
            raise Halt(StopCause.ASKED, "Stopped, because the input has ended.")
        return is_allowed

    remark(f"Press Enter here{f', or {keys} anywhere,' if keys else ''} for each move.")
    with open_hotkeys({Chord.parse(keys): allowed.release} if keys else {}, remark):
        yield may_move
