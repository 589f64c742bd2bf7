"""Where the cards of a game may lie in a picture, before any of them has a name.

Each way has a cost in nats: the odder its shape, and the fewer edges it explains, the higher.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial, reduce
from operator import or_

from assistant.game import DECK
from assistant.geometry import Point, Rect
from assistant.vision.layout.columns import ON_STEP, Fan, find_fans, lowest_edge
from assistant.vision.layout.edges import AROUND, Edge, Edges, likely, worth
from assistant.vision.layout.places import Fit, find_layouts
from assistant.vision.layout.rows import find_piles
from assistant.vision.reading import Layout

HOPELESS = 70.0  # nats behind the likeliest table: no true board of a legible deck was as far
WAYS_FOR_A_COUNT = 3  # to share so many cards among the columns: the best, and its nearest rivals


@dataclass(frozen=True, slots=True)
class CardBox:
    """Where a card may lie."""

    rect: Rect  # the whole card, its covered part included
    shown: int  # how many of its rows are in view
    odds: float = 0  # of a card lying there, by the finder, where the table's cost leaves that open

    @property
    def part(self) -> Rect:
        """What is in view of it."""
        return replace(self.rect, height=self.shown)


@dataclass(frozen=True)
class Table:
    """A layout, with every way in which each of its columns could be fanned."""

    edges: Edges
    layout: Layout
    shape_cost: float  # of all but the columns' cards
    fans: tuple[list[Fan], ...]

    @cached_property
    def cost(self) -> float:
        """The least of any of its candidates."""
        return self.shape_cost + sum(fans[0].cost for fans in self.fans)

    @cached_property
    def top_row(self) -> tuple[CardBox, ...]:
        odds = (_top_odds(self.edges, place) for place in self.layout.top_row)
        return tuple(
            CardBox(place, place.height, card - max(slot, 0))
            for place, (card, slot) in zip(self.layout.top_row, odds, strict=True)
            if self.layout.is_top_row_seen
        )

    @property
    def likeliest(self) -> Candidate:
        return Candidate(self, tuple(fans[0] for fans in self.fans))

    def candidates(
        self, most_cost: float, naming_costs: Mapping[Fan, float]
    ) -> Iterator[tuple[float, Candidate]]:
        """The best few for each number of cards in the columns, with the least that each costs.

        `naming_costs` is what some of the fans are known to cost besides their geometry.
        """
        ways: list[tuple[float, int, tuple[Fan, ...]]] = [(self.cost, 0, ())]
        for fans in self.fans:
            extras = [fan.cost + naming_costs.get(fan, 0) - fans[0].cost for fan in fans]
            longer = [
                (cost + extra, count + len(fan), (*chosen, fan))
                for cost, count, chosen in ways
                for fan, extra in zip(fans, extras, strict=True)
                if cost + extra < most_cost and count + len(fan) <= len(DECK)
            ]
            ways, kept = [], Counter[int]()
            for way in sorted(longer, key=lambda way: way[0]):
                kept[way[1]] += 1
                ways += [way] * (kept[way[1]] <= WAYS_FOR_A_COUNT)
        return ((cost, Candidate(self, chosen)) for cost, _, chosen in ways)


@dataclass(frozen=True)
class Candidate:
    """A table with one fan for each column."""

    table: Table
    fans: tuple[Fan, ...]

    @property
    def layout(self) -> Layout:
        return self.table.layout

    @property
    def cost(self) -> float:
        return self.table.shape_cost + sum(fan.cost for fan in self.fans)

    @cached_property
    def columns(self) -> tuple[list[CardBox], ...]:
        return tuple(map(column_boxes, self.layout.columns, self.fans))

    @cached_property
    def boxes(self) -> list[CardBox]:
        """Each place of the top row, then each column from the top down."""
        return [*self.table.top_row, *(box for column in self.columns for box in column)]

    @cached_property
    def area(self) -> Rect:
        return reduce(or_, (*self.layout.places, *(box.rect for box in self.boxes)))

    @cached_property
    def left_out(self) -> list[CardBox]:
        """The few likeliest cards on or by the table that are in none of its piles."""
        edges, boxes = self.table.edges, []
        used = {top for fan in self.fans for top in fan.tops}
        for place in self.layout.top_row:
            used.update(edges.near(edges.cards, place.centre.x, place.top))
        around = self.area.grown(round(max(AROUND) * edges.width))
        for edge in sorted(set(likely(edges.cards)) - used, key=lambda edge: -edge.odds):
            rect = edges.rect_at(edge.x, edge.y)
            is_near = Point(rect.centre.x, rect.top) in around
            if is_near and not (edges.near([*used], edge.x, edge.y) or self._is_a_line(rect)):
                tops = edges.in_line(likely(edges.cards), edge.x)
                ends = [round(top.y) for top in tops if top.y > edge.y + edges.reach]
                boxes.append(CardBox(rect, min([rect.bottom, *ends]) - rect.top))
        return boxes[: len(self.fans)]

    def spans(self, box: CardBox) -> bool:
        """Whether this lies on the table, or above or below it, and not beside it."""
        return self.area.left < box.rect.centre.x < self.area.right

    def _is_a_line(self, rect: Rect) -> bool:
        """Whether this begins inside a pile, and so is no card, unless it has a foot of its own."""
        edges = self.table.edges

        def has_foot(card: Rect) -> bool:
            return edges.odds_at(edges.feet, card.centre.x, card.bottom) > 0

        return not has_foot(rect) and any(
            abs(box.rect.left - rect.left) < edges.reach
            and box.rect.top < rect.top < box.part.bottom
            and (box.part != box.rect or has_foot(box.rect))
            for box in self.boxes
        )

    @property
    def is_top_row_in_view(self) -> bool:
        """Whether each of its places shows an edge, so that no card could be hiding there."""
        odds = (_top_odds(self.table.edges, place) for place in self.layout.top_row)
        return self.layout.is_top_row_seen and min(map(max, odds)) > 0

    @property
    def is_all_in_view(self) -> bool:
        """Whether each pile is plain from its top to its foot."""
        return self.is_top_row_in_view and all(fan.has_foot and fan.is_even for fan in self.fans)


def find_tables(edges: Edges) -> list[Table]:
    """The likeliest first."""
    fans_at, lowest_at = cache(partial(find_fans, edges)), cache(partial(lowest_edge, edges))

    @cache
    def worth_at(place: Rect) -> float:
        foot = edges.odds_at(edges.feet, place.centre.x, place.bottom)
        return max(*_top_odds(edges, place), 0) + max(foot, 0)

    @cache
    def most_worth_at(place: Rect) -> float:
        column = edges.down_from(place)
        slot = edges.odds_at(edges.slots, place.centre.x, place.top)
        return worth(likely(column.cards + column.feet)) + max(slot, 0)

    def shape_cost(fit: Fit) -> float:
        return fit.oddness - fit.layout.is_top_row_seen * sum(map(worth_at, fit.layout.top_row))

    def least_cost(fit: Fit) -> float:
        return shape_cost(fit) - sum(map(most_worth_at, fit.layout.columns))

    tables = list[Table]()
    floors = {fit: least_cost(fit) for fit in find_layouts(edges, find_piles(edges))}
    for fit in sorted(floors, key=floors.__getitem__):
        if any(table.cost + HOPELESS < floors[fit] for table in tables):
            break
        if not _has_piles_in_one_place(fit.layout):
            lowest = max(map(lowest_at, fit.layout.columns))
            fans = tuple(fans_at(place, lowest) for place in fit.layout.columns)
            tables.append(Table(edges, fit.layout, shape_cost(fit), fans))
    return sorted(tables, key=lambda table: table.cost)


def _has_piles_in_one_place(layout: Layout) -> bool:
    centres = [place.centre for place in layout.top_row]
    return any(centre in column for centre in centres for column in layout.columns)


def _top_odds(edges: Edges, place: Rect) -> tuple[float, float]:
    """Of a card's top lying here, and of an empty place's."""
    x, y = place.centre.x, place.top
    return edges.odds_at(edges.cards, x, y), edges.odds_at(edges.slots, x, y)


def column_boxes(place: Rect, fan: Fan) -> list[CardBox]:
    """A card may lie a little aside. Those out of sight go on at the last step."""
    rects = [replace(place, top=round(top.y)).moved(_aside(top, place), 0) for top in fan.tops]
    for _ in range(fan.out_of_sight):
        rects.append(rects[-1].moved(0, rects[-1].top - rects[-2].top))
    ends = [rect.top for rect in rects[1:]] + [rect.bottom for rect in rects[-1:]]
    return [
        CardBox(rect, (end - rect.top) * (n < len(fan.tops)))
        for n, (rect, end) in enumerate(zip(rects, ends, strict=True))
    ]


def _aside(top: Edge, place: Rect) -> int:
    """Less than the finder's own error counts for nothing, so that a column stays straight."""
    aside = round(top.x) - place.centre.x
    return aside if abs(aside) > ON_STEP * place.width else 0
