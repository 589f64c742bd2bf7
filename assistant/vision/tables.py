"""What may be a table in a picture, and where its cards lie, before any of them has a name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.geometry import Rect
from assistant.vision.fans import fan
from assistant.vision.layout import layouts
from assistant.vision.picture import Picture
from assistant.vision.reading import Layout, NoBoard
from assistant.vision.spots import Spots, find_spots


@dataclass(frozen=True, slots=True)
class Glimpse:
    """Where a card may lie."""

    place: Rect  # one of the layout's
    rect: Rect  # the whole card, its covered part included
    shown: int  # how many of its rows are in view


@dataclass(frozen=True, slots=True)
class Table:
    layout: Layout
    glimpses: tuple[Glimpse, ...]  # each place of the top row, then each column from the top down


def tables(picture: Picture) -> Iterator[Table | NoBoard]:
    """The likeliest first. A `NoBoard` says what some other cards in view were taken for."""
    for spots in find_spots(picture):
        for layout in layouts(spots):
            yield layout if isinstance(layout, NoBoard) else _table(spots, layout)
        yield NoBoard("there are cards, but not on a FreeCell table")


def _table(spots: Spots, layout: Layout) -> Table:
    glimpses = [Glimpse(place, place, place.height) for place in layout.top_row]
    for place in layout.columns:
        tops = [round(top) for top in fan(spots, place)]
        ends = [*tops[1:], *(top + place.height for top in tops[-1:])]
        glimpses += [
            Glimpse(place, replace(place, top=top), end - top)
            for top, end in zip(tops, ends, strict=True)
        ]
    return Table(layout, tuple(glimpses))
