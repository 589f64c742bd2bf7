"""Where the panel lies, and whether there is room for it to be open."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assistant.geometry import Point, Rect
from assistant.live.events import KeepClear

GAP = 12  # pixels left beside what it steps away from, where there is room; a hint's outline fits


class Size(NamedTuple):
    width: int
    height: int


class Placement(NamedTuple):
    place: Rect
    is_folded: bool


@dataclass(frozen=True, slots=True)
class Surroundings:
    keep_clear: KeepClear
    monitors: Sequence[Rect]
    corner: Point | None = None  # the player's choice


def place_panel(
    around: Surroundings, opened: Size | None, folded: Size, now: Placement | None
) -> Placement | None:
    """Where it lies next, or None if it must hide. `opened` is None if the player folded it.

    It leaves a place when it must, or for a better one that no pile can grow into. So the piles'
    coming and going never sends it to and fro.
    """
    if opened:
        was_squeezed = now is not None and now.is_folded
        here = None if now is None or now.is_folded else now.place
        if was_squeezed and not around.keep_clear.piles:
            place = None  # the game is out of sight, perhaps only for a moment
        else:
            place = _best_place(around, opened, here, must_stay_clear=was_squeezed)
        if place:
            return Placement(place, is_folded=False)
    place = _best_place(around, folded, now.place if now and now.is_folded else None)
    return Placement(place, is_folded=True) if place else None


def pulled_onto(monitors: Sequence[Rect], place: Rect) -> Rect:
    """The nearest place that is wholly on a monitor, if any is large enough."""
    size = Size(place.width, place.height)
    places = (
        each for monitor in monitors for each in _clear_places(monitor, size, _corner(place), ())
    )
    return min(places, key=lambda each: _distance(each, _corner(place)), default=place)


def _best_place(
    around: Surroundings, size: Size, here: Rect | None, *, must_stay_clear: bool = False
) -> Rect | None:
    piles, lanes, window = (
        around.keep_clear.piles,
        around.keep_clear.lanes,
        around.keep_clear.window,
    )
    chosen = pulled_onto(around.monitors, Rect(*around.corner, *size)) if around.corner else None
    if chosen and piles and _is_free(around, chosen, piles + lanes):
        return chosen
    kept = pulled_onto(around.monitors, Rect(*_corner(here), *size)) if here else chosen
    if kept and not must_stay_clear and _is_free(around, kept, piles):
        return kept

    wanted = _corner(kept) if kept else _default_corner(around, size)
    tiers = [(*piles, *lanes, window)] if window else []
    tiers += [piles + lanes] if must_stay_clear else [piles + lanes, piles]
    found = (
        _nearest(monitors, size, wanted, [rect.grown(gap) for rect in obstacles])
        for obstacles in tiers
        for monitors in (_monitor_of_game(around), around.monitors)
        for gap in (GAP, 0)
    )
    return next(filter(None, found), None)


def _default_corner(around: Surroundings, size: Size) -> Point:
    if window := around.keep_clear.window:
        return Point(window.right + GAP, window.top)
    monitor = next(iter(_monitor_of_game(around)), Rect(0, 0, *size))
    return Point(monitor.right - size.width - GAP, monitor.bottom - size.height - GAP)


def _monitor_of_game(around: Surroundings) -> Sequence[Rect]:
    """The one that shows most of the game, or else the first."""
    game = [around.keep_clear.window] if around.keep_clear.window else around.keep_clear.piles
    by_share = sorted(around.monitors, key=lambda m: -sum(_area(m & part) for part in game))
    return by_share[:1]


def _nearest(
    monitors: Sequence[Rect], size: Size, wanted: Point, obstacles: Sequence[Rect]
) -> Rect | None:
    places = (
        each for monitor in monitors for each in _clear_places(monitor, size, wanted, obstacles)
    )
    return min(places, key=lambda each: _distance(each, wanted), default=None)


def _clear_places(
    monitor: Rect, size: Size, wanted: Point, obstacles: Sequence[Rect]
) -> Iterator[Rect]:
    """Clear places. Along each axis the nearest lies where it is wanted, or against some edge."""
    lefts = _positions(
        wanted.x, size.width, monitor.left, monitor.right, [(o.left, o.right) for o in obstacles]
    )
    for left in lefts:
        spans = [(o.top, o.bottom) for o in obstacles if o.left - size.width < left < o.right]
        for top in _positions(wanted.y, size.height, monitor.top, monitor.bottom, spans):
            if not any(start - size.height < top < end for start, end in spans):
                yield Rect(left, top, *size)


def _positions(
    wanted: int, length: int, low: int, high: int, spans: list[tuple[int, int]]
) -> list[int]:
    edges = [edge for start, end in spans for edge in (start - length, end)]
    return sorted({n for n in (wanted, low, high - length, *edges) if low <= n <= high - length})


def _is_free(around: Surroundings, place: Rect, obstacles: Sequence[Rect]) -> bool:
    is_on_a_monitor = any(place & monitor == place for monitor in around.monitors)
    return is_on_a_monitor and not any(_area(place & obstacle) for obstacle in obstacles)


def _corner(place: Rect) -> Point:
    return Point(place.left, place.top)


def _distance(place: Rect, wanted: Point) -> float:
    return math.dist(_corner(place), wanted)


def _area(rect: Rect) -> int:
    return rect.width * rect.height
