"""Spaces eight places evenly along each of two rows, of which only some may be seen.

Lengths here are in card widths.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from assistant.vision.reading import NoBoard
from assistant.vision.spots import CLEAR, IN_LINE, Spot

PITCHES = (0.94, 2.2)  # from one place across to the next: touching, to a card's width apart
MOST_FITS = 24  # of each row, to be tried against the other
SAME_FIT = 0.3  # over all their places together
MOST_MIRRORED = 4  # of the best groups, each about the middles of as many column fits

# A fit scores one for each head on a place, less these for each card width of mismatch.
OFF_CENTRE = 0.7
WIDER = 0.15
LEAD = 0.25  # over a fit that numbers the columns otherwise, which no count of cards would expose


class _Fit(NamedTuple):
    score: float
    places: list[float]  # their middles


def spaced(
    upper: list[Spot], lower: list[Spot], width: float
) -> tuple[list[float], list[float]] | NoBoard:
    """The middles of the top row's places and of the columns, from the heads seen in each."""
    grids = _best(_columns(lower, upper, width), width)
    middles = [_middle(grid.places) for grid in grids[:MOST_MIRRORED]]
    fits = [
        (top.score + columns.score - _mismatch(top.places, columns.places) / width, top, columns)
        for top, columns in product(_best(_top_rows(upper, width, middles), width), grids)
    ]
    if not fits:
        return NoBoard("nothing lies in eight columns under a row of eight places")
    score, top, columns = max(fits)
    rivals = (other for points, _, other in fits if points > score - LEAD)
    if any(_numbers(other, lower, width) != _numbers(columns, lower, width) for other in rivals):
        return NoBoard("no eight columns can be made out")
    return top.places, columns.places


def spaced_alone(lower: list[Spot], width: float) -> list[float] | None:
    """The middles of the columns, if their own heads show which is which."""
    grids = _best(
        [fit for p in _pitches(lower, width, 7) for fit in _grids(lower, p, 8, width)], width
    )
    rivals = (grid for grid in grids if grid.score > grids[0].score - LEAD)
    if len({tuple(_numbers(grid, lower, width)) for grid in rivals}) != 1:
        return None
    return grids[0].places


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
        groups = _best(_grids(upper, pitch, 4, width), width)
        mirrors = [
            [2 * m - x for x in group.places[::-1]]
            for group in groups[:MOST_MIRRORED]
            for m in middles
        ]
        groups += [_Fit(_support(places, upper, width), places) for places in mirrors]
        fits += [
            _Fit(left.score + right.score, left.places + right.places)
            for left, right in product(groups, repeat=2)
            if right.places[0] - left.places[-1] > pitch - IN_LINE * width
        ]
    return fits


def _best(fits: list[_Fit], width: float) -> list[_Fit]:
    """Each once: near copies of one fit must not crowd out its true rivals."""
    best = list[_Fit]()
    for fit in sorted(fits, reverse=True):
        if all(math.dist(fit.places, other.places) > SAME_FIT * width for other in best):
            best.append(fit)
            if len(best) == MOST_FITS:
                break
    return best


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
