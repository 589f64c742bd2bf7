"""Runs the app for `watch`, `play` and `demo`: signals stop it, and its end is an exit code."""

from __future__ import annotations

import signal
from collections.abc import Callable
from pathlib import Path

from assistant.app import App, View
from assistant.cli.narration import HintWording, Narrator, hint_in_words
from assistant.cli.output import CommandError, Exit, remark
from assistant.cli.replay import recording_to
from assistant.desktop import DesktopError
from assistant.live.controls import Challenge
from assistant.live.events import Ending, StopCause, Stopped, Won
from assistant.profiles.overrides import Overrides
from assistant.runtime.clock import Interrupted
from assistant.store import ProfileError, SettingsError

STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")  # by name: Windows lacks some


def narrated_app(
    flags: Overrides,
    view: View,
    challenge: Challenge | None = None,
    *,
    as_json: bool = False,
    wording: HintWording = hint_in_words,
) -> App:
    return App(
        lambda desktop, controls: Narrator(desktop.pointer, controls, wording, as_json).tell,
        remark,
        flags,
        view,
        challenge or Challenge(),
    )


def run(app: App, command: Callable[[], Ending], record: Path | None = None) -> Exit:
    _answer_signals(app)
    try:
        with recording_to(record) as app.keep_recording:
            ending = command()
    except Interrupted:
        return Exit.GAVE_UP
    except (ProfileError, SettingsError) as error:
        raise CommandError(Exit.BAD_INPUT, str(error)) from None
    except DesktopError as error:
        raise CommandError(Exit.NO_DESKTOP, str(error)) from None
    if isinstance(ending, Stopped):
        return Exit.NO_BOARD if ending.cause is StopCause.NO_BOARD else Exit.GAVE_UP
    return Exit.DONE if isinstance(ending, Won) else Exit.LOST


def _answer_signals(app: App) -> None:
    def on_ctrl_z(*_: object) -> None:
        """A process that is suspended in mid-drag could not let go of the button."""
        if not app.stop_playing():
            signal.raise_signal(signal.Signals["SIGSTOP"])

    for number in signal.Signals:
        if number.name in STOPPING_SIGNALS:
            signal.signal(number, lambda *_: app.stop.set())
        elif number.name == "SIGTSTP":
            signal.signal(number, on_ctrl_z)
