"""Pictures of the macOS desktop, with all of a Retina monitor's pixels."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import mss
import mss.darwin
import numpy as np
import Quartz
from mss.exception import ScreenShotError
from numpy.typing import NDArray

from assistant.desktop.grabbing import GrabbedScreen
from assistant.desktop.macos.permissions import SCREEN, remedy
from assistant.desktop.monitors import Monitor, Monitors
from assistant.geometry import Rect

log = logging.getLogger(__name__)

MOST_MONITORS = 32
OUTAGE_SECONDS = 2.5  # longer than a monitor takes to wake, and shorter than `doctor` waits
NO_PICTURES = (
    "macOS gives no picture of the screen, though it is awake and unlocked; close any other "
    f"program that records it, and {remedy(SCREEN)} If that fails, this macOS may have "
    "withdrawn the call that takes the pictures; report that as a bug."
)


@contextmanager
def open_screen(warn: Callable[[str], None]) -> Iterator[GrabbedScreen]:
    mss.darwin.IMAGE_OPTIONS = 0  # by default it gives one pixel for each point
    with mss.MSS() as camera:
        yield GrabbedScreen(_layout, _Camera(camera, warn).grab)


def _layout() -> Monitors:
    """Monitors that mirror each other count as one."""
    _, displays, _ = Quartz.CGGetActiveDisplayList(MOST_MONITORS, None, None)
    monitors = (_monitor(display) for display in displays or ())
    return Monitors({monitor.area: monitor for monitor in monitors}.values())


def _monitor(display: int) -> Monitor:
    (left, top), (width, height) = Quartz.CGDisplayBounds(display)
    area = Rect(round(left), round(top), round(width), round(height))
    mode = Quartz.CGDisplayCopyDisplayMode(display)
    pixels, points = Quartz.CGDisplayModeGetPixelWidth(mode), Quartz.CGDisplayModeGetWidth(mode)
    scale = pixels // points if points else 1  # it has no mode while it is being unplugged
    return Monitor(area, scale * area.width, scale * area.height)


class _Camera:
    """A failed grab counts as a black picture, so one that goes on failing has to be told of."""

    def __init__(self, camera: mss.MSS, warn: Callable[[str], None]) -> None:
        self._camera, self._warn = camera, warn
        self._failing_since: float | None = None
        self._has_warned = False

    def grab(self, area: Rect) -> NDArray[np.uint8] | None:
        try:
            picture = self._camera.grab((area.left, area.top, area.right, area.bottom))
        except ScreenShotError as error:
            log.debug("No picture: %s", error)
            self._note_failure()
            return None
        self._failing_since = None
        return np.asarray(picture)

    def _note_failure(self) -> None:
        now = time.monotonic()
        if self._failing_since is None or _is_player_away():
            self._failing_since = now
        elif now - self._failing_since >= OUTAGE_SECONDS and not self._has_warned:
            self._has_warned = True
            self._warn(NO_PICTURES)


def _is_player_away() -> bool:
    """The screen is asleep or locked, or another user has it."""
    session = Quartz.CGSessionCopyCurrentDictionary() or {}
    return bool(
        Quartz.CGDisplayIsAsleep(Quartz.CGMainDisplayID())
        or session.get("CGSSessionScreenIsLocked")
        or not session.get("kCGSSessionOnConsoleKey", True)
    )
