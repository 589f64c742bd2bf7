"""Draws moves as the overlay does, but without Qt: each mark a bright core in a dark casing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.geometry import Point, Rect
from assistant.hints import arrows
from assistant.hints.arrows import Points
from assistant.vision.picture import Picture, resized

Colour = tuple[int, int, int]  # blue, green, red

CASING = (10, 22, 27)
# For each move in turn, its core and its weight: the later ones are paler and thinner.
LOOKS = (((37, 211, 255), 1.0), ((150, 236, 255), 0.72), ((228, 248, 255), 0.58))

# Lengths are in strokes. A stroke is the width of an outline's core, and grows with the cards.
STROKES_TO_A_CARD = 30
THINNEST_STROKE = 2.5  # pixels; a thinner core is lost in the blur of its edges
CASING_WIDTH = 0.42
TARGET_WIDTH = 0.75
BADGE_RADIUS = 3.6
CLEARANCE = 9.0  # between the ends of two arrows on one card

FINENESS = 4  # marks are drawn this many times as large, as OpenCV's pens are whole pixels wide
# The digits 1, 2 and 3 as lines through a badge of radius 1: OpenCV's fonts differ by release.
_ROUND_TOP = (-0.28, -0.27), (-0.22, -0.4), (-0.11, -0.48), (0.01, -0.5), (0.14, -0.47)
_UPPER_BOWL = (0.23, -0.39), (0.26, -0.27), (0.22, -0.14), (0.12, -0.05), (-0.04, -0.03)
_LOWER_BOWL = (0.14, 0.0), (0.26, 0.1), (0.3, 0.24), (0.26, 0.38), (0.15, 0.47), (0.0, 0.5)
DIGITS = (
    [(-0.22, -0.3), (0.06, -0.5), (0.06, 0.5)],
    [*_ROUND_TOP, *_UPPER_BOWL[:2], (0.25, -0.1), (0.15, 0.04), (-0.28, 0.48), (0.31, 0.48)],
    [*_ROUND_TOP, *_UPPER_BOWL, *_LOWER_BOWL, (-0.14, 0.47), (-0.25, 0.39), (-0.3, 0.28)],
)
DIGIT_PEN = 0.24  # of the badge's radius


def draw_moves(picture: Picture, legs: Sequence[tuple[Rect, Rect]]) -> Picture:
    """A copy with the first three moves on it, each given as its cards and their target."""
    drawn, legs = picture.copy(), legs[: len(LOOKS)]
    if not legs:
        return drawn
    stroke = max(legs[0][0].width / STROKES_TO_A_CARD, THINNEST_STROKE)
    ends = _ends(legs, stroke)
    pens = [_Pen(drawn, core, weight * stroke, CASING_WIDTH * stroke) for core, weight in LOOKS]
    latest_first = range(len(legs) - 1, -1, -1)
    for n in latest_first:
        cards, target = legs[n]
        drawn[cards.slices] = picture[cards.slices]  # later outlines pass under these cards
        pens[n].outline(cards, target)
    for n in latest_first:
        pens[n].fill(arrows.arrow(*ends[n], pens[n].stroke))
    for n in latest_first:
        pens[n].badge(ends[n][0], BADGE_RADIUS * stroke, DIGITS[n])
    return drawn


def _ends(legs: Sequence[tuple[Rect, Rect]], stroke: float) -> list[tuple[Points, Points]]:
    """Where each arrow starts and ends: in the middle of a card, or beside an earlier end."""
    taken: list[Points] = []
    steps = CLEARANCE * stroke * np.array([(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1)])

    def is_free(spot: Points) -> bool:
        return all(math.dist(spot, other) > 2 * BADGE_RADIUS * stroke for other in taken)

    for n, (cards, target) in enumerate(legs):
        for rect in (_uncovered(cards, [earlier for earlier, _ in legs[:n]]), target):
            spots = steps + rect.centre
            taken.append(next(filter(is_free, spots), spots[0]))
    return list(zip(taken[::2], taken[1::2], strict=True))


def _uncovered(cards: Rect, earlier: Sequence[Rect]) -> Rect:
    """The part that shows now, above the cards that are to move off it first."""
    tops = (r.top for r in earlier if r.top > cards.top and Point(r.centre.x, r.top) in cards)
    return Rect.between(cards.left, cards.top, cards.right, min(tops, default=cards.bottom))


@dataclass(frozen=True, slots=True)
class _Pen:
    """Draws the marks of one move. Its widths are in pixels."""

    picture: Picture
    core: Colour
    stroke: float
    casing: float

    def outline(self, cards: Rect, target: Rect) -> None:
        """Just outside the cards, so that their faces stay readable. The target's is dashed."""
        gap = self.stroke / 2 + self.casing
        dashes = arrows.dashes(arrows.outline(target, gap, self.stroke), self.stroke)
        loop = [arrows.outline(cards, gap, self.stroke)]
        for lines, width in ((dashes, TARGET_WIDTH * self.stroke), (loop, self.stroke)):
            _paint(self.picture, lines, CASING, width + 2 * self.casing)
            _paint(self.picture, lines, self.core, width)

    def fill(self, shape: Points) -> None:
        _paint(self.picture, [shape], CASING, 2 * self.casing, is_solid=True)
        _paint(self.picture, [shape], self.core, 0, is_solid=True)

    def badge(self, centre: Points, radius: float, digit: Sequence[tuple[float, float]]) -> None:
        self.fill(arrows.disc(centre, radius))
        _paint(self.picture, [centre + radius * np.array(digit)], CASING, DIGIT_PEN * radius)


def _paint(
    picture: Picture, lines: list[Points], colour: Colour, pen: float, *, is_solid: bool = False
) -> None:
    points = np.vstack(lines).astype(int)
    extent = Rect.between(*points.min(axis=0), *points.max(axis=0)).grown(int(pen) + 2)
    area = extent & Rect(0, 0, *picture.shape[1::-1])
    if not (area.width and area.height):
        return
    mask = np.zeros((FINENESS * area.height, FINENESS * area.width), np.uint8)
    fine = [(FINENESS * (line - (area.left, area.top))).astype(np.int32) for line in lines]
    if is_solid:
        cv2.fillPoly(mask, fine, 255)
    cv2.polylines(mask, fine, is_solid, 255, max(round(FINENESS * pen), 1))
    cover = resized(mask, area.width, area.height)[..., None] / 255
    picture[area.slices] = np.rint(picture[area.slices] * (1 - cover) + cover * colour)
