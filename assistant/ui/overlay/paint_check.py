"""The pixels that tell whether a hint has come onto the screen, and whether it has left.

A desktop may correct its colours or resample it, so none is expected to be just as it was drawn.
"""

from __future__ import annotations

import time

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.desktop.protocols import Screen
from assistant.geometry import Rect
from assistant.ui.overlay import pixels
from assistant.ui.strokes import CORES

CONTRAST = 24  # levels by which a mark differs from what lay beneath, to be told from it
QUORUM = 0.25  # of them. It is painted all at once, but the panel or a menu may hide a part
STEADY_SECONDS = 0.05  # colours that are only near ours, and hold for three frames, are no fade


class PaintCheck:
    def __init__(self, screen: Screen, place: Rect, ink: pixels.Colours) -> None:
        """On a clear screen. `ink` is what will be drawn at `place`."""
        self._screen, self._place = screen, place
        self.beneath = self._photograph()
        is_core = np.logical_or.reduce([ink == core.rgba() for core in CORES])
        spots = np.flatnonzero(is_core & self._on_screen())
        drawn, before = _levels(ink, spots), _levels(self.beneath, spots)
        tells = _distance(drawn, before) >= CONTRAST
        self._spots, self._drawn, self._before = spots[tells], drawn[tells], before[tells]
        self._shown, self._shown_since = self._drawn, time.monotonic()

    def have_appeared(self) -> bool:
        now = _levels(self._photograph(), self._spots)
        shows = _distance(now, self._drawn) < _distance(now, self._before)
        shown = np.where(shows[:, None], now, self._drawn)
        if not (_is_quorum(shows) and np.array_equal(shown, self._shown)):
            self._shown, self._shown_since = shown, time.monotonic()
        is_exact = _is_quorum(_distance(now, self._drawn) == 0)
        return is_exact or time.monotonic() > self._shown_since + STEADY_SECONDS

    def have_vanished(self) -> bool:
        """Without a compositor our pixels stay on the screen until the game paints over them."""
        return bool(_distance(_levels(self._photograph(), self._spots), self._shown).all())

    def _photograph(self) -> pixels.Colours:
        """Whatever lies off the screen is black."""
        seen, place = self._screen.glance(self._place), self._place
        whole = np.zeros((place.height, place.width, 4), np.uint8)
        if seen.size:
            part = Rect(max(-place.left, 0), max(-place.top, 0), *seen.shape[1::-1])
            whole[part.slices] = (
                seen if seen.shape[2] == 4 else cv2.cvtColor(seen, cv2.COLOR_BGR2BGRA)
            )
        return whole.view(np.uint32)[..., 0]

    def _on_screen(self) -> pixels.Mask:
        mask = np.zeros((self._place.height, self._place.width), np.bool_)
        for monitor in self._screen.monitors():
            mask[monitor.moved(-self._place.left, -self._place.top).slices] = True
        return mask


def _is_quorum(votes: pixels.Mask) -> bool:
    return bool(votes.sum() >= QUORUM * votes.size)


def _levels(colours: pixels.Colours, spots: pixels.Spots) -> NDArray[np.int16]:
    """The blue, green and red of each spot."""
    return colours.take(spots).view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int16)


def _distance(one: NDArray[np.int16], other: NDArray[np.int16]) -> NDArray[np.int16]:
    return np.asarray(np.abs(one - other).max(axis=1), np.int16)
