"""Where in a picture there are cards, whatever their size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import mean, median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.game import COLUMNS
from assistant.geometry import Point, Rect
from assistant.vision import nets
from assistant.vision.picture import Picture, resized

SMALLEST_CARD = 40  # pixels wide: below this an index is a smudge
ROUGH_WIDTHS = (22, 55)  # the card widths that one rough look covers, well inside the finder's
SAME_SIZE = 1.2  # the finder's widths for cards of one size differ by less than this ratio
FEWEST_CARDS = 4  # a won game still shows its kings
SIZES_TO_TRY = 2  # at each look: the clearest may be a page of text, or a picture of a game
MOST_EDGES = 400  # of each kind in one look: a table has under 100, and the work is quadratic

# A peak of the finder's maps, from 0 to 1, gives the odds that an edge lies there, in nats.
EVEN_ODDS = 0.4  # a peak this high is as often false as true, on made-up scenes
UNSEEN = -8.0  # the odds where there is no peak at all, as there may be on a borderless card

# These are in card widths.
IN_LINE = 0.13  # a card that has landed, even one lifted by the mouse, lies nearer its place
COLUMN_STEPS = (0.09, 0.8)  # from one card of a column down to the next, in nearly every app
HEIGHTS = (0.85, 2.1)  # of a card: square, to twice as tall as wide
LOOSEST = 0.87  # of a card's height: phones fan narrow cards up to this far apart
AROUND = (3, 3.5)  # beside and above the cards that a rough look found: empty places are faint


class Edge(NamedTuple):
    """The middle of a level edge, in the picture's pixels."""

    x: float
    y: float
    odds: float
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
        """The least distance from a foot up to a top that nearly all of the feet agree on.

        The highest feet come last, as a top row may be drawn short, and so do empty places.
        """
        feet = likely(self.feet)
        lower = [foot for foot in feet if foot.y > feet[0].y + self.reach]
        for tops, ends in (self.cards, lower), (self.cards, feet), (self.slots, feet):
            pairs = [
                (foot.y - top.y, min(foot.odds, top.odds))
                for foot in ends
                for top in likely(self.in_line(tops, foot.x))
                if HEIGHTS[0] < (foot.y - top.y) / self.width < HEIGHTS[1]
            ]
            if pairs:
                heights, odds = np.array(sorted(pairs)).T
                agree = abs(heights - heights[:, None]) < self.reach / 3
                votes = agree @ odds
                return float(np.median(heights[agree[(votes > 2 / 3 * votes.max()).argmax()]]))
        return mean(HEIGHTS) * self.width

    @cached_property
    def reach(self) -> float:
        return IN_LINE * self.width

    def lies_on_a_card(self, top: Edge) -> bool:
        """Whether the last edge above this one is a card's top, so that it continues a column."""
        above = [
            (edge.y, kind is self.cards)
            for kind in (self.cards, self.feet)
            for edge in likely(self.in_line(kind, top.x))
            if COLUMN_STEPS[0] < (top.y - edge.y) / self.width < HEIGHTS[1] * LOOSEST
        ]
        is_under_a_top = max(above, default=(0, False))[1]
        return is_under_a_top and not likely(self.near(self.feet, top.x, top.y))

    def is_step(self, down: float) -> bool:
        """Whether a card this far below another could lie on it."""
        return COLUMN_STEPS[0] * self.width < down < longest_step(self.width, self.height)

    def in_line(self, edges: list[Edge], x: float) -> list[Edge]:
        """Those of these that lie on this upright line."""
        left, right = x - self.reach, x + self.reach
        return [edge for edge in edges if left < edge.x < right]

    def down_from(self, place: Rect) -> Edges:
        """Those of the column that begins here. It may lean, or its cards lie carelessly."""
        x = middle = float(place.centre.x)
        reach, cards = self.reach, list[Edge]()
        for edge in self.cards:
            if (
                abs(edge.x - x) < reach or abs(edge.x - middle) < reach
            ) and edge.y > place.top - reach:
                cards.append(edge)
                x = edge.x if edge.odds > 0 else x
        feet = {*self.in_line(self.feet, x), *self.in_line(self.feet, middle)}
        return Edges(self.width, cards, [], sorted(feet, key=lambda foot: foot.y))

    def near(self, edges: list[Edge], x: float, y: float) -> list[Edge]:
        return [edge for edge in self.in_line(edges, x) if abs(edge.y - y) < self.reach]

    def odds_at(self, edges: list[Edge], x: float, y: float) -> float:
        return max((edge.odds for edge in self.near(edges, x, y)), default=UNSEEN)

    def rect_at(self, x: float, y: float) -> Rect:
        """The card that has the middle of its top here."""
        return Rect(round(x - self.width / 2), round(y), round(self.width), round(self.height))

    def outside(self, area: Rect) -> Edges:
        cards, slots, feet = (
            [edge for edge in kind if Point(round(edge.x), round(edge.y)) not in area]
            for kind in (self.cards, self.slots, self.feet)
        )
        return Edges(self.width, cards, slots, feet)


def likely(edges: Iterable[Edge]) -> list[Edge]:
    return [edge for edge in edges if edge.odds > 0]


def worth(edges: Iterable[Edge]) -> float:
    """What a table gains by explaining these, in nats."""
    return sum(edge.odds for edge in edges)


def longest_step(card_width: float, card_height: float) -> float:
    return max(COLUMN_STEPS[1] * card_width, LOOSEST * card_height)


def rough_looks(picture: Picture) -> Iterator[list[Edges]]:
    """The sizes of card that each look finds. Large cards come first: they are the cheapest."""
    whole = Rect(0, 0, *picture.shape[1::-1])
    largest = min(whole.width / len(COLUMNS), whole.height / 2)
    while largest >= SMALLEST_CARD:
        scale = min(ROUGH_WIDTHS[1] / largest, ROUGH_WIDTHS[0] / SMALLEST_CARD)
        largest *= ROUGH_WIDTHS[0] / ROUGH_WIDTHS[1]
        yield _look(picture, whole, scale)[:SIZES_TO_TRY]


def close_look(picture: Picture, rough: Edges) -> Edges:
    """At the same cards, in the size that the finder knows best."""
    area = _surroundings(rough) & Rect(0, 0, *picture.shape[1::-1])
    return next(iter(_look(picture, area, nets.BEST_WIDTH / rough.width)), rough)


def _look(picture: Picture, area: Rect, scale: float) -> list[Edges]:
    """The edges in an area, grouped by their cards' size, the clearest group first."""
    part = picture[area.slices]
    size = round(area.width * scale), round(area.height * scale)
    small = part
    while len(small) >= 2 * size[1] > 0:  # halving is several times as fast as any other scaling
        small = resized(small, small.shape[1] // 2, len(small) // 2)
    small = resized(small, *size)
    maps = nets.find(small)
    across, down = (nets.STRIDE * part.shape[axis] / small.shape[axis] for axis in (1, 0))
    cards, slots, feet = (
        [
            Edge(area.left + x * across, area.top + y * down, odds, width / scale)
            for x, y, odds, width in _peaks(maps[layer], maps[nets.WIDTH_MAP])
        ]
        for layer in (nets.CARD_MAP, nets.SLOT_MAP, nets.FOOT_MAP)
    )
    return [_of_one_game(Edges(width, cards, slots, feet)) for width in _card_widths(cards)]


def _of_one_game(edges: Edges) -> Edges:
    """Those of its width. Within its span more are let in, as a top row may be drawn smaller."""
    own = likely(of_width(edges.cards, edges.width))
    left, right = min(top.x for top in own) - edges.width, max(top.x for top in own) + edges.width
    cards, slots, feet = (
        [
            edge
            for edge in kind
            if _is_same_size(
                edge.width, edges.width, SAME_SIZE ** (3 if left < edge.x < right else 1.5)
            )
        ]
        for kind in (edges.cards, edges.slots, edges.feet)
    )
    return Edges(edges.width, cards, slots, feet)


def _card_widths(cards: list[Edge]) -> Iterator[float]:
    """Odds count squared, so that a few clear cards outweigh a page of text."""
    left = likely(cards)
    while left:
        groups = (of_width(left, edge.width) for edge in left[:: len(left) // len(COLUMNS) + 1])
        group = max(groups, key=lambda edges: sum(edge.odds**2 for edge in edges))
        if len(group) >= FEWEST_CARDS:
            yield median(edge.width for edge in group)
        left = [edge for edge in left if edge not in group]


def of_width(edges: list[Edge], width: float) -> list[Edge]:
    return [edge for edge in edges if _is_same_size(edge.width, width, SAME_SIZE)]


def _is_same_size(width: float, other: float, ratio: float) -> bool:
    return 1 / ratio < width / other < ratio


def _peaks(heat: nets.Scores, widths: nets.Scores) -> Iterator[Edge]:
    """In cells of the map, each placed between cells by the weight of its neighbours."""
    highest = cv2.dilate(heat, np.ones((3, 9), np.uint8))
    peaks = np.flatnonzero((heat >= highest) & (heat >= EVEN_ODDS / 2))
    ys, xs = np.unravel_index(
        np.sort(peaks[np.argsort(-heat.flat[peaks])[:MOST_EDGES]]), heat.shape
    )
    around = sliding_window_view(np.pad(heat, ((1, 1), (2, 2))), (3, 5))[ys, xs] ** 2
    around /= around.sum(axis=(1, 2), keepdims=True)
    across, down = around.sum(axis=1) @ np.arange(-2, 3), around.sum(axis=2) @ np.arange(-1, 2)
    odds = UNSEEN * (1 - heat[ys, xs] / EVEN_ODDS)
    edges = np.column_stack([xs + across + 0.5, ys + down + 0.5, odds, widths[ys, xs]])
    return map(Edge._make, edges.tolist())


def _surroundings(edges: Edges) -> Rect:
    """Room for a whole table around these cards, wherever on it they lie."""
    found = likely(edges.cards + edges.slots + edges.feet)
    xs, ys = [edge.x for edge in found], [edge.y for edge in found]
    beside, above = np.multiply(AROUND, edges.width)
    beside = max(beside, 2 * len(COLUMNS) * edges.width - 2 * np.ptp(xs))
    bottom = max(ys) + HEIGHTS[1] * edges.width
    return Rect.between(*map(round, (min(xs) - beside, min(ys) - above, max(xs) + beside, bottom)))
