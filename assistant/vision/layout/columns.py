"""Picks a column's cards from the edges found along it.

Court frames and rows of pips pass for edges too, and a borderless card may show none. But apps
fan a column in even steps, and its last card ends at its foot. Lengths are in card widths.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator

from assistant.geometry import Rect
from assistant.vision.layout.edges import CLEAR, IN_LINE, STEPS, Edge, Edges

ON_STEP = 0.025  # an edge this near to where an even step puts it is that card's
NEAR_STEP = 0.1  # up to this far off it still speaks for a card there: a line has drawn it aside
# The strength at which an edge is as often false as true: in most decks, in decks with lines
# across their cards, and in decks with hardly an edge.
EVEN_ODDS = (0.3, 0.55, 0.15)
UNEVEN = 0.5  # what a column with uneven steps must gain, in strength, to be believed


def fan(spots: Edges, place: Rect, even_odds: float) -> list[Edge]:
    """The tops of the cards that fan down from this place."""
    reach = IN_LINE * spots.width
    edges, feet = (
        [s for s in kind if abs(s.x - place.centre.x) < reach and s.y > place.top - reach]
        for kind in (spots.cards, spots.feet)
    )
    heads = [edge for edge in edges if edge.y < place.top + reach / 2] or edges[:1]
    if not heads or heads[0].y > place.top + reach:
        return []
    head = max(heads, key=lambda edge: edge.strength)
    below = [edge for edge in edges if edge.y > head.y + STEPS[0] * spots.width]

    def worth(cards: list[Edge]) -> float:
        ends = [f.strength for f in feet if abs(f.y - cards[-1].y - place.height) < reach / 2]
        return sum(card.strength - even_odds for card in cards) + max(ends, default=0)

    # A last card with no edge of its own still has a foot.
    unseen = [f._replace(y=f.y - place.height, strength=0) for f in feet if f.strength >= CLEAR]
    unseen = [
        s
        for s in unseen
        if s.y > head.y
        and all(abs(s.y - edge.y) > ON_STEP * spots.width for edge in [head, *below])
    ]
    even = max([[head], *_even_fans(head, sorted(below + unseen, key=_level), spots)], key=worth)
    uneven = _clear_fan(head, [edge for edge in below if edge.strength > even_odds], spots)
    return uneven if worth(uneven) > worth(even) + UNEVEN else even


def _even_fans(head: Edge, edges: list[Edge], spots: Edges) -> Iterator[list[Edge]]:
    """For each edge as the last card, and each count of cards, the edges that suit the steps."""
    levels, reach = [edge.y for edge in edges], NEAR_STEP * spots.width

    def card_at(y: float) -> Edge:
        near = edges[bisect(levels, y - reach) : bisect(levels, y + reach)]
        best = max(near, key=lambda e: e.strength * (1 - ((e.y - y) / reach) ** 2), default=None)
        return _at_step(best, y, spots.width) if best else Edge(head.x, y, 0, head.width)

    for index, last in enumerate(edges):
        for steps in range(1, index + 4):
            if spots.is_step(step := (last.y - head.y) / steps):
                yield [head, *(card_at(head.y + n * step) for n in range(1, steps + 1))]


def _at_step(edge: Edge, y: float, width: float) -> Edge:
    miss = abs(edge.y - y) / width
    if miss < ON_STEP:
        return edge
    return edge._replace(y=y, strength=edge.strength * max(1 - (miss / NEAR_STEP) ** 2, 0))


def _clear_fan(head: Edge, edges: list[Edge], spots: Edges) -> list[Edge]:
    cards = [head]
    for edge in edges:
        if spots.is_step(edge.y - cards[-1].y):
            cards.append(edge)
    return cards


def _level(edge: Edge) -> float:
    return edge.y
