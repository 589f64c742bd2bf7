"""Fits FreeCell's places to the piles that were found: eight columns, and two groups of four.

Lengths here are in card widths, and costs in nats.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, permutations, takewhile
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect
from assistant.vision.layout.edges import IN_LINE, Edge, Edges, worth
from assistant.vision.layout.rows import group_in_rows, row_top
from assistant.vision.reading import Layout

Group = tuple[Edge, ...]
Grids = NDArray[np.float64]  # the middles of some places, a row for each way to lay them

PITCHES = (0.94, 2.6)  # from one place across to the next: touching, to a card's height apart
ROW_GAPS = (0.4, 4.2)  # from the top row's top to the columns': a strip, to a card and buttons
MOST_ROWS = 3  # the clearest: a table has two, and the third may be a toolbar
MOST_FITS = 12  # of each row, and of the two together

# Apps centre the two rows or begin them together, and make them about equally wide.
OFF_CENTRE, WIDER = 10.0, 2.0  # for each card width
UNUSUAL = 2.0  # rows that begin together, or cells and foundations that are not above the columns
ODDEST = 14.0  # no table that is plainly seen is less likely than this


class Fit(NamedTuple):
    layout: Layout
    oddness: float  # of its shape alone, whatever lies on it


def find_layouts(edges: Edges, piles: list[Edge]) -> Iterator[Fit]:
    rows = group_in_rows(piles, edges.reach)[:MOST_ROWS]
    for upper, lower in permutations(rows, 2):
        if ROW_GAPS[0] < (row_top(lower) - row_top(upper)) / edges.width < ROW_GAPS[1]:
            yield from _under_a_top_row(edges, upper, lower)
    for row in rows:
        yield from _without_a_top_row(edges, row, piles)


def _under_a_top_row(edges: Edges, upper: list[Edge], lower: list[Edge]) -> Iterator[Fit]:
    """As in nearly every app. Places that are not marked follow from those that are."""
    width = edges.width
    # A lone column gives no spacing, so it takes the top row's.
    pitches = _pitches(lower, width, 7) or [max((upper[-1].x - upper[0].x) / 7, width)]
    columns = _best(_grids(lower, pitches, 8), lower, width)
    tops = _top_rows(upper, _row_width(upper, edges), columns.mean(axis=1))
    oddness = _oddness(tops, columns, width)
    costs = oddness - np.add.outer(_support(tops, upper, width), _support(columns, lower, width))
    seen = set[object]()
    for top, column in zip(*np.unravel_index(costs.argsort(axis=None), costs.shape), strict=True):
        if len(seen) == MOST_FITS or costs[top, column] > costs.min() + ODDEST:
            return
        # Near copies of one fit must not crowd out its true rivals.
        on_places = _piles_on(tops[top], upper, edges), _piles_on(columns[column], lower, edges)
        if on_places not in seen:
            seen.add(on_places)
            top_row = _places(edges, tops[top], upper, row_top(lower))
            layout = Layout(top_row, _places(edges, columns[column], lower))
            yield Fit(layout, float(oddness[top, column]))


def _without_a_top_row(edges: Edges, row: list[Edge], piles: list[Edge]) -> Iterator[Fit]:
    """Cells and foundations anywhere else, if all eight are marked; or none in view."""
    grids = _best(_grids(row, _pitches(row, edges.width, 7), 8), row, edges.width)
    for on_places, middles in {_piles_on(g, row, edges): g for g in grids[::-1]}.items():
        if not any(on_places[1:-1]):
            continue
        columns = _places(edges, middles, row)
        groups = _two_groups([pile for pile in piles if pile not in on_places], edges.width)
        if groups and not (np.ptp([p.y for p in groups]) < edges.reach and groups[0].y < row[0].y):
            xs = np.array([pile.x for pile in groups])
            is_around = xs.min() < middles[1] and middles[-2] < xs.max()
            off = abs(xs.min() + xs.max() - 2 * middles.mean()) / 2 / edges.width
            layout = Layout(tuple(edges.rect_at(*pile[:2]) for pile in groups), columns)
            yield Fit(layout, UNUSUAL + is_around * min(OFF_CENTRE * off, ODDEST))
        if all(on_places):
            above = tuple(replace(place, top=place.top - place.height) for place in columns)
            yield Fit(Layout(above, columns, is_top_row_seen=False), ODDEST / 2)


def _two_groups(loose: list[Edge], width: float) -> Group:
    """Eight of these piles, or none. The group on the left or on top comes first."""
    piles = sorted(loose[:MOST_FITS], key=lambda pile: pile.x + pile.y)
    spots = {pile: complex(pile.x, pile.y) / width for pile in piles}

    @cache
    def piles_at(at: complex) -> list[Edge]:
        return [pile for pile, spot in spots.items() if abs(spot - at) < IN_LINE]

    def group_at(*wanted: complex) -> Group:
        return tuple(chain(*takewhile(bool, map(piles_at, wanted))))

    steps = [(a, b - a) for a, b in combinations(spots.values(), 2) if is_neighbourly(b - a)]
    lines = (group_at(*(start + n * step for n in range(4))) for start, step in steps)
    squares = (
        group_at(start, start + one, start + other, start + one + other)
        for (start, one), (also, other) in combinations(steps, 2)
        if start == also
    )
    for groups in (lines, squares) * (len(piles) >= 8):
        fours = [group for group in groups if len(group) == 4]
        if pairs := [pair for pair in combinations(fours, 2) if len({*chain(*pair)}) == 8]:
            best = max(pairs, key=lambda pair: worth(chain(*pair)))
            left, right = sorted(best, key=lambda four: four[0].y)
            return right + left if right[0].x < left[0].x - IN_LINE * width else left + right
    return ()


def is_neighbourly(step: complex) -> bool:
    """Whether two places this far apart could be next to each other in a group."""
    return min(abs(step.real), abs(step.imag)) < IN_LINE < abs(step) < PITCHES[1]


def _piles_on(middles: Grids, row: list[Edge], edges: Edges) -> tuple[Edge | None, ...]:
    return tuple(next(iter(edges.in_line(row, x)), None) for x in middles.tolist())


def _places(edges: Edges, middles: Grids, row: list[Edge], end: float = np.inf) -> tuple[Rect, ...]:
    """A place goes where its pile was seen, if it was. A top row may `end` short of a card."""
    top, piles = row_top(row), _piles_on(middles, row, edges)
    feet = [foot.y for pile in row for foot in edges.in_line(edges.feet, pile.x)]
    feet = [y for y in feet if top + ROW_GAPS[0] * edges.width < y < end + edges.reach]
    height = min(median(feet) if feet else end, end) - top
    is_short = end < np.inf and height < edges.height - edges.reach
    width = _row_width(row, edges) if end < np.inf else edges.width
    size = round(width), round(height if is_short else edges.height)
    xs = (pile.x if pile else x for pile, x in zip(piles, middles, strict=True))
    return tuple(Rect(round(x - width / 2), round(top), *size) for x in xs)


def _row_width(row: list[Edge], edges: Edges) -> float:
    """Of its cards, or else its places, if they are plainly not the size of the others."""
    width = median([pile.width for pile in row if pile in edges.cards] or [p.width for p in row])
    return width if abs(width - edges.width) > edges.reach else edges.width


def _pitches(row: list[Edge], width: float, gaps: int) -> list[float]:
    """The spacings that would put two of these piles on one grid, at most `gaps` apart."""
    spacings = ((b.x - a.x) / n for a, b in combinations(row, 2) for n in range(1, gaps + 1))
    fitting = (spacing for spacing in spacings if PITCHES[0] < spacing / width < PITCHES[1])
    return sorted({round(2 * spacing) / 2 for spacing in fitting})


def _grids(row: list[Edge], pitches: Sequence[float], count: int) -> Grids:
    """Every way to lay `count` evenly spaced places over at least one of these piles."""
    steps = np.subtract.outer(range(count), range(count)).T
    grids = np.add.outer([edge.x for edge in row], np.multiply.outer(pitches, steps))
    return np.asarray(grids.reshape(-1, count), np.float64)


def _top_rows(upper: list[Edge], width: float, middles: Grids) -> Grids:
    """Two groups of four with one spacing. One that is not marked mirrors the other."""
    seen = _best(_grids(upper, _pitches(upper, width, 3), 4), upper, width, behind=np.inf)
    groups = np.vstack([seen, *(2 * middle - seen[:4, ::-1] for middle in middles[:4])])
    spans = np.ptp(groups, axis=1)
    is_apart = groups[:, 0] - groups[:, -1:] > spans / 3 - IN_LINE * width
    left, right = np.nonzero(is_apart & (abs(spans - spans[:, None]) < IN_LINE * width))
    return np.hstack([groups[left], groups[right]])


def _best(grids: Grids, row: list[Edge], width: float, behind: float = ODDEST) -> Grids:
    """Those that are less than this far behind the very best, without their near copies."""
    support, best = _support(grids, row, width), list[Grids]()
    grids = grids[
        np.argsort(-support, kind="stable")[
            : np.count_nonzero(support > support.max(initial=0) - behind)
        ]
    ]
    while len(grids) and len(best) < 2 * MOST_FITS:
        best.append(grids[0])
        grids = grids[abs(grids - grids[0]).max(axis=1) > 2 * IN_LINE * width]
    return np.reshape(best, (-1, grids.shape[1]))


def _support(grids: Grids, row: list[Edge], width: float) -> NDArray[np.float64]:
    """The odds of the piles that lie on a place: the nearer, the more of them."""
    places, (xs, _, odds, _) = (
        np.ascontiguousarray(grids.T, np.float32),
        np.array(row, np.float32).T,
    )
    misses = np.abs(places[:, None] - xs[:, None]).min(axis=0) / (IN_LINE * width)
    return np.asarray(odds @ ((1 - misses**2 / 2) * (misses < 1)), np.float64)


def _oddness(tops: Grids, columns: Grids, width: float) -> NDArray[np.float64]:
    """Of each top row over each set of columns."""
    left, right = (np.subtract.outer(tops[:, end], columns[:, end]) / width for end in (0, -1))
    off = np.minimum(OFF_CENTRE * abs(left + right) / 2, OFF_CENTRE * abs(left) + UNUSUAL)
    # Beyond ODDEST it rises only enough to choose among places that are not marked.
    oddness = off + WIDER * abs(right - left)
    return np.asarray(np.minimum(oddness, ODDEST + oddness / ODDEST))
