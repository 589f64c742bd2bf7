"""Says what is in view instead of a whole FreeCell board. Lengths here are in card widths."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from assistant.game import COLUMNS
from assistant.geometry import Rect
from assistant.vision.piles import rows_of
from assistant.vision.reading import Layout, NoBoard
from assistant.vision.spots import CLEAR, IN_LINE, STEPS, Spot, Spots

GAMES = {7: "Klondike", 10: "Spider or Seahaven Towers"}  # by their columns
ADRIFT = 0.09  # cards that have landed lie nearer than this to their pile's line
OVERLAP = 0.7  # a card nearer than this to a pile's line covers some of it


def other_game(spots: Spots, heads: list[Spot]) -> NoBoard | None:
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
    return NoBoard(f"this game has {lines} columns{like}", "Start a game of FreeCell.")


def card_in_the_air(spots: Spots, layout: Layout, fans: Sequence[list[float]]) -> NoBoard | None:
    """A whole card that lies across a pile, and in line with none."""
    reach = ADRIFT * spots.width
    piles = [(place, float(place.top)) for place in layout.top_row]
    piles += [
        (place, max([place.top, *tops])) for place, tops in zip(layout.columns, fans, strict=True)
    ]
    for card in spots.cards:
        near = [
            (place, last)
            for place, last in piles
            if abs(card.x - place.centre.x) < OVERLAP * spots.width
            and place.top - reach < card.y < last + place.height - reach
        ]
        has_landed = any(
            abs(card.x - _line(spots, place, last)) < reach
            and (place in layout.columns or card.y < last + IN_LINE * spots.width)
            for place, last in near
        )
        if near and not has_landed and _is_whole(card, spots):
            return NoBoard("a card is in the air, between piles", "Let it land.")
    return None


def cover(spots: Spots, layout: Layout, fans: Sequence[list[float]], bottom: int) -> NoBoard | None:
    """What hides the columns that do not end in a whole card. `bottom` is the picture's."""
    cut, covered = [], []
    for number, (place, tops) in enumerate(zip(layout.columns, fans, strict=True), 1):
        feet = [
            foot
            for foot in spots.feet
            if abs(foot.x - place.centre.x) < IN_LINE * spots.width and foot.y > place.top
        ]
        end = max([place.top, *tops]) + place.height
        if tops and end - place.height + STEPS[1] * spots.width > bottom:
            cut.append(number)
        elif end < bottom and not any(abs(foot.y - end) < IN_LINE * spots.width for foot in feet):
            covered += [number] * bool(tops or any(foot.strength >= CLEAR for foot in feet))
    if 0 < len(covered) < len(fans):
        return NoBoard(
            f"something, such as a dialog, covers {_columns(covered)}", "Close it or move it away."
        )
    if cut:
        return NoBoard(f"the end of {_columns(cut)} is out of view", "Make the window taller.")
    return None


def _even_lines(xs: list[float], width: float) -> int:
    """The length of the longest run of upright lines, evenly spaced, that these lie on."""
    xs = sorted(xs)
    lines = [x for before, x in pairwise([-math.inf, *xs]) if x - before > IN_LINE * width]
    gaps = [after - before for before, after in pairwise(lines)]
    pitch = median(gaps or [0])
    runs = groupby(gaps, key=lambda gap: abs(gap - pitch) < IN_LINE * width < pitch / 5)
    return max((1 + len(list(run)) for is_even, run in runs if is_even), default=0)


def _is_whole(card: Spot, spots: Spots) -> bool:
    return any(
        min(card.strength, foot.strength) >= CLEAR
        and math.dist(foot[:2], (card.x, card.y + spots.height)) < ADRIFT * spots.width
        for foot in spots.feet
    )


def _line(spots: Spots, place: Rect, last: float) -> float:
    """Where the cards of this pile have their middles."""
    reach = IN_LINE * spots.width
    cards = (card for card in spots.cards if place.top - reach < card.y < last + reach)
    near = (card.x for card in cards if abs(card.x - place.centre.x) < reach)
    return median([place.centre.x, *near])


def _columns(numbers: list[int]) -> str:
    *first, last = map(str, numbers)
    return f"columns {', '.join(first)} and {last}" if first else f"column {last}"
