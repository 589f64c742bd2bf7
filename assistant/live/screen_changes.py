"""When the screen is worth another look, with a game on it or without. Waiting costs glances."""

from __future__ import annotations

import math

import cv2

from assistant.desktop.protocols import Desktop, Screen
from assistant.geometry import Rect
from assistant.live.standby import STANDBY_AFTER, Standby
from assistant.runtime.clock import Clock
from assistant.vision.picture import Picture
from assistant.vision.reading import NoBoard, Reading
from assistant.vision.tracking.changes import differs, is_only_restyled, is_unchanged

# Times are in seconds.
TICK = 0.02  # between looks at the mouse: shorter than a click, and than leaving a card takes
GLANCE = 0.12  # between glances at the piles, while nothing is going on
EAGER = 3.0  # after a game is lost from view, when a card in flight is the likely cause
SLOW_GLANCE = 0.3  # between glances at the whole screen after that
GAP_SHARE = 0.25  # of the time searched so far: the gap between first sights
SHORTEST_GAP, LONGEST_GAP = 1.0, 8.0  # the shortest holds when a window has come, gone or moved
GAP_FOR_TINY_CHANGES = 60.0

TINY_CHANGE = 400  # pixels: a caret or a clock changes fewer, and the smallest card's index more
EVERYWHERE = Rect(0, 0, 2**15, 2**15)  # larger than any desktop


def is_same(glance: Picture, other: Picture) -> bool:
    """Either may be a part of a capture, which has no fourth byte."""
    if glance.shape[:2] != other.shape[:2] or not glance.size:
        return glance.shape[:2] == other.shape[:2]
    if glance.shape != other.shape:
        glance, other = _without_fourth_byte(glance), _without_fourth_byte(other)
    return not cv2.norm(glance, other, cv2.NORM_INF)


def _without_fourth_byte(pixels: Picture) -> Picture:
    return pixels if pixels.shape[2] == 3 else cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)  # type: ignore[return-value]


class Glancer:
    """Captures the screen again only when a glance shows that one area of it has changed."""

    def __init__(self, screen: Screen, area: Rect, picture: Picture) -> None:
        self._screen, self._area, self._glance = screen, area, picture[area.slices]
        self.picture = picture  # the latest

    def new_picture(self) -> Picture | None:
        before, self._glance = self._glance, self._screen.glance(self._area)
        if is_same(self._glance, before):
            return None
        self.picture = self._screen.capture()
        return self.picture


class ChangeDetector:
    """Notices when the piles no longer look as in a reading's picture, but for a tint or a glow."""

    def __init__(self, screen: Screen, reading: Reading) -> None:
        self._reading, self._glancer = reading, Glancer(screen, reading.area, reading.picture)
        self._differs = False

    def sees_a_change(self) -> bool:
        if (picture := self._glancer.new_picture()) is not None:
            self._differs = not is_only_restyled(picture, self._reading)
        return self._differs


class GameSearch:
    """Rations first sights while no game is in view.

    One takes most of a second, and the player may be at other work for hours.
    """

    def __init__(self, desktop: Desktop, clock: Clock) -> None:
        self._desktop, self._clock = desktop, clock
        self._began = clock.now()

    def failed(self, picture: Picture, refusal: NoBoard) -> None:
        self.refusal, self._picture, self._failed_at = refusal, picture, self._clock.now()
        self._windows = self._desktop.windows.listed()
        self._glancer = Glancer(self._desktop.screen, EVERYWHERE, picture)
        self._gap, self._glanced_at = math.inf, self._failed_at
        self._standby: Standby | None = None

    @property
    def still_for(self) -> float:
        """How long the screen has shown what was refused."""
        return self._glanced_at - self._failed_at if self._gap >= GAP_FOR_TINY_CHANGES else 0

    @property
    def is_eager(self) -> bool:
        return self._failed_at - self._began < EAGER

    def has_news(self, last: Reading | None) -> bool:
        """Waits a little first. `last` is the game as it was last seen."""
        if self._clock.now() < self._began + STANDBY_AFTER or self._gap <= LONGEST_GAP:
            self._clock.sleep(GLANCE if self.is_eager and last else SLOW_GLANCE)
        else:
            screen = self._desktop.screen
            self._standby = self._standby or Standby(screen, self._clock, self._picture, last)
            if not self._standby.may_see_a_game():
                return False
        self._glanced_at = self._clock.now()
        if (picture := self._glancer.new_picture()) is not None:
            is_back = last is not None and is_unchanged(picture, last)
            self._gap = 0 if is_back else self._gap_for(picture)
        return self._clock.now() >= self._failed_at + self._gap

    def _gap_for(self, picture: Picture) -> float:
        height, width = picture.shape[:2]
        if picture.shape != self._picture.shape:
            return 0
        if not differs(picture, self._picture, whole := Rect(0, 0, width, height)):
            return math.inf
        if not differs(picture, self._picture, whole, TINY_CHANGE / (width * height)):
            return GAP_FOR_TINY_CHANGES
        if self.is_eager:
            return 0
        if self._desktop.windows.listed() != self._windows:
            return SHORTEST_GAP
        return min(max(GAP_SHARE * (self._failed_at - self._began), SHORTEST_GAP), LONGEST_GAP)
