"""The one loop: observe, learn, advise, present, act. A `Driver` does the acting."""

from __future__ import annotations

import logging
import math
import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial

from assistant.analysis.adviser import BUDGETS, Adviser, Effort, kinder_autos
from assistant.analysis.clicks import by_clicks
from assistant.analysis.doubts import Undecided
from assistant.analysis.history import Pressed
from assistant.analysis.plan import Plan, Step
from assistant.analysis.played import Help
from assistant.analysis.review import Lost, is_lost_from_the_deal, way_back
from assistant.analysis.verdicts import Verdicts, verdicts_on
from assistant.desktop.protocols import Desktop
from assistant.game import Auto, Card, Goal, Pile, Rules, describe
from assistant.hints.comments import on_a_good_move, on_a_win
from assistant.hints.hint import Hint, Level
from assistant.hints.placing import place_move
from assistant.live.controls import Challenge, Controls
from assistant.live.endings import GRACE, Endings
from assistant.live.events import Answer, Ending, Halt, StopCause, Stopped, Won
from assistant.live.game_state import GameState, with_correction
from assistant.live.observer import Observer
from assistant.live.presenter import Presenter
from assistant.live.recorder import Recorder
from assistant.live.returns import Returns, time_to_stay
from assistant.profiles.learning import Outcome, change_in_words
from assistant.profiles.overrides import Gesture
from assistant.profiles.profile import Profile, Source
from assistant.profiles.refusals import Attempt
from assistant.runtime.clock import Clock
from assistant.runtime.worker import Worker
from assistant.vision.reading import Cause, NoBoard

log = logging.getLogger(__name__)

# Times are in seconds.
AT_ONCE = 0.5  # an app sends its next card home sooner than this, and a player does not
# Even a busy app has shown a move by then, if it took it. The mouse, which would press again,
# waits longer.
PLAYERS_MOVE_SHOWS, MOUSE_MOVE_SHOWS = 0.5, 1.0
MOMENT = 0.03  # thinking for longer calls for another glance before the hint is drawn


class Driver(ABC):
    """Who makes the moves. Any of its methods may end the run by raising `Halt`."""

    has_mouse = False
    effort = Effort.THOROUGH  # for a board that the first quick search leaves undecided
    patience = 6.0  # seconds without a board that make an ending: enough for a deal to land

    @property
    def level(self) -> Level | None:
        """How much of a hint is drawn, if anything."""
        return Level.MOVE

    def in_charge(self) -> AbstractContextManager[None]:
        """Around the whole run."""
        return nullcontext()

    def is_ready(self, game: GameState, outcome: Outcome) -> bool:
        """After each look. False asks for another, as the driver has touched the table."""
        return True

    def lose_sight(self, game: GameState) -> None:
        """After each look that shows no board. `game` is as it was last read."""
        return

    def choose(self, plan: Plan, game: GameState) -> Plan:
        """The plan to go by. It is called on the worker's thread."""
        return plan

    @abstractmethod
    def act(self, hint: Hint | None, game: GameState) -> Attempt | None:
        """Returns when the table is to be looked at again, with the hinted move if it was tried."""

    def stops_at(self, ending: Ending) -> bool:
        return True


class Session:
    """It outlasts its drivers, so what one has seen and learned serves the next."""

    def __init__(
        self,
        desktop: Desktop,
        clock: Clock,
        worker: Worker,
        controls: Controls,
        observer: Observer,
        presenter: Presenter,
        recorder: Recorder | None = None,
    ) -> None:
        self.desktop, self.clock, self.controls = desktop, clock, controls
        self.observer, self.presenter, self._worker = observer, presenter, worker
        self.game: GameState | None = None  # as it was last read
        self.recorder = recorder or Recorder()
        self.verdicts: Verdicts | None = None  # on the last board that was judged
        self._shown: Step | None = None  # the last move that a hint gave away
        self._comment = ""  # on the move that led to this board, should it prove a good one
        self._adviser, self._endings = Adviser(), Endings(desktop, clock)
        self._returns = Returns()
        self._attempt: Attempt | None = None  # whose outcome has yet to be seen
        self._hint: Hint | None = None  # that was given on the last board
        self._presented_at = self._acted_at = 0.0

    def run(self, driver: Driver) -> Ending:
        self._attempt, self._presented_at = None, -math.inf  # who knows what has moved meanwhile
        self._endings.start_waiting()
        self._returns = Returns()
        try:
            with driver.in_charge():
                while not (ending := self._round(driver)):
                    pass
                log.debug("Ended: %s", ending)
                return ending
        except Halt as halt:
            log.debug("Ended: %s", halt.stopped)
            return halt.stopped
        finally:
            self.presenter.hide()

    def correct(self, seen: Card, truth: Card) -> None:
        """The card that was read as `seen` is `truth`. Raises `ValueError` if either is home."""
        if self.game:
            self.game = with_correction(self.game, seen, truth)
            self.recorder.rename({seen: truth, truth: seen})
            self.observer.keep_deck(self.game)

    def judging(
        self, hint: Hint, game: GameState, *, is_whole: bool
    ) -> AbstractContextManager[Future[Verdicts]]:
        """Every move of a board whose hint is up, on a thread of its own."""
        rules = hint.plan.rules
        autos = [] if _is_auto_sure(game.profile, rules) else kinder_autos(rules)
        question = game.board, game.reading.doubts, rules
        return self._worker.start(
            partial(verdicts_on, *question, other_autos=autos, is_whole=is_whole)
        )

    def report_win(self) -> None:
        self.recorder.note_won()
        self.presenter.report_win(on_a_win(self.recorder.tally))

    def _round(self, driver: Driver) -> Ending | None:
        seen = self._observe(driver)
        ending = self._endings.judge(seen, self.game, driver.patience, self.observer.still_for)
        if ending and driver.stops_at(ending):
            return ending
        if isinstance(seen, NoBoard):
            self._report_no_board(seen, ending)
            if self.game:
                driver.lose_sight(self.game)
            return None
        if ending:
            self._attempt = None  # the next deal is no outcome of it
            self.report_win()

        game, outcome = self._learn(seen, driver)
        if not driver.is_ready(game, outcome) or outcome.is_refusal:
            return None

        if not (answer := self._advise(game, driver)):
            return None
        log.debug("Advice: %s", describe(*answer.step) if isinstance(answer, Hint) else answer)
        comment = self._take_note(answer, game, driver)
        if not isinstance(answer, Hint) and driver.stops_at(_ending_of(answer)):
            return _ending_of(answer)

        self.presenter.present(
            game, answer, driver.level, is_playing=driver.has_mouse, comment=comment
        )
        self.recorder.keep_now_and_then()
        self._act(answer if isinstance(answer, Hint) else None, game, driver)
        return None

    def _observe(self, driver: Driver) -> GameState | NoBoard:
        """A move is not taken for refused until the app has had time to show it."""
        known, attempt, shows_by = self.game, self._attempt, self._acted_at
        if attempt and attempt.answered:
            shows_by += PLAYERS_MOVE_SHOWS if attempt.by_player else MOUSE_MOVE_SHOWS
        strokes = [] if driver.has_mouse else self.observer.presses.new_strokes()
        stay = time_to_stay(known, attempt, strokes) if known else 0
        while True:
            with self._endings.looking():
                seen = self.observer.look(known, self._hint, driver.has_mouse, stay)
            if isinstance(seen, NoBoard) or not (attempt and known and known.board == seen.board):
                return seen
            if self.observer.holds_still(seen.reading, until=shows_by):
                return seen

    def _learn(self, seen: GameState, driver: Driver) -> tuple[GameState, Outcome]:
        attempt, presses = self._attempt, self.observer.presses
        was_pressed = not driver.has_mouse and bool(presses.new_strokes())
        seen, attempt = self._returns.judge(
            self.game, seen, attempt, self.observer.rested_at, was_pressed=was_pressed
        )
        by_hand = attempt is not None or self._saw_a_hand(seen)
        self._attempt = self._hint = None
        at_once = driver.has_mouse or self._acted_at - self._presented_at < AT_ONCE
        self.game, outcome = seen.learning_from(
            attempt, by_hand=by_hand, at_once=at_once, pressed=self._pressed(seen, attempt)
        )
        rules = _rules_for_review(self.game.profile, self.controls.challenge)
        self.recorder.follow(self.game.history, rules, has_mouse=driver.has_mouse)
        if attempt and outcome.is_refusal:
            log.debug("Refused: %s. Likeliest now: %s", attempt.way, outcome.cause(seen.profile))
        if outcome.board:
            self.controls.forget_the_hint()
            self._comment = "" if driver.has_mouse else self._comment_on(outcome)
        if outcome.board or attempt:
            presses.forget(made_a_move=by_hand and not outcome.is_refusal)
        if words := change_in_words(seen.profile, self.game.profile):
            self.presenter.say(words)
        if outcome.top_row.tells_sides:
            self.controls.remember_side(seen.profile.name, outcome.top_row.foundations_side)
        return self.game, outcome

    def _comment_on(self, outcome: Outcome) -> str:
        """A move that was hinted needs none."""
        if not outcome.turns or (step := outcome.turns[-1].step) == self._shown:
            return ""
        is_judged = self.verdicts and self.verdicts.board == step.board
        is_challenge = self.controls.challenge != Challenge()
        return on_a_good_move(self.verdicts if is_judged else None, is_challenge=is_challenge)

    def _take_note(self, answer: Answer, game: GameState, driver: Driver) -> str:
        """For the game's review. Returns the comment that goes with the answer."""
        level = driver.level or Level.STATUS
        match answer:
            case Hint():
                marks = Help.MARKS if level is Level.LOSING else Help.NONE
                self.recorder.note_winnable(game.board, Help.HINT if level.names_a_card else marks)
                self._shown = answer.step if level.names_a_card else None
                return "" if level is Level.STATUS else self._comment
            case Lost():
                self.recorder.note_lost()
            case Won():
                self.recorder.note_won()
                return on_a_win(self.recorder.tally)
        return ""

    def _advise(self, game: GameState, driver: Driver) -> Answer | None:
        """None, if the cards have moved meanwhile."""
        challenge = self.controls.challenge
        if challenge.goal.is_met(game.board):
            is_late = challenge.within is not None and game.moves_used > challenge.within
            if game.board.is_won or not is_late:
                return Won(Goal() if is_late else challenge.goal)
            return Lost(game.board, goal=challenge.goal, within=challenge.within, is_late=True)
        if game.profile.suspect:
            return Undecided(game.profile.suspect)
        began, think = self.clock.now(), partial(_think, self._adviser, game, challenge, driver)
        answer = self._worker.run(partial(think, Effort.PROMPT))
        if isinstance(answer, Undecided) and answer.is_out_of_time:
            self.presenter.present(game, None, driver.level, is_playing=driver.has_mouse)
            with self._worker.start(partial(think, driver.effort)) as job:
                detector = self.presenter.change_detector(game.reading)
                stands = self.observer.wait_unless_changed(detector, job.done)
            self.presenter.hide()
            if not stands:
                return None
            answer = job.result()
        if isinstance(answer, Hint):
            # A shorter plan from before may be one that clicks cannot make.
            earlier = Adviser() if game.profile.gesture.value.app_chooses else self._adviser
            self._adviser = earlier.keeping(answer.plan)
        is_fresh = self.clock.now() - began < MOMENT or self.observer.holds_still(game.reading)
        return answer if is_fresh else None

    def _act(self, hint: Hint | None, game: GameState, driver: Driver) -> None:
        self._hint, self._presented_at = hint, self.clock.now()
        try:
            self._attempt = driver.act(hint, game)
        finally:
            self._acted_at, was_tried = self.clock.now(), self._attempt is not None
            if was_tried or not driver.has_mouse:  # a player may move in ways that we do not see
                was_touched = was_tried or self._saw_a_hand(game)
                self._endings.expect_after(hint, game, was_tried=was_tried, was_touched=was_touched)
        self.presenter.withdraw()
        self._endings.start_waiting()

    def _saw_a_hand(self, game: GameState) -> bool:
        """On the piles, since the last hint was given."""
        presses, target = self.observer.presses, self._hint and self._hint.legs[0].target
        return presses.pressed_on(game.reading.area) or bool(
            target and presses.pointer_entered(target)
        )

    def _pressed(self, game: GameState, attempt: Attempt | None) -> Pressed:
        presses, reading = self.observer.presses, game.reading
        is_taken_back = attempt is not None and attempt.step.move.source is Pile.HOME
        if is_taken_back or any(map(presses.lifted_from, reading.layout.foundations)):
            return Pressed.FOUNDATION
        return Pressed.TABLE if presses.pressed_on(reading.area) else Pressed.NOTHING

    def _report_no_board(self, seen: NoBoard, ending: Ending | None) -> None:
        if isinstance(ending, Won):
            self.report_win()
            return
        if is_covered := self.game is not None and self.game.is_covered(self.desktop.windows):
            self.presenter.amend(is_covered=True)  # at once, as the panel lies over that window
        if seen.cause is not Cause.BUTTON_HELD and self._endings.has_had_no_board_for(GRACE):
            has_made_way = self.presenter.make_way(seen)
            if ending and not has_made_way:
                self.presenter.report_no_board(str(ending), seen, is_covered=is_covered)


def _think(
    adviser: Adviser,
    game: GameState,
    challenge: Challenge,
    driver: Driver,
    effort: Effort,
    cancel: threading.Event,
) -> Hint | Lost | Undecided:
    profile = game.profile
    rules = profile.rules_for_the_mouse if driver.has_mouse else profile.rules
    rules = replace(rules, goal=challenge.goal, within=challenge.within)
    found = adviser.advise(
        game.board,
        game.reading.doubts,
        rules.after_moves(game.moves_used),
        effort,
        cancel,
        is_auto_sure=_is_auto_sure(profile, rules),
        is_take_back_known=profile.take_back.source is not Source.USUAL,
    )
    if isinstance(found, Plan) and profile.gesture.value.app_chooses:
        found = by_clicks(found, profile.choices[0], BUDGETS[effort].limit, cancel)
    if isinstance(found, Plan):
        return _placed(driver.choose(found, game), game)
    if isinstance(found, Lost):
        back = way_back(game.history, rules)
        is_dealt_so = not back and is_lost_from_the_deal(game.history, rules)
        return replace(found, way_back=back, is_from_the_deal=is_dealt_so)
    return found


def _placed(plan: Plan, game: GameState) -> Hint:
    """After each refusal on a board, other points of the cards are pressed."""
    profile, way = game.profile, game.way_for(plan.steps[0])
    return place_move(
        game.reading,
        plan,
        profile.suits.value,
        foundation=way and way.foundation,
        aim=profile.aim + len(game.refused),
        by_clicks=way is not None and way.gesture is Gesture.CLICK,
    )


def _is_auto_sure(profile: Profile, rules: Rules) -> bool:
    is_seen_to_hold_back = profile.auto.source is Source.LEARNED and rules.auto is Auto.NONE
    return profile.auto.is_sure or is_seen_to_hold_back


def _rules_for_review(profile: Profile, challenge: Challenge) -> Rules:
    """A guess at what the app sends home must not get a move blamed."""
    rules = replace(profile.rules, goal=challenge.goal, within=challenge.within)
    kinder = [] if _is_auto_sure(profile, rules) else kinder_autos(rules)
    return replace(rules, auto=kinder[0]) if kinder and rules.auto is not Auto.SAFE else rules


def _ending_of(answer: Won | Lost | Undecided) -> Ending:
    return Stopped(StopCause.UNDECIDED, str(answer)) if isinstance(answer, Undecided) else answer
