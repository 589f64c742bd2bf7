"""The drivers that play with the mouse, or only say what they would play."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from assistant.analysis.doubts import which_game
from assistant.analysis.outlook import hedged
from assistant.analysis.plan import Plan, Step
from assistant.game import Board, describe
from assistant.geometry import Rect
from assistant.hints.hint import Hint, Level
from assistant.live.controls import Speed
from assistant.live.events import Halt, StopCause
from assistant.live.game_state import GameState
from assistant.live.observer import REST_BEFORE_AUTO
from assistant.live.play.gestures import GESTURES
from assistant.live.play.mouse import Mouse
from assistant.live.play.mouse_move import MouseMove
from assistant.live.play.pacing import PACES, Pacer, Settling
from assistant.live.play.peeking import Peeker
from assistant.live.play.probes import is_harmless, with_probe
from assistant.live.session import Driver, Session
from assistant.profiles.learning import Outcome, suspected_game, ways_to_save
from assistant.profiles.overrides import Overrides
from assistant.profiles.refusals import Attempt, is_open

# Takes the mouse from other copies of the assistant. The event is set by a key that stops play.
Claim = Callable[[], AbstractContextManager[threading.Event]]

FOR_FLYING_CARDS = 20.0  # seconds: KPat acts out a long run, or the last cards, for over ten
DRY_RUN_SHOWING = 2.0  # seconds for which the first move stays drawn
MOST_TRIES = 3  # of a move that the app takes, on a board that comes round; and of moves astray


@dataclass(frozen=True, slots=True)
class Orders:
    speed: Speed = Speed.BRISK
    moves: int | None = None  # to make at most
    as_hinted: bool = False  # no probe or hedge may take the place of the plan's move
    may_move: Callable[[], bool] | None = None  # asked until it agrees, before each move
    is_called_off: Callable[[], bool] = lambda: False


class Autoplay(Driver):
    """It never moves on a board that was not just seen, and never twice without looking."""

    has_mouse = True

    def __init__(self, session: Session, claim: Claim, orders: Orders) -> None:
        self._session, self._claim, self._orders = session, claim, orders
        self._mouse = Mouse(session.desktop.pointer, session.clock)
        self._gestures = {word: kind() for word, kind in GESTURES.items()}
        self._peeker = Peeker(session, self._mouse)
        self._been_at: set[Board] = set()
        self._taken: Counter[Step] = Counter()
        self._last_move: MouseMove | None = None
        self._made = self._astray = 0
        self._pacer = Pacer(orders.speed)
        self._settling = Settling(session.desktop.screen, session.clock)
        self._is_allowed = False

    @property
    def level(self) -> Level | None:
        is_drawn = self._orders.speed is not Speed.FASTEST or self._orders.may_move
        return Level.MOVE if is_drawn else None

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        session = self._session
        # What the player's own moves have taught may come from a slip, and is not saved.
        from_watching = ways_to_save(session.game.profile) if session.game else Overrides()
        with self._claim() as escape:

            def check() -> None:
                self._mouse.check()
                if escape.is_set() or self._orders.is_called_off():
                    raise Halt(StopCause.ASKED)

            try:
                with session.clock.guarded(check), session.clock.guarded(self._settling.look):
                    self._mouse.wait_for_the_player()
                    yield
            finally:
                self._mouse.give_back()
                session.presenter.amend(is_playing=False, advice=None)
                if game := session.game:
                    session.controls.remember(
                        game.profile.name, ways_to_save(game.profile) - from_watching
                    )

    def is_ready(self, game: GameState, outcome: Outcome) -> bool:
        self.patience = FOR_FLYING_CARDS
        self._been_at.add(game.board)
        self._settling.wait(was_taken=outcome.board is not None)
        if outcome.is_refusal and self._last_move:
            self._last_move.deselect()
            return False
        if outcome.attempt:
            self._count(outcome.attempt, outcome)
        if self._made == self._orders.moves and not self._session.controls.challenge.goal.is_met(
            game.board
        ):
            moves = f"{self._made} move{'s' * (self._made != 1)}"
            raise Halt(StopCause.DONE, f"Stopped after {moves}, as asked.")
        return not self._peeker.peek(game)

    def lose_sight(self, game: GameState) -> None:
        """A page may hold a card under the pointer until that leaves it."""
        if self._last_move and game.window and game.is_in_view(self._session.desktop.windows):
            shown = game.window.area & Rect(0, 0, *game.reading.picture.shape[1::-1])
            self._mouse.leave(shown)

    def choose(self, plan: Plan, game: GameState) -> Plan:
        if not (self._orders.as_hinted or game.profile.gesture.value.app_chooses):
            doubts = game.reading.doubts
            plan = with_probe(hedged(plan, doubts, self._been_at) if doubts else plan, game.profile)
        step = Step(plan.board, plan.moves[0])
        if not game.way_for(step) or MOST_TRIES in (self._taken[step], self._astray):
            remedy = "Make that move yourself, then play on."
            if suspect := suspected_game(game.profile, step):
                remedy = f"{which_game(suspect)} If it is not, {remedy[0].lower()}{remedy[1:]}"
            raise Halt(StopCause.REFUSED, f"The app did not take {describe(*step)}. {remedy}")
        return plan

    def act(self, hint: Hint | None, game: GameState) -> Attempt | None:
        assert hint, "it stops at every other answer"
        profile, step = game.profile, hint.step
        way, is_retry = game.way_for(step), any(a.step.move == hint.move for a in game.refused)
        assert way, "it stops at a move that has none left"
        is_in_question = not profile.gesture.is_sure or (is_retry and is_open(profile.gesture))
        is_probe = is_in_question and is_harmless(step, hint.plan.rules)
        if not self._may_press(game):
            return None
        pace = self._pacer.careful if game.is_unproven(step) else self._pacer.pace
        move = MouseMove(self._session, self._mouse, hint, game, way.gesture, pace, is_probe)
        self._last_move = move
        answered = move.make(self._gestures[way.gesture].perform)
        self._settling.begin(hint.legs[0].target, self._mouse.released_at)
        is_careful = pace == self._pacer.careful
        return Attempt(step, way, answered, is_careful=is_careful, is_probe=is_probe)

    def _may_press(self, game: GameState) -> bool:
        """Waits for all that must come first, and says whether the piles are then as read."""
        session, orders, reading = self._session, self._orders, game.reading
        pause = PACES[orders.speed].preview
        if game.profile.auto_moves.may_follow(game.board):
            pause = max(pause, session.observer.rested_at + REST_BEFORE_AUTO - session.clock.now())
        session.clock.sleep(pause)
        if orders.may_move and not self._is_allowed:
            self._mouse.give_back()
            detector = session.presenter.change_detector(reading)
            if not session.observer.wait_unless_changed(detector, orders.may_move):
                return False
            self._is_allowed = True
        self._mouse.wait_for_the_player()
        return session.presenter.still_shows(reading)

    def _count(self, attempt: Attempt, outcome: Outcome) -> None:
        self._made, self._is_allowed = self._made + 1, False
        self._taken[attempt.step] += 1
        is_astray = outcome.went_astray and not attempt.way.gesture.app_chooses
        self._astray = self._astray + 1 if is_astray else 0
        lost = [each for each in outcome.refused if each.way == attempt.way]
        if lost:
            self._settling.was_too_soon()
        has_run_ahead = self._last_move and self._last_move.has_run_ahead
        if has_run_ahead or any(not each.is_careful for each in lost):
            self._pacer.was_too_quick()
        elif not is_astray:
            self._pacer.was_taken()


class DryRun(Driver):
    def __init__(self, session: Session) -> None:
        self._clock = session.clock

    def act(self, hint: Hint | None, game: GameState) -> None:
        self._clock.sleep(DRY_RUN_SHOWING)
        raise Halt(StopCause.DONE, "That was a dry run: the mouse was not touched.")
