"""Where piles begin, and which of them lie in a row."""

from __future__ import annotations

from statistics import median

from assistant.vision.layout.edges import COLUMN_STEPS, UNSEEN, Edge, Edges, likely, worth

MOST_PILES = 48  # three tables' worth: rows are fitted in more than linear time


def find_piles(edges: Edges) -> list[Edge]:
    """The top edge of each pile, the likeliest first: an empty place, or a card on no other."""
    slots = [_by_its_foot(slot, edges) for slot in edges.slots]
    piles, apart = list[Edge](), COLUMN_STEPS[1] * edges.width
    for edge in sorted(likely(edges.cards + slots), key=lambda edge: -edge.odds):
        if not edges.lies_on_a_card(edge) and all(
            abs(edge.x - pile.x) > apart or abs(edge.y - pile.y) > apart / 2 for pile in piles
        ):
            piles.append(edge)
    return piles[:MOST_PILES]


def _by_its_foot(slot: Edge, edges: Edges) -> Edge:
    """The gap between two places, under a toolbar, looks like the top of a third."""
    feet = edges.in_line(edges.feet, slot.x)
    has_foot = any(edges.reach < foot.y - slot.y < edges.height + edges.reach for foot in feet)
    return slot if has_foot else slot._replace(odds=slot.odds + UNSEEN / 2)


def group_in_rows(piles: list[Edge], reach: float) -> list[list[Edge]]:
    """Piles on one level, each row from left to right, the clearest row first."""
    rows = []
    while piles:
        near = ([other for other in piles if abs(other.y - pile.y) < reach] for pile in piles)
        rows.append(sorted(max(near, key=worth)))
        piles = [edge for edge in piles if edge not in rows[-1]]
    return rows


def row_top(row: list[Edge]) -> float:
    return median(edge.y for edge in row)
