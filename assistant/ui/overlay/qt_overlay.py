"""The overlay as the job sees it: calls that return once the screen shows the change."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Sequence

import numpy as np

from assistant.desktop.protocols import Desktop
from assistant.geometry import Rect
from assistant.hints.hint import Marking
from assistant.hints.marks import shapes_of
from assistant.hints.painting import OPAQUE, Drawing
from assistant.ui.overlay.paint_check import PaintCheck, photograph
from assistant.ui.overlay.regions import region, tiles
from assistant.ui.overlay.window import hint_window
from assistant.ui.threads import MainThread

NOTHING = Marking()
LOOK_EVERY_SECONDS = 0.001  # without a compositor, a hint is up within a few of these
# Longer than a compositor's fade or a busy game's repaint. It runs out only when the change cannot
# be seen at all: a menu lies over the hint, or the game beneath has frozen.
TIMEOUT_SECONDS = 0.5
FULL_SCREEN_SECONDS = 2.0  # more, once, before full screen is blamed: the machine may be busy
IN_FULL_SCREEN = (
    "Hints cannot be drawn over this game while it is in full screen; leave full screen, and "
    "maximise its window instead. In Microsoft Solitaire Collection, press Win+Shift+Enter."
)
RESAMPLING_MARGIN = 2  # units by which a window that is resampled reaches beyond its marks


class QtOverlay:
    """Made and closed on the main thread; shown and hidden from the job's."""

    def __init__(
        self,
        main_thread: MainThread,
        desktop: Desktop,
        stop: threading.Event,
        warn: Callable[[str], None],
    ) -> None:
        self._main_thread, self._desktop, self._stop = main_thread, desktop, stop
        self._warn, self._has_warned = warn, False
        self._window = hint_window()
        self._marked = NOTHING
        self._covered: Sequence[Rect] = ()
        self._paint_check: PaintCheck | None = None
        main_thread.stopping.connect(self._window.hide)

    def show(self, marking: Marking) -> Sequence[Rect]:
        if self._marked != marking:
            self.hide()
        if marking not in (self._marked, NOTHING) and not self._stop.is_set():
            self._put_up(Drawing(shapes_of(marking)))
            self._marked = marking
        return () if self._stop.is_set() else self._covered

    def hide(self) -> None:
        if paint_check := self._paint_check:
            self._marked, self._covered, self._paint_check = NOTHING, (), None
            self._main_thread.call(self._window.take_down)
            self._wait_until(paint_check.has_vanished)

    def close(self) -> None:
        self._window.destroy()

    def _put_up(self, drawing: Drawing) -> None:
        """The window is opaque, so the marks are painted on a photograph of what it will cover."""
        screen, projection = self._desktop.screen, self._desktop.projection()
        units = projection.units(drawing.bounds)
        place = projection.pixels(units)
        beneath = photograph(screen, place)
        canvas, mask = beneath | np.uint32(OPAQUE), np.zeros(beneath.shape, np.bool_)
        mask.reshape(-1)[drawing.paint(canvas, place)] = True
        self._main_thread.call(
            lambda: self._window.put_up(canvas, region(mask, units.width, units.height), units)
        )
        # The rest is done while the desktop is busy with the window.
        painted = np.flatnonzero(mask)
        self._paint_check = PaintCheck(screen, place, painted, beneath, canvas)
        margin = 0 if projection.scale == 1 else RESAMPLING_MARGIN * math.ceil(projection.scale)
        self._covered = tiles(painted, place, margin)
        if not self._wait_until(self._paint_check.has_appeared):
            self._explain_full_screen(self._paint_check, place)
        self._stop.wait(self._main_thread.call(self._window.let_clicks_through))

    def _explain_full_screen(self, paint_check: PaintCheck, place: Rect) -> None:
        """Windows keeps a Store app in full screen above every window that we can make."""
        window = None if self._has_warned else self._desktop.windows.at(place.centre)
        if not (window and window.title):  # on Wayland, one with no title stands for them all
            return
        is_full = any(window.area & each == each for each in self._desktop.screen.monitors())
        if is_full and not self._wait_until(paint_check.has_appeared, FULL_SCREEN_SECONDS):
            self._has_warned = True
            self._warn(IN_FULL_SCREEN)

    def _wait_until(self, is_seen: Callable[[], bool], seconds: float = TIMEOUT_SECONDS) -> bool:
        """False if the time ran out."""
        deadline = time.monotonic() + seconds
        while not (self._stop.is_set() or is_seen()):
            if time.monotonic() >= deadline:
                return False
            self._stop.wait(LOOK_EVERY_SECONDS)
        return True
