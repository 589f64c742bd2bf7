"""Fits a FreeCell table to the edges that were found: a top row of eight over eight columns.

Lengths here are in card widths.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from statistics import median
from typing import NamedTuple

from assistant.geometry import Rect
from assistant.vision.reading import Layout, NoBoard
from assistant.vision.spots import CLEAR, Spot, Spots

IN_LINE = 0.16  # edges this near to a line are on it
STEPS = (0.09, 0.8)  # from one card of a column down to the next
ROW_GAPS = (1.0, 3.6)  # from the top row down to the columns
PITCHES = (0.94, 2.2)  # from one place across to the next
HEIGHTS = (0.95, 2.0)
USUAL_HEIGHT = 1.4
MOST_LAYOUTS = 3
MOST_FITS = 24  # of each row, to be tried against the other

# A fit scores one for each head on a place, less these for each card width of mismatch.
OFF_CENTRE = 0.7
WIDER = 0.15
LEAD = 0.25  # over a fit that numbers the columns otherwise, which no count of cards would expose


class _Fit(NamedTuple):
    score: float
    places: list[float]  # the middles of eight places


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
    for spot in sorted(spots.cards + spots.slots, key=_strength, reverse=True):
        lies_on_another = any(
            abs(spot.x - other.x) < width / 2
            and STEPS[0] < (spot.y - other.y) / width < STEPS[1]
            and other.strength > 0.6 * min(spot.strength, CLEAR)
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
    grids = _best(_columns(lower, upper, width))
    top_rows = _best(_top_rows(upper, width, [_middle(grid.places) for grid in grids[:3]]))
    fits = [
        (top.score + columns.score - _mismatch(top.places, columns.places) / width, top, columns)
        for top, columns in product(top_rows, grids)
    ]
    if not fits:
        return NoBoard("the cards do not lie in eight columns under a row of eight places")
    score, top, columns = max(fits)
    rivals = (other for points, _, other in fits if points > score - LEAD)
    if any(_numbers(other, lower, width) != _numbers(columns, lower, width) for other in rivals):
        return NoBoard("too little of the table is marked to tell which column is which")

    height = _card_height(spots, upper)

    def row(middles: list[float], seen: list[Spot]) -> tuple[Rect, ...]:
        corners = ((_snapped(x, seen, width) - width / 2, _level(seen)) for x in middles)
        return tuple(Rect(round(x), round(y), round(width), round(height)) for x, y in corners)

    layout = Layout(row(top.places, upper), row(columns.places, lower))
    if _extra_piles(layout, heads) > 1:
        return NoBoard("this table has more piles than FreeCell has")
    return layout


def _pitches(row: list[Spot], width: float, gaps: int) -> set[float]:
    """The spacings that would put two of these heads on one grid, at most `gaps` apart."""
    spacings = ((b.x - a.x) / n for a, b in combinations(row, 2) for n in range(1, gaps + 1))
    return {round(2 * s) / 2 for s in spacings if PITCHES[0] < s / width < PITCHES[1]}


def _grids(row: list[Spot], pitch: float, count: int, width: float) -> list[_Fit]:
    """Every way to lay `count` evenly spaced places over at least one of these heads."""
    starts = sorted(spot.x - n * pitch for spot in row for n in range(count))
    distinct = [b for a, b in pairwise([-1e9, *starts]) if b - a > IN_LINE * width / 4]
    grids = ([start + n * pitch for n in range(count)] for start in distinct)
    return [_Fit(_support(places, row, width), places) for places in grids]


def _columns(lower: list[Spot], upper: list[Spot], width: float) -> list[_Fit]:
    """A lone column gives no spacing, so the top row's is tried too."""
    pitches = _pitches(lower, width, 7) or {max((upper[-1].x - upper[0].x) / 7, width)}
    return [fit for pitch in pitches for fit in _grids(lower, pitch, 8, width)]


def _top_rows(upper: list[Spot], width: float, middles: list[float]) -> list[_Fit]:
    """Two groups of four, evenly spaced. One that is not marked mirrors the other."""
    fits = []
    for pitch in _pitches(upper, width, 3):
        groups = _best(_grids(upper, pitch, 4, width))
        mirrors = [[2 * m - x for x in group.places[::-1]] for group in groups[:4] for m in middles]
        groups += [_Fit(_support(places, upper, width), places) for places in mirrors]
        fits += [
            _Fit(left.score + right.score, left.places + right.places)
            for left, right in product(groups, repeat=2)
            if right.places[0] - left.places[-1] > pitch - IN_LINE * width
        ]
    return fits


def _best(fits: list[_Fit]) -> list[_Fit]:
    return sorted(fits, reverse=True)[:MOST_FITS]


def _support(places: Sequence[float], row: list[Spot], width: float) -> float:
    """About one for each head that lies on a place."""
    misses = ((spot, min(abs(spot.x - x) for x in places) / (IN_LINE * width)) for spot in row)
    return sum(
        min(spot.strength / CLEAR, 1) * (1 - miss**2 / 2) for spot, miss in misses if miss < 1
    )


def _mismatch(top: list[float], columns: list[float]) -> float:
    """Apps centre the two rows on each other, and make them about equally wide."""
    wider = abs((top[-1] - top[0]) - (columns[-1] - columns[0]))
    return OFF_CENTRE * abs(_middle(top) - _middle(columns)) + WIDER * wider


def _middle(places: list[float]) -> float:
    return (places[0] + places[-1]) / 2


def _numbers(columns: _Fit, lower: list[Spot], width: float) -> list[int]:
    """Which columns these heads are."""
    clear = [spot.x for spot in lower if spot.strength >= CLEAR]
    return [
        n for x in clear for n, place in enumerate(columns.places) if abs(place - x) < width / 2
    ]


def _snapped(x: float, row: list[Spot], width: float) -> float:
    return next((spot.x for spot in row if abs(spot.x - x) < IN_LINE * width), x)


def _card_height(spots: Spots, upper: list[Spot]) -> float:
    heights = [
        foot.y - top.y
        for top, foot in product(upper, spots.feet)
        if abs(foot.x - top.x) < IN_LINE * spots.width
        and HEIGHTS[0] < (foot.y - top.y) / spots.width < HEIGHTS[1]
    ]
    return median(heights or [USUAL_HEIGHT * spots.width])


def _extra_piles(layout: Layout, heads: list[Spot]) -> int:
    """How many clear piles lie on or beside the table, yet on none of its places."""
    width = layout.card_width
    left = min(place.left for place in layout.places) - 5 * width
    right = max(place.right for place in layout.places) + 5 * width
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
