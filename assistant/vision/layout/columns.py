"""The ways in which a column's cards could lie, given the edges that were found along it.

Court frames and rows of pips pass for edges too, and a borderless card may show none. But apps
fan a column in even steps, and its last card ends at its foot.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high

from assistant.geometry import Rect
from assistant.vision.layout.edges import COLUMN_STEPS, UNSEEN, Edge, Edges, likely, worth

ON_STEP = 0.045  # card widths: an edge this near to where an even step puts it is that card's
UNEVEN = 5.0  # nats, for each step that is unlike its column's others
OUT_OF_SIGHT = 2.0  # nats, for each card beyond the window's edge
MOST_OUT_OF_SIGHT = 4  # in one column: their order is in doubt, and more would be of no use


@dataclass(frozen=True, slots=True, eq=False)
class Fan:
    tops: tuple[Edge, ...]  # of the cards in view
    cost: float  # in nats: the less, the more it explains
    foot: Edge | None = None  # of its last card
    is_even: bool = True
    out_of_sight: int = 0  # cards that follow, beyond the window's edge

    @property
    def has_foot(self) -> bool:
        return self.foot is not None or not self.tops

    def __len__(self) -> int:
        return len(self.tops) + self.out_of_sight


def find_fans(edges: Edges, place: Rect, lowest: float) -> list[Fan]:
    """The likeliest first. Nothing on the table is seen below the level `lowest`."""
    x, top, column = place.centre.x, place.top, edges.down_from(place)
    tops, feet = column.cards, column.feet

    def foot_of(last_top: float) -> Edge:
        level = last_top + place.height
        near = (foot for foot in feet if abs(foot.y - level) < edges.reach)
        return max(near, key=lambda foot: foot.odds, default=Edge(x, level, UNSEEN, edges.width))

    def fan(cards: list[Edge]) -> Fan:
        foot, uneven = foot_of(cards[-1].y), _uneven_steps(cards, edges)
        is_cut = foot.y > lowest + edges.reach
        cost = UNEVEN * uneven - worth(cards) - max(foot.odds, UNSEEN / 2 if is_cut else UNSEEN)
        return Fan(tuple(cards), cost, foot if foot.odds > 0 else None, not uneven)

    unseen = Edge(x, top, UNSEEN, edges.width)
    first = max(edges.near(tops, x, top), key=lambda edge: edge.odds, default=unseen)
    below = [edge for edge in tops if edge.y > first.y + COLUMN_STEPS[0] * edges.width]
    # A last card with no edge of its own still has a foot.
    lasts = [edge.y for edge in below] + [foot.y - place.height for foot in likely(feet)]
    fans = [fan([first]), *map(fan, _even_columns(first, below, lasts, edges))]
    fans.append(fan(_uneven_column(first, below, edges)))
    fans.append(Fan((), -max(edges.odds_at(edges.slots, x, top), 0) - max(foot_of(top).odds, 0)))
    best = {(len(each), each.is_even): each for each in sorted(fans, key=_cost, reverse=True)}
    fans = sorted(best.values(), key=_cost)
    return sorted(fans + list(_running_off(fans[0], edges, lowest)), key=_cost)


def lowest_edge(edges: Edges, place: Rect) -> float:
    """Of the column that begins here."""
    column, lowest = edges.down_from(place), float(place.top)
    for level in sorted(edge.y for edge in likely(column.cards + column.feet)):
        if lowest < level < lowest + place.height + edges.reach:
            lowest = level
    return lowest


def _uneven_steps(cards: list[Edge], edges: Edges) -> int:
    steps = [after.y - before.y for before, after in pairwise(cards)]
    usual = median_high(steps or [0])
    return sum(abs(step - usual) > 2 * ON_STEP * edges.width for step in steps)


def _cost(fan: Fan) -> float:
    return fan.cost


def _even_columns(
    first: Edge, tops: list[Edge], lasts: list[float], edges: Edges
) -> Iterator[list[Edge]]:
    """For each level of the last card, and each count of cards, the edges that suit the steps."""
    reach = ON_STEP * edges.width
    on_row = {
        y: edge
        for edge in sorted(tops, key=lambda edge: edge.odds)
        for y in range(round(edge.y - reach), round(edge.y + reach) + 1)
    }
    levels_seen = [edge.y for edge in likely(tops)]
    # Of two that are as good as level, one will do.
    for last in {round(last / reach): last for last in reversed(lasts)}.values():
        seen = bisect(levels_seen, last + reach)
        for steps in range(max(seen // 3, 1), seen + 4):
            if edges.is_step(step := (last - first.y) / steps):
                levels = (first.y + n * step for n in range(1, steps + 1))
                yield [
                    first,
                    *(
                        on_row.get(round(y)) or Edge(first.x, y, UNSEEN, first.width)
                        for y in levels
                    ),
                ]


def _uneven_column(first: Edge, tops: list[Edge], edges: Edges) -> list[Edge]:
    cards = [first]
    for edge in likely(tops):
        if edges.is_step(edge.y - cards[-1].y):
            cards.append(edge)
    return cards


def _running_off(fan: Fan, edges: Edges, lowest: float) -> Iterator[Fan]:
    """With more cards, if the next would begin below all that can be seen."""
    if len(fan.tops) < 2 or fan.has_foot:
        return
    if 2 * fan.tops[-1].y - fan.tops[-2].y > lowest + ON_STEP * edges.width:
        for count in range(1, MOST_OUT_OF_SIGHT + 1):
            yield replace(fan, cost=fan.cost + OUT_OF_SIGHT * count, out_of_sight=count)
