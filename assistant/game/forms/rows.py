"""A line for each row, as the cards lie on the table."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from assistant.game.deals import is_numbered
from assistant.game.forms.draft import DEALT, Draft
from assistant.game.forms.lines import Line, Page, dividers
from assistant.game.piles import CELLS, COLUMNS

Grid = tuple[tuple[int, ...], ...]  # for each row, the column of each of its words

_CARD_WIDTH = len("TH")
_NARROWEST = _CARD_WIDTH + 1  # characters from one column to the next
_PITCHES = range(_NARROWEST, 9)  # up to a tab stop


def read_rows(page: Page) -> list[Draft]:
    """The drafts of the surest alignment that gives a whole board, or else some faulty ones."""
    faulty: list[Draft] = []
    for grids in _alignments(page):
        drafts = [draft for grid in sorted(grids) for draft in _drafts(page, grid)]
        if not all(draft.faults() for draft in drafts):
            return drafts
        faulty = faulty or drafts
    packed = list(_drafts(page, _packed(page.body), is_aligned=False))
    return faulty + [draft for draft in packed if not faulty or not draft.faults()]


def _drafts(page: Page, grid: Grid, is_aligned: bool = True) -> Iterator[Draft]:
    """First with every line a row, then with a first line of four cells and four foundations."""
    rows = [
        {at: word for at, word in zip(places, line.words, strict=True) if word.is_filled}
        for line, places in zip(page.body, grid, strict=False)
    ]
    has_gaps = _has_gaps([tuple(row) for row in rows])
    if page.is_pysol and not has_gaps and len({n.blanks_above for n in page.body[1:]}) > 1:
        return
    is_certain = is_aligned and (_has_gaps(grid[: len(rows)]) or _would_show_gaps(page))
    # Where the first line has lost its gaps, the foundations may begin at any of its cards.
    homes = [] if page.top else [len(CELLS)] if is_certain else range(len(CELLS) + 1)
    for home in (None, *homes):
        draft, below = Draft(page), rows if home is None else rows[1:]
        if home is not None:
            draft.add_cells(page.body[0].number, map(rows[0].get, range(home)))
            draft.add_home([word for column, word in rows[0].items() if column >= home])
        for column in range(max(len(COLUMNS), *map(len, grid))):
            draft.add_column(row[column] for row in below if column in row)
        for upper, lower in pairwise(below):
            for at in lower.keys() - upper.keys():
                draft.complain(lower[at].line, f"column {at + 1} has a gap above its card")
        draft.is_in_rows, draft.has_gaps = True, has_gaps and is_aligned
        draft.may_lack_gaps = not is_certain and not draft.is_fresh_deal()
        if not is_certain and draft.is_fresh_deal() and _may_have_moved(draft):
            draft.assumption = "The last row could be one that lost its gaps. It is read as dealt."
        yield draft


def _may_have_moved(deal: Draft) -> bool:
    """A move or two can leave a deal's shape, with the last row's last card further right."""
    moved, *tops = (column[-1] for column in deal.columns[DEALT.count(max(DEALT)) - 1 :])
    return not deal.faults() and any(map(moved.stacks_on, tops)) and not is_numbered(deal.board())


def _has_gaps(grid: Sequence[tuple[int, ...]]) -> bool:
    left = min((row[0] for row in grid if row), default=0)
    return any(row != tuple(range(left, left + len(row))) for row in grid)


def _would_show_gaps(page: Page) -> bool:
    """A web page leaves single spaces, but it keeps dashes and empty fields."""
    return (
        all(len(row.words) == len(COLUMNS) for row in page.body)
        or any(len(row.words) < dividers(row.text) + 1 >= len(COLUMNS) for row in page.body)
        or any(re.search(r"\S  +\S", n.text) for n in [*page.body, page.heading] if n)
        or any(row.cards and len(row.cards) < len(row.words) for row in page.body[1:])
    )


def _alignments(page: Page) -> Iterator[set[Grid]]:
    """The surest first. In the last, any part of the space on the left may be an indent."""
    rows = page.body
    edge = min((row.words[0].start for row in rows if row.words), default=0)
    short = [row for row in rows if len(row.words) != len(COLUMNS)]
    if len(short) < len(rows) and all(_is_packed(row, edge) for row in short):
        yield {_packed(rows)}  # however carelessly the words are spaced
        return
    margin = min((line.indent for line in page.top if line.label), key=len, default="")
    guides = [page.heading] if page.heading and len(page.heading.words) == len(COLUMNS) else []
    for lines, is_loose in ((rows + guides, False), (rows, False), (rows, True)):
        grids: set[Grid] = set()
        if any(dividers(line.text) for line in lines):
            grids.update(_fitted(list(map(_fields, lines)), 1, dividers(margin), is_loose))
        if grids <= {_packed(lines)}:  # an empty field is meant, wherever the words stand
            for places in zip(*map(_offsets, lines), strict=True):
                grids.update(*(_fitted(places, n, len(margin), is_loose) for n in _PITCHES))
        yield grids


def _packed(rows: Sequence[Line]) -> Grid:
    return tuple(tuple(range(len(row.words))) for row in rows)


def _is_packed(row: Line, edge: int) -> bool:
    lead = row.text[edge : row.words[0].start] if row.words else ""
    spaces = [f", {lead}", *(row.text[a.end : b.start] for a, b in pairwise(row.words))]
    are_narrow = all(len(space) <= _NARROWEST and dividers(space) <= 1 for space in spaces)
    return are_narrow and len(row.words) < len(COLUMNS)


def _fitted(rows: Sequence[list[int]], pitch: int, margin: int, is_loose: bool) -> Iterator[Grid]:
    """Given how far to the right each word stands, if they all fall on 8 columns at this pitch."""
    places = {place for row in rows for place in row} or {0}
    left = min(places)
    if any(len(set(row)) < len(row) for row in rows) or any((n - left) % pitch for n in places):
        return
    # Unless all eight columns show, the space on the left tells how many are empty there.
    unseen = len(COLUMNS) - (max(places) - left) // pitch - 1
    room, padding = divmod(max(left - margin, 0), pitch) if unseen else (0, 0)
    is_flush = not room or padding <= max(pitch - _NARROWEST, 0)
    for empty in range(min(room, unseen) + 1):
        if is_loose or (empty == room and is_flush):
            yield tuple(tuple(empty + (place - left) // pitch for place in row) for row in rows)


def _offsets(row: Line) -> tuple[list[int], ...]:
    """For words set flush left, flush right, and where each 10 pushes the rest to the right."""
    pushes = accumulate((len(word.text) - _CARD_WIDTH for word in row.words), initial=0)
    return (
        [word.start for word in row.words],
        [word.end - _CARD_WIDTH for word in row.words],
        [word.start - push for word, push in zip(row.words, pushes, strict=False)],
    )


def _fields(row: Line) -> list[int]:
    """For a spreadsheet's rows, or a table's. A bar at the left edge ends no field."""
    border = row.text.lstrip().startswith("|")
    edges = pairwise([0, *(word.start for word in row.words)])
    return [count - border for count in accumulate(dividers(row.text[a:b]) for a, b in edges)]
