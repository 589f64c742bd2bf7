"""Finds the push buttons of a plain dialog: boxes of one size."""

from __future__ import annotations

import cv2
import numpy as np

from assistant.geometry import Rect
from assistant.vision.picture import Picture, grey

BORDER_CONTRAST = 40  # grey levels between a button's border and the dialog behind it
SMALLEST = (40, 14)  # pixels: Windows' own are 75 by 23
SLIMMEST = 2  # times as wide as high
SIZE_ERROR = 4  # pixels: the default button has a heavier border


def buttons_in(picture: Picture, dialog: Rect) -> list[Rect]:
    """In reading order. A lone box may be anything, so it takes two."""
    greys = grey(picture[dialog.slices])
    if not greys.size:
        return []
    ink = (np.abs(greys.astype(np.int16) - np.median(greys)) > BORDER_CONTRAST).astype(np.uint8)
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [
        Rect(max(dialog.left, 0) + x, max(dialog.top, 0) + y, width, height)
        for x, y, width, height in map(cv2.boundingRect, outlines)
        if width >= max(SMALLEST[0], SLIMMEST * height) and height >= SMALLEST[1]
    ]
    alike = max(
        ([other for other in boxes if _is_like(box, other)] for box in boxes), key=len, default=[]
    )
    alike.sort(key=lambda box: (round((box.top - dialog.top) / SMALLEST[1] / 2), box.left))
    return alike if len(alike) > 1 else []


def _is_like(box: Rect, other: Rect) -> bool:
    return max(abs(box.width - other.width), abs(box.height - other.height)) <= SIZE_ERROR
