"""One try at a hint, which watches how the app answers each press."""

from __future__ import annotations

import logging
from collections.abc import Callable

from assistant.desktop.protocols import Button, Window
from assistant.game import COLUMNS, Pile
from assistant.geometry import Point
from assistant.hints.hint import Hint
from assistant.live.events import Halt, StopCause
from assistant.live.game_state import GameState, is_same_window, tracked
from assistant.live.observer import POLL
from assistant.live.play.mouse import Mouse
from assistant.live.play.pacing import Pace
from assistant.live.screen_changes import Glancer
from assistant.live.session import MOUSE_MOVE_SHOWS, Session
from assistant.profiles.overrides import Gesture
from assistant.profiles.refusals import is_open
from assistant.vision.buttons import buttons_in
from assistant.vision.picture import Picture
from assistant.vision.tracking.changes import (
    cards_in_view,
    differs,
    is_unchanged,
    lies_as_before,
    piles_with_changed_top,
)

log = logging.getLogger(__name__)

# Seconds for a selection to show. With the next look, it is also longer than a double click.
FOR_A_SELECTION = 0.4
HALO = 4  # pixels around a card, where an app may mark it as selected

OUT_OF_REACH = "A click would not reach the game. Bring its window to the front."


def check_reach(session: Session, game: GameState, *points: Point) -> None:
    """A click there must go to the game, and not to a window over it."""
    if not all(is_same_window(session.desktop.windows.at(p), game.window) for p in points):
        raise Halt(StopCause.OUT_OF_REACH, OUT_OF_REACH)


class MouseMove:
    def __init__(
        self,
        session: Session,
        mouse: Mouse,
        hint: Hint,
        game: GameState,
        gesture: Gesture,
        pace: Pace,
        is_probe: bool,
    ) -> None:
        self.session, self.mouse, self.hint, self.pace = session, mouse, hint, pace
        self.profile, self._game, self._reading = game.profile, game, game.reading
        self._screen, self._windows = session.desktop.screen, session.desktop.windows
        self._gesture = gesture
        self._may_click = is_probe or gesture not in (Gesture.DRAG, Gesture.RIGHT_CLICK)
        self._was_answered = self._took_one_click = False
        self.has_run_ahead = False  # of an app that usually draws the cards in hand

    def make(self, perform: Callable[[MouseMove], None]) -> Gesture | None:
        """The gesture that the app seemed to answer. With none, it leaves nothing selected."""
        hint = self.hint
        log.debug("%s from %s to %s, %s", self._gesture, hint.grab, hint.drop, self.pace)
        check_reach(self.session, self._game, hint.grab, hint.drop)
        self.mouse.aim(hint.grab, self.pace)
        perform(self)
        self._stand_aside()
        self.session.presenter.withdraw()
        if self._took_one_click:
            return Gesture.ONE_CLICK
        if self._wait_for_answer(MOUSE_MOVE_SHOWS):
            return self._gesture
        return self._finish_by_clicks() if self._may_click else None

    def is_made_by_the_click(self, patience: float = FOR_A_SELECTION) -> bool:
        """Whether the cards have left at a click on them alone.

        That is waited for only until this gesture has been seen to work for such a move.
        """
        is_home = self.hint.move.target is Pile.HOME
        belief = self.profile.home if is_home else self.profile.gesture
        is_known = belief.is_sure and belief.value is self._gesture
        has_left = self._wait_for_answer(
            patience * (is_open(self.profile.gesture) and not is_known)
        )
        # A raised selection, with its targets lit up, looks much the same.
        self._took_one_click = has_left and not self._shows_the_same_board()
        self._was_answered = self._took_one_click
        return self._took_one_click

    def deselect(self) -> None:
        """After a seeming answer that was only a selection, with its targets lit up.

        A drag may have selected a page's text instead. The click that clears it selects the cards.
        """
        if not (self._was_answered and self._may_click and self._are_cards_marked()):
            return
        self.click(self.hint.grab)
        if self._gesture is Gesture.DRAG:
            self.session.clock.sleep(MOUSE_MOVE_SHOWS)
            if self._are_cards_marked() and self._shows_the_same_board():
                self.click(self.hint.grab)
                self.session.clock.sleep(MOUSE_MOVE_SHOWS)

    def _are_cards_marked(self) -> bool:
        cards = self.hint.legs[0].cards.grown(HALO)
        return differs(self._screen.capture(), self._reading.picture, cards)

    def click(self, point: Point) -> None:
        """On one end of a move that has begun, unless something has come over the table since."""
        self.mouse.aim(point, self.pace)
        board, move = self._reading.board, self.hint.move
        others = (board.cards(pile) for pile in COLUMNS if pile not in (move.source, move.target))
        exposed = {card for cards in others for card in cards[-1:]}
        is_clear = exposed <= cards_in_view(self._screen.capture(), self._reading, exposed)
        if is_clear or self._shows_the_same_board():
            check_reach(self.session, self._game, point)
            self.mouse.click(point, self.profile.button.value, self.pace)
        self._stand_aside()

    def _finish_by_clicks(self) -> Gesture | None:
        """The press may have selected the cards, or a page's text. A click may have been lost."""
        grab, drop = self.hint.grab, self.hint.drop
        if not self._shows_the_same_board():
            return None
        is_marked = not is_unchanged(self._screen.capture(), self._reading)
        if self._gesture is Gesture.DRAG and is_marked and self._selected_end() != grab:
            self.click(grab)  # which lets go of the text or the target, and may select the cards
            if self.is_made_by_the_click():
                return Gesture.ONE_CLICK
        if self._selected_end() == grab and not self._gesture.app_chooses:
            self.click(drop)
            if self._wait_for_answer(MOUSE_MOVE_SHOWS):
                return Gesture.CLICK
        if self._selected_end() == drop:
            self.click(grab)  # where the target's card cannot go; a click on itself may send it off
        if selected := self._selected_end():
            self.click(selected)
            if selected == grab and self._wait_for_answer(FOR_A_SELECTION):
                return Gesture.DOUBLE_CLICK  # in some apps a second click sends the card off
        return None

    def _stand_aside(self) -> None:
        self.mouse.stand_aside(self._reading.layout)

    def _wait_for_answer(self, patience: float) -> bool:
        """Whether cards seem to have moved."""
        clock, reading = self.session.clock, self._reading
        glancer = Glancer(self._screen, reading.area, reading.picture)
        deadline, have_moved = clock.now() + patience, False
        while not self._was_answered:
            if (picture := glancer.new_picture()) is not None:
                have_moved = self._have_left(picture)
            # A dialog changes the piles that it covers before its buttons are drawn.
            dialog = self._dialog()
            self._was_answered = self._answer(dialog) if dialog else have_moved
            if clock.now() >= deadline:
                break
            clock.sleep(0 if self._was_answered else POLL)
        return self._was_answered

    def _have_left(self, picture: Picture) -> bool:
        """A move changes two piles, and a selection one. A page's selected text may change all."""
        reading, move = self._reading, self.hint.move
        if len(piles_with_changed_top(picture, reading)) <= 1:
            return False
        last = reading.board.moved_cards(move)[-1]
        return move.source is Pile.HOME or not lies_as_before(picture, reading, last)

    def _shows_the_same_board(self) -> bool:
        seen = tracked(self._screen.capture(), self._game)
        return seen is not None and seen.board == self._game.board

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
