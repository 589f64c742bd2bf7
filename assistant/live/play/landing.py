"""Waits for the next board, or for evidence that there will be none because the game is won."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

from assistant.hints.hint import Hint
from assistant.live.endings import Witness
from assistant.live.events import Ending, Stopped, Won
from assistant.live.play.gestures import FOR_AN_ANSWER
from assistant.live.seat import Seat
from assistant.vision import Cause, NoBoard, Reading
from assistant.vision.tracking.changes import brightness

# Patience is in seconds.
FOR_A_GAME = 6.0  # to come into view, as a deal lands
FOR_FLYING_CARDS = 20.0  # KPat acts out a long run, or the last cards, for over ten seconds
FOR_A_BARE_TABLE = 0.5  # to stay so, before it counts as cleared
DIMMED = 0.8  # of the cards' brightness: a page puts a darker veil than this behind its pop-ups

CLOSED = NoBoard(
    Cause.WINDOW_CLOSED, "the game's window was closed or minimised", "Open it, then play on."
)
VEILED = NoBoard(Cause.DIMMED, "the game is dimmed, as under a pop-up", "Close that, then play on.")


class Landing:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._lookout, self._clock = seat, seat.lookout, seat.clock
        self._witness: Witness | None = None  # of the last move
        self._brightness = 0.0  # of the cards, at their brightest in this run

    def any_board(self, patience: float = FOR_FLYING_CARDS) -> Reading | Ending:
        seen = self._wait(patience, lambda *_: True)
        if isinstance(seen, Reading):
            self._seat.pupil.note(seen, by_hand=False, at_once=True)
        return seen

    def after(self, hint: Hint, before: Reading, *, has_answered: bool) -> Reading | Ending:
        """If the app seemed to answer the move, the old board needs time to be believed."""

        def is_believed(seen: Reading, waited: float) -> bool:
            return seen.board != before.board or not has_answered or waited >= FOR_AN_ANSWER

        # It stays on after the next board, which may be only a pause among the last cards.
        self._witness = Witness(self._seat, hint, before)
        if isinstance(seen := self._wait(FOR_FLYING_CARDS, is_believed), Reading):
            self._seat.pupil.note(seen, by_hand=True, at_once=False)
        return seen

    def _wait(
        self, patience: float, is_believed: Callable[[Reading, float], bool]
    ) -> Reading | Ending:
        began, witness = self._clock.now(), self._witness
        while True:
            with self._clock.guarded(witness.look) if witness else nullcontext():
                waited, seen = self._clock.now() - began, self._look()
            if isinstance(seen, NoBoard):
                is_late = waited > patience
                is_still = self._lookout.empty_for >= FOR_A_BARE_TABLE
                if (is_late or is_still) and witness and witness.saw_a_win():
                    return Won()
                if is_late or seen == CLOSED:
                    return Stopped(str(seen), no_board=True)
            elif witness and witness.is_dealt_again(seen.board):
                return Won()
            elif is_believed(seen, waited):
                return seen

    def _look(self) -> Reading | NoBoard:
        if isinstance(seen := self._lookout.look(), NoBoard):
            self._seat.showing.make_way(seen)
            return CLOSED if self._is_closed() else seen
        light = brightness(seen)
        self._brightness = max(self._brightness, light)
        return VEILED if light < DIMMED * self._brightness and not seen.board.is_won else seen

    def _is_closed(self) -> bool:
        if not ((game := self._lookout.game) and game.window):
            return False
        return game.window.handle not in (w.handle for w in self._seat.desktop.windows.listed())
