"""How fast the mouse goes: carefully at first, and then only as fast as the app keeps up."""

from __future__ import annotations

import logging
import math
from typing import NamedTuple

from assistant.desktop.protocols import Screen
from assistant.geometry import Rect
from assistant.live.controls import Speed
from assistant.live.screen_changes import is_same
from assistant.runtime.clock import Clock

log = logging.getLogger(__name__)


class Pace(NamedTuple):
    """Times are in seconds."""

    steps: int  # of a drag: toolkits begin one only after some motion with the button down
    beat: float  # between events, so that none is merged with the next
    linger: float = 0  # after setting off and before the release: drag-and-drop needs an answer
    preview: float = 0  # for which the hint stands before the move


PACES = {
    Speed.WATCHABLE: Pace(24, 0.016, linger=0.1, preview=0.6),
    Speed.BRISK: Pace(2, 0.008),
    Speed.FASTEST: Pace(2, 0.003),
}
CAREFUL = Pace(6, 0.02, linger=0.1)  # for an app that is not known to take a quicker drag
STEADY = Pace(3, 0.016, linger=0.03)

TO_SPEED_UP = 2  # moves in a row that the app takes at one pace
WARIER = 6  # times as many of those after each move that was too quick for it

# Times are in seconds.
LOOK_EVERY = 0.015  # at the card that was moved
SETTLED = 0.25  # with no pixel of it changing
LENGTHY = 0.4  # from its release: an app that takes longer is playing an effect
MOST_SETTLING = 2.0  # after which it is scenery that moves

TO_TRUST = 2  # more quick landings than lengthy ones, after which none is waited for


class Settling:
    """Waits while an app goes on drawing a card that it has taken.

    The card can be read well before that, but a press meanwhile is lost, or jams a page for good.
    """

    def __init__(self, screen: Screen, clock: Clock) -> None:
        self._screen, self._clock = screen, clock
        self._area: Rect | None = None
        self._trust = 0
        self._released_at = self._changed_at = self._looked_at = -math.inf

    def begin(self, target: Rect | None, released_at: float) -> None:
        self._area = target if self._trust < TO_TRUST else None
        self._released_at = self._changed_at = released_at
        if self._area:
            self._glance = self._screen.glance(self._area)

    def look(self) -> None:
        """As often as can be, from `begin` to the end of `wait`."""
        if self._area and (now := self._clock.now()) >= self._looked_at + LOOK_EVERY:
            before, self._glance = self._glance, self._screen.glance(self._area)
            self._looked_at = now
            self._changed_at = self._changed_at if is_same(self._glance, before) else now

    def wait(self, *, was_taken: bool) -> None:
        """Once the board has been read, and before anything is drawn over it."""
        if not self._area:
            return
        deadline = self._clock.now() + MOST_SETTLING
        while self._looked_at < min(self._changed_at + SETTLED, deadline):
            self._clock.sleep(LOOK_EVERY)
            self.look()
        is_lengthy = self._released_at + LENGTHY < self._changed_at < deadline - SETTLED
        log.debug("The target settled in %.2f s", self._changed_at - self._released_at)
        self._area = None
        if was_taken:  # a refused card leaves early
            self._trust = max(self._trust + (-1 if is_lengthy else 1), -TO_TRUST)

    def was_too_soon(self) -> None:
        self._trust = -TO_TRUST


class Pacer:
    def __init__(self, speed: Speed) -> None:
        fastest = PACES[speed]
        self._paces = (fastest,) if fastest.linger else (CAREFUL, STEADY, fastest)
        self._gear, self._taken = 0, 0
        self._needed = [TO_SPEED_UP for _ in self._paces]

    @property
    def pace(self) -> Pace:
        return self._paces[self._gear]

    @property
    def careful(self) -> Pace:
        return self._paces[0]

    def was_taken(self) -> None:
        self._taken += 1
        if self._taken >= self._needed[self._gear] and self.pace != self._paces[-1]:
            self._gear, self._taken = self._gear + 1, 0

    def was_too_quick(self) -> None:
        self._gear, self._taken = max(self._gear - 1, 0), 0
        self._needed[self._gear] *= WARIER
