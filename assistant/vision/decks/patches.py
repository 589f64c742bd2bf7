"""A card's top at one size, whatever size it was seen at, and how unlike two of them are."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect
from assistant.vision.picture import INK, Picture, crop

Levels = NDArray[np.float32]

# Lengths are in pixels of a card this wide. Saved decks hold such pixels, so a change to any of
# the next four numbers is a new version of their format.
WIDTH = 96  # an index's suit sign is still about ten pixels across
RIM = 6  # left off the top and sides: a card placed 3% off must show nothing of what is under it
TOP_WIDTH = WIDTH - 2 * RIM
MOST_ROWS = 60  # to about the middle of the card, whose lower half repeats the upper

HEM = 4  # left off above the next card, for its shadow and for the error in its place
FEWEST_ROWS = 4  # fewer say nothing
REACH = 6  # two sightings of a card, each placed 3% off, lie within this of each other
MARGIN = 12  # room for that, and for widths that are 3% off too
MOST_STRETCH = 0.07
ROUGHLY = 3  # a fit starts within this of the right place
STEPS = 4  # of fitting; more gained nothing
SETTLED = 0.25  # a step this short is as good as taken
BLUR = 0.8  # in pixels of the smaller sighting: hides how each was scaled and anti-aliased
SPECK = 5  # differences are averaged over squares this large: about half a suit sign
# In levels: the worst speck of one card at two sizes, from 50 to 170 pixels, is under 30.
SAME_TOP = 35
DAMPING = 300.0  # squared levels for each pixel moved: a top with little ink stays where it is

SLIVER = 15  # rows: a view with no more is too thin to be made coarser from top to bottom


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """As much of a card as showed, less its rim."""

    pixels: Picture = field(repr=False)  # at most `MOST_ROWS`, each of `TOP_WIDTH`
    card_width: int  # on the screen that it was cut from, which says how sharp it is


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """A top with a margin around it, in which another top can be looked for."""

    pixels: Levels = field(repr=False)
    rows: int  # of the top itself
    card_width: int
    is_padded: bool = False  # its margin is made up, and says nothing

    @classmethod
    def cut(cls, picture: Picture, shown: Rect) -> View:
        scale, before = shown.width / WIDTH, MARGIN - RIM
        spare = math.ceil((before + 1) * scale)
        left, top = shown.left - spare, shown.top - spare
        part = crop(picture, left, top, shown.right + spare, shown.top + shown.width)
        if scale > 1:  # or thin lines would fall between the samples
            part = np.asarray(cv2.GaussianBlur(part, (0, 0), 0.5 * math.sqrt(scale**2 - 1)))
        start = spare + (0.5 - before) * scale - 0.5
        size = TOP_WIDTH + 2 * MARGIN, MOST_ROWS + 2 * MARGIN
        pixels = _sampled(part, [[scale, 0, start], [0, scale, start]], size)
        return cls(pixels, top_rows_in(shown), shown.width)

    @classmethod
    def around(cls, top: Patch) -> View:
        margins = (MARGIN, MARGIN + MOST_ROWS - len(top.pixels)), (MARGIN, MARGIN), (0, 0)
        pixels = np.pad(top.pixels, margins, mode="edge").astype(np.float32)
        return cls(pixels, len(top.pixels), top.card_width, is_padded=True)

    @property
    def top(self) -> Patch:
        inside = self.pixels[MARGIN : MARGIN + self.rows, MARGIN : MARGIN + TOP_WIDTH]
        return Patch(inside.astype(np.uint8), self.card_width)


def top_rows_in(shown: Rect) -> int:
    """How many rows a top cut from this part of a card has."""
    return min(max(round(shown.height * WIDTH / shown.width) - RIM - HEM, 0), MOST_ROWS)


def is_blank(top: Patch) -> bool:
    """Whether it shows too little to tell a card from anything else."""
    return len(top.pixels) <= FEWEST_ROWS or bool(top.pixels.std(axis=1).max() <= INK)


def differences(top: Patch, view: View, near: NDArray[np.intp]) -> Levels:
    """For each row that both show, how far its worst speck is from the view, in levels to 255.

    The top is first moved, stretched and sharpened to fit, as Lucas and Kanade do. An average
    over the whole would hide the few pixels that tell a club from a spade.
    """
    rows = min(len(top.pixels), view.rows - max(int(near[1]) + 1, 0))
    if rows < FEWEST_ROWS:
        return np.zeros(0, np.float32)
    blur = BLUR * WIDTH / min(top.card_width, view.card_width, WIDTH)
    ours = _blurred(top.pixels[:rows].astype(np.float32), blur)
    # At its edges the smaller sighting has some of the card's border blurred into it.
    edge, inside = math.ceil(blur), np.zeros_like(ours)
    beside, above = np.abs(near) + ROUGHLY if view.is_padded else (0, 0)
    inside[edge + above :, edge + beside : -edge - beside] = 1
    changes = _changes(ours) * inside.ravel()
    solver = np.linalg.inv(changes @ changes.T + DAMPING * np.eye(len(changes), dtype=np.float32))
    half = TOP_WIDTH / 2
    most = np.array([REACH + ROUGHLY] * 2 + [MOST_STRETCH * half] * 2)
    fit = np.array([*near, 0, 0], float)
    for _ in range(STEPS):
        x, y, wider, taller = fit
        warp = [[1 + wider / half, 0, MARGIN + x - wider], [0, 1 + taller / half, MARGIN + y]]
        misses = (ours - _blurred(_sampled(view.pixels, warp, (TOP_WIDTH, rows)), blur)).ravel()
        step = solver @ (changes @ misses)
        if np.abs(step[:4]).max() < SETTLED:
            break
        fit = np.clip(fit + step[:4], -most, most)
    left_over = misses - np.clip(step, -1, 1) @ changes  # a slope holds for a pixel, no further
    specks = cv2.blur(np.abs(left_over).reshape(ours.shape) * inside, (SPECK, SPECK))
    return np.asarray(specks.reshape(rows, -1).max(axis=1), np.float32)


class Sketches:
    def __init__(self, tops: Sequence[Patch]) -> None:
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

    def __init__(self, tops: Sequence[Patch], depth: int, step: int) -> None:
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


def _changes(pixels: Levels) -> Levels:
    """What a pixel's worth of each does to these: right, down, wider, taller, and blurred."""
    across = cv2.Sobel(pixels, -1, 1, 0, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
    down = cv2.Sobel(pixels, -1, 0, 1, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
    xs = np.linspace(-1, 1, TOP_WIDTH, dtype=np.float32).repeat(3).reshape(-1, 3)
    ys = np.arange(len(pixels), dtype=np.float32)[:, None, None] / (TOP_WIDTH / 2)
    changes = across, down, across * xs, down * ys, cv2.Laplacian(pixels, -1)
    return np.array(changes, np.float32).reshape(len(changes), -1)


def _sampled(pixels: Picture | Levels, warp: list[list[float]], size: tuple[int, int]) -> Levels:
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    sampled = cv2.warpAffine(pixels, np.array(warp), size, flags=flags, borderMode=border)
    return np.asarray(sampled, np.float32)


def _blurred(pixels: Levels, blur: float) -> Levels:
    size = 2 * math.ceil(2 * blur) + 1
    return np.asarray(cv2.GaussianBlur(pixels, (size, size), blur), np.float32)
