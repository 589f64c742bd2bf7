"""A whole deck's tops, coarsely, to find which are worth comparing closely, and where."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.vision.picture import Picture
from assistant.vision.tops import MARGIN, MOST_ROWS, REACH, ROUGHLY, TOP_WIDTH, Levels, Top, View

SLIVER = 15  # rows: a view with no more is too thin to be made coarser from top to bottom


class Sketches:
    def __init__(self, tops: Sequence[Top]) -> None:
        self._tops = tops

    def compare(self, view: View) -> tuple[Levels, NDArray[np.intp]]:
        """For each top, its root-mean-square difference where it fits best, and that x and y."""
        return (self._slivers if view.rows <= SLIVER else self._wholes).compare(view)

    @cached_property
    def _slivers(self) -> _Sheet:
        return _Sheet(self._tops, SLIVER, 1)

    @cached_property
    def _wholes(self) -> _Sheet:
        return _Sheet(self._tops, MOST_ROWS, ROUGHLY)


class _Sheet:
    """The tops down to this `depth`, with `step` rows merged into one."""

    def __init__(self, tops: Sequence[Top], depth: int, step: int) -> None:
        self._step = step
        self._rows = np.array([min(len(top.pixels), depth) // step for top in tops])
        self._pixels = np.zeros((len(tops), depth // step, TOP_WIDTH // ROUGHLY, 3), np.float32)
        for sketch, top, rows in zip(self._pixels, tops, self._rows, strict=True):
            sketch[:rows] = self._coarse(top.pixels[: rows * step])
        self._has_row = (np.arange(depth // step) < self._rows[:, None]).astype(np.float32)
        self._squares = np.cumsum((self._pixels**2).sum(axis=(2, 3)), axis=1)
        ys, xs = range(-REACH, REACH + 1, step), range(-REACH, REACH + 1, ROUGHLY)
        # The nearest first, to win any tie.
        self._places = np.array(
            sorted(((x, y) for y in ys for x in xs), key=lambda p: math.hypot(*p))
        )

    def compare(self, view: View) -> tuple[Levels, NDArray[np.intp]]:
        # One row less, which the next card would fill once the view is shifted.
        rows, columns = view.rows // self._step - 1, TOP_WIDTH // ROUGHLY
        coarse = self._coarse(view.pixels)
        corners = (self._places + MARGIN) // (ROUGHLY, self._step)
        windows = np.stack([coarse[y : y + rows, x : x + columns] for x, y in corners.tolist()])
        ours = self._pixels[:, :rows].reshape(len(self._pixels), -1)
        errors = (
            self._squares[:, rows - 1, None]
            - 2 * ours @ windows.reshape(len(windows), -1).T
            + self._has_row[:, :rows] @ (windows**2).sum(axis=(2, 3)).T
        ) / (np.minimum(self._rows, rows)[:, None] * columns * 3)
        best = np.sqrt(errors.min(axis=1).clip(0)).astype(np.float32)
        return best, self._places[errors.argmin(axis=1)]

    def _coarse(self, pixels: Picture | Levels) -> Levels:
        size = pixels.shape[1] // ROUGHLY, len(pixels) // self._step
        small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.GaussianBlur(small, (3, 1), 0), np.float32)
