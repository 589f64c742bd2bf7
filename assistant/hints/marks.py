"""How a hint looks: an outline on the cards, a dashed one on their target, and an arrow.

A move that loses has a thin arrow from an octagon with a cross, and a lost game a large one.

Each mark is a bright core in a dark casing, one of which stands out on any table. The marks differ
in shape and weight, so nothing depends on telling colours apart. A point is a complex number,
x + yj, in the picture's pixels.
"""

from __future__ import annotations

import cmath
import math
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from assistant.geometry import Rect
from assistant.hints.hint import Label, Leg, Marking

Colour = tuple[int, int, int]  # blue, green, red, as in a picture
Points = Sequence[complex]


class Polylines(NamedTuple):
    """With round ends and corners. One that ends where it starts is closed."""

    lines: Sequence[Points]
    colour: Colour
    width: float


class Polygon(NamedTuple):
    corners: Points
    colour: Colour
    margin: float = 0  # by which it is grown on every side


Shape = Polylines | Polygon

CORE = (37, 211, 255)
LATER_CORE = (209, 246, 255)
DOUBT_CORE = (255, 217, 126)
LOSING_CORE = (92, 92, 255)
CORES = (CORE, LATER_CORE, DOUBT_CORE, LOSING_CORE)
LABEL_INK = (244, 240, 237)
CASING = (10, 22, 27)
LEG_STYLES = ((CORE, 1.0), (LATER_CORE, 0.7), (LATER_CORE, 0.58))  # colour and weight

# A stroke is the width of the outline's core, and grows with the cards.
STROKES_TO_A_CARD = 30
THINNEST_STROKE = 2.5  # pixels; a thinner core is lost in the blur of its edges

# In strokes.
CASING_WIDTH = 0.42
TARGET_WIDTH = 0.75
DASH, DASH_GAP = 2.4, 2.6
CORNER_RADIUS = 2.8
NESTING = 1.7  # between outlines that would lie on one another
TAIL_WIDTH, NECK_WIDTH, TAIL_DOT_RADIUS = 0.7, 2.1, 1.5
HEAD_LENGTH, HEAD_WIDTH, HEAD_NOTCH = 6.4, 6.0, 1.1
DEEPEST_BOW = 30.0  # keeps a long arrow from sweeping off the table
NUMBER_RADIUS = 3.0
DOUBT_RADIUS = 2.4  # about half the strip that shows of a buried card
LOSING_WEIGHT, LOSING_RADIUS, LOSS_RADIUS = 0.5, 3.8, 8.0
LABEL_RADIUS = 2.7
END_SPACING = 2 * NUMBER_RADIUS + 2  # between the ends of two arrows

# Where an arrow may end, in end spacings from the middle of its card; the index corner comes last.
END_SHIFTS = (0, 1j, -1j, 1, 1 + 1j, -1 + 1j, -1)
BOW = 0.2  # how far an arrow is pulled aside, as a share of its length
RIGHTWARD_LEANING = 0.2  # an arrow within this slope of the vertical counts as upright
SMALLEST_BADGE_RADIUS = 6.5  # pixels; a smaller sign cannot be read
SIGN_WIDTH = 0.25  # of its badge's radius

# Straight pieces to a curve: too short to see as corners, even on the largest cards.
SHAFT_SEGMENTS, DOT_SEGMENTS, QUARTER_SEGMENTS = 24, 12, 8

# Signs are drawn rather than set in type, so a hint never waits for a font. Each line of one is a
# point and then curves (control, end), in hundredths of its badge's radius.
SIGNS = {
    "1": [[-24, -28, -6, -36, 8, -52, 8, 0, 8, 52]],
    "2": [[-31, -28, -26, -52, 0, -52, 32, -52, 31, -22, 30, 0, -32, 50, 0, 50, 34, 50]],
    "3": [
        [-29, -38, -18, -52, 0, -52, 29, -52, 29, -27, 29, -3, -5, -3],
        [-5, -3, 33, -3, 33, 24, 33, 52, 0, 52, -20, 52, -32, 37],
    ],
    "4": [[16, 52, 16, 0, 16, -52, -10, -14, -36, 24, 0, 24, 36, 24]],
    "5": [
        [28, -52, 2, -52, -23, -52, -26, -29, -28, -7, -14, -16, 2, -16, 33, -14, 33, 18],
        [33, 18, 33, 52, 0, 52, -20, 52, -31, 39],
    ],
    "6": [
        [24, -46, 14, -52, 4, -52, -33, -52, -33, 12, -33, 52, 0, 52, 32, 52, 32, 20],
        [32, 20, 32, -12, 1, -12, -26, -12, -33, 12],
    ],
    "7": [[-32, -52, 0, -52, 33, -52, 2, -6, -10, 52]],
    "8": [
        [0, -4, -28, -6, -28, -28, -28, -52, 0, -52, 28, -52, 28, -28, 28, -6, 1, -4],
        [0, -4, -33, -2, -33, 24, -33, 52, 0, 52, 33, 52, 33, 24, 33, -2, 1, -4],
    ],
    "a": [
        [-24, -30, -12, -40, 2, -40, 29, -40, 29, -10, 29, 16, 29, 42],
        [29, -3, -31, -7, -31, 20, -31, 42, -8, 42, 16, 42, 29, 18],
    ],
    "b": [
        [-29, -56, -29, 0, -29, 50],
        [-29, 4, -20, -22, 3, -22, 33, -22, 33, 14, 33, 50, 3, 50, -20, 50, -29, 24],
    ],
    "c": [[26, -29, 16, -40, 2, -40, -31, -40, -31, 1, -31, 42, 2, 42, 16, 42, 26, 31]],
    "d": [
        [29, -56, 29, 0, 29, 50],
        [29, 4, 20, -22, -3, -22, -33, -22, -33, 14, -33, 50, -3, 50, 20, 50, 29, 24],
    ],
    "×": [[-36, -36, 0, 0, 36, 36], [36, -36, 0, 0, -36, 36]],
    "?": [
        [-30, -32, -26, -58, 1, -58, 31, -58, 31, -32, 31, -17, 14, -7, 0, 1, 0, 17],
        [0, 55, 0, 56, 0, 58],
    ],
}


def shapes_of(marking: Marking) -> list[Shape]:
    """From back to front: outlines, arrows, badges; and of each kind, the first move's on top."""
    legs = _visible_parts(marking.legs[: len(LEG_STYLES)])
    outlines: list[Shape] = []
    arrows: list[Shape] = []
    badges: list[Shape] = []
    spacer = _Spacer()
    for number, (leg, (colour, weight)) in enumerate(zip(legs, LEG_STYLES, strict=False), 1):
        stroke = _stroke_for(leg.cards)
        # The casing thins only half as fast: on white cards it is all that shows of a pale mark.
        width, casing = weight * stroke, CASING_WIDTH * stroke * (1 + weight) / 2
        tail = spacer.end_on(leg.cards, stroke)
        outline = _outline(spacer.around(leg.cards, stroke), stroke)
        outlines[:0] = _cased_lines([outline], colour, width, casing)
        if leg.target:
            dashes = _dashes(_outline(spacer.around(leg.target, stroke), stroke), stroke)
            outlines[:0] = _cased_lines(dashes, colour, TARGET_WIDTH * width, casing)
            tip = spacer.end_on(leg.target, stroke)
            arrows[:0] = _cased_polygon(_arrow(tail, tip, width), colour, casing)
            spacer.avoid_shaft(tail, tip, width)
        if len(legs) > 1:
            badges += _number_badge(number, tail, stroke, colour)
    for card in marking.doubts:
        badges += _doubt_badge(card)
    for leg in marking.losing:
        arrows[:0] = _losing_arrow(leg)
    for cards in dict.fromkeys(leg.cards for leg in marking.losing):
        badges += _cross_badge(_losing_tail(cards), LOSING_RADIUS, _stroke_for(cards))
    if marking.loss:
        badges += _cross_badge(
            complex(*marking.loss.centre), LOSS_RADIUS, _stroke_for(marking.loss)
        )
    labels = [shape for label in marking.labels for shape in _label(label)]
    return outlines + labels + arrows + badges


def _stroke_for(cards: Rect) -> float:
    return max(cards.width / STROKES_TO_A_CARD, THINNEST_STROKE)


def _cased_lines(lines: list[Points], colour: Colour, width: float, casing: float) -> list[Shape]:
    return [Polylines(lines, CASING, width + 2 * casing), Polylines(lines, colour, width)]


def _cased_polygon(corners: Points, colour: Colour, casing: float) -> list[Shape]:
    return [Polygon(corners, CASING, casing), Polygon(corners, colour)]


def _visible_parts(legs: Sequence[Leg]) -> list[Leg]:
    """A card that an earlier move will uncover is marked only where it shows now."""

    def visible(cards: Rect, earlier: Sequence[Leg]) -> Rect:
        covers = (leg.cards.top for leg in earlier if _share_a_pile(cards, leg.cards))
        bottom = min((top for top in covers if top > cards.top), default=cards.bottom)
        return Rect.between(cards.left, cards.top, cards.right, bottom)

    return [
        Leg(visible(leg.cards, legs[:n]), leg.target and visible(leg.target, legs[:n]))
        for n, leg in enumerate(legs)
    ]


def _share_a_pile(one: Rect, other: Rect) -> bool:
    shared = one & other
    return shared.height > 0 and 2 * shared.width > one.width


class _Spacer:
    """Keeps the marks of later moves off those of earlier ones, where they share cards."""

    def __init__(self) -> None:
        self._shafts: list[complex] = []
        self._ends: list[complex] = []
        self._outlined: list[Rect] = []

    def end_on(self, cards: Rect, stroke: float) -> complex:
        spacing = END_SPACING * stroke

        def clearance(point: complex) -> float:
            from_ends = (abs(point - end) for end in self._ends)
            from_shafts = (2 * abs(point - other) for other in self._shafts)  # they are slimmer
            return round(min([spacing, *from_ends, *from_shafts]))

        shifts = (shift * spacing for shift in END_SHIFTS)
        points = (complex(*cards.centre) + s for s in shifts if 2 * abs(s.imag) <= cards.height)
        self._ends.append(max(points, key=clearance))
        return self._ends[-1]

    def around(self, cards: Rect, stroke: float) -> Rect:
        depth = sum(_share_a_pile(cards, other) for other in self._outlined)
        self._outlined.append(cards)
        return cards.grown(round(depth * NESTING * stroke))

    def avoid_shaft(self, tail: complex, tip: complex, stroke: float) -> None:
        segments = round(2 * abs(tip - tail) / HEAD_WIDTH / stroke) + 1  # each under a head wide
        self._shafts += _curve(tail, _bow_control(tail, tip, stroke), tip, segments)


def _outline(cards: Rect, stroke: float) -> Points:
    """Runs just outside the cards, so that their faces stay readable."""
    size, gap = complex(cards.width, cards.height), (0.5 + CASING_WIDTH) * stroke
    centre = complex(cards.left, cards.top) + size / 2
    corners = _rounded_box(centre, size / 2 + gap * (1 + 1j), CORNER_RADIUS * stroke)
    return [*corners, corners[0]]


def _dashes(loop: Points, stroke: float) -> list[Points]:
    """Stretched so that a whole number of them goes around."""
    distances = [0, *accumulate(abs(end - start) for start, end in pairwise(loop))]
    count = max(round(distances[-1] / ((DASH + DASH_GAP) * stroke)), 1)

    def cut(distance: float) -> tuple[int, complex]:
        """The index of the next corner, and the point this far along."""
        n = bisect(distances, distance)
        return n, loop[n] - (distances[n] - distance) * _unit(loop[n] - loop[n - 1])

    period, share = distances[-1] / count, DASH / (DASH + DASH_GAP)
    cuts = ((cut(n * period), cut((n + share) * period)) for n in range(count))
    return [[start, *loop[first:last], end] for (first, start), (last, end) in cuts]


def _arrow(tail: complex, tip: complex, stroke: float) -> Points:
    """A dot, a shaft that swells along an arc, and a barbed head."""
    control = _bow_control(tail, tip, stroke)
    final_speed = max(2 * abs(tip - control), 1)
    neck_share = max(1 - (HEAD_LENGTH - HEAD_NOTCH) * stroke / final_speed, 0)
    left, right = [], []
    for step in range(SHAFT_SEGMENTS + 1):
        progress = step / SHAFT_SEGMENTS
        share = progress * neck_share
        near, far = tail + (control - tail) * share, control + (tip - control) * share
        centre = near + (far - near) * share
        half_width = (TAIL_WIDTH + (NECK_WIDTH - TAIL_WIDTH) * progress) * stroke / 2
        aside = 1j * _unit(far - near) * half_width
        if abs(centre - tail) > TAIL_DOT_RADIUS * stroke:
            left.append(centre + aside)
            right.append(centre - aside)

    heading = _unit(tip - centre)
    base = tip - heading * HEAD_LENGTH * stroke
    barb = 1j * heading * HEAD_WIDTH * stroke / 2
    dot = _tail_dot(tail, _unit(control - tail), stroke)
    return [*dot, *left, base + barb, tip, base - barb, *reversed(right)]


def _tail_dot(centre: complex, heading: complex, stroke: float) -> Points:
    """From the shaft's right edge, round the back, to its left."""
    opening = math.asin(TAIL_WIDTH / 2 / TAIL_DOT_RADIUS)
    turn = 2 * (math.pi - opening) / DOT_SEGMENTS
    return [
        centre + heading * cmath.rect(TAIL_DOT_RADIUS * stroke, -opening - step * turn)
        for step in range(DOT_SEGMENTS + 1)
    ]


def _bow_control(tail: complex, tip: complex, stroke: float) -> complex:
    """Bows upwards like a tossed card; where it is upright, rightwards, clear of the indices."""
    aside = 1j * _unit(tip - tail) * min(BOW * abs(tip - tail), DEEPEST_BOW * stroke)
    side = max(aside, -aside, key=lambda side: RIGHTWARD_LEANING * side.real - side.imag)
    return (tail + tip) / 2 + side


def _number_badge(number: int, centre: complex, stroke: float, colour: Colour) -> list[Shape]:
    radius = max(NUMBER_RADIUS * stroke, SMALLEST_BADGE_RADIUS)
    disc = _rounded_box(centre, radius * (1 + 1j), radius)
    sign = _sign(str(number), centre, radius)
    return [*_cased_polygon(disc, colour, CASING_WIDTH * stroke), sign]


def _doubt_badge(card: Rect) -> list[Shape]:
    """At the top right of the part that shows, since the index is at the top left."""
    stroke = _stroke_for(card)
    casing = CASING_WIDTH * stroke
    radius = max(min(DOUBT_RADIUS * stroke, card.height / 2 - casing), SMALLEST_BADGE_RADIUS)
    inset = radius + casing + stroke / 2
    centre = complex(card.right - inset, card.top + min(inset, card.height / 2))
    square = _rounded_box(centre, radius * (1 + 1j), radius / 4)
    return [*_cased_polygon(square, DOUBT_CORE, casing), _sign("?", centre, radius)]


def _losing_tail(cards: Rect) -> complex:
    """In the strip that shows of the run's first card, so that each length of run has its own."""
    return complex(cards.centre.x, cards.top + (LOSING_RADIUS + 2) * _stroke_for(cards))


def _losing_arrow(leg: Leg) -> list[Shape]:
    if not leg.target:
        return []
    stroke = _stroke_for(leg.cards)
    arrow = _arrow(_losing_tail(leg.cards), complex(*leg.target.centre), LOSING_WEIGHT * stroke)
    return _cased_polygon(arrow, LOSING_CORE, LOSING_WEIGHT * CASING_WIDTH * stroke)


def _cross_badge(centre: complex, strokes: float, stroke: float) -> list[Shape]:
    radius = strokes * stroke
    octagon = [centre + cmath.rect(radius, (n + 0.5) * math.pi / 4) for n in range(8)]
    return [
        *_cased_polygon(octagon, LOSING_CORE, CASING_WIDTH * stroke),
        _sign("×", centre, radius),
    ]


def _label(label: Label) -> list[Shape]:
    """Pale on dark, unlike the number of a move, and mostly above the pile, clear of its index."""
    radius = max(LABEL_RADIUS * _stroke_for(label.place), SMALLEST_BADGE_RADIUS)
    centre = complex(label.place.centre.x, label.place.top - radius / 2)
    tab = _rounded_box(centre, radius * (1.2 + 0.9j), radius / 2)
    return [Polygon(tab, CASING), _sign(label.pile.value, centre, radius, LABEL_INK)]


def _sign(sign: str, centre: complex, radius: float, ink: Colour = CASING) -> Polylines:
    lines = []
    for numbers in SIGNS[sign]:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        points = [centre + complex(x, y) * radius / 100 for x, y in pairs]
        line = points[:1]
        for control, end in zip(points[1::2], points[2::2], strict=True):
            line += _curve(line[-1], control, end, QUARTER_SEGMENTS)[1:]
        lines.append(line)
    return Polylines(lines, ink, SIGN_WIDTH * radius)


def _rounded_box(centre: complex, half_size: complex, radius: float) -> Points:
    """Clockwise, from the top of its left side."""
    radius = min(radius, half_size.real, half_size.imag)
    x, y = half_size.real - radius, half_size.imag - radius
    return [
        centre + corner - cmath.rect(radius, (quarter + step / QUARTER_SEGMENTS) * math.pi / 2)
        for quarter, corner in enumerate((-x - y * 1j, x - y * 1j, x + y * 1j, -x + y * 1j))
        for step in range(QUARTER_SEGMENTS + 1)
    ]


def _curve(start: complex, control: complex, end: complex, segments: int) -> list[complex]:
    shares = (step / segments for step in range(segments + 1))
    return [(1 - s) ** 2 * start + 2 * s * (1 - s) * control + s**2 * end for s in shares]


def _unit(direction: complex) -> complex:
    return direction / abs(direction) if direction else 1
