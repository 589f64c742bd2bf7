"""Picks a column's cards from the edges found along it.

Court frames and rows of pips pass for edges too, and a borderless card may show none. But apps
fan a column in even steps, and its last card ends at its foot. Lengths are in card widths.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator

from assistant.geometry import Rect
from assistant.vision.layout.edges import COLUMN_STEPS, IN_LINE, Edge, Edges, clear_edges

ON_STEP = 0.025  # an edge this near to where an even step puts it is that card's
NEAR_STEP = 0.1  # up to this far off it still speaks for a card there: a line has drawn it aside
# The strength at which an edge is as often false as true: in most decks, in decks with lines
# across their cards, and in decks with hardly an edge.
EVEN_ODDS = (0.3, 0.55, 0.15)
UNEVEN = 0.5  # what a column with uneven steps must gain, in strength, to be believed


def cards_in_column(edges: Edges, place: Rect, even_odds: float) -> list[Edge]:
    """The tops of the cards that fan down from this place."""
    reach = IN_LINE * edges.width
    tops, feet = (
        [edge for edge in edges.in_line(kind, place.centre.x) if edge.y > place.top - reach]
        for kind in (edges.cards, edges.feet)
    )
    firsts = [edge for edge in tops if edge.y < place.top + reach / 2] or tops[:1]
    if not firsts or firsts[0].y > place.top + reach:
        return []
    first = max(firsts, key=lambda edge: edge.strength)
    below = [edge for edge in tops if edge.y > first.y + COLUMN_STEPS[0] * edges.width]

    def worth(cards: list[Edge]) -> float:
        ends = [f.strength for f in feet if abs(f.y - cards[-1].y - place.height) < reach / 2]
        return sum(card.strength - even_odds for card in cards) + max(ends, default=0)

    # A last card with no edge of its own still has a foot.
    unseen = [
        foot._replace(y=y, strength=0)
        for foot in clear_edges(feet)
        if (y := foot.y - place.height) > first.y
        and all(abs(y - edge.y) > ON_STEP * edges.width for edge in [first, *below])
    ]
    covers = sorted(below + unseen, key=lambda edge: edge.y)
    even = max([[first], *_even_columns(first, covers, edges)], key=worth)
    uneven = _uneven_column(first, [edge for edge in below if edge.strength > even_odds], edges)
    return uneven if worth(uneven) > worth(even) + UNEVEN else even


def _even_columns(first: Edge, tops: list[Edge], edges: Edges) -> Iterator[list[Edge]]:
    """For each edge as the last card, and each count of cards, the edges that suit the steps."""
    levels, reach = [edge.y for edge in tops], NEAR_STEP * edges.width

    def card_at(y: float) -> Edge:
        near = tops[bisect(levels, y - reach) : bisect(levels, y + reach)]
        best = max(near, key=lambda e: e.strength * (1 - ((e.y - y) / reach) ** 2), default=None)
        return _at_step(best, y, edges.width) if best else Edge(first.x, y, 0, first.width)

    for index, last in enumerate(tops):
        for steps in range(1, index + 4):
            if edges.is_step(step := (last.y - first.y) / steps):
                yield [first, *(card_at(first.y + n * step) for n in range(1, steps + 1))]


def _at_step(edge: Edge, y: float, width: float) -> Edge:
    miss = abs(edge.y - y) / width
    if miss < ON_STEP:
        return edge
    return edge._replace(y=y, strength=edge.strength * max(1 - (miss / NEAR_STEP) ** 2, 0))


def _uneven_column(first: Edge, tops: list[Edge], edges: Edges) -> list[Edge]:
    cards = [first]
    for edge in tops:
        if edges.is_step(edge.y - cards[-1].y):
            cards.append(edge)
    return cards
