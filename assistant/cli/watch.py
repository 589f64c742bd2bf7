"""The `watch` command: joins the overlay, the panel, the hotkeys and the settings."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from assistant.cli.output import Exit, remark
from assistant.cli.session import Session
from assistant.desktop import Desktop, open_hotkeys
from assistant.desktop.hotkeys import Chord
from assistant.geometry import Rect
from assistant.hints.hint import Level, Marking
from assistant.live.controls import Controls
from assistant.live.events import Ending, Status
from assistant.live.seat import Seat
from assistant.live.watching import Watcher
from assistant.store import SettingsFile
from assistant.ui import run_with_panel


class _NoOverlay:
    def show(self, marking: Marking) -> Sequence[Rect]:
        return ()

    def hide(self) -> None:
        pass


class _NoPanel:
    def show(self, status: Status) -> None:
        pass

    def covered(self) -> None:
        pass


def run_watch(session: Session, level: Level | None = None, *, draws: bool = True) -> Exit:
    def start(desktop: Desktop) -> Ending:
        controls = _saved_controls(level, session.clock.stop)
        job = partial(session.work, partial(_watch, controls), desktop, controls)
        if draws:
            return run_with_panel(job, desktop, controls, session.clock.stop)
        return job(_NoOverlay(), _NoPanel())

    return session.run(start)


def _watch(controls: Controls, seat: Seat) -> Ending:
    hotkeys = {
        Chord.parse(keys): partial(controls.act, action)
        for action, keys in controls.settings.hotkeys.items()
        if keys
    }
    with open_hotkeys(hotkeys, remark):
        Watcher(seat, controls).run()


def _saved_controls(flag: Level | None, stop: threading.Event) -> Controls:
    """A level that is given as a flag holds for this run, and is not saved."""
    file = SettingsFile(remark)
    saved = file.load()
    controls = Controls(replace(saved, level=flag or saved.level), stop)

    def save() -> None:
        nonlocal flag
        if (settings := controls.settings).level is not flag:
            flag = None
        file.save(replace(settings, level=saved.level) if flag else settings)

    controls.listen(save)
    return controls
