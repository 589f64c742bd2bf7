"""What `watch` and `play` share: the desktop, the solver, and the ways in which a run can end."""

from __future__ import annotations

import logging
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial

from assistant.cli.compiling import COMPILING
from assistant.cli.connecting import connect
from assistant.cli.narration import Narrator
from assistant.cli.output import CommandError, Exit, remark
from assistant.cli.scope import Scope
from assistant.desktop import Chord, Desktop, DesktopError, desktop_name, open_hotkeys
from assistant.desktop.protocols import Window
from assistant.desktop.views import BlindSpot
from assistant.live.adviser import Adviser
from assistant.live.controls import Controls
from assistant.live.events import Ending, Overlay, Panel, Stopped, Won
from assistant.live.observer import Observer
from assistant.live.presenter import Presenter
from assistant.live.pupil import Pupil
from assistant.live.seat import Seat
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import Profile, profile_for
from assistant.runtime.clock import Clock, Interrupted
from assistant.solver import is_compiled, warm_up
from assistant.store import DeckSaver, ProfileError, SettingsError, load_profiles

log = logging.getLogger(__name__)

Staging = Callable[[Desktop, Clock], AbstractContextManager[Desktop]]

STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")  # by name: Windows lacks some
ESCAPE = Chord(frozenset(), "Escape")
POLL = 0.05  # seconds between looks at whether the solver is ready


@dataclass
class Session:
    flags: Overrides = field(default_factory=Overrides)
    scope: Scope = field(default_factory=Scope)
    as_json: bool = False
    learns: bool = True
    staging: Staging = field(default=lambda desktop, _: nullcontext(desktop))  # as the job sees it

    def __post_init__(self) -> None:
        self.clock = Clock(threading.Event())
        self._profiles: Sequence[Profile] = ()

    def run(self, start: Callable[[Desktop], Ending], *, for_mouse: bool = False) -> Exit:
        """On the main thread. `start` is to call `work`, on any."""
        for number in signal.Signals:
            if number.name in STOPPING_SIGNALS:
                signal.signal(number, lambda *_: self.clock.stop.set())
        try:
            self._profiles = load_profiles()
            with connect(self.clock.stop, for_mouse=for_mouse) as desktop:
                log.info("%s, with the monitors %s", desktop_name(), desktop.screen.monitors())
                return _exit_code(start(desktop))
        except Interrupted:  # before there was a desktop to tell of
            return Exit.GAVE_UP
        except (ProfileError, SettingsError) as error:
            raise CommandError(Exit.BAD_INPUT, str(error)) from None
        except DesktopError as error:
            raise CommandError(Exit.NO_DESKTOP, str(error)) from None

    def work(
        self,
        job: Callable[[Seat], Ending],
        desktop: Desktop,
        controls: Controls,
        overlay: Overlay,
        panel: Panel,
    ) -> Ending:
        def profile_of(window: Window | None) -> Profile:
            return profile_for(window, self._profiles, controls.settings.apps, self.flags)

        with ExitStack() as stack:
            desktop = stack.enter_context(self.staging(desktop, self.clock))
            desktop = replace(desktop, screen=BlindSpot(self.scope.of(desktop), panel.covered))
            shelf = stack.enter_context(DeckSaver(remark)) if self.learns else None
            lookout = Observer(desktop, profile_of, self.clock, shelf)
            tell = Narrator(desktop.pointer, controls, as_json=self.as_json).tell
            adviser = Adviser(self.flags, self.clock.stop)
            showing, claim = Presenter(lookout, overlay, panel, tell), partial(_claim, desktop)
            try:
                _wait_for_solver(self.clock, showing)
                ending = job(
                    Seat(desktop, lookout, adviser, Pupil(lookout), showing, self.clock, claim)
                )
            except Interrupted:
                ending = Stopped("Stopped.")
            tell(ending)
            return ending


@contextmanager
def _claim(desktop: Desktop) -> Iterator[threading.Event]:
    escape = threading.Event()
    with desktop.pointer.claim(), open_hotkeys({ESCAPE: escape.set}, _warn_of_escape):
        yield escape


def _warn_of_escape(_: str) -> None:
    remark("Esc may not reach the assistant here; move the mouse to stop.")


def _wait_for_solver(clock: Clock, showing: Presenter) -> None:
    """Compiling cannot be interrupted, so it gets a thread that we are free to walk away from."""
    if not is_compiled():
        remark(COMPILING)
        showing.amend(note=COMPILING)  # a player who came by a shortcut has no terminal
    compiler = threading.Thread(target=warm_up, daemon=True)
    compiler.start()
    while compiler.is_alive():
        clock.sleep(POLL)
    showing.amend(note="")


def _exit_code(ending: Ending) -> Exit:
    if isinstance(ending, Stopped):
        return Exit.NO_BOARD if ending.no_board else Exit.GAVE_UP
    return Exit.DONE if isinstance(ending, Won) else Exit.LOST
