"""Spaces eight places evenly along each of two rows, of which only some may be seen.

Lengths here are in card widths.
"""

from __future__ import annotations

from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.vision.reading import NoBoard
from assistant.vision.spots import CLEAR, IN_LINE, Spot

PITCHES = (0.94, 2.2)  # from one place across to the next: touching, to a card's width apart
MOST_FITS = 24  # of each row, to be tried against the other
BEHIND = 1.6  # a fit that misses more heads than this, beside the best one, cannot win
SAME_FIT = 0.3  # over all their places together
MOST_PITCHES = 6  # of the top row: those at which one group fits best
MOST_MIRRORED = 4  # of the best groups, each about the middles of as many column fits

# A fit scores one for each head on a place, less these for each card width of mismatch.
OFF_CENTRE = 0.7
WIDER = 0.15
FLUSH_LEFT = 0.2  # rows that begin together count as this far off centre
LEAD = 0.25  # over a fit that numbers the columns otherwise, which no count of cards would expose

Grids = NDArray[np.float64]  # the middles of some places, a row for each way to lay them


class _Fit(NamedTuple):
    score: float
    places: list[float]  # their middles


def spaced(
    upper: list[Spot], lower: list[Spot], width: float
) -> tuple[list[float], list[float]] | NoBoard:
    """The middles of the top row's places and of the columns, from the heads seen in each."""
    # A lone column gives no spacing, so it takes the top row's.
    pitches = _pitches(lower, width, 7) or [max((upper[-1].x - upper[0].x) / 7, width)]
    grids = _best(_grids(lower, pitches, 8), lower, width)
    middles = [_middle(grid.places) for grid in grids[:MOST_MIRRORED]]
    fits = [
        (top.score + columns.score - _mismatch(top.places, columns.places, width), top, columns)
        for top, columns in product(_best(_top_rows(upper, width, middles), upper, width), grids)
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
    grids = _best(_grids(lower, _pitches(lower, width, 7), 8), lower, width)
    rivals = (grid for grid in grids if grid.score > grids[0].score - LEAD)
    if len({tuple(_numbers(grid, lower, width)) for grid in rivals}) != 1:
        return None
    return grids[0].places


def _pitches(row: list[Spot], width: float, gaps: int) -> list[float]:
    """The spacings that would put two of these heads on one grid, at most `gaps` apart."""
    spacings = ((b.x - a.x) / n for a, b in combinations(row, 2) for n in range(1, gaps + 1))
    return sorted({round(2 * s) / 2 for s in spacings if PITCHES[0] < s / width < PITCHES[1]})


def _grids(row: list[Spot], pitches: list[float], count: int) -> Grids:
    """Every way to lay `count` evenly spaced places over at least one of these heads."""
    steps = np.subtract.outer(range(count), range(count)).T
    grids = np.add.outer([spot.x for spot in row], np.multiply.outer(pitches, steps))
    return np.asarray(grids.reshape(-1, count), np.float64)


def _top_rows(upper: list[Spot], width: float, middles: list[float]) -> Grids:
    """Two groups of four, evenly spaced. One that is not marked mirrors the other."""
    rows = [np.empty((0, 8))]
    pitches = _pitches(upper, width, 3)
    supports = [_support(_grids(upper, [pitch], 4), upper, width).max() for pitch in pitches]
    for _, pitch in sorted(zip(supports, pitches, strict=True))[-MOST_PITCHES:]:
        seen = np.array(
            [fit.places for fit in _best(_grids(upper, [pitch], 4), upper, width, behind=4)]
        )
        groups = np.vstack([seen, *(2 * m - seen[:MOST_MIRRORED, ::-1] for m in middles)])
        left, right = np.nonzero(groups[:, 0] - groups[:, -1:] > pitch - IN_LINE * width)
        rows.append(np.hstack([groups[left], groups[right]]))
    return np.vstack(rows)


def _best(grids: Grids, row: list[Spot], width: float, behind: float = BEHIND) -> list[_Fit]:
    """Each once: near copies of one fit must not crowd out its true rivals."""
    scores, best = _support(grids, row, width), list[_Fit]()
    is_near = scores > scores.max(initial=0) - behind
    grids, scores = grids[is_near], scores[is_near]
    while len(grids) and len(best) < MOST_FITS:
        first = scores.argmax()
        best.append(_Fit(float(scores[first]), grids[first].tolist()))
        is_other = np.linalg.norm(grids - grids[first], axis=1) > SAME_FIT * width
        grids, scores = grids[is_other], scores[is_other]
    return best


def _support(grids: Grids, row: list[Spot], width: float) -> NDArray[np.float64]:
    """About one for each head that lies on a place."""
    scores = np.zeros(len(grids))
    for spot in row:
        misses = np.abs(grids - spot.x).min(axis=1) / (IN_LINE * width)
        scores += min(spot.strength / CLEAR, 1) * (1 - misses**2 / 2) * (misses < 1)
    return scores


def _mismatch(top: list[float], columns: list[float], width: float) -> float:
    """Apps centre the two rows or begin them together, and make them about equally wide."""
    wider = abs((top[-1] - top[0]) - (columns[-1] - columns[0]))
    off = min(abs(_middle(top) - _middle(columns)), abs(top[0] - columns[0]) + FLUSH_LEFT * width)
    return (OFF_CENTRE * off + WIDER * wider) / width


def _middle(places: list[float]) -> float:
    return (places[0] + places[-1]) / 2


def _numbers(columns: _Fit, lower: list[Spot], width: float) -> list[int]:
    """Which columns these heads are."""
    clear = [spot.x for spot in lower if spot.strength >= CLEAR]
    return [
        n for x in clear for n, place in enumerate(columns.places) if abs(place - x) < width / 2
    ]
