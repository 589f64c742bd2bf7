"""Where piles begin, and which of them lie in a row. Lengths here are in card widths."""

from __future__ import annotations

from statistics import median

from assistant.vision.layout.edges import CLEAR, COLUMN_STEPS, IN_LINE, Edge, Edges, clear_edges

WEAKEST_ABOVE = (
    0.6  # an edge under this share of the strength of the one below it is no card above it
)
MOST_PILES = 48  # three tables' worth: rows are fitted in more than linear time
ON_LEVEL = 0.04  # the tops of a row are found this near to one level
WITHOUT_FOOT = 0.5  # the gap between two places, under a toolbar, looks like the top of a third


def find_piles(edges: Edges) -> list[Edge]:
    """The top edge of each pile: an empty place, or a card that lies on no other."""
    width, piles = edges.width, list[Edge]()
    slots = [
        slot if edges.has_foot(slot) else slot._replace(strength=WITHOUT_FOOT * slot.strength)
        for slot in edges.slots
    ]
    for edge in sorted(edges.cards + slots, key=lambda edge: -edge.strength):
        if not any(_lies_on(edge, other, edges) for other in edges.cards) and all(
            max(abs(edge.x - pile.x), abs(edge.y - pile.y)) > COLUMN_STEPS[1] * width
            for pile in piles
        ):
            piles.append(edge)
    return piles[:MOST_PILES]


def _lies_on(edge: Edge, other: Edge, edges: Edges) -> bool:
    if abs(edge.x - other.x) > edges.width / 2 or not edges.is_step(edge.y - other.y):
        return False
    if edge.y - other.y < COLUMN_STEPS[1] * edges.width:
        # A faint edge is believed only in a row of them.
        return other.strength > WEAKEST_ABOVE * min(edge.strength, CLEAR) and (
            other.strength >= min(edge.strength, CLEAR)
            or sum(abs(card.y - other.y) < ON_LEVEL * edges.width for card in edges.cards) > 2
        )
    # So far up, it may be a line across a card of the row above.
    return other.strength >= CLEAR and not any(
        abs(foot.x - other.x) < edges.width and other.y < foot.y < edge.y
        for foot in clear_edges(edges.feet)
    )


def group_in_rows(piles: list[Edge], width: float) -> list[list[Edge]]:
    """Piles on one level, each row from left to right, the highest row first."""
    rows = []
    while piles:
        near = ([s for s in piles if abs(s.y - pile.y) < IN_LINE * width] for pile in piles)
        rows.append(sorted(max(near, key=strength)))
        piles = [edge for edge in piles if edge not in rows[-1]]
    return sorted(rows, key=row_top)


def with_covers(row: list[Edge], edges: Edges) -> list[Edge]:
    """Those of these piles that another card lies on."""
    cards = clear_edges(edges.cards)
    return [p for p in row if any(edges.is_step(c.y - p.y) for c in edges.in_line(cards, p.x))]


def row_top(row: list[Edge]) -> float:
    return median(edge.y for edge in row)


def strength(row: list[Edge]) -> float:
    return sum(edge.strength for edge in row)
