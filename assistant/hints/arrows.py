"""The shapes that show a move, as points in a picture: outlines, dashes and a curved arrow."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect

Points = NDArray[np.float64]  # rows of x and y, or one such row

# Lengths are in strokes. A stroke is the width of an outline's core.
CORNER_RADIUS = 2.8
DASH, DASH_GAP = 2.4, 2.6
TAIL_WIDTH, NECK_WIDTH = 0.9, 2.0
HEAD_LENGTH, HEAD_WIDTH, HEAD_NOTCH = 6.4, 6.0, 1.1
DEEPEST_BOW = 30.0  # keeps a long arrow from sweeping off the table

BOW = 0.2  # how far an arrow is pulled aside, as a share of its length
RIGHTWARD_LEANING = 0.2  # an arrow within this slope of the vertical counts as upright
SEGMENTS = 48  # of a curve: too short to see as corners, even across a whole screen


def outline(around: Rect, gap: float, stroke: float) -> Points:
    """A closed loop with round corners, this many pixels outside the rectangle."""
    radius = CORNER_RADIUS * stroke
    inset = radius - gap
    left, right = around.left + inset, around.right - inset
    top, bottom = around.top + inset, around.bottom - inset
    centres = (right, bottom), (left, bottom), (left, top), (right, top)
    quarter = np.linspace(0, math.pi / 2, SEGMENTS // 4)
    corners = [
        centre + radius * _headings(quarter + n * math.pi / 2) for n, centre in enumerate(centres)
    ]
    return np.vstack([*corners, corners[0][:1]])


def dashes(loop: Points, stroke: float) -> list[Points]:
    """Stretched so that a whole number of them goes around."""
    length = _distances(loop)[-1]
    count = max(round(length / ((DASH + DASH_GAP) * stroke)), 1)
    dash = np.linspace(0, DASH / (DASH + DASH_GAP), SEGMENTS // 8)
    return [_along(loop, (n + dash) * length / count) for n in range(count)]


def arrow(start: Points, tip: Points, stroke: float) -> Points:
    """The edge of a shaft that swells along an arc, and of its barbed head."""
    arc = _arc(start, tip, stroke)
    shaft = max(_distances(arc)[-1] - (HEAD_LENGTH - HEAD_NOTCH) * stroke, 0)
    spine = _along(arc, np.linspace(0, shaft, SEGMENTS))
    widths = np.linspace(TAIL_WIDTH, NECK_WIDTH, SEGMENTS)[:, None] * stroke
    aside = _turned(_unit(np.gradient(spine, axis=0))) * widths / 2
    heading = _unit(tip - spine[-1])
    base, barb = tip - HEAD_LENGTH * stroke * heading, _turned(heading) * HEAD_WIDTH * stroke / 2
    return np.vstack([spine + aside, base + barb, tip, base - barb, (spine - aside)[::-1]])


def disc(centre: Points, radius: float) -> Points:
    return centre + radius * _headings(np.linspace(0, math.tau, SEGMENTS))


def _arc(start: Points, end: Points, stroke: float) -> Points:
    """Bows upwards like a tossed card; where it is upright, rightwards, clear of the indices."""
    pull = _turned(_unit(end - start)) * min(BOW * math.dist(start, end), DEEPEST_BOW * stroke)
    if RIGHTWARD_LEANING * pull[0] < pull[1]:
        pull = -pull
    share = np.linspace(0, 1, SEGMENTS)[:, None]
    return np.asarray(start + share * (end - start) + 2 * share * (1 - share) * pull)


def _along(path: Points, distances: Points) -> Points:
    return np.column_stack([np.interp(distances, _distances(path), axis) for axis in path.T])


def _distances(path: Points) -> Points:
    return np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())


def _headings(angles: Points) -> Points:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _unit(vectors: Points) -> Points:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths, lengths, 1))


def _turned(vectors: Points) -> Points:
    return np.asarray(vectors[..., ::-1] * (1, -1))
