"""Plays a game: never from a board that was not just seen, and never twice without looking."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.analysis.doubts import Undecided
from assistant.analysis.outlook import hedged
from assistant.analysis.plan import Plan
from assistant.game import Board, Rules, Runs, describe
from assistant.hints.hint import Hint, Marking
from assistant.live.adviser import Answer
from assistant.live.controls import Speed
from assistant.live.events import Ending, Stopped
from assistant.live.play.discovery import Discovery
from assistant.live.play.gestures import Mover
from assistant.live.play.landing import FOR_A_GAME, Landing
from assistant.live.play.mouse import PACES, Halt, Mouse
from assistant.live.play.peeking import Peeker
from assistant.live.play.probes import is_harmless, with_trial
from assistant.live.screen_changes import GLANCE
from assistant.live.seat import Seat
from assistant.profiles.overrides import Gesture, Overrides
from assistant.vision import Reading


@dataclass(frozen=True, slots=True)
class Orders:
    speed: Speed = Speed.BRISK
    moves: int | None = None  # to make at most
    as_hinted: bool = False  # no trial or hedge may take the place of the plan's move
    may_move: Callable[[], bool] | None = None  # asked until it agrees, before each move
    is_called_off: Callable[[], bool] = lambda: False


class Player:
    def __init__(self, seat: Seat, orders: Orders) -> None:
        self._seat, self._orders = seat, orders
        self._lookout, self._showing, self._clock = seat.lookout, seat.showing, seat.clock
        self._hands = Mouse(seat.desktop.pointer, seat.clock)
        self._mover = Mover(seat, self._hands)
        self._landing = Landing(seat)
        self._peeker = Peeker(seat, self._mover, self._hands)
        self._discovery = Discovery(PACES[orders.speed])
        self._been_at: set[Board] = set()
        self._made = 0
        self._is_allowed = False

    @property
    def found(self) -> Overrides:
        """What it has found out about the app."""
        profile = self._lookout.profile
        auto = profile.auto if profile.is_auto_guessed else None
        suits = profile.suits if profile.binds_suits and profile.suits else None
        return replace(self._discovery.found, auto=auto, suits=suits)

    def play(self) -> Ending | None:
        """None says that the moves that were ordered have been made."""
        with self._seat.claim() as escape:
            self._lookout.guesses_sides = True
            try:
                with self._clock.guarded(lambda: self._check(escape)):
                    return self._play()
            except Halt as halt:
                return Stopped(str(halt))
            finally:
                self._lookout.guesses_sides = False
                self._hands.give_back()
                self._showing.overlay.hide()
                self._showing.amend(is_playing=False, advice=None)

    def _check(self, escape: threading.Event) -> None:
        self._hands.check()
        if escape.is_set() or self._orders.is_called_off():
            raise Halt("Stopped.")

    def _play(self) -> Ending | None:
        self._hands.wait_for_the_player()
        seen: Reading | Ending = self._landing.any_board(FOR_A_GAME)
        while isinstance(seen, Reading):
            if self._made == self._orders.moves and not seen.board.is_won:
                return None
            if self._peeker.peek(seen):
                seen = self._landing.any_board()
            elif isinstance(answer := self._think(seen), Hint):
                seen = self._try(answer, seen)
            else:
                return Stopped(str(answer)) if isinstance(answer, Undecided) else answer
        return seen

    def _think(self, seen: Reading) -> Answer:
        profile, adviser, cancel = self._lookout.profile, self._seat.adviser, threading.Event()
        self._been_at.add(seen.board)
        if profile.dialog:  # it offers all of a run or one card, and nothing in between
            profile = replace(profile, runs=Runs.SINGLE)

        def revise(plan: Plan, rules: Rules) -> tuple[Plan, int]:
            if not self._orders.as_hinted:
                plan = hedged(plan, seen.doubts, rules, self._been_at) if seen.doubts else plan
                plan = with_trial(plan, rules, profile)
            return plan, self._discovery.failures(plan.board, plan.moves[0])

        return self._clock.beside(
            lambda: adviser.advise(seen, profile, cancel=cancel, revise=revise), cancel
        )

    def _try(self, hint: Hint, seen: Reading) -> Reading | Ending:
        profile, discovery = self._lookout.profile, self._discovery
        if discovery.is_hopeless(hint, seen, profile):
            move = describe(hint.board, hint.move)
            return Stopped(f"The app did not take {move}. Make that move yourself, then play on.")
        rules = self._seat.adviser.rules(profile)
        may_click = not profile.is_gesture_sure and is_harmless(hint.move, hint.board, rules)
        if not self._announce(hint, seen):
            self._showing.withdraw()
            return self._landing.any_board()
        pace = discovery.pace(hint, profile)
        answered = self._mover.attempt(hint, seen, pace, may_click=may_click)
        after = self._landing.after(hint, seen, has_answered=answered is not None)
        if not isinstance(after, Reading):
            return after
        if after.board == seen.board:
            if answered is Gesture.CLICK or (answered and may_click):
                self._mover.deselect(hint, seen, pace)
            self._lookout.learn(
                discovery.refused(hint, seen, self._lookout.profile, may_click=may_click)
            )
            return self._landing.any_board()
        self._made, self._is_allowed = self._made + 1, False
        gesture = answered or profile.gesture
        self._lookout.learn(discovery.moved(hint, after.board, gesture, self._lookout.profile))
        return after

    def _announce(self, hint: Hint, seen: Reading) -> bool:
        """Shows the move, and says whether the piles are then still as they were read."""
        lookout, showing, orders = self._lookout, self._showing, self._orders
        is_drawn = orders.speed is not Speed.FASTEST or orders.may_move
        covered = showing.overlay.show(Marking(hint.legs[:1])) if is_drawn else ()
        showing.tell(hint)
        if lookout.game:
            showing.report(
                lookout.game, self._seat.adviser.rules(lookout.profile), hint, is_playing=True
            )
        self._clock.sleep(PACES[orders.speed].preview)
        if orders.may_move and not self._is_allowed:
            self._hands.give_back()
            while not orders.may_move():
                self._clock.sleep(GLANCE)
                if not lookout.still_shows(seen, covered):
                    return False
            self._is_allowed = True
        self._hands.wait_for_the_player()
        if lookout.still_shows(seen, covered):
            return True
        showing.overlay.hide()  # the change may be only a shadow that the desktop gave the overlay
        return lookout.still_shows(seen)
