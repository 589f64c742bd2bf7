"""Keeps the game in sight: waits for the cards to come to rest, and reads them."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from assistant.desktop.protocols import Desktop
from assistant.game import Board
from assistant.hints.hint import Hint
from assistant.live.expected_move import ExpectedMove
from assistant.live.game_state import (
    GameState,
    ProfileFinder,
    first_sight,
    retitled,
    tracked,
    without_analysis_boards,
)
from assistant.live.presses import Presses
from assistant.live.screen_changes import (
    EVERYWHERE,
    GLANCE,
    TICK,
    ChangeDetector,
    GameSearch,
    Glancer,
    is_same,
)
from assistant.runtime.clock import Clock
from assistant.runtime.worker import Worker
from assistant.vision import nets
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.first_sight import read_picture
from assistant.vision.picture import Picture
from assistant.vision.reading import Cause, NoBoard, Reading
from assistant.vision.tracking.changes import (
    DIM,
    brightness,
    differs,
    foundations_differ,
    is_mostly_in_view,
)

log = logging.getLogger(__name__)

# Times are in seconds.
POLL = 0.002  # between looks for what is just about to happen
FRAME = 0.012  # between glances while something moves
RESTLESS = 0.6  # a table with moving scenery is read after this long anyway
REST = 0.045  # piles that hold still this long have landed: no animation skips three frames
WORTH_READING = 0.025  # of that rest; the reading fills the remainder
SHORT_REST = 0.017  # one frame, for the hinted move with its cards exactly in place
REST_BEFORE_AUTO = 0.25  # longer than apps wait before they send a card home
LONG_REST = 0.25  # longer than a busy app takes over one frame
STALL = 1.2  # and than a page on a busy machine leaves a card hanging over the same table
LANDING = 4.0  # cards that have not landed after this long are not merely on their way
ALERT = 0.5  # after a hint or a press, when the next change is likeliest

HELD = NoBoard(Cause.BUTTON_HELD, "the mouse button is held", "Let go of it.")
NEVER_STILL = NoBoard(
    Cause.NEVER_STILL, "the cards never hold still", "Turn off the game's moving effects."
)
FLYING = NoBoard(Cause.CARD_IN_THE_AIR, "cards are flying home", "Let them land.")
DIMMED = NoBoard(Cause.DIMMED, "the game is dimmed, as under a pop-up", "Close that, then play on.")
HOVER_CAUSES = (Cause.COVERED, Cause.CARD_IN_THE_AIR, Cause.NOT_ONE_DECK, Cause.ILLEGIBLE)


class DeckSource(Protocol):
    """Where learned decks come from, and where what is seen of them goes."""

    def decks(self) -> Sequence[LearnedDeck]: ...

    def keep(self, seen: LearnedDeck) -> None:
        """Takes all that has been seen of the deck on screen. It neither waits nor fails."""


class Observer:
    def __init__(
        self,
        desktop: Desktop,
        clock: Clock,
        worker: Worker,
        profile_of: ProfileFinder,
        decks: DeckSource | None = None,
    ) -> None:
        self._desktop, self._clock, self._worker = desktop, clock, worker
        self._profile_of, self._decks = profile_of, decks
        self.presses = Presses(desktop.pointer)
        self._search: GameSearch | None = None
        self._light = 1.0  # of the last reading, against the brightest: a veil may fade in
        self._dimmed_board: Board | None = None
        self._is_trackable = True  # the last move was followed with no first sight
        self.rested_at = 0.0  # when the piles last changed, as far as a look has seen

    @property
    def still_for(self) -> float:
        """How long the screen has been still, with no game on it."""
        return self._search.still_for if self._search else 0

    def look(
        self,
        known: GameState | None,
        hint: Hint | None = None,
        has_mouse: bool = False,
        stay: float = 0,
    ) -> GameState | NoBoard:
        """What the screen shows once the cards have landed. The overlay must be hidden.

        `hint` was given on the known board. Only the mouse can test a guess at the sides.
        Any other board must `stay` for so many seconds, as its move could yet be refused.
        """
        if self._search and not self._search.has_news(known.reading if known else None):
            return self._search.refusal
        deadline, screen = self._clock.now() + LANDING + stay, self._desktop.screen
        expected = ExpectedMove(screen, hint, known) if hint and known else None
        last: Picture | None = None
        are_flying_home = False
        while self._clock.now() < deadline:
            if (picture := self._picture_at_rest(known, expected)) is None:
                continue
            if known and last is not None and foundations_differ(picture, last, known.reading):
                are_flying_home = True
            last = picture
            seen: GameState | NoBoard | None = tracked(picture, known) if known else None
            if known and isinstance(seen, GameState):
                seen = retitled(seen, known, self._desktop.windows, self._profile_of)
            is_tracked = seen is not None
            is_last_chance = self._clock.now() + RESTLESS >= deadline and not are_flying_home
            if not seen and (is_last_chance or self._has_landed(picture, known)):
                seen = self._first_sight(picture, known, guesses_sides=has_mouse)
            if not seen:
                continue
            light = self._light * brightness(picture, known.reading) if known else 1
            if isinstance(seen, NoBoard) or self._is_dimmed(seen.board, light, has_mouse):
                self._search = self._search or GameSearch(self._desktop, self._clock)
                refusal = self._blaming(seen, known) if isinstance(seen, NoBoard) else DIMMED
                self._search.failed(picture, refusal)
                return refusal
            is_new = known is not None and seen.board != known.board
            if self._rests_long_enough(seen, expected, stay * is_new):
                self._is_trackable = is_tracked if is_new else self._is_trackable
                return self._accepted(seen, light)
        return HELD if self.presses.is_held() else FLYING if are_flying_home else NEVER_STILL

    def holds_still(self, reading: Reading, until: float = 0) -> bool:
        """Whether the piles are still as read at that time of the clock."""
        detector = ChangeDetector(self._desktop.screen, reading)
        while (left := until - self._clock.now()) > 0:
            self._clock.sleep(min(left, FRAME))
            if self.presses.is_held() or (left > FRAME and detector.sees_a_change()):
                return False
        return not detector.sees_a_change()

    def wait_unless_changed(
        self, detector: ChangeDetector | None, is_done: Callable[[], bool]
    ) -> bool:
        """Waits, however long, for that or for the piles to change. Says if they have not."""
        stirred_at = glanced_at = self._clock.now()
        while detector and not is_done():
            stirred_at = self._clock.now() if self.presses.is_held() else stirred_at
            self._clock.sleep(TICK)
            if (now := self._clock.now()) < stirred_at + ALERT or now >= glanced_at + GLANCE:
                glanced_at = now
                if detector.sees_a_change():
                    return False
        return detector is not None

    def keep_deck(self, game: GameState) -> None:
        if self._decks and game.deck:
            self._decks.keep(game.deck)

    def _rests_long_enough(
        self, game: GameState, expected: ExpectedMove | None, stay: float
    ) -> bool:
        """For as long as it takes to believe this board."""
        if game.profile.auto_moves.is_likely(game.board, game.profile.auto_in_effect):
            stay = max(stay, REST_BEFORE_AUTO)
        if stay or not (expected and expected.has_led_to(game.board)):
            return self.holds_still(game.reading, self.rested_at + max(stay, REST))
        self._clock.sleep(max(self.rested_at + SHORT_REST - self._clock.now(), 0))
        return not expected.has_stirred()

    def _blaming(self, refusal: NoBoard, known: GameState | None) -> NoBoard:
        """The pointer, if it rests on a card: an app may draw that one quite differently."""
        pointer, cards = self._desktop.pointer.position(), known.reading.cards if known else {}
        if refusal.cause in HOVER_CAUSES and any(pointer in card for card in cards.values()):
            return replace(refusal, remedy=f"Move the pointer off the cards. {refusal.remedy}")
        return refusal

    def _accepted(self, game: GameState, light: float) -> GameState:
        log.debug("Read, doubting %s:\n%s", game.reading.doubts, game.board)
        self._search = self._dimmed_board = None
        self._light = light if DIM <= light < 1 else 1
        self.keep_deck(game)
        return game

    def _picture_at_rest(
        self, known: GameState | None, expected: ExpectedMove | None
    ) -> Picture | None:
        """Once glances stay alike, or the expected move has landed. A held card never has."""
        screen, area = self._desktop.screen, known.reading.area if known else EVERYWHERE
        deadline, glance, glanced_at = self._clock.now() + RESTLESS, None, -math.inf
        while (now := self._clock.now()) < deadline:
            if self.presses.is_held():
                glance = None
            elif expected and expected.lands():
                self.rested_at, picture = now, screen.capture()
                if not expected.has_stirred():
                    return picture
            elif now >= glanced_at + FRAME:
                before, glance, glanced_at = glance, screen.glance(area), self._clock.now()
                if before is None or not is_same(glance, before):
                    self.rested_at = now
                elif now >= self.rested_at + WORTH_READING:
                    break
            self._clock.sleep(POLL if expected else FRAME)
        return None if glance is None else screen.capture()

    def _has_landed(self, picture: Picture, known: GameState | None) -> bool:
        """First sight is too slow to spend on a card that a jerky animation has left in the air."""
        if not known or (self._search and not self._search.is_eager):
            return True
        area = known.reading.area
        glancer = Glancer(self._desktop.screen, area, picture)
        may_hang = self._is_trackable and is_mostly_in_view(picture, known.reading)
        while self._clock.now() < self.rested_at + (STALL if may_hang else LONG_REST):
            if self.presses.is_held():
                return False
            if (later := glancer.new_picture()) is not None and differs(later, picture, area):
                return False
            self._clock.sleep(FRAME)
        return True

    def _first_sight(
        self, picture: Picture, known: GameState | None, guesses_sides: bool
    ) -> GameState | NoBoard:
        def read(picture: Picture, **knowledge: Any) -> Reading | NoBoard:
            rest = without_analysis_boards(picture, windows.listed())
            seen = self._worker.run(lambda _: read_picture(rest, **knowledge))
            return replace(seen, picture=picture) if isinstance(seen, Reading) else seen

        decks, windows = self._decks.decks() if self._decks else (), self._desktop.windows
        seen = first_sight(picture, known, windows, self._profile_of, decks, read, guesses_sides)
        nets.unload()
        if isinstance(seen, NoBoard):
            log.debug("First sight: %s", seen)
        else:
            log.debug(
                "First sight: %s in %r", seen.reading.area, seen.window and seen.window.program
            )
        return seen

    def _is_dimmed(self, board: Board, light: float, has_mouse: bool) -> bool:
        """A player who goes on playing shows that no pop-up is the cause."""
        if light >= DIM or board.is_won:
            return False
        before, self._dimmed_board = self._dimmed_board or board, board
        may_be_the_apps_move = sum(board.foundations) > sum(before.foundations)
        return has_mouse or board == before or may_be_the_apps_move
