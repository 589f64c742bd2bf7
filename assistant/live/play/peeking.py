"""Settles doubts in the apps that show a covered card while the right button is held on it."""

from __future__ import annotations

from assistant.desktop.protocols import Button
from assistant.game import Card
from assistant.geometry import Rect
from assistant.live.observer import FRAME
from assistant.live.play.gestures import Mover
from assistant.live.play.mouse import CAREFUL, Mouse
from assistant.live.seat import Seat
from assistant.vision import Reading
from assistant.vision.tracking.corrections import peeked

FOR_A_PEEK = 0.5  # seconds for the card to show, and as long for it to be covered again
MOST_IN_VAIN = 3  # peeks that show nothing, after which this app is taken to have none


class Peeker:
    def __init__(self, seat: Seat, mover: Mover, hands: Mouse) -> None:
        self._screen, self._lookout, self._clock = seat.desktop.screen, seat.lookout, seat.clock
        self._mover, self._hands = mover, hands
        self._in_vain: list[Rect] = []

    def peek(self, reading: Reading) -> bool:
        """At one card in doubt, if there is one to try. The table must then be read again."""
        if not self._lookout.profile.peek or len(self._in_vain) >= MOST_IN_VAIN:
            return False
        # A right click on an exposed card may play it.
        covered = {card for column in reading.board.columns for card in column[:-1]}
        cards = (card for group in reading.doubts for card in group if card in covered)
        card = next((card for card in cards if reading.cards[card] not in self._in_vain), None)
        if not card:
            return False
        if self._lookout.still_shows(reading):
            if truth := self._look_at(card, reading):
                self._lookout.correct(card, truth)
            else:
                self._in_vain.append(reading.cards[card])
        return True

    def _look_at(self, card: Card, reading: Reading) -> Card | None:
        point, truth = reading.shown()[card].centre, None
        self._mover.check_reach(point)
        self._hands.aim(point, CAREFUL)
        with self._hands.holding(point, Button.RIGHT, point):
            deadline = self._clock.now() + FOR_A_PEEK
            while not truth and self._clock.now() < deadline:
                self._clock.sleep(FRAME)
                truth = peeked(self._screen.capture(), reading, card)
        self._mover.stand_aside(reading)
        deadline = self._clock.now() + FOR_A_PEEK
        while not self._lookout.still_shows(reading) and self._clock.now() < deadline:
            self._clock.sleep(FRAME)
        return truth
