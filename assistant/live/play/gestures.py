"""Makes one move with the mouse, and watches how the app answers each press."""

from __future__ import annotations

import logging

from assistant.desktop.protocols import Button, Window
from assistant.game import COLUMNS
from assistant.geometry import Point
from assistant.hints.hint import Hint
from assistant.live.game_state import is_same_window
from assistant.live.observer import FRAME
from assistant.live.play.mouse import Halt, Mouse, Pace
from assistant.live.screen_changes import is_same
from assistant.live.seat import Seat
from assistant.profiles.overrides import Gesture
from assistant.vision import Reading
from assistant.vision.buttons import buttons_in
from assistant.vision.tracking.changes import cards_in_view, changed_piles, differs

log = logging.getLogger(__name__)

# Times are in seconds.
FOR_A_SELECTION = 0.4  # to show; with the next look, also longer than a double click may take
FOR_AN_ANSWER = 1.0  # of even a busy app, to a move that it takes
HALO = 4  # pixels around a card, where an app may mark it as selected

OUT_OF_REACH = "A click would not reach the game. Bring its window to the front."


class Mover:
    def __init__(self, seat: Seat, hands: Mouse) -> None:
        self._desktop, self._lookout, self._clock = seat.desktop, seat.lookout, seat.clock
        self._showing, self._hands = seat.showing, hands
        self._shows_selection: bool | None = None

    def attempt(
        self, hint: Hint, reading: Reading, pace: Pace, *, may_click: bool
    ) -> Gesture | None:
        """The gesture that the app seemed to answer. With none, it leaves no card selected.

        The piles have just been seen to lie as in `reading`.
        """
        gesture = self._lookout.profile.gesture
        if gesture is Gesture.CLICK:
            self._showing.overlay.hide()  # the table is looked at between the clicks
        self._make(hint, reading, gesture, pace)
        self._showing.withdraw()
        if self._wait_for_answer(hint, reading, pace):
            return gesture
        if gesture is Gesture.CLICK or may_click:
            # The press has selected the cards, or the click on their target was lost.
            if self._selected_end(hint, reading) == hint.grab:
                self._click(hint.drop, hint, reading, pace)
                if self._wait_for_answer(hint, reading, pace):
                    return Gesture.CLICK
            if selected := self._selected_end(hint, reading):
                self._click(selected, hint, reading, pace)
        return None

    def deselect(self, hint: Hint, reading: Reading, pace: Pace) -> None:
        """After a seeming answer that was only a selection, with its targets lit up."""
        cards = hint.legs[0].cards.grown(HALO)
        if differs(self._desktop.screen.capture(), reading.picture, cards):
            self._click(hint.grab, hint, reading, pace)

    def stand_aside(self, reading: Reading) -> None:
        """Off the cards, since many apps lift or tint the one under the pointer."""
        self._hands.move(reading.layout.aisle.centre)

    def check_reach(self, *points: Point) -> None:
        if not all(map(self._lookout.reaches_game, points)):
            raise Halt(OUT_OF_REACH)

    def _make(self, hint: Hint, reading: Reading, gesture: Gesture, pace: Pace) -> None:
        button = self._lookout.profile.button
        log.debug("%s from %s to %s with the %s button", gesture, hint.grab, hint.drop, button)
        self.check_reach(hint.grab, hint.drop)
        self._hands.aim(hint.grab, pace)
        if gesture is Gesture.DRAG:
            self._hands.drag(hint.grab, hint.drop, button, pace)
        elif self._select(hint, pace):
            self._clock.sleep(pace.linger)
            self._click(hint.drop, hint, reading, pace)
        self.stand_aside(reading)

    def _click(self, point: Point, hint: Hint, reading: Reading, pace: Pace) -> None:
        """On one end of a move that has begun, unless something has come over the table since."""
        self._hands.aim(point, pace)
        picture = self._desktop.screen.capture()
        others = (
            reading.board.cards(p) for p in COLUMNS if p not in (hint.move.source, hint.move.target)
        )
        if {card for cards in others for card in cards[-1:]} <= cards_in_view(picture, reading):
            self.check_reach(point)
            self._hands.click(point, self._lookout.profile.button, pace)
        self.stand_aside(reading)

    def _wait_for_answer(self, hint: Hint, reading: Reading, pace: Pace) -> bool:
        """Whether cards seem to have moved: that changes two piles, and a selection only one."""
        deadline = self._clock.now() + FOR_AN_ANSWER
        while self._clock.now() < deadline:
            if button := self._dialog_button(hint):
                self._hands.aim(button, pace)
                self._hands.click(button, Button.LEFT, pace)
                self.stand_aside(reading)
                return True
            # A dialog changes the piles that it covers before its buttons are drawn.
            if self._have_cards_moved(reading) and not self._dialog(hint):
                return True
            self._clock.sleep(FRAME)
        return False

    def _selected_end(self, hint: Hint, reading: Reading) -> Point | None:
        """The end of the move that alone looks different, as a selected card does."""
        picture = self._desktop.screen.capture()
        cards, target = hint.legs[0]
        ends = [
            point
            for point, rect in ((hint.grab, cards), (hint.drop, target))
            if rect and differs(picture, reading.picture, rect.grown(HALO))
        ]
        return ends[0] if len(ends) == 1 and len(changed_piles(picture, reading)) <= 1 else None

    def _select(self, hint: Hint, pace: Pace) -> bool:
        """False if the click was lost, after which the next would select the target instead."""
        screen, area = self._desktop.screen, hint.legs[0].cards.grown(HALO)
        profile, before = self._lookout.profile, screen.glance(area)
        self._hands.click(hint.grab, profile.button, pace)
        if self._shows_selection is False:
            return True
        deadline = self._clock.now() + FOR_A_SELECTION
        while is_same(screen.glance(area), before):
            if self._clock.now() > deadline:
                if profile.shows_selection or self._shows_selection:
                    return False
                self._shows_selection = False if profile.is_gesture_sure else None
                return True
            self._clock.sleep(pace.beat)
        self._shows_selection = True
        return True

    def _have_cards_moved(self, reading: Reading) -> bool:
        return len(changed_piles(self._desktop.screen.capture(), reading)) > 1

    def _dialog(self, hint: Hint) -> Window | None:
        """The one that the profile names, which asks about a move to an empty column."""
        game, target = self._lookout.game, hint.move.target
        if not (game and game.window and game.profile.dialog and target.is_column):
            return None
        own = (
            each for each in self._desktop.windows.listed() if each.program == game.window.program
        )
        return next((each for each in own if game.profile.dialog in each.title), None)

    def _dialog_button(self, hint: Hint) -> Point | None:
        if dialog := self._dialog(hint):
            buttons = buttons_in(self._desktop.screen.capture(), dialog.area)
            for button in buttons[self._lookout.profile.dialog_button - 1 :][:1]:
                if is_same_window(self._desktop.windows.at(button.centre), dialog):
                    return button.centre
        return None
