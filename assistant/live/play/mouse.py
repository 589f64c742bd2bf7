"""The mouse, for as long as the player leaves it to us."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from assistant.desktop.protocols import Button, Pointer
from assistant.geometry import Point, Rect
from assistant.live.events import Halt, StopCause
from assistant.live.play.pacing import CAREFUL, Pace
from assistant.runtime.clock import Clock
from assistant.vision.reading import Layout

log = logging.getLogger(__name__)

NUDGE = 4  # pixels that a mouse drifts when the desk is bumped
FOR_THE_PLAYER = 5.0  # seconds to let go of a key or a button
SETTING_OFF = 8  # pixels: a page may measure a drag from there, and two pass any threshold
UNWATCHED = nullcontext()


class Mouse:
    def __init__(self, pointer: Pointer, clock: Clock) -> None:
        self._pointer, self._clock = pointer, clock
        self._left_at: Point | None = None
        self._found_at: Point | None = None
        self.released_at = -math.inf

    def check(self) -> None:
        """Raises `Halt` if the pointer is not where we put it."""
        if self._left_at and math.dist(now := self._pointer.position(), self._left_at) > NUDGE:
            log.debug("The pointer was left at %s, and is at %s", self._left_at, now)
            self._found_at = None
            raise Halt(StopCause.MOUSE_MOVED, "Stopped, because the mouse was moved.")

    def wait_for_the_player(self) -> None:
        """Until no button or key is held: with Alt, a drag would move the whole window."""
        deadline = self._clock.now() + FOR_THE_PLAYER
        while self._pointer.held() or self._pointer.is_modified():
            if self._clock.now() > deadline:
                reason = "Stopped, because a key or a mouse button is held. Let go of it."
                raise Halt(StopCause.KEY_HELD, reason)
            self._clock.sleep(CAREFUL.beat)

    def give_back(self) -> None:
        """The pointer goes to where the player left it, unless they have taken it since."""
        if self._found_at and self._left_at:
            self._pointer.move(self._found_at)
        self._found_at = self._left_at = None

    def move(self, point: Point) -> None:
        self.check()
        self._found_at = self._found_at or self._pointer.position()
        self._pointer.move(point)
        self._left_at = point

    def stand_aside(self, layout: Layout) -> None:
        """Off the cards, since many apps lift or tint the one under the pointer."""
        self.move(layout.aisle.centre)

    def leave(self, window: Rect) -> None:
        """For its top edge, where no page reaches, unless the pointer has been given back."""
        if self._left_at:
            self.move(Point(window.centre.x, window.top))

    def aim(self, point: Point, pace: Pace) -> None:
        self.move(point)
        self._clock.sleep(pace.beat)

    def click(self, point: Point, button: Button, pace: Pace) -> None:
        with self.holding(point, button, point):
            self._clock.sleep(pace.beat)

    def drag(
        self,
        grab: Point,
        drop: Point,
        button: Button,
        pace: Pace,
        setting_off: AbstractContextManager[None] = UNWATCHED,
        arriving: AbstractContextManager[None] = UNWATCHED,
    ) -> None:
        """The last two go around those motions, and wait for the app to show them."""
        share = SETTING_OFF / max(math.dist(grab, drop), 2 * SETTING_OFF)
        first, start = (_between(grab, drop, steps * share) for steps in (1, 2))
        *path, _ = (_between(start, drop, (step + 1) / pace.steps) for step in range(pace.steps))
        with self.holding(grab, button, drop):
            with setting_off:
                self._glide([first, start], pace.beat)
            self._clock.sleep(pace.linger)
            self._glide(path, pace.beat)
            with arriving:  # a page learns what lies under a drag only from its next motion
                self._glide([Point(drop.x, drop.y + 1)], pace.beat)
            self._glide([Point(drop.x + 1, drop.y), drop][not pace.linger :], pace.linger / 2)
            self._clock.sleep(pace.beat + pace.linger / 2)

    def jiggle(self, pace: Pace) -> None:
        """A page that took up a drag late has seen no motion yet, and a release would jam it."""
        assert self._left_at
        self._glide(
            [Point(self._left_at.x, self._left_at.y + SETTING_OFF), self._left_at], pace.beat
        )

    def _glide(self, points: list[Point], beat: float) -> None:
        for point in points:
            self._clock.sleep(beat)
            self.move(point)

    @contextmanager
    def holding(self, start: Point, button: Button, end: Point) -> Iterator[None]:
        """Whatever happens, the button comes up at `end`: elsewhere a card could go astray."""
        self.move(start)
        self._pointer.press(button)
        try:
            yield
        finally:
            try:
                self._pointer.move(end)
                self._left_at = end
            finally:
                self._pointer.release(button)
                self.released_at = self._clock.now()


def _between(start: Point, end: Point, share: float) -> Point:
    return Point(*(round(a + share * (b - a)) for a, b in zip(start, end, strict=True)))
