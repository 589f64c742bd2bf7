"""Says what is in view instead of a whole FreeCell board. Lengths here are in card widths."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain, groupby, pairwise
from statistics import median

from assistant.game import COLUMNS
from assistant.geometry import Rect
from assistant.vision.layout.edges import CLEAR, IN_LINE, STEPS, Edge, Edges
from assistant.vision.layout.rows import rows_of
from assistant.vision.reading import Cause, Layout, NoBoard

GAMES = {7: "Klondike", 10: "Spider or Seahaven Towers"}  # by their columns
# A card that has landed, even one lifted by the mouse, lies nearer its place than this.
ASKEW = 0.12
OVERLAP = 0.6  # a card nearer than this to a cell or a foundation could be named as lying there
FEWEST_STEPS = 4  # to show how an app fans its cards

IN_THE_AIR = NoBoard(Cause.CARD_IN_THE_AIR, "a card is in the air", "Let it land.")


def other_game(spots: Edges, heads: list[Edge]) -> NoBoard | None:
    """If most cards lie in evenly spaced columns, and those are too few or too many."""
    lines = _even_lines(
        [s.x for s in spots.cards + spots.slots if s.strength >= CLEAR], spots.width
    )
    if lines < min(GAMES) or lines == len(COLUMNS):
        return None
    # An empty column need not be marked, but then FreeCell's top row is the longer one.
    rows = sorted(map(len, rows_of([h for h in heads if h.strength >= CLEAR], spots.width)))
    if lines < len(COLUMNS) and (max(rows, default=0) > lines or rows[-2:] == [lines, lines]):
        return None
    like = f", as in {GAMES[lines]}" if lines in GAMES else ""
    return NoBoard(
        Cause.OTHER_GAME, f"this game has {lines} columns{like}", "Start a game of FreeCell."
    )


def hovers(spots: Edges, layout: Layout, fans: Sequence[list[float]]) -> bool:
    """Whether a card in mid-drag is so near a pile that it would be counted as part of it."""
    if layout.is_top_row_seen and any(_is_beside(spots, place) for place in layout.top_row):
        return True
    steps = [[after - before for before, after in pairwise(tops)] for tops in fans]
    for n, (place, tops) in enumerate(zip(layout.columns, fans, strict=True)):
        if len(tops) > 1:
            others = [*steps[n][:-1], *chain(*steps[:n], *steps[n + 1 :])]
            oddness = min((abs(step - steps[n][-1]) for step in others), default=0) / spots.width
            if len(others) >= FEWEST_STEPS and oddness > ASKEW:
                return True
            last = _near(spots, place.centre.x, tops[-1], IN_LINE)
            if any(abs(card.x - place.centre.x) > ASKEW * spots.width for card in last):
                return True
    return False


def is_unfinished(spots: Edges, layout: Layout, fans: Sequence[list[float]]) -> bool:
    """Whether a column goes on below the last card that was found in it."""
    reach = IN_LINE * spots.width
    for place, tops in zip(layout.columns, fans, strict=True):
        drops = [
            foot.y - top - place.height
            for top in tops[-1:]
            for foot in spots.feet
            if foot.strength >= CLEAR and abs(foot.x - place.centre.x) < reach
        ]
        if all(abs(d) > reach for d in drops) and any(map(spots.is_step, drops)):
            return True
    return False


def obstacle(
    spots: Edges, layout: Layout, fans: Sequence[list[float]], bottom: int
) -> NoBoard | None:
    """Why cards may be missing from this table. `bottom` is the picture's."""
    cut, covered = [], []
    for number, (place, tops) in enumerate(zip(layout.columns, fans, strict=True), 1):
        feet = [
            foot
            for foot in spots.feet
            if abs(foot.x - place.centre.x) < IN_LINE * spots.width and foot.y > place.top
        ]
        end = max([place.top, *tops]) + place.height
        is_used = tops or any(foot.strength >= CLEAR for foot in feet)
        has_foot = any(abs(foot.y - end) < IN_LINE * spots.width for foot in feet)
        if tops and end - place.height + STEPS[1] * spots.width > bottom:
            cut.append(number)
        elif end < bottom and is_used and not has_foot:
            covered.append(number)
    if len(covered) <= 2 and any(_is_adrift(card, layout) for card in spots.cards):
        return IN_THE_AIR
    if 0 < len(covered) < len(fans):
        return NoBoard(
            Cause.COVERED,
            f"something, such as a dialog, covers {_columns(covered)}",
            "Close it or move it away.",
        )
    if cut:
        return NoBoard(
            Cause.CUT_OFF, f"the end of {_columns(cut)} is out of view", "Make the window taller."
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


def _near(spots: Edges, x: float, y: float, reach: float) -> list[Edge]:
    clear = (card for card in spots.cards if card.strength >= CLEAR)
    return [card for card in clear if math.dist(card[:2], (x, y)) < reach * spots.width]


def _is_beside(spots: Edges, place: Rect) -> bool:
    """Whether a card lies partly on this place. A line across a whole card or place is none."""
    landed, near = (_near(spots, place.centre.x, place.top, reach) for reach in (IN_LINE, OVERLAP))
    astray = [card for card in near if card not in landed]
    top, reach = (place.centre.x, place.top), IN_LINE * spots.width
    marked = [s for s in spots.slots if s.strength >= CLEAR and math.dist(s[:2], top) < reach]
    is_in_full_view = any(_is_whole(each, spots) for each in landed + marked)
    return any(_is_whole(card, spots) or not is_in_full_view for card in astray)


def _is_whole(card: Edge, spots: Edges) -> bool:
    ends = (math.dist(foot[:2], (card.x, card.y + spots.height)) for foot in spots.feet)
    return min(ends, default=math.inf) < ASKEW * spots.width


def _is_adrift(card: Edge, layout: Layout) -> bool:
    """Whether this is a card among the columns, and in line with none."""
    across = min(abs(card.x - place.centre.x) for place in layout.columns) / layout.card_width
    is_low = card.y > layout.columns[0].top - layout.card_width
    return card.strength >= CLEAR and is_low and IN_LINE < across < 1


def _columns(numbers: list[int]) -> str:
    *first, last = map(str, numbers)
    return f"columns {', '.join(first)} and {last}" if first else f"column {last}"
