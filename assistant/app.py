"""Builds a session on the player's desktop, and runs it. It prints nothing and knows no signal."""

from __future__ import annotations

import logging
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial

from assistant.analysis.adviser import load_solver
from assistant.analysis.played import PlayedGame, Result, Tally
from assistant.desktop import Chord, Desktop, desktop_name, open_desktop, open_hotkeys
from assistant.desktop.protocols import Screen, Window
from assistant.desktop.views import BlindSpot
from assistant.geometry import Rect
from assistant.hints.comments import on_a_win
from assistant.hints.hint import Level
from assistant.live.controls import Challenge, Controls, OpenBoard, Settings
from assistant.live.events import (
    Ending,
    Listener,
    NoOverlay,
    NoPanel,
    Outlook,
    Overlay,
    Panel,
    Status,
    StopCause,
    Stopped,
)
from assistant.live.observer import Observer
from assistant.live.play.autoplay import Autoplay, DryRun, Orders
from assistant.live.presenter import Presenter
from assistant.live.recorder import Recorder
from assistant.live.recording import Recording, RecordingScreen
from assistant.live.session import Session
from assistant.live.watching import watch
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import Profile, profile_for
from assistant.runtime.clock import Clock, Interrupted
from assistant.runtime.memory import share_one_heap
from assistant.runtime.processes import environment_for_a_window, start_module
from assistant.runtime.worker import Worker
from assistant.store import ConsentFile, DeckSaver, SettingsFile, load_profiles
from assistant.store.game_format import encode
from assistant.store.games import GameStore
from assistant.store.instance import SESSION
from assistant.ui import run_with_panel

log = logging.getLogger(__name__)

ESCAPE = Chord(frozenset(), "Escape")
NO_ESCAPE = "Esc may not reach the assistant here; move the mouse to stop."
TO_REVIEW = "`freecell-assistant review` goes through the game."

# Gives the part of the desktop that the game is sought on, for as long as the session lasts.
View = Callable[[Desktop, Clock], AbstractContextManager[Screen]]
Stepping = Callable[[Settings], AbstractContextManager[Callable[[], bool] | None]]


@dataclass(frozen=True, slots=True)
class Host:
    """A desktop app, which has windows of its own and runs all day.

    So the panel and the hotkeys are there only while a game is.
    """

    show: Callable[[Status], None]  # hears all that the panel does
    alert: Callable[[str], None]  # for a warning that means no hints
    keep_alive: Callable[[], None]  # is called often while the desktop asks for consent


@dataclass
class App:
    """For one run, which is started on the main thread.

    It raises `DesktopError`, `ProfileError` or `SettingsError` if it cannot go on, and
    `Interrupted` if it is stopped before it has a desktop.
    """

    listener_for: Callable[[Desktop, Controls], Listener]
    warn: Callable[[str], None]
    flags: Overrides = field(default_factory=Overrides)
    view: View = field(default=lambda desktop, _: nullcontext(desktop.screen))
    challenge: Challenge = field(default_factory=Challenge)
    learns_decks: bool = True
    host: Host | None = None
    stop: threading.Event = field(default_factory=threading.Event)  # any thread may set it
    keep_recording: Callable[[Recording | None], None] | None = None  # without it, none is made
    _escape: threading.Event | None = None  # while it has the mouse
    _status_listeners: list[Callable[[Status], None]] = field(default_factory=list)

    def watch(self, level: Level | None = None, *, draws: bool = True) -> Ending:
        """A `level` that is given holds for this run, and is not saved."""

        def job(session: Session) -> Ending:
            with self._recording() as session.recorder, self._hotkeys(session.controls):
                watch(session, partial(self._claim, session.desktop), self._open_board)

        return self._run(job, partial(self._saved_controls, level), draws=draws)

    def play(self, orders: Orders, stepping: Stepping = lambda _: nullcontext()) -> Ending:
        """`stepping` gives what is asked before each move, if anything is."""

        def job(session: Session) -> Ending:
            controls, claim = session.controls, partial(self._claim, session.desktop)
            with stepping(controls.settings) as may_move:
                ours = replace(orders, may_move=may_move, is_called_off=lambda: controls.is_paused)
                return session.run(Autoplay(session, claim, ours))

        return self._run(job, self._bar_controls, for_mouse=True)

    def dry_run(self) -> Ending:
        return self._run(lambda session: session.run(DryRun(session)), self._bar_controls)

    def stop_playing(self) -> bool:
        """As Esc does, from any thread. Says whether it had the mouse."""
        if escape := self._escape:
            escape.set()
        return escape is not None

    def _run(
        self,
        job: Callable[[Session], Ending],
        load_controls: Callable[[], Controls],
        *,
        draws: bool = True,
        for_mouse: bool = False,
    ) -> Ending:
        share_one_heap()
        clock, known_apps = Clock(self.stop), load_profiles()
        host, alert = self.host, self.host.alert if self.host else self.warn
        self._status_listeners = [host.show] if host else []

        def waiting() -> None:
            if host:
                host.keep_alive()
            clock.check()

        consent = ConsentFile(self.warn).consent(waiting, for_mouse)
        with SESSION.claim(), open_desktop(consent, alert) as desktop:
            log.info("%s, with the monitors %s", desktop_name(), desktop.screen.monitors())
            controls = load_controls()
            controls.challenge = self.challenge

            def profile_of(window: Window | None) -> Profile:
                return profile_for(window, known_apps, controls.settings.apps, controls.flags)

            work = partial(self._work, job, desktop, clock, controls, profile_of)
            if draws:
                return run_with_panel(
                    work, desktop, controls, self.stop, alert, only_for_games=bool(host)
                )
            return work(NoOverlay(), NoPanel())

    def _work(
        self,
        job: Callable[[Session], Ending],
        desktop: Desktop,
        clock: Clock,
        controls: Controls,
        profile_of: Callable[[Window | None], Profile],
        overlay: Overlay,
        panel: Panel,
    ) -> Ending:
        panel = _ReportingPanel(panel, self._status_listeners)
        with ExitStack() as stack:
            screen = BlindSpot(stack.enter_context(self.view(desktop, clock)), panel.covered)
            desktop, worker = replace(desktop, screen=screen), Worker(clock)
            camera = RecordingScreen(desktop, clock) if self.keep_recording else None
            desktop = replace(desktop, screen=camera or screen)  # the presenter's shows our marks
            decks = stack.enter_context(DeckSaver(self.warn)) if self.learns_decks else None
            tell = self.listener_for(desktop, controls)
            observer = Observer(desktop, clock, worker, profile_of, decks)
            presenter = Presenter(screen, overlay, panel, tell)

            def announce(news: str) -> None:
                self.warn(news)
                panel.show(Status(note=news))  # a player who came by a shortcut has no terminal

            session = Session(desktop, clock, worker, controls, observer, presenter)
            if camera and self.keep_recording:
                stack.enter_context(camera.following(session, self.keep_recording))
            try:
                worker.run(lambda _: load_solver(announce))
                ending = job(session)
            except Interrupted:
                ending = Stopped(StopCause.ASKED)
            tell(ending)
            return ending

    @contextmanager
    def _hotkeys(self, controls: Controls) -> Iterator[None]:
        bindings = {
            Chord.parse(keys): partial(controls.act, action)
            for action, keys in controls.settings.hotkeys.items()
            if keys
        }
        held, are_held = ExitStack(), False

        def hold(are_wanted: bool) -> None:
            nonlocal are_held
            if are_wanted and not are_held:
                held.enter_context(open_hotkeys(bindings, self.warn))
            elif not are_wanted:
                held.close()
            are_held = are_wanted

        with held:
            if self.host:  # Ctrl+Alt types letters on many keyboards, so they are not taken all day
                self._status_listeners.append(lambda now: hold(now.outlook is not Outlook.WAITING))
            else:
                hold(True)
            yield

    @contextmanager
    def _recording(self) -> Iterator[Recorder]:
        with GameStore(self.warn).saving() as save:

            def keep(game: PlayedGame) -> None:
                save(game)
                if game.result is Result.WON and not self.host:
                    self.warn(f"{on_a_win(Tally.of(game.moves))} {TO_REVIEW}")

            recorder = Recorder(keep)
            try:
                yield recorder
            finally:
                recorder.keep()

    def _open_board(self, game: PlayedGame | None, request: OpenBoard) -> bool:
        """In a process of its own, which neither slows the hints nor ends with them."""
        if not (game or GameStore(self.warn).files()):
            return False
        words = ["--from-watch"] if game else ["--kept", "1"]
        words += ["--review"] * request.reviews
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        board = start_module("assistant", "view", *words, env=environment_for_a_window(), **streams)
        threading.Thread(
            target=board.communicate, args=[game and encode(game)], daemon=True
        ).start()
        return True

    @contextmanager
    def _claim(self, desktop: Desktop) -> Iterator[threading.Event]:
        escape = threading.Event()
        with (
            desktop.pointer.claim(),
            open_hotkeys({ESCAPE: escape.set}, lambda _: self.warn(NO_ESCAPE)),
        ):
            self._escape = escape
            try:
                yield escape
            finally:
                self._escape = None

    def _saved_controls(self, level: Level | None) -> Controls:
        file = SettingsFile(self.warn)
        saved = file.load()
        controls = Controls(replace(saved, level=level or saved.level), self.stop, self.flags)

        def save() -> None:
            nonlocal level
            if (settings := controls.settings).level is not level:
                level = None
            file.save(replace(settings, level=saved.level) if level else settings)

        controls.listen(save)
        return controls

    def _bar_controls(self) -> Controls:
        """The panel is a bar that tells the progress. Only what is learned of the app is saved."""
        file = SettingsFile(self.warn)
        saved = file.load()
        controls = Controls(replace(saved, level=Level.MOVE, is_folded=True), self.stop, self.flags)
        controls.has_buttons = False
        controls.listen(lambda: file.save(replace(saved, apps=controls.settings.apps)))
        return controls


@dataclass(frozen=True, slots=True)
class _ReportingPanel:
    panel: Panel
    listeners: Sequence[Callable[[Status], None]]

    def show(self, status: Status) -> None:
        self.panel.show(status)
        for listener in self.listeners:
            listener(status)

    def covered(self) -> Rect | None:
        return self.panel.covered()
