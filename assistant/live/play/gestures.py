"""The ways to move a card: how the mouse performs each, and how the player's is recognised."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import Protocol

from assistant.desktop.protocols import Button, Window
from assistant.game import COLUMNS
from assistant.geometry import Point
from assistant.hints.hint import Hint
from assistant.live.events import Halt, StopCause
from assistant.live.game_state import GameState, is_same_window
from assistant.live.observer import POLL
from assistant.live.play.mouse import Mouse, Pace
from assistant.live.presses import Stroke
from assistant.live.screen_changes import Glancer, is_same
from assistant.live.session import MOUSE_MOVE_SHOWS, Session
from assistant.profiles.overrides import Gesture
from assistant.vision.buttons import buttons_in
from assistant.vision.reading import Reading
from assistant.vision.tracking.changes import cards_in_view, differs, piles_with_changed_top

log = logging.getLogger(__name__)

# Seconds for a selection to show. With the next look, it is also longer than a double click.
FOR_A_SELECTION = 0.4
HALO = 4  # pixels around a card, where an app may mark it as selected
SLIP = 0.1  # card widths that a hand has moved by the time that we see its press

OUT_OF_REACH = "A click would not reach the game. Bring its window to the front."


class WayToMove(Protocol):
    def perform(self, move: MouseMove) -> None:
        """The pointer is on the cards."""

    @staticmethod
    def recognise(strokes: Sequence[Stroke], hint: Hint, reading: Reading) -> bool:
        """Whether the player's last strokes were this hint, made in this way."""


class Drag:
    def perform(self, move: MouseMove) -> None:
        move.mouse.drag(move.hint.grab, move.hint.drop, move.profile.button.value, move.pace)

    @staticmethod
    def recognise(strokes: Sequence[Stroke], hint: Hint, reading: Reading) -> bool:
        return _joins_the_ends(*strokes[-1], hint, reading)


class Click:
    def __init__(self) -> None:
        self._shows_selection: bool | None = None

    def perform(self, move: MouseMove) -> None:
        move.session.presenter.hide()  # the table is looked at between the clicks
        if self._select(move):
            move.session.clock.sleep(move.pace.linger)
            move.click(move.hint.drop)

    @staticmethod
    def recognise(strokes: Sequence[Stroke], hint: Hint, reading: Reading) -> bool:
        return _joins_the_ends(strokes[0].start, strokes[-1].end, hint, reading)

    def _select(self, move: MouseMove) -> bool:
        """False if the click was lost, after which the next would select the target instead."""
        screen, clock, profile = move.session.desktop.screen, move.session.clock, move.profile
        before = screen.glance(area := move.hint.legs[0].cards.grown(HALO))
        move.mouse.click(move.hint.grab, profile.button.value, move.pace)
        if self._shows_selection is False:
            return True
        deadline = clock.now() + FOR_A_SELECTION
        while is_same(screen.glance(area), before):
            if clock.now() > deadline:
                if profile.app.shows_selection or self._shows_selection:
                    return False
                self._shows_selection = False if profile.gesture.is_sure else None
                return True
            clock.sleep(move.pace.beat)
        self._shows_selection = True
        return True


GESTURES: dict[Gesture, type[WayToMove]] = {Gesture.DRAG: Drag, Gesture.CLICK: Click}


def check_reach(session: Session, game: GameState, *points: Point) -> None:
    """A click there must go to the game, and not to a window over it."""
    if not all(is_same_window(session.desktop.windows.at(p), game.window) for p in points):
        raise Halt(StopCause.OUT_OF_REACH, OUT_OF_REACH)


class MouseMove:
    """One try at a hint, which watches how the app answers each press."""

    def __init__(
        self,
        session: Session,
        mouse: Mouse,
        hint: Hint,
        game: GameState,
        pace: Pace,
        is_probe: bool,
    ) -> None:
        self.session, self.mouse, self.hint, self.pace = session, mouse, hint, pace
        self.profile, self._game, self._reading = game.profile, game, game.reading
        self._screen, self._windows = session.desktop.screen, session.desktop.windows
        self._may_click = is_probe or game.profile.gesture.value is Gesture.CLICK
        self._was_answered = False

    def make(self, way: WayToMove) -> Gesture | None:
        """The gesture that the app seemed to answer. With none, it leaves no card selected."""
        hint, gesture = self.hint, self.profile.gesture.value
        log.debug("%s from %s to %s, %s", gesture, hint.grab, hint.drop, self.profile.button.value)
        check_reach(self.session, self._game, hint.grab, hint.drop)
        self.mouse.aim(hint.grab, self.pace)
        way.perform(self)
        self._stand_aside()
        self.session.presenter.withdraw()
        if self._wait_for_answer():
            return gesture
        if self._may_click:
            # The press has selected the cards, or the click on their target was lost.
            if self._selected_end() == hint.grab:
                self.click(hint.drop)
                if self._wait_for_answer():
                    return Gesture.CLICK
            if selected := self._selected_end():
                self.click(selected)
        return None

    def deselect(self) -> None:
        """After a seeming answer that was only a selection, with its targets lit up."""
        cards = self.hint.legs[0].cards.grown(HALO)
        may_be_selected = self._was_answered and self._may_click
        if may_be_selected and differs(self._screen.capture(), self._reading.picture, cards):
            self.click(self.hint.grab)

    def click(self, point: Point) -> None:
        """On one end of a move that has begun, unless something has come over the table since."""
        self.mouse.aim(point, self.pace)
        board, move = self._reading.board, self.hint.move
        others = (board.cards(pile) for pile in COLUMNS if pile not in (move.source, move.target))
        exposed = {card for cards in others for card in cards[-1:]}
        if exposed <= cards_in_view(self._screen.capture(), self._reading):
            check_reach(self.session, self._game, point)
            self.mouse.click(point, self.profile.button.value, self.pace)
        self._stand_aside()

    def _stand_aside(self) -> None:
        self.mouse.stand_aside(self._reading.layout)

    def _wait_for_answer(self) -> bool:
        """Whether cards seem to have moved: that changes two piles, and a selection only one."""
        clock, reading = self.session.clock, self._reading
        glancer = Glancer(self._screen, reading.area, reading.picture)
        deadline, have_moved = clock.now() + MOUSE_MOVE_SHOWS, False
        while not self._was_answered and clock.now() < deadline:
            if (picture := glancer.new_picture()) is not None:
                have_moved = len(piles_with_changed_top(picture, reading)) > 1
            # A dialog changes the piles that it covers before its buttons are drawn.
            dialog = self._dialog()
            self._was_answered = self._answer(dialog) if dialog else have_moved
            if not self._was_answered:
                clock.sleep(POLL)
        return self._was_answered

    def _selected_end(self) -> Point | None:
        """The end of the move that alone looks different, as a selected card does."""
        picture, (cards, target) = self._screen.capture(), self.hint.legs[0]
        ends = [
            point
            for point, rect in ((self.hint.grab, cards), (self.hint.drop, target))
            if rect and differs(picture, self._reading.picture, rect.grown(HALO))
        ]
        is_alone = len(ends) == 1 and len(piles_with_changed_top(picture, self._reading)) <= 1
        return ends[0] if is_alone else None

    def _dialog(self) -> Window | None:
        """The one that the profile names, which asks about a move to an empty column."""
        window, title = self._game.window, self.profile.app.dialog
        if not (window and title and self.hint.move.target.is_column):
            return None
        own = (each for each in self._windows.listed() if each.program == window.program)
        return next((each for each in own if title in each.title), None)

    def _answer(self, dialog: Window) -> bool:
        """Clicks its button for a single card, once that can be seen."""
        buttons = buttons_in(self._screen.capture(), dialog.area)
        for button in buttons[self.profile.app.dialog_button - 1 :][:1]:
            if is_same_window(self._windows.at(button.centre), dialog):
                self.mouse.aim(button.centre, self.pace)
                self.mouse.click(button.centre, Button.LEFT, self.pace)
                self._stand_aside()
                return True
        return False


def _joins_the_ends(start: Point, end: Point, hint: Hint, reading: Reading) -> bool:
    handle, target = reading.shown()[reading.board.moved_cards(hint.move)[0]], hint.legs[0].target
    return start in handle.grown(round(SLIP * handle.width)) and bool(target and end in target)
