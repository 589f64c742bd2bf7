"""The `watch` and `play` commands: joins the desktop, the overlay and the live room."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from assistant.cli.compiling import announce_compiling
from assistant.cli.narration import Narrator
from assistant.cli.output import CommandError, Exit, remark
from assistant.desktop import Desktop, DesktopError, open_desktop
from assistant.live.adviser import Adviser
from assistant.live.clock import Clock, Interrupted
from assistant.live.events import Lost, Stopped, Won
from assistant.live.hands import Hands
from assistant.live.hint import Overlay
from assistant.live.lookout import Lookout
from assistant.live.play import play
from assistant.live.profile import RuleChoices
from assistant.live.watch import watch
from assistant.solver import warm_up
from assistant.store import DeckKeeper, ProfileError, load_profiles
from assistant.ui import run_with_overlay

Opener = Callable[[Clock], AbstractContextManager[Desktop]]

STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")  # by name: Windows lacks some
POLL = 0.05  # seconds between looks at whether the solver is ready


def run_live(
    choices: RuleChoices,
    *,
    plays: bool,
    as_json: bool = False,
    learns: bool = True,
    opener: Opener = lambda _: open_desktop(),
) -> Exit:
    clock = Clock(threading.Event())
    for number in signal.Signals:
        if number.name in STOPPING_SIGNALS:
            signal.signal(number, lambda *_: clock.stop.set())

    def session(overlay: Overlay) -> Won | Lost | Stopped:
        with opener(clock) as desktop, DeckKeeper(remark) if learns else nullcontext() as shelf:
            tell = Narrator(desktop.pointer, as_json=as_json).tell
            lookout = Lookout(desktop, profiles, clock, shelf)
            adviser = Adviser(choices, clock.stop)
            try:
                _wait_for_solver(clock)
                if not plays:
                    watch(lookout, adviser, overlay, tell)
                ending = play(lookout, adviser, Hands(desktop.pointer, clock), overlay, clock, tell)
            except Interrupted:
                ending = Stopped("Stopped.")
            tell(ending)
            return ending

    try:
        profiles = load_profiles()
        with open_desktop():  # it explains a missing display better than Qt can
            pass
        return _exit_code(run_with_overlay(session, clock.stop))
    except Interrupted:  # before there was a desktop to tell of
        return Exit.GAVE_UP
    except ProfileError as error:
        raise CommandError(Exit.BAD_INPUT, str(error)) from None
    except DesktopError as error:
        raise CommandError(Exit.NO_DESKTOP, str(error)) from None


def _wait_for_solver(clock: Clock) -> None:
    """Compiling cannot be interrupted, so it gets a thread that we are free to walk away from."""
    announce_compiling()
    compiler = threading.Thread(target=warm_up, daemon=True)
    compiler.start()
    while compiler.is_alive():
        clock.sleep(POLL)


def _exit_code(ending: Won | Lost | Stopped) -> Exit:
    if isinstance(ending, Stopped):
        return Exit.NO_BOARD if ending.no_board else Exit.GAVE_UP
    return Exit.DONE if isinstance(ending, Won) else Exit.LOST
