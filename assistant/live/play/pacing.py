"""How fast the mouse goes: carefully at first, and then only as fast as the app keeps up."""

from __future__ import annotations

from typing import NamedTuple

from assistant.live.controls import Speed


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
