"""Where in a picture there are cards, whatever their size."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from assistant.geometry import Rect
from assistant.vision import nets
from assistant.vision.picture import Picture, resized

SMALLEST_CARD = 40  # pixels wide: below this an index is a smudge
ROUGH_WIDTHS = (22, 55)  # the card widths that one rough look covers, well inside the finder's
FAINT_EDGE = 0.18  # a peak this high may be an edge; what lies there is for the naming net to say
CLEAR = 0.4  # one this high seldom is anything else
SAME_SIZE = 1.2  # the finder's widths for cards of one size differ by less than this ratio
SLOT_SIZE = 1.4  # and an empty place may be drawn well inside a card, or well around it
FEWEST_CARDS = 4  # a won game still shows its kings
SIZES_TO_TRY = 2  # at each look: the clearest may be a page of text, or a picture of a game
CLEAREST = 10  # edges whose widths are tried as the cards' own
SAME_GUESS = 0.05  # a close look this near in scale to an earlier one would see nothing new
MOST_EDGES = 400  # of each kind in one look: a table has under 100, and the work is quadratic
CLARITY = 4  # strengths count by this power, so that a few clear cards outweigh a page of text

# These are in card widths.
IN_LINE = 0.16  # edges this near to a line are on it
COLUMN_STEPS = (0.09, 0.8)  # from one card of a column down to the next, in nearly every app
HEIGHTS = (0.9, 2.1)  # of a card: square, to twice as tall as wide
USUAL_HEIGHT = 1.4
LOOSEST = 0.87  # of a card's height: phones fan narrow cards up to this far apart
BOARD_SIZE = (15, 5)  # the most loosely spaced columns, and two rows of the tallest cards
AROUND = (2, 3.5, 2.5)  # beside, above and below a card's top: the top row may be all empty


class Edge(NamedTuple):
    """The middle of a level edge, in the picture's pixels."""

    x: float
    y: float
    strength: float
    width: float


@dataclass(frozen=True)
class Edges:
    """The edges of cards of one size, each list from top to bottom."""

    width: float
    cards: list[Edge]  # their tops
    slots: list[Edge]  # the tops of marked empty places
    feet: list[Edge]  # the lower edges of both

    @cached_property
    def height(self) -> float:
        """From each foot up to the nearest top. Empty places may be smaller than the cards."""
        for tops in (self.cards, self.slots):
            if heights := [min(each) for foot in self.feet if (each := self._heights(tops, foot))]:
                return median(heights)
        return USUAL_HEIGHT * self.width

    def is_step(self, down: float) -> bool:
        """Whether a card this far below another could lie on it."""
        return COLUMN_STEPS[0] * self.width < down < longest_step(self.width, self.height)

    def in_line(self, edges: list[Edge], x: float) -> list[Edge]:
        """Those of these that lie on this upright line."""
        return [edge for edge in edges if abs(edge.x - x) < IN_LINE * self.width]

    def near(self, edges: list[Edge], x: float, y: float, reach: float = IN_LINE) -> list[Edge]:
        return [edge for edge in edges if math.dist(edge[:2], (x, y)) < reach * self.width]

    def has_foot(self, top: Edge) -> bool:
        return any(self._heights([top._replace(strength=1)], foot) for foot in self.feet)

    def rect_at(self, x: float, y: float) -> Rect:
        """The card that has the middle of its top here."""
        return Rect(round(x - self.width / 2), round(y), round(self.width), round(self.height))

    def _heights(self, tops: list[Edge], foot: Edge) -> list[float]:
        """Of the cards that this foot would make with these tops, if both edges are clear."""
        return [
            foot.y - top.y
            for top in tops
            if min(top.strength, foot.strength) >= CLEAR
            and abs(top.x - foot.x) < IN_LINE * self.width
            and HEIGHTS[0] < (foot.y - top.y) / self.width < HEIGHTS[1]
        ]


def clear_edges(edges: list[Edge]) -> list[Edge]:
    return [edge for edge in edges if edge.strength >= CLEAR]


def longest_step(card_width: float, card_height: float) -> float:
    return max(COLUMN_STEPS[1] * card_width, LOOSEST * card_height)


def is_same_size(width: float, other: float, ratio: float = SAME_SIZE) -> bool:
    return 1 / ratio < width / other < ratio


def find_edges(picture: Picture) -> Iterator[Edges]:
    """Looks for large cards first, which is cheapest, and closely only where it finds some."""
    whole = Rect(0, 0, *picture.shape[1::-1])
    largest = min(whole.width / 8, whole.height / 2)
    tried: list[float] = []
    while largest >= SMALLEST_CARD:
        scale = min(ROUGH_WIDTHS[1] / largest, ROUGH_WIDTHS[0] / SMALLEST_CARD)
        largest *= ROUGH_WIDTHS[0] / ROUGH_WIDTHS[1]
        for guess in _look(picture, whole, scale)[:SIZES_TO_TRY]:
            if not any(math.isclose(guess.width, width, rel_tol=SAME_GUESS) for width in tried):
                tried.append(guess.width)
                area = _surroundings(guess) & whole
                yield from _look(picture, area, nets.BEST_WIDTH / guess.width)[:1]


def _look(picture: Picture, area: Rect, scale: float) -> list[Edges]:
    """The edges in an area, grouped by their cards' size, the clearest group first."""
    part = picture[area.slices]
    small = resized(part, round(area.width * scale), round(area.height * scale))
    maps = nets.find(small)
    across, down = (nets.STRIDE * part.shape[axis] / small.shape[axis] for axis in (1, 0))
    cards, slots, feet = (
        [
            Edge(area.left + x * across, area.top + y * down, strength, width / scale)
            for x, y, strength, width in _peaks(maps[layer], maps[nets.WIDTH_MAP])
        ]
        for layer in (nets.CARD_MAP, nets.SLOT_MAP, nets.FOOT_MAP)
    )
    return [
        Edges(w, _of_width(cards, w), _of_width(slots, w, SLOT_SIZE), _of_width(feet, w))
        for w in _card_widths(cards)
    ]


def _card_widths(cards: list[Edge]) -> Iterator[float]:
    left = sorted(clear_edges(cards), key=lambda edge: -edge.strength)
    while left:
        groups = (_of_width(left, edge.width) for edge in left[:CLEAREST])
        group = max(groups, key=lambda edges: sum(edge.strength**CLARITY for edge in edges))
        if len(group) >= FEWEST_CARDS:
            yield median(edge.width for edge in group)
        left = [edge for edge in left if edge not in group]


def _of_width(edges: list[Edge], width: float, ratio: float = SAME_SIZE) -> list[Edge]:
    return [edge for edge in edges if is_same_size(edge.width, width, ratio)]


def _peaks(heat: nets.Scores, widths: nets.Scores) -> Iterator[Edge]:
    """In cells of the map, each placed between cells by the weight of its neighbours."""
    highest = cv2.dilate(heat, np.ones((3, 9), np.uint8))
    padded, offsets = np.pad(heat, 2) ** 2, np.arange(-2, 3)
    peaks = np.argwhere((heat >= highest) & (heat >= FAINT_EDGE))
    for y, x in peaks[np.sort(np.argsort(-heat[*peaks.T])[:MOST_EDGES])]:
        around = padded[y + 1 : y + 4, x : x + 5]
        across = around.sum(0) @ offsets / around.sum()
        down = around.sum(1) @ offsets[1:-1] / around.sum()
        yield Edge(*map(float, (x + across + 0.5, y + down + 0.5, heat[y, x], widths[y, x])))


def _surroundings(edges: Edges) -> Rect:
    """Room for a whole board around these cards, wherever on it they lie."""
    tops = clear_edges(edges.cards) + list(filter(edges.has_foot, clear_edges(edges.slots)))
    xs, ys = [edge.x for edge in tops], [edge.y for edge in tops]
    wide, tall, beside, above, below = np.multiply([*BOARD_SIZE, *AROUND], edges.width)
    left, right = min(min(xs) - beside, max(xs) - wide), max(max(xs) + beside, min(xs) + wide)
    top, bottom = min(ys) - above, max(max(ys) + below, min(ys) + tall)
    return Rect.between(*map(round, (left, top, right, bottom)))
