"""Where piles begin, and which of them lie in a row. Lengths here are in card widths."""

from __future__ import annotations

from statistics import median

from assistant.vision.layout.edges import CLEAR, IN_LINE, STEPS, Edge, Edges

TRUSTED = 0.6  # an edge under this share of the strength of the one below it is no card above it
MOST_HEADS = 48  # three tables' worth: rows are fitted in more than linear time
LEVEL = 0.04  # the tops of a row are found this near to one level
FOOTLESS = 0.5  # the gap between two places, under a toolbar, looks like the top of a third


def heads_of(spots: Edges) -> list[Edge]:
    """The empty places, and the cards that lie on no other."""
    width, heads = spots.width, list[Edge]()
    slots = [
        slot if spots.has_foot(slot) else slot._replace(strength=FOOTLESS * slot.strength)
        for slot in spots.slots
    ]
    for spot in sorted(spots.cards + slots, key=lambda spot: -spot.strength):
        if not any(_lies_on(spot, other, spots) for other in spots.cards) and all(
            max(abs(spot.x - head.x), abs(spot.y - head.y)) > STEPS[1] * width for head in heads
        ):
            heads.append(spot)
    return heads[:MOST_HEADS]


def _lies_on(spot: Edge, other: Edge, spots: Edges) -> bool:
    if abs(spot.x - other.x) > spots.width / 2 or not spots.is_step(spot.y - other.y):
        return False
    if spot.y - other.y < STEPS[1] * spots.width:
        # A faint edge is believed only in a row of them.
        return other.strength > TRUSTED * min(spot.strength, CLEAR) and (
            other.strength >= min(spot.strength, CLEAR)
            or sum(abs(card.y - other.y) < LEVEL * spots.width for card in spots.cards) > 2
        )
    # So far up, it may be a line across a card of the row above.
    return other.strength >= CLEAR and not any(
        foot.strength >= CLEAR and abs(foot.x - other.x) < spots.width and other.y < foot.y < spot.y
        for foot in spots.feet
    )


def rows_of(heads: list[Edge], width: float) -> list[list[Edge]]:
    """Heads on one level, each row from left to right, the highest row first."""
    rows = []
    while heads:
        near = ([s for s in heads if abs(s.y - head.y) < IN_LINE * width] for head in heads)
        rows.append(sorted(max(near, key=strength)))
        heads = [spot for spot in heads if spot not in rows[-1]]
    return sorted(rows, key=level)


def fanned(row: list[Edge], spots: Edges) -> list[Edge]:
    """Those of these heads that another card lies on."""
    return [
        head
        for head in row
        if any(
            card.strength >= CLEAR
            and abs(card.x - head.x) < IN_LINE * spots.width
            and spots.is_step(card.y - head.y)
            for card in spots.cards
        )
    ]


def level(row: list[Edge]) -> float:
    return median(spot.y for spot in row)


def strength(row: list[Edge]) -> float:
    return sum(spot.strength for spot in row)
