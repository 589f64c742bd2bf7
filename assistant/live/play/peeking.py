"""Settles doubts in the apps that show a covered card while a button is held on it."""

from __future__ import annotations

from assistant.game import Card
from assistant.geometry import Rect
from assistant.live.game_state import GameState
from assistant.live.observer import FRAME
from assistant.live.play.mouse import Mouse
from assistant.live.play.mouse_move import check_reach
from assistant.live.play.pacing import CAREFUL
from assistant.live.screen_changes import ChangeDetector, Glancer
from assistant.live.session import Session
from assistant.vision.tracking.corrections import peeked

FOR_A_PEEK = 0.5  # seconds for the card to show
FOR_ITS_END = 1.5  # and to be covered again: PySol shows it for a second, however short the press
MOST_IN_VAIN = 3  # peeks that show nothing, after which this app is taken to have none


class Peeker:
    def __init__(self, session: Session, mouse: Mouse) -> None:
        self._session, self._mouse = session, mouse
        self._in_vain: list[Rect] = []

    def peek(self, game: GameState) -> bool:
        """At one card in doubt, if there is one to try. The table must then be read again."""
        reading = game.reading
        if not game.profile.peek.value or len(self._in_vain) >= MOST_IN_VAIN:
            return False
        # A right click on an exposed card may play it.
        covered = {card for column in game.board.columns for card in column[:-1]}
        cards = (card for group in reading.doubts for card in group if card in covered)
        card = next((card for card in cards if reading.cards[card] not in self._in_vain), None)
        if card and self._session.presenter.still_shows(reading):
            if truth := self._look_at(card, game):
                self._session.correct(card, truth)
            else:
                self._in_vain.append(reading.cards[card])
        return card is not None

    def _look_at(self, card: Card, game: GameState) -> Card | None:
        screen, clock, reading = self._session.desktop.screen, self._session.clock, game.reading
        point, truth = reading.shown()[card].centre, None
        glancer = Glancer(screen, reading.cards[card], reading.picture)
        check_reach(self._session, game, point)
        self._mouse.aim(point, CAREFUL)
        with self._mouse.holding(point, game.profile.app.peek_button, point):
            deadline = clock.now() + FOR_A_PEEK
            while not truth and clock.now() < deadline:
                clock.sleep(FRAME)
                if (picture := glancer.new_picture()) is not None:
                    truth = peeked(picture, reading, card)
        self._mouse.stand_aside(reading.layout)
        detector, deadline = ChangeDetector(screen, reading), clock.now() + FOR_ITS_END
        while detector.sees_a_change() and clock.now() < deadline:
            clock.sleep(FRAME)
        return truth
