"""Says what is in view instead of a whole FreeCell board."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import chain, groupby, pairwise, permutations
from statistics import median

from assistant.game import COLUMNS
from assistant.geometry import Point
from assistant.vision.layout.candidates import Candidate
from assistant.vision.layout.edges import AROUND, Edges, likely, of_width
from assistant.vision.layout.places import is_neighbourly
from assistant.vision.layout.rows import find_piles, group_in_rows
from assistant.vision.reading import Cause, NoBoard

GAMES = {7: "Klondike", 10: "Spider or Seahaven Towers"}  # by their columns

IN_THE_AIR = NoBoard(Cause.CARD_IN_THE_AIR, "a card is in the air", "Let it land.")
MORE_PILES = NoBoard(
    Cause.OTHER_GAME,
    "this table has more than four cells and four foundations, as in Eight Off",
    "Start a game of FreeCell.",
)


def other_game(edges: Edges) -> NoBoard | None:
    """If most cards lie in evenly spaced columns, and those are too few or too many."""
    lines = _even_lines([edge.x for edge in likely(edges.cards + edges.slots)], edges)
    if lines < min(GAMES) or lines == len(COLUMNS):
        return None
    # An empty column need not be marked, but then FreeCell's top row is the longer one.
    rows = sorted(map(len, group_in_rows(find_piles(edges), edges.reach)))
    if lines < len(COLUMNS) and (max(rows, default=0) > lines or rows[-2:] == [lines, lines]):
        return None
    like = f", as in {GAMES[lines]}" if lines in GAMES else ""
    return NoBoard(
        Cause.OTHER_GAME, f"this game has {lines} columns{like}", "Start a game of FreeCell."
    )


def has_more_places(candidate: Candidate, *, cards_too: bool = False) -> bool:
    """Whether a group of empty places lies by the table, and is none of its own.

    Cards beside a whole deck are only the app's own pictures, but beside less they count too.
    """
    edges, layout = candidate.table.edges, candidate.layout
    beside = edges.outside(candidate.area.grown(round(edges.reach)))
    if len(of_width(find_piles(beside), edges.width)) > len(COLUMNS):
        return False  # so many are another table
    around, size = candidate.area.grown(round(max(AROUND) * edges.width)), layout.top_row[0]
    own = [*layout.top_row, *(replace(place, height=around.height) for place in layout.columns)]
    spare = [
        pile
        for pile in of_width(find_piles(edges), size.width)
        if (point := Point(round(pile.x), round(pile.y + edges.reach))) in around
        if not any(point in place for place in own)
        if cards_too or edges.near(edges.slots, pile.x, pile.y)
        if edges.odds_at(edges.feet, pile.x, pile.y + size.height) > 0
    ]
    grouped = {
        one
        for one, other in permutations(spare, 2)
        if is_neighbourly(complex(one.x - other.x, one.y - other.y) / edges.width)
    }
    # Two cells more are a game of their own. Elsewhere two boxes may be anything.
    return len(grouped) > 2 or sum(abs(pile.y - size.top) < edges.reach for pile in grouped) > 1


def has_card_askew(candidate: Candidate) -> bool:
    """Whether a column's last card lies as no other does, as in a drag that is nearly over."""
    steps = [[b.y - a.y for a, b in pairwise(fan.tops)] for fan in candidate.fans]
    longest = max(map(sum, steps))
    for n, (fan, own) in enumerate(zip(candidate.fans, steps, strict=True)):
        if own and fan.foot and abs(fan.foot.x - fan.tops[-2].x) > candidate.table.edges.reach:
            return True
        # The longest columns may have been squeezed to fit.
        roomy = (
            each
            for each in steps[:n] + steps[n + 1 :]
            if len(each) <= len(own) or sum(each) < longest - candidate.table.edges.reach
        )
        others = [*own[:-1], *chain(*roomy)]
        is_odd = (abs(step - own[-1]) > candidate.table.edges.reach for step in others)
        if own and len(others) > 1 and all(is_odd):
            return True
    return False


def find_obstacle(candidate: Candidate) -> NoBoard | None:
    """What hides the ends of some columns. A window's edge is level, and cuts the longest."""
    edges = candidate.table.edges
    ends = {n: boxes[-1].rect.bottom for n, boxes in enumerate(candidate.columns, 1) if boxes}
    footless = [n for n in ends if not candidate.fans[n - 1].has_foot]
    lowest_foot = max((end for n, end in ends.items() if n not in footless), default=0)
    # Cards further down in line with a column are the rest of it.
    covered = [
        n
        for n, place in enumerate(candidate.layout.columns, 1)
        if (n in footless and ends[n] < lowest_foot + edges.reach)
        or any(
            0 < top.y - ends.get(n, place.top) < place.height + lowest_foot - place.top
            for top in likely(edges.in_line(edges.cards, place.centre.x))
        )
    ]
    if covered:
        detail = f"something, such as a dialog, covers {_in_words(sorted({*covered, *footless}))}"
        return NoBoard(Cause.COVERED, detail, "Close it or move it away.")
    if footless:
        detail = f"the bottom of the game is cut off, in {_in_words(footless)}"
        return NoBoard(Cause.CUT_OFF, detail, "Make the window taller, or move what covers it.")
    return None


def _even_lines(xs: list[float], edges: Edges) -> int:
    """The length of the longest run of upright lines, evenly spaced, that these lie on."""
    xs = sorted(xs)
    lines = [x for before, x in pairwise([-math.inf, *xs]) if x - before > edges.reach]
    gaps = [after - before for before, after in pairwise(lines)]
    pitch = median(gaps or [0])
    runs = groupby(gaps, key=lambda gap: abs(gap - pitch) < edges.reach < pitch / 5)
    return max((1 + len(list(run)) for is_even, run in runs if is_even), default=0)


def _in_words(numbers: list[int]) -> str:
    *first, last = map(str, numbers)
    return f"columns {', '.join(first)} and {last}" if first else f"column {last}"
