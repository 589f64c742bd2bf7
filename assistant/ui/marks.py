"""How a hint looks: an outline on the cards, a dashed one on their target, and an arrow.

The marks differ in shape and weight, so nothing depends on telling colours apart.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from assistant.geometry import Rect
from assistant.hints.hint import Leg, Marking
from assistant.ui.arrow import arrow, course
from assistant.ui.badges import NUMBER_RADIUS, doubt_badge, number_badge
from assistant.ui.figures import Figure, Line, Solid
from assistant.ui.strokes import CASING_WIDTH, CORE, LATER_CORE, stroke_for

# In strokes.
TARGET_WIDTH = 0.75
TARGET_DASHES = (2.4, 2.6)
CORNER_RADIUS = 2.8
NESTING = 1.7  # between outlines that would lie on one another
ELBOW_ROOM = 2 * NUMBER_RADIUS + 2  # between the ends of two arrows

LEG_STYLES = ((CORE, 1.0), (LATER_CORE, 0.7), (LATER_CORE, 0.58))  # colour and weight
# Where an arrow may end, in elbow rooms from the middle of its card; the index corner comes last.
END_SHIFTS = (0, 1j, -1j, 1, 1 + 1j, -1 + 1j, -1)


@dataclass(frozen=True, slots=True)
class Marks:
    """The marks of one hint on a clear ground, and their place on the screen."""

    image: QImage
    place: Rect


def draw_marks(marking: Marking) -> Marks:
    """There must be something to mark."""
    figures = _leg_figures(_as_seen(marking.legs[: len(LEG_STYLES)]))
    figures += [figure for card in marking.doubts for figure in doubt_badge(card)]
    extent: QRectF = reduce(operator.or_, (figure.extent for figure in figures))
    place = extent.adjusted(-1, -1, 1, 1).toAlignedRect()
    image = QImage(place.size(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-place.topLeft())
        for figure in figures:
            figure.paint(painter)
    return Marks(image, Rect(place.x(), place.y(), place.width(), place.height()))


def _as_seen(legs: Sequence[Leg]) -> list[Leg]:
    """A card that an earlier move will uncover is marked only where it shows now."""

    def showing(cards: Rect, earlier: Sequence[Leg]) -> Rect:
        covers = (leg.cards.top for leg in earlier if _overlap(cards, leg.cards))
        bottom = min((top for top in covers if top > cards.top), default=cards.bottom)
        return Rect.between(cards.left, cards.top, cards.right, bottom)

    return [
        Leg(showing(leg.cards, legs[:n]), leg.target and showing(leg.target, legs[:n]))
        for n, leg in enumerate(legs)
    ]


def _overlap(one: Rect, other: Rect) -> bool:
    """In the same pile, rather than brushing the next."""
    shared = one & other
    return shared.height > 0 and 2 * shared.width > one.width


def _leg_figures(legs: Sequence[Leg]) -> list[Figure]:
    """Outlines, then arrows, then numbers; and of each kind, the first move's on top."""
    outlines: list[Figure] = []
    arrows: list[Figure] = []
    numbers: list[Figure] = []
    room = _Room()
    for number, (leg, (colour, weight)) in enumerate(zip(legs, LEG_STYLES, strict=False), 1):
        stroke = stroke_for(leg.cards.width)
        tail = room.end_on(leg.cards, stroke)
        outlines.append(_outline(room.around(leg.cards, stroke), stroke, weight, colour))
        if leg.target:
            outlines.append(_dashes(room.around(leg.target, stroke), stroke, weight, colour))
            ends = tail, room.end_on(leg.target, stroke)
            arrows.append(Solid(arrow(*ends, weight * stroke), colour, _casing(stroke, weight)))
            room.shafts += course(*ends, weight * stroke)
        if len(legs) > 1:
            numbers += number_badge(number, tail, stroke, colour)
    return [*reversed(outlines), *reversed(arrows), *numbers]


class _Room:
    """Keeps the marks of later moves off those of earlier ones, where they share cards."""

    def __init__(self) -> None:
        self.shafts: list[complex] = []
        self._ends: list[complex] = []
        self._outlined: list[Rect] = []

    def end_on(self, cards: Rect, stroke: float) -> complex:
        room = ELBOW_ROOM * stroke

        def clearance(spot: complex) -> float:
            from_ends = (abs(spot - end) for end in self._ends)
            from_shafts = (2 * abs(spot - point) for point in self.shafts)  # they are slimmer
            return round(min([room, *from_ends, *from_shafts]))

        shifts = (shift * room for shift in END_SHIFTS)
        spots = (complex(*cards.centre) + s for s in shifts if 2 * abs(s.imag) <= cards.height)
        self._ends.append(max(spots, key=clearance))
        return self._ends[-1]

    def around(self, cards: Rect, stroke: float) -> Rect:
        depth = sum(_overlap(cards, other) for other in self._outlined)
        self._outlined.append(cards)
        return cards.grown(round(depth * NESTING * stroke))


def _outline(around: Rect, stroke: float, weight: float, colour: QColor) -> Line:
    return Line(_frame(around, stroke), colour, weight * stroke, _casing(stroke, weight))


def _dashes(around: Rect, stroke: float, weight: float, colour: QColor) -> Line:
    """Stretched so that a whole number of dashes goes around."""
    path, period = _frame(around, stroke), sum(TARGET_DASHES)
    length = path.length()
    repeats = max(round(length / (period * stroke)), 1)
    pattern = tuple(length / repeats * part / period for part in TARGET_DASHES)
    return Line(path, colour, TARGET_WIDTH * weight * stroke, _casing(stroke, weight), pattern)


def _frame(around: Rect, stroke: float) -> QPainterPath:
    """Runs just outside the cards, so that their faces stay readable."""
    gap, radius = (0.5 + CASING_WIDTH) * stroke, CORNER_RADIUS * stroke
    box = QRectF(around.left, around.top, around.width, around.height)
    path = QPainterPath()
    path.addRoundedRect(box.adjusted(-gap, -gap, gap, gap), radius, radius)
    return path


def _casing(stroke: float, weight: float) -> float:
    """Thins only half as fast as the core: on white cards it is all that shows of a pale one."""
    return CASING_WIDTH * stroke * (1 + weight) / 2
