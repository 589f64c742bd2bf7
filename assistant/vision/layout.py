"""Fits a FreeCell table to the edges that were found: a top row of eight over eight columns.

Lengths here are in card widths.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from statistics import median

from assistant.geometry import Rect
from assistant.vision.reading import Layout, NoBoard
from assistant.vision.spacing import spaced
from assistant.vision.spots import CLEAR, IN_LINE, STEPS, Spot, Spots

ROW_GAPS = (1.0, 3.6)  # from the top row down to the columns: touching, to a row of buttons apart
HEIGHTS = (0.95, 2.0)  # of a card: square, to twice as tall as wide
USUAL_HEIGHT = 1.4
MOST_LAYOUTS = 3  # each costs a naming of all the cards
TRUSTED = 0.6  # an edge under this share of the strength of the one below it is no card above it
FOOTLESS = 0.5  # the gap between two places, under a toolbar, looks like the top of a third
BESIDE = 5  # room for the four cells or foundations that other games put at the side
MOST_STRAYS = 1  # a logo or a portrait may pass for a pile


def layouts(spots: Spots) -> Iterator[Layout | NoBoard]:
    """The likeliest first."""
    heads = _heads(spots)
    pairs = [
        (upper, lower)
        for upper, lower in combinations(_rows(heads, spots.width), 2)
        if ROW_GAPS[0] < (_level(lower) - _level(upper)) / spots.width < ROW_GAPS[1]
    ]
    pairs.sort(key=lambda rows: -sum(spot.strength for row in rows for spot in row))
    for upper, lower in pairs[:MOST_LAYOUTS]:
        yield _layout(spots, upper, lower, heads)


def _heads(spots: Spots) -> list[Spot]:
    """Where piles begin: the empty places, and the cards that lie on no other."""
    width, heads = spots.width, list[Spot]()
    slots = [
        slot
        if any(foot.strength >= CLEAR for foot in _feet_of(slot, spots))
        else slot._replace(strength=FOOTLESS * slot.strength)
        for slot in spots.slots
    ]
    for spot in sorted(spots.cards + slots, key=_strength, reverse=True):
        lies_on_another = any(
            abs(spot.x - other.x) < width / 2
            and STEPS[0] < (spot.y - other.y) / width < STEPS[1]
            and other.strength > TRUSTED * min(spot.strength, CLEAR)
            for other in spots.cards
        )
        if not lies_on_another and all(
            max(abs(spot.x - head.x), abs(spot.y - head.y)) > STEPS[1] * width for head in heads
        ):
            heads.append(spot)
    return heads


def _rows(heads: list[Spot], width: float) -> list[list[Spot]]:
    """Heads on one level, the highest row first."""
    rows = []
    while heads:
        near = ([s for s in heads if abs(s.y - head.y) < IN_LINE * width] for head in heads)
        rows.append(sorted(max(near, key=lambda row: sum(map(_strength, row)))))
        heads = [spot for spot in heads if spot not in rows[-1]]
    return sorted(rows, key=_level)


def _layout(
    spots: Spots, upper: list[Spot], lower: list[Spot], heads: list[Spot]
) -> Layout | NoBoard:
    width = spots.width
    middles = spaced(upper, lower, width)
    if isinstance(middles, NoBoard):
        return middles
    height = _card_height(spots, upper)

    def row(middles: list[float], seen: list[Spot]) -> tuple[Rect, ...]:
        corners = ((_snapped(x, seen, width) - width / 2, _level(seen)) for x in middles)
        return tuple(Rect(round(x), round(y), round(width), round(height)) for x, y in corners)

    layout = Layout(row(middles[0], upper), row(middles[1], lower))
    if _extra_piles(layout, heads) > MOST_STRAYS:
        return NoBoard("this table has more piles than FreeCell has")
    return layout


def _snapped(x: float, row: list[Spot], width: float) -> float:
    return next((spot.x for spot in row if abs(spot.x - x) < IN_LINE * width), x)


def _feet_of(top: Spot, spots: Spots) -> list[Spot]:
    """The lower edges that would make a card's shape with this top."""
    return [
        foot
        for foot in spots.feet
        if abs(foot.x - top.x) < IN_LINE * spots.width
        and HEIGHTS[0] < (foot.y - top.y) / spots.width < HEIGHTS[1]
    ]


def _card_height(spots: Spots, upper: list[Spot]) -> float:
    heights = [foot.y - top.y for top in upper for foot in _feet_of(top, spots)]
    return median(heights or [USUAL_HEIGHT * spots.width])


def _extra_piles(layout: Layout, heads: list[Spot]) -> int:
    """How many clear piles lie on or beside the table, yet on none of its places."""
    width = layout.card_width
    left = min(place.left for place in layout.places) - BESIDE * width
    right = max(place.right for place in layout.places) + BESIDE * width
    return sum(
        head.strength >= CLEAR
        and left < head.x < right
        and head.y > layout.top_row[0].top - width
        and not any(
            abs(head.x - place.centre.x) < width / 2
            and (place in layout.columns or head.y < place.bottom)
            and head.y > place.top - width / 2
            for place in layout.places
        )
        for head in heads
    )


def _level(row: list[Spot]) -> float:
    return median(spot.y for spot in row)


def _strength(spot: Spot) -> float:
    return spot.strength
