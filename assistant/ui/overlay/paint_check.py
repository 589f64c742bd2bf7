"""Tells from the screen's pixels whether a hint has come onto it, and whether it has left.

A desktop may correct its colours or resample it, so none is expected to be just as it was drawn.
"""

from __future__ import annotations

import time

import numpy as np
from numpy.typing import NDArray

from assistant.desktop.protocols import Screen
from assistant.geometry import Rect
from assistant.hints.marks import CORES
from assistant.hints.painting import Canvas, Indices, canvas_of, packed

Colours = NDArray[np.uint32]  # each 0xAARRGGBB

CONTRAST = 24  # levels by which a mark differs from what lay beneath, to be told from it
QUORUM = 0.25  # of the pixels. A hint is painted all at once, but the panel or a menu may hide part
STEADY_SECONDS = 0.05  # colours that are only near ours, and hold for three frames, are no fade
SAMPLE_REACH = 24  # pixels each way; holds a dash and its gap on cards up to 280 wide
SAMPLE_SECONDS = 0.02  # over a frame at 60 Hz; a sample that has not changed by then may be hidden


def photograph(screen: Screen, place: Rect) -> Canvas:
    """Whatever lies off the screen is black. It is not the caller's to change."""
    return canvas_of(screen.glance(place), place)


class PaintCheck:
    def __init__(
        self, screen: Screen, place: Rect, painted: Indices, before: Canvas, after: Canvas
    ) -> None:
        """`place` goes from `before` to `after`. Its `painted` pixels are in order, by rows."""
        self._screen, self._place = screen, place
        drawn = after.take(painted)
        cores = painted[np.logical_or.reduce([drawn == packed(core) for core in CORES])]
        cores = cores[_distance(after.take(cores), before.take(cores)) >= CONTRAST]
        monitors = screen.monitors()
        is_on_one_monitor = any(place & monitor == place for monitor in monitors)
        if not is_on_one_monitor:
            on_screen = np.zeros(after.shape, np.bool_)
            for monitor in monitors:
                on_screen[monitor.moved(-place.left, -place.top).slices] = True
            cores = cores[on_screen.take(cores)]
        self._pixels, self._drawn, self._before = cores, after.take(cores), before.take(cores)
        self._shown, self._shown_since = self._drawn, time.monotonic()
        # Each monitor has its own colours and its own frames, so one cannot speak for another.
        self._sample = _Sample(place, cores) if is_on_one_monitor and cores.size else None

    def has_appeared(self) -> bool:
        """A small sample is enough where it shows our very colours, as on most desktops."""
        if sample := self._sample:
            now = photograph(self._screen, sample.place).take(sample.pixels)
            drawn, before = self._drawn[sample.chosen], self._before[sample.chosen]
            if _is_quorum(_distance(now, drawn) == 0):
                return True
            if not _distance(now, before).any() and time.monotonic() < sample.deadline:
                return False
            self._sample = None
        return self._has_appeared_anywhere()

    def has_vanished(self) -> bool:
        """Without a compositor our pixels stay on the screen until the game paints over them."""
        return bool(_distance(self._look(), self._shown).all())

    def _has_appeared_anywhere(self) -> bool:
        now = self._look()
        from_drawn = _distance(now, self._drawn)
        shows = from_drawn < _distance(now, self._before)
        shown = np.where(shows, now, self._drawn)
        if not _is_quorum(shows) or _distance(shown, self._shown).any():
            self._shown, self._shown_since = shown, time.monotonic()
        is_exact = _is_quorum(from_drawn == 0)
        return is_exact or time.monotonic() > self._shown_since + STEADY_SECONDS

    def _look(self) -> Colours:
        return photograph(self._screen, self._place).take(self._pixels)


class _Sample:
    """The pixels around the lowest. Arrows bow upwards, so it is on a pile, clear of the panel."""

    def __init__(self, place: Rect, pixels: Indices) -> None:
        y, x = divmod(int(pixels[-1]), place.width)
        self.place = Rect(place.left + x, place.top + y, 1, 1).grown(SAMPLE_REACH) & place
        area = self.place.moved(-place.left, -place.top)
        first = np.searchsorted(pixels, area.top * place.width)
        rows, columns = np.divmod(pixels[first:], place.width)
        is_inside = (area.left <= columns) & (columns < area.right)
        self.chosen = first + np.flatnonzero(is_inside)
        self.pixels = ((rows - area.top) * area.width + columns - area.left)[is_inside]
        self.deadline = time.monotonic() + SAMPLE_SECONDS


def _is_quorum(votes: NDArray[np.bool_]) -> bool:
    return bool(np.count_nonzero(votes) >= QUORUM * votes.size)


def _distance(one: Colours, other: Colours) -> NDArray[np.uint8]:
    """In levels of blue, green or red, whichever differs most."""
    first, second = one.view(np.uint8), other.view(np.uint8)
    apart = np.maximum(first, second) - np.minimum(first, second)
    return np.asarray(np.maximum(np.maximum(apart[0::4], apart[1::4]), apart[2::4]))
