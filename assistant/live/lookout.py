"""Keeps the game in sight: waits for the cards to land, and reads them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from assistant.desktop.protocols import Button, Desktop
from assistant.game import Auto, Rules
from assistant.geometry import Point, Rect
from assistant.live.clock import Clock
from assistant.live.following import Game, follow, is_same_window
from assistant.live.profile import Profile
from assistant.live.shelf import Shelf
from assistant.vision import NoBoard, Picture, Reading, differs, is_unchanged

# Times are in seconds.
FRAME = 0.03  # between looks while something moves
GLANCE = 0.08  # and while nothing does
SEARCH = 0.5  # and while no game is in view, when each look at a changed screen is a first sight
RESTLESS = 0.6  # a table with moving scenery is read after this long anyway
REST = 0.08  # piles that hold still this long have landed
REST_BEFORE_AUTO = 0.25  # longer than apps wait before they send a card home
LANDING = 3.0  # cards that have not landed after this long are not merely on their way


class Lookout:
    def __init__(
        self,
        desktop: Desktop,
        profiles: Sequence[Profile],
        clock: Clock,
        shelf: Shelf | None = None,
    ) -> None:
        self._desktop, self._profiles, self._clock, self._shelf = desktop, profiles, clock, shelf
        self._game: Game | None = None
        self._refused: tuple[Picture, NoBoard] | None = None

    @property
    def profile(self) -> Profile:
        """The ways of the app that was last read."""
        return self._game.profile if self._game else Profile()

    def learn(self, profile: Profile) -> None:
        """This holds until another app is seen."""
        self._game = self._game and replace(self._game, profile=profile)

    def look(self) -> Reading | NoBoard:
        """What the screen shows once the cards have landed. The overlay must be hidden."""
        deadline = self._clock.now() + LANDING
        while self._clock.now() < deadline:
            picture = self._rested_picture()
            taken = self._clock.now()
            if self._is_button_held():  # a card held over a pile is not on it
                continue
            game = self._read(picture)
            if isinstance(game, NoBoard):
                return game
            self._clock.sleep(max(taken + _rest_for(game.reading) - self._clock.now(), 0))
            if self.still_shows(game.reading):
                self._game = game
                if self._shelf and game.seen:
                    self._shelf.keep(game.seen)
                return game.reading
        if self._is_button_held():
            return NoBoard("the mouse button is held", "Let go of it.")
        return NoBoard("the cards never hold still", "Turn off the game's moving effects.")

    def still_shows(self, reading: Reading, ignore: Sequence[Rect] = ()) -> bool:
        return is_unchanged(self._desktop.screen.capture(), reading, ignore)

    def wait_for_change(self, reading: Reading, ignore: Sequence[Rect] = ()) -> None:
        while self.still_shows(reading, ignore):
            self._clock.sleep(GLANCE)

    def reaches_game(self, point: Point) -> bool:
        """Whether a click here would go to the game, and not to a window over it."""
        return is_same_window(
            self._desktop.windows.at(point), self._game.window if self._game else None
        )

    def _is_button_held(self) -> bool:
        return self._desktop.pointer.is_down(Button.LEFT)

    def _read(self, picture: Picture) -> Game | NoBoard:
        """One refusal may be a card in flight; after that, first sight is too dear to hurry."""
        if self._refused and _is_same(picture, self._refused[0]):
            seen: Game | NoBoard = self._refused[1]
        else:
            seen = follow(picture, self._game, self._desktop.windows, self._profiles, self._shelf)
        if isinstance(seen, NoBoard) and self._refused:
            self._clock.sleep(SEARCH)
        self._refused = (picture, seen) if isinstance(seen, NoBoard) else None
        return seen

    def _rested_picture(self) -> Picture:
        deadline, picture = self._clock.now() + RESTLESS, self._desktop.screen.capture()
        while self._clock.now() < deadline:
            self._clock.sleep(FRAME)
            before, picture = picture, self._desktop.screen.capture()
            if _is_same(picture, before, self._game.reading.area if self._game else None):
                break
        return picture


def _rest_for(reading: Reading) -> float:
    can_go_home = Rules(auto=Auto.GREEDY).automatic_moves(reading.board)
    return REST_BEFORE_AUTO if can_go_home else REST


def _is_same(picture: Picture, other: Picture, area: Rect | None = None) -> bool:
    whole = Rect(0, 0, *picture.shape[1::-1])
    return picture.shape == other.shape and not differs(picture, other, area or whole)
