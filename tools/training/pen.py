"""Ranks drawn with a pen instead of a font: round, chamfered, slab-footed, shaky, or in pixels.

Card makers draw their own indices, in shapes that no text font has.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tools.training.chance import Chance

Path = NDArray[np.float64]  # points, with x from 0 to 4 and y from 0 to 8

# The ways to write each sign. Strokes are parted by commas; a point is two digits, x then y.
# A stroke's ends stay put, and the corners between them are rounded unless it starts with "|".
FORMS = {
    "A": (
        "|08 20 48, 15 35", "08 00 40 48, 05 45", "|08 03 20 43 48, 05 45", "|08 10 30 48, 16 36",
    ),
    "2": ("02 00 40 44 06 08, 08 48", "02 00 40 43 08, 08 48", "00 40 44 04 08, 08 48"),
    "3": (
        "01 00 40 44 14, 14 44 48 08 07", "|00 40 13, 13 43 48 08 06", "00 40 44 14, 14 44 48 08",
    ),
    "4": ("|38 30 06 46", "|00 05 45, 31 38", "|20 06 46, 33 38", "|00 04 44, 40 48"),
    "5": ("|40 00 04, 04 03 43 48 08 07", "|40 00 03, 03 43 48 08", "|40 10 04, 04 23 44 48 08 06"),
    "6": ("41 40 00 08 48 43 03 05", "30 01 08 48 43 03 05", "30 04 08 48 43 13 05"),
    "7": ("|00 40 18", "|02 00 40 28", "00 40, 40 24 28", "|00 40 42 25 28"),
    "8": ("24 04 00 40 44 24, 24 04 08 48 44 24", "24 02 00 40 42 06 08 48 46 24"),
    "9": ("07 08 48 40 00 05 45 43", "18 47 40 00 05 45 43", "18 44 40 00 05 35 43"),
    "0": ("04 00 40 48 08 04",),
    "1": ("|12 20 28", "20 28", "|11 20 28, 18 38"),
    "I": ("20 28",),
    "J": ("40 48 08 05", "30 38 08 06, 20 40", "30 38 08 06, 00 40", "40 48 18"),
    "Q": (
        "04 00 40 48 08 04, 26 49", "04 00 40 48 08 04, 25 48", "04 00 40 48 08 04, 28 29 49",
        "04 00 40 48 08 04, 06 26 38 48", "04 00 40 47 07 04, 27 38 48",
    ),
    "K": ("00 08, |40 04 48", "00 08, 40 05, 24 48", "00 08, 04 24, |40 24 48"),
}  # fmt: skip
SERIFED = "AK147"  # the signs whose strokes may end in a slab
HEIGHT = 48


@dataclass(frozen=True)
class Pen:
    """One deck's hand."""

    strokes: dict[str, list[Path]]
    width: float  # of a sign, as a share of its height
    weight: float  # of a line, likewise
    nib: float  # how much wider than tall the pen's point is
    rows: int | None  # for a pixel font

    @classmethod
    def random(cls, chance: Chance, *, may_be_pixels: bool) -> Pen:
        rows = chance.choice([7, 7, 8, 9, 11]) if may_be_pixels and chance.happens(0.35) else None
        rounding, cut = chance.among({1: 1, 3: 3}), chance.uniform(0.14, 0.3)
        shake = 0 if rows else chance.among({0: 2, chance.uniform(0.1, 0.3): 1})
        slab = chance.among({0: 3, chance.uniform(0.5, 1): 2}) * (not rows)
        strokes = {}
        for sign, forms in FORMS.items():
            paths = []
            for stroke in chance.choice(forms).split(", "):
                points = np.array([[*map(float, p)] for p in stroke.lstrip("|").split()])
                points += chance.arrays().normal(0, shake, points.shape)
                paths.append(points if stroke[0] == "|" else _rounded(points, rounding, cut))
            strokes[sign] = paths + (_slabs(paths, slab) if slab and sign in SERIFED else [])
        nib = chance.among({1: 2, chance.uniform(1.2, 2): 1})
        weight = chance.uniform(0.09, 0.19) / nib**0.6
        return cls(strokes, chance.uniform(0.46, 0.8), weight, nib, rows)

    @classmethod
    def in_pixels(cls, chance: Chance) -> Pen:
        return replace(
            cls.random(chance, may_be_pixels=True), rows=chance.choice([7, 9, 11, 12, 15])
        )

    def glyph(self, sign: str) -> Image.Image:
        """A mask cropped to the ink."""
        if self.rows:
            across = max(round(self.rows * self.width), 3 + (self.nib > 1))
            mask = self._drawn(sign, across, self.rows - 1, 1, cv2.LINE_8)
            mask = cv2.dilate(mask, np.ones((1, 1 + (self.weight > 0.11 and across > 3)), np.uint8))
            mask = mask.repeat(HEIGHT // self.rows, 0).repeat(HEIGHT // self.rows, 1)
        else:
            line = max(round(self.weight * HEIGHT), 2)
            mask = self._drawn(sign, self.width * HEIGHT, HEIGHT, line - line // 2, cv2.LINE_AA)
            point = line // 2, max(round(line * self.nib) - line + line // 2, 1)
            mask = cv2.dilate(mask, np.ones(point, np.uint8))
        image = Image.fromarray(mask)
        return image.crop(image.getbbox())

    def _drawn(self, sign: str, wide: float, tall: int, line: int, kind: int) -> cv2.typing.MatLike:
        mask = np.zeros((2 * tall + 2, 2 * tall + 2), np.uint8)
        paths = [path * (wide / 4, tall / 8) + tall // 3 + 1 for path in self.strokes[sign]]
        points = [path.round().astype(np.int32) for path in paths]
        return cv2.polylines(mask, points, False, (255,), line, kind)


def _rounded(points: Path, times: int, cut: float) -> Path:
    """Cuts each corner, as Chaikin does: once gives a chamfer, three times a curve."""
    for share in [cut, 0.25, 0.25][:times]:
        steps = share * np.diff(points, axis=0)
        inner = np.stack([points[:-1] + steps, points[1:] - steps], axis=1).reshape(-1, 2)
        points = np.vstack([points[:1], inner, points[-1:]])
    return points


def _slabs(paths: list[Path], reach: float) -> list[Path]:
    ends = (end for path in paths for end in (path[0], path[-1]) if not 0.6 < end[1] < 7.4)
    return [np.array([[x - reach, y], [x + reach, y]]) for x, y in ends]
