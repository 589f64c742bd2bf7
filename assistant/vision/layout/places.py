"""Fits a FreeCell table to the piles that were found: eight columns, and two groups of four.

Lengths here are in card widths.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Point, Rect
from assistant.vision.layout.edges import CLEAR, IN_LINE, Edge, Edges, clear_edges
from assistant.vision.layout.rows import group_in_rows, row_top, strength, with_covers
from assistant.vision.reading import Cause, Layout, NoBoard

Group = tuple[Edge, ...]
Grids = NDArray[np.float64]  # the middles of some places, a row for each way to lay them

# From the top row's foot to the columns: touching, to some buttons apart.
ROW_GAPS = (-0.3, 2.3)
MOST_LAYOUTS = 3  # each costs a naming of all the cards
BESIDE = 5  # room for the four cells or foundations that other games put at the side
FEW_SEEN, ABOVE = 5, 4  # with only so many of the top row seen, look this far above it too
MOST_STRAYS = 1  # a logo or a portrait may pass for a pile
MOST_LOOSE_PILES = 12  # tried in fours, as cells or foundations
WIDEST_GAP = 2.6  # between neighbours in a group, across or down

PITCHES = (0.94, 2.2)  # from one place across to the next: touching, to a card's width apart
MOST_FITS = 24  # of each row, to be tried against the other
MOST_BEHIND = 1.6  # a fit that misses more piles than this, beside the best one, cannot win
SAME_FIT = 0.3  # over all their places together
MOST_PITCHES = 6  # of the top row: those at which one group fits best
MOST_MIRRORED = 4  # of the best groups, each about the middles of as many column fits

# A fit scores one for each pile on a place, less these for each card width of mismatch.
OFF_CENTRE = 0.7
WIDER = 0.15
FLUSH_LEFT = 0.2  # rows that begin together count as this far off centre
NUMBERING_LEAD = 0.25  # over a fit that numbers the columns otherwise: no count exposes that


MORE_PILES = NoBoard(
    Cause.OTHER_GAME,
    "this table has more than four cells and four foundations, as in Eight Off",
    "Start a game of FreeCell.",
)


class _Fit(NamedTuple):
    score: float
    places: list[float]  # their middles


def find_layouts(edges: Edges, piles: list[Edge]) -> Iterator[Layout | NoBoard]:
    """The likeliest first."""
    rows = group_in_rows(piles, edges.width)
    for layout in chain(_under_a_top_row(edges, rows), _unusual_layouts(edges, rows, piles)):
        if isinstance(layout, Layout) and _extra_piles(layout, piles) > MOST_STRAYS:
            yield MORE_PILES
        else:
            yield layout


def _under_a_top_row(edges: Edges, rows: list[list[Edge]]) -> Iterator[Layout | NoBoard]:
    """As in nearly every app. Places that are not marked follow from those that are."""
    pairs = [
        (upper, lower)
        for upper, lower in combinations(rows, 2)
        if ROW_GAPS[0]
        < (row_top(lower) - row_top(upper) - edges.height) / edges.width
        < ROW_GAPS[1]
    ]
    pairs.sort(key=lambda pair: -sum(map(strength, pair)))
    for upper, lower in pairs[:MOST_LAYOUTS]:
        middles = _fit_both_rows(upper, lower, edges.width)
        if isinstance(middles, NoBoard):
            yield middles
        else:
            yield Layout(_places(edges, middles[0], upper), _places(edges, middles[1], lower))


def _unusual_layouts(edges: Edges, rows: list[list[Edge]], piles: list[Edge]) -> Iterator[Layout]:
    """Cells and foundations on two levels or at the sides, all eight marked; or none in view."""
    row = max(rows, key=lambda row: (len(with_covers(row, edges)), strength(row)), default=[])
    columns_seen = with_covers(row, edges)
    loose = [pile for pile in piles if pile not in columns_seen]
    loose = sorted(loose, key=lambda pile: (pile in row, -pile.strength))[:MOST_LOOSE_PILES]
    groups = _two_groups(loose, row, edges.width)
    lower = [pile for pile in row if pile not in groups]
    if not (middles := _fit_columns(lower, edges.width)):
        return
    columns = _places(edges, middles, lower)
    if groups:
        yield Layout(tuple(edges.rect_at(pile.x, pile.y) for pile in groups), columns)
    if len(with_covers(lower, edges)) == len(columns):
        above = tuple(replace(place, top=place.top - place.height) for place in columns)
        yield Layout(above, columns, is_top_row_seen=False)


def _two_groups(loose: list[Edge], columns: list[Edge], width: float) -> Group:
    """Eight of these piles: the group on the left or on top, then the other. Or none."""
    fours = [
        four
        for four in combinations(sorted(loose, key=lambda pile: pile.x + pile.y), 4)
        if not set(columns) >= set(four)
    ]
    for is_group in (_is_line, _is_square):
        groups = [four for four in fours if is_group(four, width)]
        pairs = [pair for pair in combinations(groups, 2) if not set(pair[0]) & set(pair[1])]
        if pairs:
            best = max(pairs, key=lambda pair: strength([*pair[0], *pair[1]]))
            left, right = sorted(best, key=lambda four: four[0].y)
            if right[0].x < left[0].x - IN_LINE * width:
                left, right = right, left
            return left + right
    return ()


def _is_line(four: Group, width: float) -> bool:
    steps = [_step(a, b, width) for a, b in pairwise(four)]
    return _is_neighbourly(steps[0]) and all(abs(step - steps[0]) < IN_LINE for step in steps)


def _is_square(four: Group, width: float) -> bool:
    first, second, third, last = four
    sides = _step(first, second, width), _step(first, third, width)
    return (
        all(map(_is_neighbourly, sides)) and abs(_step(first, last, width) - sum(sides)) < IN_LINE
    )


def _step(one: Edge, other: Edge, width: float) -> complex:
    return complex(other.x - one.x, other.y - one.y) / width


def _is_neighbourly(step: complex) -> bool:
    return min(abs(step.real), abs(step.imag)) < IN_LINE and abs(step) < WIDEST_GAP


def _places(edges: Edges, middles: Sequence[float], seen: list[Edge]) -> tuple[Rect, ...]:
    """A place goes where its pile was seen, if it was."""
    reach = IN_LINE * edges.width
    snapped = (next((pile.x for pile in seen if abs(pile.x - x) < reach), x) for x in middles)
    return tuple(edges.rect_at(x, row_top(seen)) for x in snapped)


def _extra_piles(layout: Layout, piles: list[Edge]) -> int:
    """How many clear piles lie on or beside the table, yet on none of its places."""
    width = layout.card_width
    left = min(place.left for place in layout.places) - BESIDE * width
    right = max(place.right for place in layout.places) + BESIDE * width
    # Places that were only guessed at may really lie on another level.
    seen = sum(
        any(Point(round(h.x), round(h.y + width / 2)) in place for h in piles)
        for place in layout.top_row
    )
    top = min(place.top for place in layout.places) - width * (1 if seen > FEW_SEEN else ABOVE)
    return sum(
        left < pile.x < right
        and pile.y > top
        and not any(
            abs(pile.x - place.centre.x) < width / 2
            and (place in layout.columns or pile.y < place.bottom)
            and pile.y > place.top - width / 2
            for place in layout.places
        )
        for pile in clear_edges(piles)
    )


def _fit_both_rows(
    upper: list[Edge], lower: list[Edge], width: float
) -> tuple[list[float], list[float]] | NoBoard:
    """The middles of the top row's places and of the columns, from the piles seen in each."""
    # A lone column gives no spacing, so it takes the top row's.
    pitches = _pitches(lower, width, 7) or [max((upper[-1].x - upper[0].x) / 7, width)]
    grids = _best_fits(_grids(lower, pitches, 8), lower, width)
    middles = [_middle(grid.places) for grid in grids[:MOST_MIRRORED]]
    fits = [
        (top.score + columns.score - _mismatch(top.places, columns.places, width), top, columns)
        for top, columns in product(
            _best_fits(_top_rows(upper, width, middles), upper, width), grids
        )
    ]
    if not fits:
        return NoBoard(Cause.NO_LAYOUT, "nothing lies in eight columns under a row of eight places")
    score, top, columns = max(fits)
    rivals = (other for points, _, other in fits if points > score - NUMBERING_LEAD)
    if any(
        _column_numbers(other, lower, width) != _column_numbers(columns, lower, width)
        for other in rivals
    ):
        return NoBoard(Cause.NO_LAYOUT, "no eight columns can be made out")
    return top.places, columns.places


def _fit_columns(lower: list[Edge], width: float) -> list[float] | None:
    """The middles of the columns, if their own piles show which is which."""
    grids = _best_fits(_grids(lower, _pitches(lower, width, 7), 8), lower, width)
    rivals = (grid for grid in grids if grid.score > grids[0].score - NUMBERING_LEAD)
    if len({tuple(_column_numbers(grid, lower, width)) for grid in rivals}) != 1:
        return None
    return grids[0].places


def _pitches(row: list[Edge], width: float, gaps: int) -> list[float]:
    """The spacings that would put two of these piles on one grid, at most `gaps` apart."""
    spacings = ((b.x - a.x) / n for a, b in combinations(row, 2) for n in range(1, gaps + 1))
    return sorted({round(2 * s) / 2 for s in spacings if PITCHES[0] < s / width < PITCHES[1]})


def _grids(row: list[Edge], pitches: list[float], count: int) -> Grids:
    """Every way to lay `count` evenly _fit_both_rows places over at least one of these piles."""
    steps = np.subtract.outer(range(count), range(count)).T
    grids = np.add.outer([edge.x for edge in row], np.multiply.outer(pitches, steps))
    return np.asarray(grids.reshape(-1, count), np.float64)


def _top_rows(upper: list[Edge], width: float, middles: list[float]) -> Grids:
    """Two groups of four, evenly _fit_both_rows. One that is not marked mirrors the other."""
    rows = [np.empty((0, 8))]
    pitches = _pitches(upper, width, 3)
    supports = [_support(_grids(upper, [pitch], 4), upper, width).max() for pitch in pitches]
    for _, pitch in sorted(zip(supports, pitches, strict=True))[-MOST_PITCHES:]:
        seen = np.array(
            [fit.places for fit in _best_fits(_grids(upper, [pitch], 4), upper, width, behind=4)]
        )
        groups = np.vstack([seen, *(2 * m - seen[:MOST_MIRRORED, ::-1] for m in middles)])
        left, right = np.nonzero(groups[:, 0] - groups[:, -1:] > pitch - IN_LINE * width)
        rows.append(np.hstack([groups[left], groups[right]]))
    return np.vstack(rows)


def _best_fits(
    grids: Grids, row: list[Edge], width: float, behind: float = MOST_BEHIND
) -> list[_Fit]:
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


def _support(grids: Grids, row: list[Edge], width: float) -> NDArray[np.float64]:
    """About one for each pile that lies on a place."""
    scores = np.zeros(len(grids))
    for edge in row:
        misses = np.abs(grids - edge.x).min(axis=1) / (IN_LINE * width)
        scores += min(edge.strength / CLEAR, 1) * (1 - misses**2 / 2) * (misses < 1)
    return scores


def _mismatch(top: list[float], columns: list[float], width: float) -> float:
    """Apps centre the two rows or begin them together, and make them about equally wide."""
    wider = abs((top[-1] - top[0]) - (columns[-1] - columns[0]))
    off = min(abs(_middle(top) - _middle(columns)), abs(top[0] - columns[0]) + FLUSH_LEFT * width)
    return (OFF_CENTRE * off + WIDER * wider) / width


def _middle(places: list[float]) -> float:
    return (places[0] + places[-1]) / 2


def _column_numbers(columns: _Fit, lower: list[Edge], width: float) -> list[int]:
    """Which columns these piles are."""
    places = list(enumerate(columns.places))
    return [n for pile in clear_edges(lower) for n, x in places if abs(x - pile.x) < width / 2]
