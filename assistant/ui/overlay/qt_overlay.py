"""The overlay as the job sees it: calls that return once the screen shows the change."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple

import numpy as np
from PySide6.QtGui import QImage, QPainter

from assistant.desktop.protocols import Desktop
from assistant.geometry import Rect
from assistant.hints.hint import Marking
from assistant.ui.marks import Marks, draw_marks
from assistant.ui.overlay import pixels
from assistant.ui.overlay.paint_check import PaintCheck
from assistant.ui.overlay.window import hint_window
from assistant.ui.threads import MainThread

NOTHING = Marking()
LOOK_EVERY_SECONDS = 0.002  # an eighth of a frame at 60 Hz
# Longer than a compositor's fade or a busy game's repaint. It runs out only when the change cannot
# be seen at all: a menu lies over the hint, or the game beneath has frozen.
PATIENCE_SECONDS = 0.5
BLEED = 2  # units by which a window that is resampled reaches beyond its marks


class QtOverlay:
    """Made and closed on the main thread; shown and hidden from the job's."""

    def __init__(self, main_thread: MainThread, desktop: Desktop, stop: threading.Event) -> None:
        self._main_thread, self._desktop, self._stop = main_thread, desktop, stop
        self._window = hint_window()
        self._marked = NOTHING
        self._covered: Sequence[Rect] = ()
        self._paint_check: PaintCheck | None = None
        main_thread.stopping.connect(self._window.hide)

    def show(self, marking: Marking) -> Sequence[Rect]:
        if self._marked != marking:
            self.hide()
        if marking not in (self._marked, NOTHING) and not self._stop.is_set():
            self._put_up(draw_marks(marking))
            self._marked = marking
        return () if self._stop.is_set() else self._covered

    def hide(self) -> None:
        if paint_check := self._paint_check:
            self._marked, self._covered, self._paint_check = NOTHING, (), None
            self._main_thread.call(self._window.take_down)
            self._wait_until(paint_check.have_vanished)

    def close(self) -> None:
        self._window.destroy()

    def _put_up(self, marks: Marks) -> None:
        projection = self._desktop.projection()
        units = projection.units(marks.place)
        place = projection.pixels(units)
        image = marks.image.copy(*astuple(place.moved(-marks.place.left, -marks.place.top)))
        ink = pixels.colours(image)
        self._paint_check = PaintCheck(self._desktop.screen, place, ink)
        face, inked = _blended(image, self._paint_check.beneath), ink != 0
        bleed = 0 if projection.scale == 1 else BLEED * math.ceil(projection.scale)
        self._covered = [tile.grown(bleed) for tile in pixels.tiles(np.flatnonzero(inked), place)]
        self._main_thread.call(
            lambda: self._window.put_up(
                face, pixels.region(inked, units.width, units.height), units
            )
        )
        self._wait_until(self._paint_check.have_appeared)
        self._stop.wait(self._main_thread.call(self._window.settle))

    def _wait_until(self, is_seen: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self._stop.is_set() or is_seen()) and time.monotonic() < deadline:
            self._stop.wait(LOOK_EVERY_SECONDS)


def _blended(marks: QImage, beneath: pixels.Colours) -> QImage:
    """The window is opaque, so its edges are smoothed with a photograph of what it will cover."""
    face = pixels.opaque_image(beneath)
    with QPainter(face) as painter:
        painter.drawImage(0, 0, marks)
    return face
