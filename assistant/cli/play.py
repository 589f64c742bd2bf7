"""The `play` command."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial

from assistant.analysis.doubts import Undecided
from assistant.cli.output import Exit, remark, result
from assistant.cli.session import Session
from assistant.cli.wording import Notation, written_line
from assistant.desktop import Chord, Desktop, open_hotkeys
from assistant.hints.hint import Hint, Level, Marking
from assistant.live.controls import Action, Controls, Settings, Speed
from assistant.live.events import Ending, Stopped
from assistant.live.notebook import remember, remember_sides
from assistant.live.play.autoplay import Orders, Player
from assistant.live.play.landing import FOR_A_GAME, Landing
from assistant.live.play.mouse import Halt
from assistant.live.seat import Seat
from assistant.store import SettingsFile
from assistant.ui import run_with_panel
from assistant.vision import Reading

DRY_RUN_SHOWING = 2.0  # seconds for which the first move stays drawn


def run_play(
    session: Session,
    speed: Speed = Speed.BRISK,
    moves: int | None = None,
    *,
    steps: bool = False,
    is_dry: bool = False,
) -> Exit:
    def start(desktop: Desktop) -> Ending:
        controls = _controls(session.clock.stop)
        play = partial(_play, Orders(speed, moves), controls, steps)
        job = partial(_dry_run, moves, session.as_json) if is_dry else play
        work = partial(session.work, job, desktop, controls)
        return run_with_panel(work, desktop, controls, session.clock.stop)

    return session.run(start, for_mouse=not is_dry)


def _controls(stop: threading.Event) -> Controls:
    """The panel is a bar that tells the progress. Only what is learned of the app is saved."""
    file = SettingsFile(remark)
    saved = file.load()
    controls = Controls(replace(saved, level=Level.MOVE, is_folded=True), stop)
    controls.listen(lambda: file.save(replace(saved, apps=controls.settings.apps)))
    return controls


def _play(orders: Orders, controls: Controls, steps: bool, seat: Seat) -> Ending:
    with _stepping(controls.settings) if steps else nullcontext() as may_move:
        orders = replace(orders, may_move=may_move, is_called_off=lambda: controls.is_paused)
        player = Player(seat, orders)
        try:
            ending = player.play()
        finally:
            if game := seat.lookout.game:
                remember(player.found, game.profile, controls)
                remember_sides(game.reading, game.profile, controls)
    return ending or Stopped(
        f"Stopped after {orders.moves} move{'s' * (orders.moves != 1)}, as asked."
    )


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
            raise Halt("Stopped, because the input has ended.")
        return is_allowed

    remark(f"Press Enter here{f', or {keys} anywhere,' if keys else ''} for each move.")
    with open_hotkeys({Chord.parse(keys): allowed.release} if keys else {}, remark):
        yield may_move


def _dry_run(moves: int | None, as_json: bool, seat: Seat) -> Ending:
    if not isinstance(seen := Landing(seat).any_board(FOR_A_GAME), Reading):
        return seen
    answer = seat.adviser.advise(seen, seat.lookout.profile)
    if not isinstance(answer, Hint):
        return Stopped(str(answer)) if isinstance(answer, Undecided) else answer
    seat.showing.overlay.show(Marking(answer.legs[:1]))
    if as_json:
        seat.showing.tell(answer)
    else:
        result(written_line(answer.board, answer.line[:moves], Notation.WORDS))
    seat.clock.sleep(DRY_RUN_SHOWING)
    return Stopped("That was a dry run: the mouse was not touched.")
