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
FAINT = 0.18  # a peak this high may be an edge; what lies there is for the namer to say
CLEAR = 0.4  # one this high seldom is anything else
SAME_SIZE = 1.2  # the finder's widths for cards of one size differ by less than this ratio
SLOT_SIZE = 1.4  # and an empty place may be drawn well inside a card, or well around it
FEWEST_CARDS = 4  # a won game still shows its kings
SIZES_TO_TRY = 2  # at each look: the clearest may be a page of text, or a picture of a game
CLEAREST = 10  # spots whose widths are tried as the cards' own
SAME_GUESS = 0.05  # a close look this near in scale to an earlier one would see nothing new
MOST_EDGES = 400  # of each kind in one look: a table has under 100, and the work is quadratic
CLARITY = 4  # strengths count by this power, so that a few clear cards outweigh a page of text

# These are in card widths.
IN_LINE = 0.16  # edges this near to a line are on it
STEPS = (0.09, 0.8)  # from one card of a column down to the next, in nearly every app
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
        return STEPS[0] * self.width < down < longest_step(self.width, self.height)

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


def longest_step(card_width: float, card_height: float) -> float:
    return max(STEPS[1] * card_width, LOOSEST * card_height)


def find_spots(picture: Picture) -> Iterator[Edges]:
    """Looks for large cards first, which is cheapest, and closely only where it finds some."""
    whole = Rect(0, 0, *picture.shape[1::-1])
    largest = min(whole.width / 8, whole.height / 2)
    tried: list[float] = []
    while largest >= SMALLEST_CARD:
        rough = _look(
            picture, whole, min(ROUGH_WIDTHS[1] / largest, ROUGH_WIDTHS[0] / SMALLEST_CARD)
        )
        largest *= ROUGH_WIDTHS[0] / ROUGH_WIDTHS[1]
        for guess in rough[:SIZES_TO_TRY]:
            if not any(math.isclose(guess.width, width, rel_tol=SAME_GUESS) for width in tried):
                tried.append(guess.width)
                yield from _look(
                    picture, _surroundings(guess) & whole, nets.BEST_WIDTH / guess.width
                )[:1]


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
        Edges(w, _sized(cards, w), _sized(slots, w, SLOT_SIZE), _sized(feet, w))
        for w in _widths(cards)
    ]


def _widths(cards: list[Edge]) -> Iterator[float]:
    clear = sorted((s for s in cards if s.strength >= CLEAR), key=lambda spot: -spot.strength)
    while clear:
        groups = (_sized(clear, spot.width) for spot in clear[:CLEAREST])
        group = max(groups, key=lambda spots: sum(spot.strength**CLARITY for spot in spots))
        if len(group) >= FEWEST_CARDS:
            yield median(spot.width for spot in group)
        clear = sorted(set(clear) - set(group), key=lambda spot: -spot.strength)


def _sized(spots: list[Edge], width: float, ratio: float = SAME_SIZE) -> list[Edge]:
    return [spot for spot in spots if 1 / ratio < spot.width / width < ratio]


def _peaks(heat: nets.Scores, widths: nets.Scores) -> Iterator[Edge]:
    """In cells of the map, each placed between cells by the weight of its neighbours."""
    highest = cv2.dilate(heat, np.ones((3, 9), np.uint8))
    padded, offsets = np.pad(heat, 2) ** 2, np.arange(-2, 3)
    peaks = np.argwhere((heat >= highest) & (heat >= FAINT))
    for y, x in peaks[np.sort(np.argsort(-heat[*peaks.T])[:MOST_EDGES])]:
        around = padded[y + 1 : y + 4, x : x + 5]
        across = around.sum(0) @ offsets / around.sum()
        down = around.sum(1) @ offsets[1:-1] / around.sum()
        yield Edge(*map(float, (x + across + 0.5, y + down + 0.5, heat[y, x], widths[y, x])))


def _surroundings(spots: Edges) -> Rect:
    """Room for a whole board around these cards, wherever on it they lie."""
    clear = [spot for spot in spots.cards if spot.strength >= CLEAR]
    clear += [slot for slot in spots.slots if slot.strength >= CLEAR and spots.has_foot(slot)]
    xs, ys, width = [spot.x for spot in clear], [spot.y for spot in clear], spots.width
    (wide, tall), (beside, above, below) = (
        np.multiply(BOARD_SIZE, width),
        np.multiply(AROUND, width),
    )
    left, right = min(min(xs) - beside, max(xs) - wide), max(max(xs) + beside, min(xs) + wide)
    top, bottom = min(ys) - above, max(max(ys) + below, min(ys) + tall)
    return Rect.between(*map(round, (left, top, right, bottom)))
