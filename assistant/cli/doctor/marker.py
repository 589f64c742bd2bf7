"""The marker, which is a hint's outline around no card, and how to find it in a picture.

It is known by its shape and roughly by its colour, because a capture may be resampled and
colour-managed. Its dark casing parts it from a wallpaper of the same yellow.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Point, Rect

WIDTH, HEIGHT = 240, 160  # in the desktop's units; so wide, the outline is 8 thick
INSIDE_SCALE = 1.03  # the outline's inside against what it marks: it keeps clear of a card
# Hue in half degrees, saturation, value. The ink is 24, 218, 255; in Display P3, 24, 169, 248.
YELLOWS = np.array([16, 100, 150]), np.array([33, 255, 255])
SMALLEST = 40  # pixels across: a sixth of the usual size, and larger than a letter O
SHAPE_TOLERANCE = 0.1  # of the ratio of width to height, which resampling changes by under 0.02
SQUARENESS = 0.95  # how much of its box the hole fills: 0.99 here, and 0.79 for an ellipse
THICKEST = 0.1  # the outline against its width, which is 0.033 as drawn


@dataclass(frozen=True, slots=True)
class Ring:
    outside: Rect
    inside: Rect

    @property
    def centre(self) -> Point:
        return self.inside.centre

    @property
    def top_edge(self) -> Point:
        return Point(self.centre.x, (self.outside.top + self.inside.top) // 2)

    def magnification(self, marked: Rect) -> float:
        return self.inside.width / (marked.width * INSIDE_SCALE)

    def is_in(self, window: Rect) -> bool:
        """Whether that window is the one that shows it, and little else."""
        return self.inside & window == self.inside and window.width < 1.5 * self.outside.width

    def is_like(self, other: Ring) -> bool:
        return (
            math.dist(self.top_edge, other.top_edge) + math.dist(self.centre, other.centre)
            <= SMALLEST / 4
        )


def places_on(monitor: Rect, scale: float) -> list[Rect]:
    """Two, far apart: a wrong scale can leave one of them right."""
    shrink = min(scale, monitor.width / (3 * WIDTH), monitor.height / (3 * HEIGHT))
    width, height = round(WIDTH * shrink), round(HEIGHT * shrink)
    marker = Rect(monitor.left - width // 2, monitor.top - height // 2, width, height)
    return [marker.moved(monitor.width * n // 4, monitor.height * n // 4) for n in (1, 3)]


def rings_in(picture: NDArray[np.uint8]) -> list[Ring]:
    yellow = cv2.inRange(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV), *YELLOWS)
    contours, family = cv2.findContours(yellow, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    rings = []
    for hole, (*_, parent) in zip(contours, family[0] if contours else (), strict=True):
        if parent < 0 or (inside := Rect(*cv2.boundingRect(hole)).grown(-1)).width < SMALLEST:
            continue
        ring = Ring(Rect(*cv2.boundingRect(contours[parent])), inside)
        if _is_marker(ring, cv2.contourArea(hole)):
            rings.append(ring)
    return rings


def _is_marker(ring: Ring, hole_area: float) -> bool:
    inside = ring.inside
    return (
        math.isclose(inside.width * HEIGHT, inside.height * WIDTH, rel_tol=SHAPE_TOLERANCE)
        and hole_area >= SQUARENESS * inside.width * inside.height
        and ring.outside.width - inside.width <= 2 * THICKEST * inside.width
    )
