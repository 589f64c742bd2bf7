"""Straightens a photo of a screen.

Cards and windows are all level and upright lines. In a photo each kind meets in one vanishing
point, and turning the camera until both points are infinitely far away undoes the slant.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.vision.picture import Picture, grey, resized

Vectors = NDArray[np.float64]

SKETCH_SIDE = 1200  # pixels: lines are found in a copy this long
FAINTEST_LINE = 6.0  # levels: three times the usual least, which would take moiré for lines
LONGEST_LINES = 300  # of each kind: the rest are parts of letters and pips
ON_COURSE = np.radians(0.8)  # a line this near to a vanishing point's direction leads to it
FOCAL_LENGTH = 1.0  # of the picture's longer side, as on a phone. It only sets the proportions


def views_of(picture: Picture) -> Iterator[Picture]:
    """Itself, and straightened if it is askew. A screenshot comes first: it is mostly flat."""
    rows = picture[:: len(picture) // 32 + 1]
    is_flat = 2 * np.count_nonzero(rows[:, 1:] == rows[:, :-1]) > rows.size
    if is_flat:
        yield picture
    if (straight := straightened(picture)) is not None:
        yield straight
    if not is_flat:
        yield picture


def straightened(photo: Picture) -> Picture | None:
    """At about the same scale. None if it is straight already, or has no lines to go by."""
    size, side = np.array(photo.shape[1::-1]), max(photo.shape)
    scale = min(SKETCH_SIDE / side, 1)
    sketch = resized(photo, *(size * scale).round().astype(int).tolist())
    found = cv2.createLineSegmentDetector(quant=FAINTEST_LINE).detect(grey(sketch))[0]
    if found is None:
        return None
    camera = np.diag([FOCAL_LENGTH * side] * 2 + [1.0])
    camera[:2, 2] = size / 2
    ends = (found.reshape(-1, 2, 2) / scale - size / 2) / (FOCAL_LENGTH * side)
    is_level = np.abs(ends[:, 1] - ends[:, 0]).argmax(axis=1) == 0
    if min(is_level.sum(), (~is_level).sum()) < 2:
        return None
    across, down = _direction(ends[is_level], 0), _direction(ends[~is_level], 1)
    turn = np.column_stack([across, down, np.cross(across, down)])
    if np.allclose(turn, np.eye(3), atol=ON_COURSE / 2) or np.linalg.det(turn) < 1 / 2:
        return None
    warp = camera @ np.linalg.inv(turn) @ np.linalg.inv(camera)
    # The middle stays in the middle. What lies far from it is the room, so it may be cut off.
    middle = cv2.perspectiveTransform((size / 2).reshape(1, 1, 2), warp).ravel()
    room = size * 5 // 4
    shift = np.eye(3)
    shift[:2, 2] = room / 2 - middle
    straight = cv2.warpPerspective(photo, shift @ warp, room.tolist(), flags=cv2.INTER_CUBIC)
    return np.asarray(straight, np.uint8)


def _direction(ends: Vectors, axis: int) -> Vectors:
    """In space, of most of these lines. Each pair of the longest proposes one."""
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    longest = np.argsort(-lengths)[:LONGEST_LINES]
    rays, lengths = np.insert(ends[longest], 2, 1, axis=2), lengths[longest]
    planes = _unit(np.cross(rays[:, 0], rays[:, 1]))  # each through the lens and one line
    some = planes[:: len(planes) // 50 + 1]
    proposed = _unit(np.cross(some[:, None], some).reshape(-1, 3))
    # By the root of its length, or the edge of a desk would outvote the cards.
    votes = (np.abs(proposed @ planes.T) < ON_COURSE) @ np.sqrt(lengths)
    direction = proposed[(votes * proposed.any(axis=1)).argmax()]
    for _ in range(3):
        weights = lengths * (np.abs(planes @ direction) < ON_COURSE)
        direction = np.linalg.svd(planes * weights[:, None], full_matrices=True)[2][-1]
    return np.asarray(direction * np.sign(direction[axis]))


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths, lengths, 1))
