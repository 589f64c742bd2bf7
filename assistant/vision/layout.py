"""Fits a FreeCell table to the piles that were found: eight columns, and two groups of four.

Lengths here are in card widths.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, pairwise

from assistant.geometry import Point, Rect
from assistant.vision.piles import fanned, level, rows_of, strength
from assistant.vision.reading import Layout, NoBoard
from assistant.vision.spacing import spaced, spaced_alone
from assistant.vision.spots import CLEAR, IN_LINE, Spot, Spots

# From the top row's foot to the columns: touching, to some buttons apart.
ROW_GAPS = (-0.3, 2.3)
MOST_LAYOUTS = 3  # each costs a naming of all the cards
BESIDE = 5  # room for the four cells or foundations that other games put at the side
FEW_SEEN, ABOVE = 5, 4  # with only so many of the top row seen, look this far above it too
MOST_STRAYS = 1  # a logo or a portrait may pass for a pile
MOST_LOOSE_HEADS = 12  # tried in fours, as cells or foundations
WIDEST_GAP = 2.6  # between neighbours in a group, across or down

MORE_PILES = NoBoard(
    "this table has more than four cells and four foundations, as in Eight Off",
    "Start a game of FreeCell.",
)

Group = tuple[Spot, ...]


def layouts(spots: Spots, heads: list[Spot]) -> Iterator[Layout | NoBoard]:
    """The likeliest first."""
    rows = rows_of(heads, spots.width)
    for layout in chain(_under_a_top_row(spots, rows), _unusual(spots, rows, heads)):
        if isinstance(layout, Layout) and _extra_piles(layout, heads) > MOST_STRAYS:
            yield MORE_PILES
        else:
            yield layout


def _under_a_top_row(spots: Spots, rows: list[list[Spot]]) -> Iterator[Layout | NoBoard]:
    """As in nearly every app. Places that are not marked follow from those that are."""
    pairs = [
        (upper, lower)
        for upper, lower in combinations(rows, 2)
        if ROW_GAPS[0] < (level(lower) - level(upper) - spots.height) / spots.width < ROW_GAPS[1]
    ]
    pairs.sort(key=lambda pair: -sum(map(strength, pair)))
    for upper, lower in pairs[:MOST_LAYOUTS]:
        middles = spaced(upper, lower, spots.width)
        if isinstance(middles, NoBoard):
            yield middles
        else:
            yield Layout(_row(spots, middles[0], upper), _row(spots, middles[1], lower))


def _unusual(spots: Spots, rows: list[list[Spot]], heads: list[Spot]) -> Iterator[Layout]:
    """Cells and foundations on two levels or at the sides, all eight marked; or none in view."""
    row = max(rows, key=lambda row: (len(fanned(row, spots)), strength(row)), default=[])
    columns_seen = fanned(row, spots)
    loose = [head for head in heads if head not in columns_seen]
    loose = sorted(loose, key=lambda head: (head in row, -head.strength))[:MOST_LOOSE_HEADS]
    groups = _two_groups(loose, row, spots.width)
    lower = [head for head in row if head not in groups]
    if not (middles := spaced_alone(lower, spots.width)):
        return
    columns = _row(spots, middles, lower)
    if groups:
        yield Layout(tuple(spots.rect_at(head.x, head.y) for head in groups), columns)
    if len(fanned(lower, spots)) == len(columns):
        above = tuple(replace(place, top=place.top - place.height) for place in columns)
        yield Layout(above, columns, is_top_row_seen=False)


def _two_groups(loose: list[Spot], columns: list[Spot], width: float) -> Group:
    """Eight of these heads: the group on the left or on top, then the other. Or none."""
    fours = [
        four
        for four in combinations(sorted(loose, key=lambda head: head.x + head.y), 4)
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


def _step(one: Spot, other: Spot, width: float) -> complex:
    return complex(other.x - one.x, other.y - one.y) / width


def _is_neighbourly(step: complex) -> bool:
    return min(abs(step.real), abs(step.imag)) < IN_LINE and abs(step) < WIDEST_GAP


def _row(spots: Spots, middles: Sequence[float], seen: list[Spot]) -> tuple[Rect, ...]:
    """A place goes where its pile was seen, if it was."""
    reach = IN_LINE * spots.width
    snapped = (next((head.x for head in seen if abs(head.x - x) < reach), x) for x in middles)
    return tuple(spots.rect_at(x, level(seen)) for x in snapped)


def _extra_piles(layout: Layout, heads: list[Spot]) -> int:
    """How many clear piles lie on or beside the table, yet on none of its places."""
    width = layout.card_width
    left = min(place.left for place in layout.places) - BESIDE * width
    right = max(place.right for place in layout.places) + BESIDE * width
    # Places that were only guessed at may really lie on another level.
    seen = sum(
        any(Point(round(h.x), round(h.y + width / 2)) in place for h in heads)
        for place in layout.top_row
    )
    top = min(place.top for place in layout.places) - width * (1 if seen > FEW_SEEN else ABOVE)
    return sum(
        head.strength >= CLEAR
        and left < head.x < right
        and head.y > top
        and not any(
            abs(head.x - place.centre.x) < width / 2
            and (place in layout.columns or head.y < place.bottom)
            and head.y > place.top - width / 2
            for place in layout.places
        )
        for head in heads
    )
