"""What is printed on the part of a card that shows, apart from the paper that it is printed on."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect
from assistant.vision.picture import Picture, crop, resized

Levels = NDArray[np.float32]

WIDEST = 100  # pixels: more detail than this costs time and tells nothing new
DEPTH = 0.55  # card widths: no index reaches further down
SPARE = 0.015  # card widths: the edge of a card's cover is known no better than this
FAINTEST = 40  # levels of 0 to 255: below this the strongest mark on a card is only grain


@dataclass(frozen=True, slots=True)
class Face:
    colours: Levels  # each pixel's blue, green and red, less the paper's
    ink: Levels  # how far each pixel is from the paper: about 1 for print, however dimmed

    @classmethod
    def cut(cls, picture: Picture, shown: Rect) -> Face:
        rows = round(min(shown.height + SPARE * shown.width, DEPTH * shown.width))
        pixels = crop(picture, shown.left, shown.top, shown.right, shown.top + max(rows, 1))
        if shown.width > WIDEST:
            pixels = resized(pixels, WIDEST, round(rows * WIDEST / shown.width))
        colours = pixels.astype(np.float32) - _paper(pixels)
        blue, green, red = cv2.split(np.abs(colours))
        ink = np.maximum(np.maximum(blue, green), red)
        return cls(colours, (ink / max(float(np.percentile(ink, 99)), FAINTEST)).astype(np.float32))


def _paper(pixels: Picture) -> Levels:
    """The commonest colour. A median would be the ink's, on a card with a bold index."""
    colours = pixels[::2, ::2].reshape(-1, 3)
    coarse = (colours >> 5).astype(np.intp) @ (64, 8, 1)
    return np.asarray(colours[coarse == np.bincount(coarse).argmax()].mean(axis=0), np.float32)
