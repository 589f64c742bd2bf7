"""Notices, at little cost, when the piles no longer look as they did."""

from __future__ import annotations

from dataclasses import replace

import cv2

from assistant.desktop.protocols import Desktop, Screen
from assistant.geometry import Rect
from assistant.live.presses import Presses
from assistant.runtime.clock import Clock
from assistant.vision import NoBoard, Reading
from assistant.vision.picture import Picture
from assistant.vision.tracking.changes import differs, is_unchanged

# Times are in seconds.
TICK = 0.03  # between looks at the mouse: shorter than a click, and than leaving a card takes
GLANCE = 0.12  # between looks at the piles, while no button is down

EVERYWHERE = Rect(0, 0, 2**15, 2**15)  # larger than any desktop

# Times are in seconds.
EAGER = 3.0  # after a game is lost from view, when a card in flight is the likely cause
POLL = 0.3  # between glances after that
GAP_SHARE = 0.25  # of the time searched so far: the gap between first sights
SHORTEST_GAP, LONGEST_GAP = 1.0, 8.0  # the shortest holds when a window has come, gone or moved
GAP_FOR_TRIFLES = 60.0
TRIFLE = 400  # pixels: a caret or a clock changes fewer, and the smallest card's index more


class ChangeDetector:
    """It goes by the screen as it is when it takes up its post, with whatever is drawn there."""

    def __init__(self, screen: Screen, touches: Presses, clock: Clock, reading: Reading) -> None:
        self._screen, self._touches, self._clock = screen, touches, clock
        self._area = reading.area
        self._glance, self._glanced = screen.glance(self._area), clock.now()
        self._posted = replace(reading, picture=screen.capture())

    @property
    def picture(self) -> Picture:
        return self._posted.picture

    def sees_a_change(self) -> bool:
        """Waits for a tick first."""
        self._clock.sleep(TICK)
        if not self._touches.is_held() and self._clock.now() < self._glanced + GLANCE:
            return False
        glance, self._glanced = self._screen.glance(self._area), self._clock.now()
        if is_same(glance, self._glance):
            return False
        self._glance = glance
        return not is_unchanged(self._screen.capture(), self._posted)


def is_same(glance: Picture, other: Picture) -> bool:
    return glance.shape == other.shape and not (
        glance.size and cv2.norm(glance, other, cv2.NORM_INF)
    )


class GameSearch:
    def __init__(self, desktop: Desktop, clock: Clock) -> None:
        self._desktop, self._clock = desktop, clock
        self._began = clock.now()

    def failed(self, picture: Picture, refusal: NoBoard) -> None:
        self.refusal, self._picture, self._failed_at = refusal, picture, self._clock.now()
        self._windows = self._desktop.windows.listed()
        self._glance: Picture | None = None
        self._gap = float("inf")

    @property
    def still_for(self) -> float:
        """How long the screen has shown what was refused."""
        is_still = self._glance is not None and self._gap >= GAP_FOR_TRIFLES
        return self._clock.now() - self._failed_at if is_still else 0

    @property
    def is_eager(self) -> bool:
        return self._failed_at - self._began < EAGER

    def has_news(self, last: Reading | None) -> bool:
        """Waits a little first. `last` is the game as it was last seen."""
        self._clock.sleep(GLANCE if self.is_eager and last else POLL)
        glance = self._desktop.screen.glance(EVERYWHERE)
        if self._glance is None or not is_same(glance, self._glance):
            self._glance, picture = glance, self._desktop.screen.capture()
            if last and is_unchanged(picture, last):
                return True
            self._gap = self._gap_for(picture)
        return self._clock.now() >= self._failed_at + self._gap

    def _gap_for(self, picture: Picture) -> float:
        height, width = picture.shape[:2]
        if picture.shape != self._picture.shape:
            return 0
        if not differs(picture, self._picture, whole := Rect(0, 0, width, height)):
            return float("inf")
        if not differs(picture, self._picture, whole, TRIFLE / (width * height)):
            return GAP_FOR_TRIFLES
        if self.is_eager:
            return 0
        if self._desktop.windows.listed() != self._windows:
            return SHORTEST_GAP
        return min(max(GAP_SHARE * (self._failed_at - self._began), SHORTEST_GAP), LONGEST_GAP)
