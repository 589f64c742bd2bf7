"""Where one app puts its piles."""

from __future__ import annotations

from typing import NamedTuple

from assistant.geometry import Point
from tools.training.chance import Chance

TOP_ROWS = {"one row": 20, "half height": 1.5, "at the sides": 1.5, "two levels": 0.5}
FOUNDATIONS_ON_THE_LEFT = 0.13  # as in 3 of 23 apps that were surveyed


class Table(NamedTuple):
    """The top left corner of each place, from that of the whole table."""

    top_row: list[Point]  # the cells, then the foundations
    columns: list[Point]
    top_row_height: int


def table(chance: Chance, card_size: tuple[int, int], columns: int) -> Table:
    """With half as many cells as columns, and as many foundations."""
    (width, height), group = card_size, columns // 2
    pitch = width * chance.among(
        {1.0: 1, chance.uniform(1.03, 1.25): 6, chance.uniform(1.2, 1.7): 3}
    )
    kind = chance.among(TOP_ROWS)
    shown = round(height * chance.uniform(0.42, 0.65)) if kind == "half height" else height
    top = shown + height * chance.triangular(0.04, 0.6, 0.1)
    spread = chance.among({0: 1, chance.uniform(0, 0.5) * width: 2})
    top_pitch = chance.among({pitch: 3, width: 1, chance.uniform(width, pitch): 1})
    first, last = -spread, (columns - 1) * pitch + spread
    left = [(first + n * top_pitch, 0.0) for n in range(group)]
    right = [(last - n * top_pitch, 0.0) for n in reversed(range(group))]
    if kind == "at the sides":
        down, top = height * chance.uniform(1.03, 1.2), 0
        left, right = ([(x, n * down) for n in range(group)] for x in (first - pitch, last + pitch))
    elif kind == "two levels":
        lift = height * chance.uniform(1.05, 1.2)
        left = [(x, y - lift) for x, y in left]
    places = right + left if chance.happens(FOUNDATIONS_ON_THE_LEFT) else left + right
    places += [(n * pitch, top) for n in range(columns)]
    least_x, least_y = map(min, zip(*places, strict=True))
    corners = [Point(round(x - least_x), round(y - least_y)) for x, y in places]
    return Table(corners[:columns], corners[columns:], shown)
