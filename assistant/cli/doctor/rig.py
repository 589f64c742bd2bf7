"""What the checks of the overlay and of the mouse work with."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from assistant.cli.doctor.marker import Ring, rings_in
from assistant.desktop import Desktop, desktop_name
from assistant.geometry import Point, Rect
from assistant.hints.hint import Leg, Marking
from assistant.live.events import Overlay
from assistant.runtime.clock import Clock

log = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT = 3.0  # seconds: many frames of even a stream that is starting up
WAYLAND_TIMEOUT = 15.0  # seconds: with no graphics card, GNOME may take ten over one frame
POLL = 0.03  # seconds: two frames
TOLERANCE = 2  # in the desktop's units: one for rounding each way


class Sensor(Protocol):
    """A window of ours that senses the pointer. Places are in the desktop's units."""

    def cover(self, place: Rect) -> None: ...

    def shrink(self) -> None: ...

    def last_motion(self) -> Point | None:
        """Where the pointer last moved on it since it was placed."""

    def cursor(self) -> Point:
        """Where Qt says that the pointer is. On Wayland that is stale off our own windows."""


class FoundMarker(NamedTuple):
    marked: Rect
    ring: Ring


@dataclass(frozen=True, slots=True)
class Rig:
    desktop: Desktop
    overlay: Overlay
    sensor: Sensor
    clock: Clock

    @property
    def scale(self) -> float:
        return float(self.desktop.projection().scale)

    @property
    def tolerance(self) -> float:
        """In pixels."""
        return TOLERANCE * self.scale + 1

    def rings(self) -> list[Ring]:
        return rings_in(self.desktop.screen.capture())

    def mark_and_see(self, place: Rect, look: Callable[[], T]) -> T:
        """A stream that drops a frame sends no other until the screen changes, so it is retried."""
        self._mark(place)
        if seen := self.wait_for(look):
            return seen
        self.overlay.hide()
        self._mark(place)
        return self.wait_for(look)

    def _mark(self, place: Rect) -> None:
        self.overlay.show(Marking((Leg(place, None),)))

    def draw_and_find(self, place: Rect) -> Ring | None:
        """Anywhere in the picture. A look-alike that was there before is not taken for it."""
        before = self.rings()

        def new_ring() -> Ring | None:
            return next((r for r in self.rings() if not any(map(r.is_like, before))), None)

        def steady_ring() -> Ring | None:
            """A compositor may slide a window into place."""
            first = new_ring()
            self.clock.sleep(POLL)
            return first if first and first == new_ring() else None

        ring = self.mark_and_see(place, steady_ring)
        log.debug("Marked %s, and saw %s", place, ring)
        return ring

    def shows(self, ring: Ring) -> bool:
        return any(map(ring.is_like, self.rings()))

    def erase(self, ring: Ring) -> bool:
        """Whether it has left the picture. It is retried as a mark is."""
        self.overlay.hide()
        if self.wait_for(lambda: not self.shows(ring)):
            return True
        self._mark(ring.inside)
        self.overlay.hide()
        return self.wait_for(lambda: not self.shows(ring))

    def wait_for(self, look: Callable[[], T]) -> T:
        """Its first true value, or its last."""
        deadline = self.clock.now() + (WAYLAND_TIMEOUT if desktop_name() == "Wayland" else TIMEOUT)
        while not (seen := look()) and self.clock.now() < deadline:
            self.clock.sleep(POLL)
        return seen


def as_text(point: Point) -> str:
    return f"{point.x},{point.y}"
