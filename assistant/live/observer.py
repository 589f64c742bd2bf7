"""Where learned decks come from, and where what is seen of them goes."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from assistant.desktop.protocols import Desktop
from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.live.game_state import (
    GameState,
    first_sight,
    is_same_window,
    tracked,
    with_correction,
)
from assistant.live.presses import Presses
from assistant.live.screen_changes import EVERYWHERE, ChangeDetector, GameSearch, is_same
from assistant.profiles.profile import Profile, ProfileFinder
from assistant.runtime.clock import Clock
from assistant.vision import Cause, NoBoard, Reading
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.first_sight import read_picture
from assistant.vision.picture import Picture
from assistant.vision.tracking.changes import is_unchanged

log = logging.getLogger(__name__)

# Times are in seconds.
FRAME = 0.012  # between glances while something moves
RESTLESS = 0.6  # a table with moving scenery is read after this long anyway
REST = 0.045  # piles that hold still this long have landed: no animation skips three frames
REST_BEFORE_AUTO = 0.25  # longer than apps wait before they send a card home
LONG_REST = 0.25  # longer than a busy app takes over one frame
LANDING = 4.0  # cards that have not landed after this long are not merely on their way

HELD = NoBoard(Cause.BUTTON_HELD, "the mouse button is held", "Let go of it.")
NEVER_STILL = NoBoard(
    Cause.NEVER_STILL, "the cards never hold still", "Turn off the game's moving effects."
)


class DeckSource(Protocol):
    def decks(self) -> Sequence[LearnedDeck]: ...

    def keep(self, seen: LearnedDeck) -> None:
        """Takes all that has been seen of the deck on screen. It neither waits nor fails."""


class Observer:
    def __init__(
        self,
        desktop: Desktop,
        profile_of: ProfileFinder,
        clock: Clock,
        shelf: DeckSource | None = None,
    ) -> None:
        self._desktop, self._profile_of = desktop, profile_of
        self._clock, self._shelf = clock, shelf
        self.touches = Presses(desktop.pointer)
        self.game: GameState | None = None  # as it was last read
        self.guesses_sides = False  # for one who will put the guess to the test
        self._search: GameSearch | None = None
        self._rested_at = 0.0

    @property
    def profile(self) -> Profile:
        """The ways of the app that was last read."""
        return self.game.profile if self.game else Profile()

    @property
    def empty_for(self) -> float:
        """How long the screen has been still, with no game on it."""
        return self._search.still_for if self._search else 0

    def learn(self, profile: Profile) -> None:
        """This holds until another app is seen."""
        self.game = self.game and replace(self.game, profile=profile)

    def correct(self, seen: Card, truth: Card) -> None:
        if self.game:
            self._accept(with_correction(self.game, seen, truth))

    def look(self) -> Reading | NoBoard:
        """What the screen shows once the cards have landed. The overlay must be hidden."""
        if self._search and not self._search.has_news(self.game.reading if self.game else None):
            return self._search.refusal
        deadline = self._clock.now() + LANDING
        while self._clock.now() < deadline:
            glance = self._wait_for_rest()
            if glance is None:  # a card held over a pile is not on it
                continue
            picture = self._desktop.screen.capture()
            game: GameState | NoBoard | None = tracked(picture, self.game) if self.game else None
            if not game and (self._clock.now() + RESTLESS >= deadline or self._has_landed(glance)):
                game = self._first_sight(picture)
            if isinstance(game, NoBoard):
                return game
            if game and self.holds_still(game.reading, _rest_for(game)):
                self._accept(game)
                self._search = None
                return game.reading
        return HELD if self.touches.is_held() else NEVER_STILL

    def holds_still(self, reading: Reading, seconds: float) -> bool:
        """Whether the piles are still as read, this long after they came to rest."""
        while (left := self._rested_at + seconds - self._clock.now()) > 0:
            self._clock.sleep(min(left, FRAME))
            is_far_off = left > 2 * REST  # so it pays to notice a change now, and not then
            if self.touches.is_held() or (is_far_off and not self.still_shows(reading)):
                return False
        return self.still_shows(reading)

    def still_shows(self, reading: Reading, ignore: Sequence[Rect] = ()) -> bool:
        return is_unchanged(self._desktop.screen.capture(), reading, ignore)

    def post_sentry(self, reading: Reading) -> ChangeDetector:
        return ChangeDetector(self._desktop.screen, self.touches, self._clock, reading)

    def reaches_game(self, point: Point) -> bool:
        """Whether a click here would go to the game, and not to a window over it."""
        return is_same_window(
            self._desktop.windows.at(point), self.game.window if self.game else None
        )

    def is_game_uncovered(self) -> bool:
        """Whether its window is where it was, with no other over the piles that held cards."""
        if not (self.game and self.game.window):
            return False
        places = (place for place, cards in self.game.reading.piles() if cards)
        windows = (self._desktop.windows.at(place.centre) for place in places)
        was = self.game.window
        return all(now and (now.handle, now.area) == (was.handle, was.area) for now in windows)

    def _accept(self, game: GameState) -> None:
        self.game = game
        program = game.window.program if game.window else None
        log.debug("Read in %r, doubting %s:\n%s", program, game.reading.doubts, game.reading.board)
        if self._shelf and game.seen:
            self._shelf.keep(game.seen)

    def _wait_for_rest(self) -> Picture | None:
        """Until two glances are alike. Returns the last, unless a button is down."""
        deadline, glance = self._clock.now() + RESTLESS, None
        while (now := self._clock.now()) < deadline:
            before, glance = glance, self._glance()
            if before is not None and glance is not None and is_same(glance, before):
                break
            self._rested_at = now
            self._clock.sleep(FRAME)
        return glance

    def _has_landed(self, glance: Picture) -> bool:
        """First sight is too slow to spend on a card that a jerky animation has left in the air."""
        if not self.game or (self._search and not self._search.is_eager):
            return True
        while self._clock.now() < self._rested_at + LONG_REST:
            self._clock.sleep(FRAME)
            if (later := self._glance()) is None or not is_same(later, glance):
                return False
        return True

    def _glance(self) -> Picture | None:
        area = self.game.reading.area if self.game else EVERYWHERE
        return None if self.touches.is_held() else self._desktop.screen.glance(area)

    def _read(self, picture: Picture, **knowledge: Any) -> Reading | NoBoard:
        return self._clock.beside(lambda: read_picture(picture, **knowledge))

    def _first_sight(self, picture: Picture) -> GameState | NoBoard:
        decks = self._shelf.decks() if self._shelf else ()
        seen = first_sight(
            picture,
            self.game,
            self._desktop.windows,
            self._profile_of,
            decks,
            self._read,
            guesses_sides=self.guesses_sides,
        )
        log.debug("First sight: %s", seen if isinstance(seen, NoBoard) else seen.reading.area)
        if isinstance(seen, NoBoard):
            self._search = self._search or GameSearch(self._desktop, self._clock)
            self._search.failed(picture, seen)
        return seen


def _rest_for(game: GameState) -> float:
    return REST_BEFORE_AUTO if game.profile.sending.may_follow(game.reading.board) else REST
