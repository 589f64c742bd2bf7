"""A patch is a card's upper part at one size, whatever size it was seen at."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect
from assistant.vision.picture import INK, SAME_PRINT, Levels, Picture, crop

# Lengths are in pixels of a card this wide. Saved decks hold such pixels, so a change to any of
# the next four numbers is a new version of their format.
SCALED_WIDTH = 96  # an index's suit sign is still about ten pixels across
PATCH_INSET = 6  # left off the top and sides, where a card placed 3% off shows what is under it
PATCH_WIDTH = SCALED_WIDTH - 2 * PATCH_INSET
MOST_ROWS = 60  # to about the middle of the card, whose lower half repeats the upper

BOTTOM_INSET = 4  # left off above the next card, for its shadow and for the error in its place
FEWEST_ROWS = 4  # fewer say nothing
REACH = 6  # two cuts of a card, each placed 3% off, lie within this of each other
VIEW_MARGIN = 2 * REACH  # room for that, and for widths that are 3% off too
MOST_STRETCH = 0.07
COARSE_STEP = 3  # a fit starts within this of the right place
FIT_STEPS = 4  # of fitting; more gained nothing
LAST_STEP = 0.25  # a step this short is as good as taken
BLUR = 0.8  # in pixels of the smaller cut: hides how each was scaled and anti-aliased
SPECK_SIDE = 5  # differences are averaged over squares this large: about half a suit sign
# In levels: the worst speck of one card at two sizes, from 50 to 170 pixels, is under 30.
SAME_PATCH = 35
DAMPING = 300.0  # squared levels for each pixel moved: a patch with little ink stays where it is

SLIVER = 15  # rows: a view with no more is too thin to be made coarser from top to bottom


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """As much of a card as showed, less its edges."""

    pixels: Picture = field(repr=False)  # at most `MOST_ROWS`, each of `PATCH_WIDTH`
    card_width: int  # on the screen that it was cut from, which says how sharp it is


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """A patch with a margin around it, in which another patch can be looked for."""

    pixels: Levels = field(repr=False)
    rows: int  # of the patch itself
    card_width: int
    is_padded: bool = False  # its margin is made up, and says nothing

    @classmethod
    def cut(cls, picture: Picture, shown: Rect) -> View:
        scale, before = shown.width / SCALED_WIDTH, VIEW_MARGIN - PATCH_INSET
        spare = math.ceil((before + 1) * scale)
        around = Rect(shown.left, shown.top, shown.width, shown.width - spare).grown(spare)
        part = crop(picture, around)
        if scale > 1:  # or thin lines would fall between the samples
            part = np.asarray(cv2.GaussianBlur(part, (0, 0), 0.5 * math.sqrt(scale**2 - 1)))
        start = spare + (0.5 - before) * scale - 0.5
        size = PATCH_WIDTH + 2 * VIEW_MARGIN, MOST_ROWS + 2 * VIEW_MARGIN
        pixels = _sampled(part, [[scale, 0, start], [0, scale, start]], size)
        return cls(pixels, patch_rows_in(shown), shown.width)

    @classmethod
    def around(cls, patch: Patch) -> View:
        margins = (
            (VIEW_MARGIN, VIEW_MARGIN + MOST_ROWS - len(patch.pixels)),
            (VIEW_MARGIN, VIEW_MARGIN),
            (0, 0),
        )
        pixels = np.pad(patch.pixels, margins, mode="edge").astype(np.float32)
        return cls(pixels, len(patch.pixels), patch.card_width, is_padded=True)

    @property
    def patch(self) -> Patch:
        inside = self.pixels[
            VIEW_MARGIN : VIEW_MARGIN + self.rows, VIEW_MARGIN : VIEW_MARGIN + PATCH_WIDTH
        ]
        return Patch(inside.astype(np.uint8), self.card_width)


def patch_rows_in(shown: Rect) -> int:
    """How many rows a patch cut from this part of a card has."""
    return min(
        max(round(shown.height * SCALED_WIDTH / shown.width) - PATCH_INSET - BOTTOM_INSET, 0),
        MOST_ROWS,
    )


def is_blank(patch: Patch) -> bool:
    """Whether it shows too little to tell a card from anything else."""
    return len(patch.pixels) <= FEWEST_ROWS or bool(patch.pixels.std(axis=1).max() <= INK)


def differences(patch: Patch, view: View, near: NDArray[np.intp]) -> Levels:
    """For each row that both show, how far its worst speck is from the view, in levels to 255.

    The patch is first moved, stretched and sharpened to fit, as Lucas and Kanade do. An average
    over the whole would hide the few pixels that tell a club from a spade.
    """
    rows = min(len(patch.pixels), view.rows - max(int(near[1]) + 1, 0))
    if rows < FEWEST_ROWS:
        return np.zeros(0, np.float32)
    blur = BLUR * SCALED_WIDTH / min(patch.card_width, view.card_width, SCALED_WIDTH)
    ours = _blurred(patch.pixels[:rows].astype(np.float32), blur)
    # At its edges the smaller cut has some of the card's border blurred into it.
    edge, inside = math.ceil(blur), np.zeros_like(ours)
    beside, above = np.abs(near) + COARSE_STEP if view.is_padded else (0, 0)
    inside[edge + above :, edge + beside : -edge - beside] = 1
    changes = _derivatives(ours) * inside.ravel()
    solver = np.linalg.inv(changes @ changes.T + DAMPING * np.eye(len(changes), dtype=np.float32))
    half = PATCH_WIDTH / 2
    most = np.array([REACH + COARSE_STEP] * 2 + [MOST_STRETCH * half] * 2)
    fit = np.array([*near, 0, 0], float)
    for _ in range(FIT_STEPS):
        x, y, wider, taller = fit
        warp = [
            [1 + wider / half, 0, VIEW_MARGIN + x - wider],
            [0, 1 + taller / half, VIEW_MARGIN + y],
        ]
        misses = (ours - _blurred(_sampled(view.pixels, warp, (PATCH_WIDTH, rows)), blur)).ravel()
        step = solver @ (changes @ misses)
        if np.abs(step[:4]).max() < LAST_STEP:
            break
        fit = np.clip(fit + step[:4], -most, most)
    left_over = misses - np.clip(step, -1, 1) @ changes  # a slope holds for a pixel, no further
    specks = cv2.blur(np.abs(left_over).reshape(ours.shape) * inside, (SPECK_SIDE, SPECK_SIDE))
    return np.asarray(specks.reshape(rows, -1).max(axis=1), np.float32)


def untinted(view: View, patches: Sequence[Patch]) -> View:
    """Less the tint that would make it of the patch whose print it is most like.

    A tint scales every level alike, and adds a colour. It cannot make red ink of black.
    """
    best, pixels = 0.0, view.pixels
    for patch in patches:
        ours = patch.pixels[: view.rows].astype(np.float32)
        area = view.pixels[: len(ours) + 2 * VIEW_MARGIN]
        likeness = cv2.matchTemplate(area, ours, cv2.TM_CCOEFF_NORMED)
        y, x = np.unravel_index(abs(likeness).argmax(), likeness.shape)
        if abs(match := float(likeness[y, x])) > best:
            theirs = area[y : y + len(ours), x : x + PATCH_WIDTH]
            (our_mean, our_spread), (mean, spread) = map(cv2.meanStdDev, (ours, theirs))
            gain = np.sign(match) * np.linalg.norm(our_spread) / np.linalg.norm(spread)
            best, pixels = abs(match), (view.pixels - mean.T) * gain + our_mean.T
    return replace(view, pixels=pixels.astype(np.float32)) if best > SAME_PRINT else view


class CoarsePatches:
    """Small copies of many patches, to compare with a view all at once."""

    def __init__(self, patches: Sequence[Patch]) -> None:
        self._patches = patches

    def compare(self, view: View) -> tuple[Levels, NDArray[np.intp]]:
        """For each patch, its root-mean-square difference where it fits best, and that x and y."""
        return (self._slivers if view.rows <= SLIVER else self._wholes).compare(view)

    @cached_property
    def _slivers(self) -> _CoarseSet:
        return _CoarseSet(self._patches, SLIVER, 1)

    @cached_property
    def _wholes(self) -> _CoarseSet:
        return _CoarseSet(self._patches, MOST_ROWS, COARSE_STEP)


class _CoarseSet:
    """The patches down to this `depth`, with `step` rows merged into one."""

    def __init__(self, patches: Sequence[Patch], depth: int, step: int) -> None:
        self._step = step
        self._rows = np.array([min(len(patch.pixels), depth) // step for patch in patches])
        self._pixels = np.zeros(
            (len(patches), depth // step, PATCH_WIDTH // COARSE_STEP, 3), np.float32
        )
        for small, patch, rows in zip(self._pixels, patches, self._rows, strict=True):
            small[:rows] = self._coarse(patch.pixels[: rows * step])
        self._has_row = (np.arange(depth // step) < self._rows[:, None]).astype(np.float32)
        self._squares = np.cumsum((self._pixels**2).sum(axis=(2, 3)), axis=1)
        ys, xs = range(-REACH, REACH + 1, step), range(-REACH, REACH + 1, COARSE_STEP)
        # The nearest first, to win any tie.
        self._places = np.array(
            sorted(((x, y) for y in ys for x in xs), key=lambda p: math.hypot(*p))
        )

    def compare(self, view: View) -> tuple[Levels, NDArray[np.intp]]:
        # One row less, which the next card would fill once the view is shifted.
        rows, columns = view.rows // self._step - 1, PATCH_WIDTH // COARSE_STEP
        coarse = self._coarse(view.pixels)
        corners = (self._places + VIEW_MARGIN) // (COARSE_STEP, self._step)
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
        size = pixels.shape[1] // COARSE_STEP, len(pixels) // self._step
        small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.GaussianBlur(small, (3, 1), 0), np.float32)


def _derivatives(pixels: Levels) -> Levels:
    """What a pixel's worth of each does to these: right, down, wider, taller, and blurred."""
    across = cv2.Sobel(pixels, -1, 1, 0, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
    down = cv2.Sobel(pixels, -1, 0, 1, ksize=1, scale=0.5, borderType=cv2.BORDER_REPLICATE)
    xs = np.linspace(-1, 1, PATCH_WIDTH, dtype=np.float32).repeat(3).reshape(-1, 3)
    ys = np.arange(len(pixels), dtype=np.float32)[:, None, None] / (PATCH_WIDTH / 2)
    changes = across, down, across * xs, down * ys, cv2.Laplacian(pixels, -1)
    return np.array(changes, np.float32).reshape(len(changes), -1)


def _sampled(pixels: Picture | Levels, warp: list[list[float]], size: tuple[int, int]) -> Levels:
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    sampled = cv2.warpAffine(pixels, np.array(warp), size, flags=flags, borderMode=border)
    return np.asarray(sampled, np.float32)


def _blurred(pixels: Levels, blur: float) -> Levels:
    size = 2 * math.ceil(2 * blur) + 1
    return np.asarray(cv2.GaussianBlur(pixels, (size, size), blur), np.float32)
