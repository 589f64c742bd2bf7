"""Keeps the game in sight: waits for the cards to come to rest, and reads them."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Protocol

from assistant.analysis.history import leads_to
from assistant.analysis.plan import Step
from assistant.desktop.protocols import Desktop
from assistant.game import DECK, Board
from assistant.live.game_state import GameState, ProfileFinder, first_sight, tracked
from assistant.live.presses import Presses
from assistant.live.screen_changes import (
    EVERYWHERE,
    GLANCE,
    TICK,
    ChangeDetector,
    GameSearch,
    is_same,
)
from assistant.runtime.clock import Clock
from assistant.runtime.worker import Worker
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.first_sight import read_picture
from assistant.vision.picture import Picture
from assistant.vision.reading import Cause, NoBoard, Reading
from assistant.vision.tracking.changes import brightness, cards_in_view

log = logging.getLogger(__name__)

# Times are in seconds.
POLL = 0.004  # between looks at a held button, whose release sets the cards down
FRAME = 0.012  # between glances while something moves
RESTLESS = 0.6  # a table with moving scenery is read after this long anyway
REST = 0.045  # piles that hold still this long have landed: no animation skips three frames
REST_BEFORE_AUTO = 0.25  # longer than apps wait before they send a card home
LONG_REST = 0.25  # longer than a busy app takes over one frame
LANDING = 4.0  # cards that have not landed after this long are not merely on their way
ALERT = 0.5  # after a hint or a press, when the next change is likeliest

SQUARELY = 0.02  # card widths: an app lays a card this exactly, and a hand seldom does
DIM = 0.8  # of the cards' brightness: a page puts a darker veil than this behind its pop-ups

HELD = NoBoard(Cause.BUTTON_HELD, "the mouse button is held", "Let go of it.")
NEVER_STILL = NoBoard(
    Cause.NEVER_STILL, "the cards never hold still", "Turn off the game's moving effects."
)
DIMMED = NoBoard(Cause.DIMMED, "the game is dimmed, as under a pop-up", "Close that, then play on.")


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
        self._dimmed_board: Board | None = None
        self.rested_at = 0.0  # when the piles last changed, as far as a look has seen

    @property
    def still_for(self) -> float:
        """How long the screen has been still, with no game on it."""
        return self._search.still_for if self._search else 0

    def look(
        self, known: GameState | None, hinted: Step | None = None, guesses_sides: bool = False
    ) -> GameState | NoBoard:
        """What the screen shows once the cards have landed. The overlay must be hidden.

        The `hinted` move is the likeliest. Only one who will test a guess `guesses_sides`.
        """
        if self._search and not self._search.has_news(known.reading if known else None):
            return self._search.refusal
        deadline = self._clock.now() + LANDING
        while self._clock.now() < deadline:
            if (glance := self._wait_for_rest(known)) is None:  # a held card is on no pile
                continue
            picture = self._desktop.screen.capture()
            seen: GameState | NoBoard | None = known and tracked(picture, known)
            is_last_chance = self._clock.now() + RESTLESS >= deadline
            if not seen and (is_last_chance or self._has_landed(glance, known)):
                seen = self._first_sight(picture, known, guesses_sides)
            if isinstance(seen, GameState) and known and self._is_dimmed(seen.reading, known):
                seen = DIMMED
            if isinstance(seen, NoBoard):
                self._search = self._search or GameSearch(self._desktop, self._clock)
                self._search.failed(picture, seen)
                return seen
            if seen and self.holds_still(seen.reading, self.rested_at + _rest_for(seen, hinted)):
                log.debug("Read, doubting %s:\n%s", seen.reading.doubts, seen.board)
                self._search = self._dimmed_board = None
                self.keep_deck(seen)
                return seen
        return HELD if self.presses.is_held() else NEVER_STILL

    def holds_still(self, reading: Reading, until: float = 0) -> bool:
        """Whether the piles are still as read at that time of the clock."""
        detector = ChangeDetector(self._desktop.screen, reading)
        while (left := until - self._clock.now()) > 0:
            self._clock.sleep(min(left, TICK))
            if self.presses.is_held() or (left > TICK and detector.sees_a_change()):
                return False
        return not detector.sees_a_change()

    def stands_until(self, detector: ChangeDetector | None, is_done: Callable[[], bool]) -> bool:
        """Waits, however long, for that or for the piles to change. Says if they have not."""
        stirred_at = glanced_at = self._clock.now()
        while detector and not is_done():
            self._clock.sleep(TICK)
            now = self._clock.now()
            stirred_at = now if self.presses.is_held() else stirred_at
            if now < stirred_at + ALERT or now >= glanced_at + GLANCE:
                glanced_at = now
                if detector.sees_a_change():
                    return False
        return detector is not None

    def keep_deck(self, game: GameState) -> None:
        if self._decks and game.deck:
            self._decks.keep(game.deck)

    def _wait_for_rest(self, known: GameState | None) -> Picture | None:
        """Until two glances are alike. Returns the last, unless a button is down."""
        deadline, glance = self._clock.now() + RESTLESS, None
        while (now := self._clock.now()) < deadline:
            before, glance = glance, self._glance(known)
            if before is not None and glance is not None and is_same(glance, before):
                break
            self.rested_at = now
            self._clock.sleep(FRAME)
        return glance

    def _has_landed(self, glance: Picture, known: GameState | None) -> bool:
        """First sight is too slow to spend on a card that a jerky animation has left in the air."""
        if not known or (self._search and not self._search.is_eager):
            return True
        while self._clock.now() < self.rested_at + LONG_REST:
            self._clock.sleep(FRAME)
            if (later := self._glance(known)) is None or not is_same(later, glance):
                return False
        return True

    def _glance(self, known: GameState | None) -> Picture | None:
        area = known.reading.area if known else EVERYWHERE
        return None if self.presses.is_held() else self._desktop.screen.glance(area)

    def _first_sight(
        self, picture: Picture, known: GameState | None, guesses_sides: bool
    ) -> GameState | NoBoard:
        def read(picture: Picture, **knowledge: Any) -> Reading | NoBoard:
            return self._worker.run(lambda _: read_picture(picture, **knowledge))

        decks, windows = self._decks.decks() if self._decks else (), self._desktop.windows
        seen = first_sight(picture, known, windows, self._profile_of, decks, read, guesses_sides)
        if isinstance(seen, NoBoard):
            log.debug("First sight: %s", seen)
        else:
            log.debug(
                "First sight: %s in %r", seen.reading.area, seen.window and seen.window.program
            )
        return seen

    def _is_dimmed(self, now: Reading, known: GameState) -> bool:
        """The same cards, but darker. A player who goes on playing shows that it is no pop-up."""
        home = sum(now.board.foundations)
        if now.board.is_won or brightness(now) >= DIM * known.brightness:
            return False
        if 2 * len(cards_in_view(now.picture, known.reading)) < len(DECK) - home:
            return False  # another deck, or another game
        first = self._dimmed_board = self._dimmed_board or now.board
        return now.board == first or home > sum(first.foundations)


def _rest_for(game: GameState, hinted: Step | None) -> float:
    """How long the piles must hold still to be believed."""
    profile = game.profile
    if profile.auto_moves.is_likely(game.board, profile.auto.value):
        return REST_BEFORE_AUTO
    is_expected = hinted and leads_to(hinted, game.board, profile.rules)
    return 0 if is_expected and _lies_squarely(game.reading) else REST


def _lies_squarely(reading: Reading) -> bool:
    """Whether each pile's last card is where the app puts cards, and not where it was let go."""
    reach, rects = SQUARELY * reading.layout.card_width, reading.cards
    columns = reading.board.columns
    steps = [rects[b].top - rects[a].top for column in columns for a, b in pairwise(column)]
    for place, cards in reading.piles():
        if cards:
            last, under = rects[cards[-1]], rects[cards[-2]] if cards[1:] else place
            down = last.top - under.top
            is_usual = sum(abs(down - step) <= reach for step in steps) > 1
            if abs(last.left - under.left) > reach or not (
                is_usual if cards[1:] else abs(down) <= reach
            ):
                return False
    return True
