"""Puts the shapes of a hint on a picture, for the overlay and for `solve --draw` alike.

A hint spans much of the screen but covers little of it, so the work here follows the shapes' edges
and never visits the pixels between the shapes. OpenCV's pens are whole pixels wide, and Qt would
need a display's libraries.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect
from assistant.hints.hint import Marking
from assistant.hints.marks import Colour, Points, Polygon, Shape, shapes_of

Canvas = NDArray[np.uint32]  # rows of 0xAARRGGBB
Indices = NDArray[np.intp]
Floats = NDArray[np.float64]
Vectors = NDArray[np.complex128]

OPAQUE = 0xFF000000
FULL = 256  # the coverage of a pixel that lies wholly within a shape
ARC_STEP = math.pi / 8  # radians; a round end strays from its circle by under 2% of the radius
HAIR = 1e-6  # pixels or radians: above any rounding error, and below anything that shows


def draw_marking(picture: NDArray[np.uint8], marking: Marking) -> NDArray[np.uint8]:
    """A copy with the marks on it."""
    drawn = picture.copy()
    if shapes := shapes_of(marking):
        drawing = Drawing(shapes)
        place = drawing.bounds
        canvas = canvas_of(picture[place.slices], place)
        drawing.paint(canvas, place)
        part = drawn[place.slices]
        within = _part_on_picture(place, part)
        part[:] = canvas[within.slices][..., None].view(np.uint8)[..., :3]
    return drawn


def canvas_of(seen: NDArray[np.uint8], place: Rect) -> Canvas:
    """`seen` is all that a picture holds of `place`, and the rest is black. It may be a view."""
    if seen.size and seen.shape[2] == 3:
        seen = np.asarray(cv2.cvtColor(seen, cv2.COLOR_BGR2BGRA), np.uint8)
    if seen.shape != (place.height, place.width, 4):
        part, seen = seen, np.zeros((place.height, place.width, 4), np.uint8)
        if part.size:
            seen[_part_on_picture(place, part).slices] = part
    return np.ascontiguousarray(seen).view(np.uint32)[..., 0]


def packed(colour: Colour) -> int:
    blue, green, red = colour
    return OPAQUE | red << 16 | green << 8 | blue


def _part_on_picture(place: Rect, seen: NDArray[np.uint8]) -> Rect:
    return Rect(max(-place.left, 0), max(-place.top, 0), *seen.shape[1::-1])


class Drawing:
    """Shapes that are ready to be painted. There must be one at least."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._colours = [packed(shape.colour) for shape in shapes]
        self._edges = _edges_of(shapes)
        x, y = self._edges.starts.real, self._edges.starts.imag
        left, top, right, bottom = map(math.floor, (x.min(), y.min(), x.max(), y.max()))
        self.bounds = Rect.between(left, top, right + 1, bottom + 1).grown(1)

    def paint(self, canvas: Canvas, place: Rect) -> Indices:
        """On a canvas, all of one piece in memory, that lies at `place` and holds the bounds.

        Returns the pixels that were painted, counted along its rows; some come more than once.
        """
        flat = canvas.reshape(-1)
        starts, lengths, coverages = _runs(self._edges, place)
        ends = np.searchsorted(starts, flat.size * np.arange(len(self._colours) + 1))
        starts %= flat.size
        painted = []
        for colour, (first, last) in zip(self._colours, pairwise(ends), strict=True):
            run = slice(first, last)
            pixels = _ranges(starts[run], lengths[run])
            coverage = coverages[run].repeat(lengths[run])
            flat[pixels] = _blended(flat[pixels], colour, coverage)
            painted.append(pixels)
        return np.concatenate(painted)


def _blended(beneath: Canvas, colour: int, coverage: NDArray[np.uint32]) -> Canvas:
    """Red and blue are reckoned together, as each has a spare byte above it."""
    rest, red_blue, green = FULL - coverage, 0xFF00FF, 0x00FF00
    outer = (beneath & red_blue) * rest + (colour & red_blue) * coverage + 0x800080
    middle = (beneath & green) * rest + (colour & green) * coverage + 0x008000
    return np.asarray(outer >> 8 & red_blue | middle >> 8 & green | OPAQUE, np.uint32)


class _Edges(NamedTuple):
    """Closed loops, which wind clockwise around all that their shapes cover."""

    starts: Vectors
    steps: Vectors  # from the start of each to its end
    shapes: Indices  # to which each belongs


def _edges_of(shapes: Sequence[Shape]) -> _Edges:
    """Moves each side outwards by its shape's reach, and joins it to the next with an arc."""
    loops = [(n, *loop) for n, shape in enumerate(shapes) for loop in _loops_of(shape)]
    owners, reaches, corner_lists = zip(*loops, strict=True)
    corners = np.array(list(chain.from_iterable(corner_lists)), np.complex128)
    loop = np.arange(len(loops)).repeat([len(each) for each in corner_lists])

    is_new = np.abs(corners[_following(loop)] - corners) > HAIR
    corners, loop = corners[is_new], loop[is_new]
    following = _following(loop)
    headings = np.angle(corners[following] - corners)
    # At a line's end the turn is by half a circle either way, and must go around the outside.
    turns = (headings[following] - headings + math.pi - HAIR) % math.tau - math.pi + HAIR
    reach = np.array(reaches)[loop]
    steps = np.where(reach, np.ceil(np.abs(turns) / ARC_STEP), 0).astype(np.intp)

    side = np.arange(len(corners)).repeat(steps + 1)
    step = _ranges(np.zeros_like(steps), steps + 1)
    outwards = (headings - math.pi / 2)[side] + (turns / np.maximum(steps, 1))[side] * step
    starts, loop = corners[following][side] + reach[side] * np.exp(1j * outwards), loop[side]
    return _Edges(starts, starts[_following(loop)] - starts, np.array(owners)[loop])


def _loops_of(shape: Shape) -> list[tuple[float, Points]]:
    """Each with how far the shape reaches beyond it. A line is gone along, there and back."""
    if isinstance(shape, Polygon):
        corners = shape.corners
        area = sum((corners[n - 1].conjugate() * end).imag for n, end in enumerate(corners))
        return [(shape.margin, corners if area > 0 else corners[::-1])]
    loops: list[Points] = []
    for line in shape.lines:
        has_a_hole = line[0] == line[-1] and any(abs(p - line[0]) > shape.width for p in line)
        loops += [line, line[::-1]] if has_a_hole else [[*line, *line[-2:0:-1]]]
    return [(shape.width / 2, loop) for loop in loops]


def _runs(edges: _Edges, place: Rect) -> tuple[Indices, Indices, NDArray[np.uint32]]:
    """The start, length and coverage of each run of like pixels in a row of a shape, in order.

    Pixels are counted along the rows of `place`, anew for each shape and on from the last one's.
    An edge that rises through a pixel adds its height there to the coverage of all that lies to its
    right, and one that falls takes it away.
    """
    middles, rises, shapes = _cut_at_pixels(edges, complex(place.left, place.top))
    columns, rows = middles.real.astype(np.intp), middles.imag.astype(np.intp)
    pixels = (shapes * place.height + rows) * place.width + columns
    order = pixels.argsort(kind="stable")
    pixels, to_the_left = pixels[order], (rises * (middles.real - columns))[order]
    lasts = np.flatnonzero(np.diff(pixels, append=-1))
    pixels, beyond = pixels[lasts], rises[order].cumsum()[lasts]
    within = beyond - np.diff(to_the_left.cumsum()[lasts], prepend=0)

    starts = np.column_stack([pixels, pixels + 1]).ravel()
    lengths = np.diff(starts, append=starts[-1])
    shares = np.minimum(np.abs(np.column_stack([within, beyond]).ravel()), 1)
    coverages = (FULL * shares + 0.5).astype(np.uint32)
    kept = np.flatnonzero((lengths > 0) & (coverages > 0))
    return starts[kept], lengths[kept], coverages[kept]


def _cut_at_pixels(edges: _Edges, origin: complex) -> tuple[Vectors, Floats, Indices]:
    """Pieces that each lie within one pixel: their middles, how far they rise, and their shapes."""
    slopes = np.flatnonzero(edges.steps.imag)
    starts, steps = edges.starts[slopes] - origin, edges.steps[slopes]
    across, down = _crossings(starts.real, steps.real), _crossings(starts.imag, steps.imag)
    cuts = np.sort(np.concatenate([np.arange(len(slopes) + 1), across, down]))
    edge, shares = np.minimum(cuts[:-1].astype(np.intp), len(slopes) - 1), np.diff(cuts)
    middles = starts[edge] + steps[edge] * (cuts[:-1] - edge + shares / 2)
    return middles, -steps.imag[edge] * shares, edges.shapes[slopes][edge]


def _crossings(starts: Floats, steps: Floats) -> Floats:
    """Where edges pass whole numbers, each as its edge's index plus the share of the way along."""
    ends = starts + steps
    firsts = np.floor(np.minimum(starts, ends)).astype(np.intp) + 1
    counts = np.maximum(np.ceil(np.maximum(starts, ends)).astype(np.intp) - firsts, 0)
    edge = np.arange(len(starts)).repeat(counts)
    shares = (_ranges(firsts, counts) - starts[edge]) / steps[edge]
    return np.asarray(edge + np.minimum(shares, 1), np.float64)


def _following(loop: Indices) -> Indices:
    """The index of each corner's next, given the loop to which each belongs."""
    following = np.arange(1, len(loop) + 1)
    lasts = np.flatnonzero(np.diff(loop, append=-1))
    following[lasts] = np.append(0, lasts[:-1] + 1)
    return following


def _ranges(starts: Indices, lengths: Indices) -> Indices:
    """So many numbers from each start, one range after another."""
    offsets = (starts + lengths - lengths.cumsum()).repeat(lengths)
    return np.asarray(offsets + np.arange(len(offsets)), np.intp)
