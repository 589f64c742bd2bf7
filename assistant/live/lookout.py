"""Keeps the game in sight: waits for the picture to rest, and reads it."""

from __future__ import annotations

from collections.abc import Sequence

from assistant.desktop.protocols import Desktop, Window
from assistant.game import Auto, Rank, Rules
from assistant.geometry import Point, Rect
from assistant.live.clock import Clock
from assistant.live.profile import Profile, profile_for
from assistant.vision import (
    Deck,
    NoBoard,
    Picture,
    Reading,
    Side,
    differs,
    is_unchanged,
    read,
    track,
)

# Times are in seconds.
FRAME = 0.03  # between looks while something moves
GLANCE = 0.08  # and while nothing does
SEARCH = 0.3  # and while no game is known, when each look at a changed screen is a first sight
RESTLESS = 0.6  # a table that never rests, such as an aquarium, is read after this long anyway
REST = 0.08  # piles that hold still this long have landed
REST_BEFORE_AUTO = 0.25  # longer than apps wait before they send a card home


class Lookout:
    """`window` and `profile` are those of the game last read."""

    def __init__(self, desktop: Desktop, profiles: Sequence[Profile], clock: Clock) -> None:
        self._screen, self._windows = desktop.screen, desktop.windows
        self._profiles, self._clock = profiles, clock
        self._known: tuple[Reading, Deck] | None = None
        self._refused: tuple[Picture, NoBoard] | None = None
        self._side: Side | None = None
        self.window: Window | None = None
        self.profile = Profile()

    def look(self) -> Reading | NoBoard:
        """What the screen shows once the cards have landed. The overlay must be hidden."""
        while True:
            picture = self._rested_picture()
            taken = self._clock.now()
            if self._refused and _is_same(picture, self._refused[0]):
                self._clock.sleep(SEARCH)
                return self._refused[1]
            seen, deck = self._tracked(picture) or self._first_sight(picture)
            if isinstance(seen, NoBoard):
                self._refused = picture, seen
                self._clock.sleep(FRAME if self._known else SEARCH)
                return seen
            self._clock.sleep(max(taken + _rest_for(seen) - self._clock.now(), 0))
            if self.still_shows(seen):
                self._known, self._refused = (seen, deck), None
                if any(cards and cards[0].rank > Rank.ACE for _, cards in list(seen.piles())[:8]):
                    self._side = seen.layout.foundations_side
                return seen

    def still_shows(self, reading: Reading, ignore: Sequence[Rect] = ()) -> bool:
        return is_unchanged(self._screen.capture(), reading, ignore)

    def wait_for_change(self, reading: Reading, ignore: Sequence[Rect] = ()) -> None:
        while self.still_shows(reading, ignore):
            self._clock.sleep(GLANCE)

    def reaches_game(self, point: Point) -> bool:
        """Whether a click here would go to the game, and not to a window over it."""
        return _handle(self._windows.at(point)) == _handle(self.window)

    def _rested_picture(self) -> Picture:
        deadline, picture = self._clock.now() + RESTLESS, self._screen.capture()
        while self._clock.now() < deadline:
            self._clock.sleep(FRAME)
            before, picture = picture, self._screen.capture()
            if _is_same(picture, before, self._known[0].area if self._known else None):
                break
        return picture

    def _tracked(self, picture: Picture) -> tuple[Reading, Deck] | None:
        if not self._known:
            return None
        previous, deck = self._known
        seen = track(picture, previous, deck)
        if isinstance(seen, NoBoard):
            return None
        if not self._side and any(card and card.rank is Rank.ACE for card in seen.board.cells):
            return None  # what we took for the cells may be the foundations
        return seen, deck.improved(seen, previous)

    def _first_sight(self, picture: Picture) -> tuple[Reading | NoBoard, Deck]:
        previous = self._known[0] if self._known else None
        seen = read(picture, previous=previous)
        if point := _on_the_table(seen):
            window = self._windows.at(point)
            if _handle(window) != _handle(self.window):
                self.window, self.profile = window, profile_for(window, self._profiles)
                self._side = self.profile.foundations
            if self._side and (
                isinstance(seen, NoBoard) or seen.layout.foundations_side != self._side
            ):
                seen = read(picture, previous=previous, foundations=self._side)
        return seen, Deck.cut_from(seen) if isinstance(seen, Reading) else Deck({})


def _on_the_table(seen: Reading | NoBoard) -> Point | None:
    """A point that surely shows the game's own window."""
    if isinstance(seen, Reading):
        return min(seen.shown().values(), key=lambda part: part.top).centre
    return seen.table.columns[0].centre if seen.table else None


def _rest_for(reading: Reading) -> float:
    can_go_home = Rules(auto=Auto.GREEDY).automatic_moves(reading.board)
    return REST_BEFORE_AUTO if can_go_home else REST


def _is_same(picture: Picture, other: Picture, area: Rect | None = None) -> bool:
    whole = Rect(0, 0, *picture.shape[1::-1])
    return picture.shape == other.shape and not differs(picture, other, area or whole)


def _handle(window: Window | None) -> int | None:
    return window.handle if window else None
