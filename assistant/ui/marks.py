"""How a hint looks: an outline on the cards, a dashed one on their target, and an arrow.

Every mark is a bright core in a dark casing. One of the two stands out on any table, and the marks
differ in shape, so nothing depends on telling colours apart.
"""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from assistant.geometry import Rect

CORE = QColor(255, 211, 37)
CASING = QColor(27, 22, 10)

# Lengths are in strokes. A stroke is the width of the outline's core, and grows with the cards.
STROKES_TO_A_CARD = 30
THINNEST_STROKE = 2.5  # pixels; a thinner core is lost in the blur of its edges
CASING_WIDTH = 0.42
TARGET_WIDTH = 0.75
TARGET_DASHES = (2.4, 2.6)
CORNER_RADIUS = 2.8
TAIL_WIDTH, NECK_WIDTH = 0.7, 2.1
HEAD_LENGTH, HEAD_WIDTH, HEAD_NOTCH = 6.4, 6.0, 1.1
TAIL_DOT_RADIUS = 1.5

BOW = 0.2  # how far the arrow is pulled aside, as a share of its length
DEEPEST_BOW = 30.0  # strokes; keeps a long arrow from sweeping off the table
RIGHTWARD_LEANING = 0.2  # an arrow within this slope of the vertical counts as upright
SHAFT_SEGMENTS = 48  # too short to see as corners, even across a whole screen


@dataclass(frozen=True, slots=True)
class Marks:
    """The marks of one hint on a clear ground, and their place on the screen."""

    image: QImage
    place: QRect


def draw_marks(cards: Rect, target: Rect) -> Marks:
    stroke = max(cards.width / STROKES_TO_A_CARD, THINNEST_STROKE)
    casing = CASING_WIDTH * stroke
    outline, dashes = _outline(cards, stroke, casing), _outline(target, stroke, casing)
    arrow = _arrow(QPointF(*cards.centre), QPointF(*target.centre), stroke)

    reach = stroke / 2 + casing + 1
    extent = outline.boundingRect() | dashes.boundingRect() | arrow.boundingRect()
    place = extent.adjusted(-reach, -reach, reach, reach).toAlignedRect()
    image = QImage(place.size(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-place.topLeft())
        _trace(painter, dashes, TARGET_WIDTH * stroke, casing, _dash_pattern(dashes, stroke))
        _trace(painter, outline, stroke, casing)
        painter.strokePath(arrow, _pen(CASING, 2 * casing))
        painter.fillPath(arrow, CORE)
    return Marks(image, place)


def _outline(around: Rect, stroke: float, casing: float) -> QPainterPath:
    """Runs just outside the cards, so that their faces stay readable."""
    gap, radius = stroke / 2 + casing, CORNER_RADIUS * stroke
    box = QRectF(around.left, around.top, around.width, around.height)
    path = QPainterPath()
    path.addRoundedRect(box.adjusted(-gap, -gap, gap, gap), radius, radius)
    return path


def _dash_pattern(path: QPainterPath, stroke: float) -> list[float]:
    """Dash and gap in pixels, stretched so that a whole number of them goes around the path."""
    period = sum(TARGET_DASHES)
    repeats = max(round(path.length() / (period * stroke)), 1)
    return [path.length() / repeats * part / period for part in TARGET_DASHES]


def _trace(
    painter: QPainter,
    path: QPainterPath,
    width: float,
    casing: float,
    dashes: list[float] | None = None,
) -> None:
    for pen in (_pen(CASING, width + 2 * casing), _pen(CORE, width)):
        if dashes:
            pen.setDashPattern([length / pen.widthF() for length in dashes])
        painter.strokePath(path, pen)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(
        colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def _arrow(start: QPointF, tip: QPointF, stroke: float) -> QPainterPath:
    """A dot, a shaft that swells along an arc, and a barbed head."""
    spine = _arc(start, tip, stroke)
    neck_share = 1 - min((HEAD_LENGTH - HEAD_NOTCH) * stroke / max(spine.length(), 1), 1)
    left, right = [], []
    for step in range(SHAFT_SEGMENTS + 1):
        progress = step / SHAFT_SEGMENTS
        share = spine.percentAtLength(progress * neck_share * spine.length())
        half_width = (TAIL_WIDTH + (NECK_WIDTH - TAIL_WIDTH) * progress) * stroke / 2
        centre = spine.pointAtPercent(share)
        aside = QLineF.fromPolar(half_width, spine.angleAtPercent(share) + 90).p2()
        left.append(centre + aside)
        right.append(centre - aside)

    heading = QLineF((left[-1] + right[-1]) / 2, tip).angle()
    base = tip - QLineF.fromPolar(HEAD_LENGTH * stroke, heading).p2()
    barb = QLineF.fromPolar(HEAD_WIDTH * stroke / 2, heading + 90).p2()
    body, dot = QPainterPath(), QPainterPath()
    body.addPolygon(QPolygonF([*left, base + barb, tip, base - barb, *reversed(right)]))
    body.closeSubpath()
    dot.addEllipse(start, TAIL_DOT_RADIUS * stroke, TAIL_DOT_RADIUS * stroke)
    return body.united(dot)


def _arc(start: QPointF, end: QPointF, stroke: float) -> QPainterPath:
    """Bows upwards like a tossed card; where it is upright, rightwards, clear of the indices."""
    chord = QLineF(start, end)
    depth = min(BOW * chord.length(), DEEPEST_BOW * stroke)
    sides = (QLineF.fromPolar(depth, chord.angle() + turn).p2() for turn in (90, -90))
    pull = max(sides, key=lambda side: RIGHTWARD_LEANING * side.x() - side.y())
    path = QPainterPath(start)
    path.quadTo(chord.center() + pull, end)
    return path
