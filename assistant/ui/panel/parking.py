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


class Berth(NamedTuple):
    place: Rect
    is_folded: bool


@dataclass(frozen=True, slots=True)
class Site:
    ground: KeepClear
    monitors: Sequence[Rect]
    corner: Point | None = None  # the player's choice


def park(site: Site, opened: Size | None, folded: Size, now: Berth | None) -> Berth | None:
    """The panel's next berth, or None if it must hide. `opened` is None if the player folded it.

    It leaves a berth when it must, or for a better one that no pile can grow into. So the piles'
    coming and going never sends it to and fro.
    """
    if opened:
        was_squeezed = now is not None and now.is_folded
        here = None if now is None or now.is_folded else now.place
        if was_squeezed and not site.ground.piles:
            place = None  # the game is out of sight, perhaps only for a moment
        else:
            place = _place(site, opened, here, must_last=was_squeezed)
        if place:
            return Berth(place, is_folded=False)
    place = _place(site, folded, now.place if now and now.is_folded else None)
    return Berth(place, is_folded=True) if place else None


def pulled_onto(monitors: Sequence[Rect], place: Rect) -> Rect:
    """The nearest place that is wholly on a monitor, if any is large enough."""
    size = Size(place.width, place.height)
    spots = (spot for monitor in monitors for spot in _spots(monitor, size, _corner(place), ()))
    return min(spots, key=lambda spot: _distance(spot, _corner(place)), default=place)


def _place(site: Site, size: Size, here: Rect | None, *, must_last: bool = False) -> Rect | None:
    piles, lanes, window = site.ground.piles, site.ground.lanes, site.ground.window
    chosen = pulled_onto(site.monitors, Rect(*site.corner, *size)) if site.corner else None
    if chosen and piles and _is_free(site, chosen, piles + lanes):
        return chosen
    kept = pulled_onto(site.monitors, Rect(*_corner(here), *size)) if here else chosen
    if kept and not must_last and _is_free(site, kept, piles):
        return kept

    wish = _corner(kept) if kept else _first_wish(site, size)
    tiers = [(*piles, *lanes, window)] if window else []
    tiers += [piles + lanes] if must_last else [piles + lanes, piles]
    found = (
        _nearest(monitors, size, wish, [rect.grown(gap) for rect in obstacles])
        for obstacles in tiers
        for monitors in (_games_monitor(site), site.monitors)
        for gap in (GAP, 0)
    )
    return next(filter(None, found), None)


def _first_wish(site: Site, size: Size) -> Point:
    if window := site.ground.window:
        return Point(window.right + GAP, window.top)
    monitor = next(iter(_games_monitor(site)), Rect(0, 0, *size))
    return Point(monitor.right - size.width - GAP, monitor.bottom - size.height - GAP)


def _games_monitor(site: Site) -> Sequence[Rect]:
    """The one that shows most of the game, or else the first."""
    game = [site.ground.window] if site.ground.window else site.ground.piles
    by_share = sorted(site.monitors, key=lambda m: -sum(_area(m & part) for part in game))
    return by_share[:1]


def _nearest(
    monitors: Sequence[Rect], size: Size, wish: Point, obstacles: Sequence[Rect]
) -> Rect | None:
    spots = (spot for monitor in monitors for spot in _spots(monitor, size, wish, obstacles))
    return min(spots, key=lambda spot: _distance(spot, wish), default=None)


def _spots(monitor: Rect, size: Size, wish: Point, obstacles: Sequence[Rect]) -> Iterator[Rect]:
    """Clear places. Along each axis the nearest lies at the wish, or against some edge."""
    lefts = _stops(
        wish.x, size.width, monitor.left, monitor.right, [(o.left, o.right) for o in obstacles]
    )
    for left in lefts:
        spans = [(o.top, o.bottom) for o in obstacles if o.left - size.width < left < o.right]
        for top in _stops(wish.y, size.height, monitor.top, monitor.bottom, spans):
            if not any(start - size.height < top < end for start, end in spans):
                yield Rect(left, top, *size)


def _stops(wish: int, length: int, low: int, high: int, spans: list[tuple[int, int]]) -> list[int]:
    edges = [edge for start, end in spans for edge in (start - length, end)]
    return sorted({n for n in (wish, low, high - length, *edges) if low <= n <= high - length})


def _is_free(site: Site, place: Rect, obstacles: Sequence[Rect]) -> bool:
    is_on_a_monitor = any(place & monitor == place for monitor in site.monitors)
    return is_on_a_monitor and not any(_area(place & obstacle) for obstacle in obstacles)


def _corner(place: Rect) -> Point:
    return Point(place.left, place.top)


def _distance(place: Rect, wish: Point) -> float:
    return math.dist(_corner(place), wish)


def _area(rect: Rect) -> int:
    return rect.width * rect.height
