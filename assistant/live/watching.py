"""`watch`: the driver that waits for the player, and what the player may ask for meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NoReturn

from assistant.analysis.adviser import Effort
from assistant.analysis.outlook import beginning_with
from assistant.analysis.plan import Plan, Step
from assistant.analysis.played import PlayedGame
from assistant.desktop.protocols import MouseTakenError
from assistant.game import Card
from assistant.hints.hint import Hint, Level
from assistant.live.controls import Challenge, Correction, OpenBoard, Play
from assistant.live.endings import GRACE
from assistant.live.events import Ending, Halt, Outlook, StopCause, Stopped, Won
from assistant.live.game_state import GameState
from assistant.live.observer import POLL
from assistant.live.play.autoplay import Autoplay, Claim, Orders
from assistant.live.play.gestures import GESTURES
from assistant.live.screen_changes import TICK
from assistant.live.session import Driver, Session
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.refusals import Attempt, first_way

SOON = 6  # moves of a plan: one of those can mostly come first at no cost
DOUBLE_CLICK = 0.35  # seconds: its second half must not land wherever we have put the pointer

# Opens the analysis board on a game or, with none, on the last that was kept. Says if it could.
BoardOpener = Callable[[PlayedGame | None, OpenBoard], bool]


class Watching(Driver):
    """A hint goes as soon as any pile changes, so none is stale, unless its cards are in hand.

    Any request ends its run.
    """

    effort = Effort.PATIENT
    patience = GRACE

    def __init__(self, session: Session) -> None:
        self._session, self._controls = session, session.controls
        self._presses = session.observer.presses

    @property
    def level(self) -> Level:
        return self._controls.level

    def in_charge(self) -> AbstractContextManager[None]:
        return self._session.clock.guarded(self._check)

    def choose(self, plan: Plan, game: GameState) -> Plan:
        """A hint that has failed in every way gives place to another move, if any other wins."""
        failed = plan.moves[0]
        if game.way_for(plan.steps[0]):
            return plan
        legal = plan.rules.moves(plan.board)
        moves = [move for move in legal if not (move.source.is_cell and move.target.is_cell)]
        moves.sort(
            key=lambda move: (move not in plan.moves[:SOON], move.source is not failed.source)
        )
        untried = (move for move in moves if game.way_for(Step(plan.board, move)))
        return next(filter(None, (beginning_with(move, plan) for move in untried)), plan)

    def act(self, hint: Hint | None, game: GameState) -> Attempt | None:
        session, presenter = self._session, self._session.presenter
        if not self._attempt(hint, game):  # it may have been made while the table was being read
            self._presses.mark_seen()
            self._wait_for_the_player(hint, game)
        while (stroke := self._presses.stroke_in_hand()) and presenter.guides(stroke):
            session.clock.sleep(POLL)
        presenter.withdraw()
        while self._presses.is_held():
            session.clock.sleep(POLL)
        return self._attempt(hint, game)

    def stops_at(self, ending: Ending) -> bool:
        return False

    def _wait_for_the_player(self, hint: Hint | None, game: GameState) -> None:
        """The other moves are judged meanwhile, and so never delay the hint."""
        session, presenter = self._session, self._session.presenter
        wait = session.observer.wait_unless_changed

        def is_over() -> bool:
            return self.level is not presenter.level or bool(self._attempt(hint, game))

        detector = presenter.change_detector(game.reading)
        if detector and hint and presenter.level is not Level.STATUS:
            with session.judging(hint, game, is_whole=presenter.level is Level.LOSING) as job:
                stands = wait(detector, lambda: job.done() or is_over())
            if not stands or is_over() or detector.sees_a_change():
                return
            session.verdicts = job.result()
            if presenter.add_verdicts(game, session.verdicts):
                detector = presenter.change_detector(game.reading)
        wait(detector, is_over)

    def _check(self) -> None:
        if self._controls.is_suspended or self._controls.requests:
            raise Halt(StopCause.ASKED)

    def _attempt(self, hint: Hint | None, game: GameState) -> Attempt | None:
        """If the last drag, or in an app that takes them two clicks, went this hint's way."""
        if not (hint and (strokes := self._presses.new_strokes())):
            return None
        way = game.way_for(hint.step) or first_way(game.profile, hint.step, game.top_row)
        gestures = [Gesture.DRAG, *[Gesture.CLICK] * self._presses.moves_by_clicks, way.gesture]
        for gesture in gestures:
            if GESTURES[gesture].recognise(strokes, hint, game.reading):
                return Attempt(hint.step, way, gesture, by_player=True)
        return None


def watch(session: Session, claim: Claim, open_board: BoardOpener = lambda *_: False) -> NoReturn:
    """Ends only by `Interrupted`."""
    controls = session.controls
    while True:
        match controls.requests.popleft() if controls.requests else None:
            case Play(to_the_end):
                _play(session, claim, to_the_end)
            case Correction(seen, truth):
                _correct(session, seen, truth)
            case Overrides() as chosen:
                _choose(session, chosen)
            case OpenBoard() as request:
                game = session.recorder.for_review if request.reviews else session.recorder.game
                if not open_board(game, request):
                    session.presenter.say("There is no game to show yet. Play one first.")
            case Challenge():
                pass  # it has ended the run, and the next one plays for it
            case None if controls.is_suspended:
                session.presenter.withdraw("Paused." if controls.is_paused else "")
                session.clock.sleep(TICK)
            case None:
                session.run(Watching(session))
                session.presenter.withdraw()


def _play(session: Session, claim: Claim, to_the_end: bool) -> None:
    controls, presenter = session.controls, session.presenter
    if controls.is_paused or presenter.status.outlook is not Outlook.WINNABLE:
        return
    presenter.amend(is_playing=True)
    session.clock.sleep(DOUBLE_CLICK)
    while controls.is_view_blocked:  # the panel folds on hearing that
        session.clock.sleep(TICK)
    orders = Orders(moves=1, as_hinted=True)
    if to_the_end:
        controls.requests.clear()  # so that a double click does not call it off
        orders = Orders(is_called_off=lambda: controls.is_paused or bool(controls.requests))
    try:
        ending = session.run(Autoplay(session, claim, orders))
    except MouseTakenError as error:
        presenter.amend(is_playing=False)
        ending = Stopped(StopCause.MOUSE_TAKEN, str(error))
    if to_the_end:
        controls.requests.clear()
    if ending == Won():  # a lesser goal leaves its board in view, to be told of at the next look
        session.report_win()
    elif isinstance(ending, Stopped) and ending.cause is not StopCause.DONE:
        presenter.say(ending.reason)


def _correct(session: Session, seen: Card, truth: Card) -> None:
    presenter = session.presenter
    try:
        session.correct(seen, truth)
    except ValueError:
        presenter.say("That card has gone home since, so nothing was corrected.")
    else:
        if seen != truth:
            presenter.say(
                f"{seen.name} and {truth.name} have changed names, and the deck learns from"
                " that. If it was a slip, correct the same card back."
            )
    if game := session.game:
        presenter.amend(board=game.board, doubts=game.reading.doubts)


def _choose(session: Session, chosen: Overrides) -> None:
    controls, presenter = session.controls, session.presenter
    if not (game := session.game):
        return
    if chosen.foundations and game.reading.tells_sides:
        presenter.say("The cards in the top row already show which side is which.")
        return
    session.game = game = replace(game, profile=game.profile.as_chosen(chosen))
    controls.flags = controls.flags.without(chosen)
    controls.remember(game.profile.name, chosen)
    side = chosen.foundations or presenter.status.foundations
    presenter.amend(rules=game.profile.rules, foundations=side)
