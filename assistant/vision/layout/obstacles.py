"""Says what is in view instead of a whole FreeCell board. Lengths here are in card widths."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from statistics import median

from assistant.game import COLUMNS
from assistant.geometry import Rect
from assistant.vision.layout.edges import COLUMN_STEPS, IN_LINE, Edge, Edges, clear_edges
from assistant.vision.layout.rows import group_in_rows
from assistant.vision.reading import Cause, Layout, NoBoard

GAMES = {7: "Klondike", 10: "Spider or Seahaven Towers"}  # by their columns
# A card that has landed, even one lifted by the mouse, lies nearer its place than this.
ASKEW = 0.12
OVERLAP = 0.6  # a card nearer than this to a cell or a foundation could be named as lying there
MOST_UNDER_A_CARD = 2  # columns: a card in the air covers no more
FEWEST_STEPS = 4  # to show how an app fans its cards

IN_THE_AIR = NoBoard(Cause.CARD_IN_THE_AIR, "a card is in the air", "Let it land.")


def other_game(edges: Edges, piles: list[Edge]) -> NoBoard | None:
    """If most cards lie in evenly spaced columns, and those are too few or too many."""
    lines = _even_lines([edge.x for edge in clear_edges(edges.cards + edges.slots)], edges.width)
    if lines < min(GAMES) or lines == len(COLUMNS):
        return None
    # An empty column need not be marked, but then FreeCell's top row is the longer one.
    rows = sorted(map(len, group_in_rows(clear_edges(piles), edges.width)))
    if lines < len(COLUMNS) and (max(rows, default=0) > lines or rows[-2:] == [lines, lines]):
        return None
    like = f", as in {GAMES[lines]}" if lines in GAMES else ""
    return NoBoard(
        Cause.OTHER_GAME, f"this game has {lines} columns{like}", "Start a game of FreeCell."
    )


def has_card_in_the_air(edges: Edges, layout: Layout, columns: Sequence[list[float]]) -> bool:
    """Whether a card in mid-drag is so near a pile that it would be counted as part of it."""
    if layout.is_top_row_seen and any(_is_beside(edges, place) for place in layout.top_row):
        return True
    steps = [[after - before for before, after in pairwise(tops)] for tops in columns]
    for n, (place, tops) in enumerate(zip(layout.columns, columns, strict=True)):
        if len(tops) > 1:
            others = [*steps[n][:-1], *chain(*steps[:n], *steps[n + 1 :])]
            oddness = min((abs(step - steps[n][-1]) for step in others), default=0) / edges.width
            if len(others) >= FEWEST_STEPS and oddness > ASKEW:
                return True
            last = edges.near(clear_edges(edges.cards), place.centre.x, tops[-1])
            if any(abs(card.x - place.centre.x) > ASKEW * edges.width for card in last):
                return True
    return False


def is_unfinished(edges: Edges, layout: Layout, columns: Sequence[list[float]]) -> bool:
    """Whether a column goes on below the last card that was found in it."""
    reach = IN_LINE * edges.width
    for place, tops in zip(layout.columns, columns, strict=True):
        feet = edges.in_line(clear_edges(edges.feet), place.centre.x)
        drops = [foot.y - top - place.height for top in tops[-1:] for foot in feet]
        if all(abs(d) > reach for d in drops) and any(map(edges.is_step, drops)):
            return True
    return False


def find_obstacle(
    edges: Edges, layout: Layout, columns: Sequence[list[float]], bottom: int
) -> NoBoard | None:
    """Why cards may be missing from this table. `bottom` is the picture's."""
    cut, covered = [], []
    for number, (place, tops) in enumerate(zip(layout.columns, columns, strict=True), 1):
        feet = [foot for foot in edges.in_line(edges.feet, place.centre.x) if foot.y > place.top]
        end = max([place.top, *tops]) + place.height
        is_used = tops or clear_edges(feet)
        has_foot = any(abs(foot.y - end) < IN_LINE * edges.width for foot in feet)
        if tops and end - place.height + COLUMN_STEPS[1] * edges.width > bottom:
            cut.append(number)
        elif end < bottom and is_used and not has_foot:
            covered.append(number)
    if len(covered) <= MOST_UNDER_A_CARD and any(
        _is_adrift(card, layout) for card in clear_edges(edges.cards)
    ):
        return IN_THE_AIR
    if 0 < len(covered) < len(columns):
        detail = f"something, such as a dialog, covers {_in_words(covered)}"
        return NoBoard(Cause.COVERED, detail, "Close it or move it away.")
    if cut:
        return NoBoard(
            Cause.CUT_OFF, f"the end of {_in_words(cut)} is out of view", "Make the window taller."
        )
    return None


def _even_lines(xs: list[float], width: float) -> int:
    """The length of the longest run of upright lines, evenly spaced, that these lie on."""
    xs = sorted(xs)
    lines = [x for before, x in pairwise([-math.inf, *xs]) if x - before > IN_LINE * width]
    gaps = [after - before for before, after in pairwise(lines)]
    pitch = median(gaps or [0])
    runs = groupby(gaps, key=lambda gap: abs(gap - pitch) < IN_LINE * width < pitch / 5)
    return max((1 + len(list(run)) for is_even, run in runs if is_even), default=0)


def _is_beside(edges: Edges, place: Rect) -> bool:
    """Whether a card lies partly on this place. A line across a whole card or place is none."""
    top, cards = (place.centre.x, place.top), clear_edges(edges.cards)
    landed, marked = edges.near(cards, *top), edges.near(clear_edges(edges.slots), *top)
    astray = [card for card in edges.near(cards, *top, OVERLAP) if card not in landed]
    is_in_full_view = any(_is_whole(each, edges) for each in landed + marked)
    return any(_is_whole(card, edges) or not is_in_full_view for card in astray)


def _is_whole(card: Edge, edges: Edges) -> bool:
    return bool(edges.near(edges.feet, card.x, card.y + edges.height, ASKEW))


def _is_adrift(card: Edge, layout: Layout) -> bool:
    """Whether this is a card among the columns, and in line with none."""
    across = min(abs(card.x - place.centre.x) for place in layout.columns) / layout.card_width
    is_low = card.y > layout.columns[0].top - layout.card_width
    return is_low and IN_LINE < across < 1


def _in_words(numbers: list[int]) -> str:
    *first, last = map(str, numbers)
    return f"columns {', '.join(first)} and {last}" if first else f"column {last}"
