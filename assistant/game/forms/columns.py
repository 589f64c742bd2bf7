"""A line for each column, buried card first, or a whole deal on one line."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile, pairwise

from assistant.game.cards import DECK
from assistant.game.deals import is_numbered
from assistant.game.forms.draft import DEALT, Draft
from assistant.game.forms.lines import Kind, Line, Page, Word
from assistant.game.piles import COLUMNS

_MOST_LINES = len(COLUMNS) + 2  # Patsolve adds one for the cells, and one for the foundations
_SPACINGS = (1, 2)  # mail and web pages can put a blank line after every line


def labelled_columns(page: Page) -> Draft:
    """Lines that begin with a colon or a number. Blank lines among them mean nothing."""
    draft, lines = Draft(page), page.body
    if all(line.index is not None for line in lines):
        lines = sorted(lines, key=lambda line: line.index or 0)
    for due, line in enumerate(lines, 0 if any(line.index == 0 for line in lines) else 1):
        if line.index not in (None, due) and len(lines) == len(COLUMNS):
            draft.complain(line.number, f"column {line.index} stands where {due} should")
        draft.add_column(_unpadded(line.words))
    if page.heading and not lines:  # a won game has no rows
        draft.columns = [()] * len(COLUMNS)
    return draft


def one_line(page: Page) -> list[Draft]:
    """A line with most of a deck on it. Were it divided unevenly, it might list the piles."""
    line = page.body[0]
    words = line.cards if len(line.cards) == len(DECK) else line.words
    dividers = {line.text[left.end : right.start].strip() for left, right in pairwise(words)}
    if len(page.body) > 1 or len(words) <= len(DECK) // 2 or len(dividers) > 1:
        return []
    across, down = Draft(page), Draft(page)
    for pile, (start, end) in enumerate(pairwise(accumulate(DEALT, initial=0))):
        across.add_column(words[pile :: len(COLUMNS)])
        down.add_column(words[start:end])
    if len(words) != len(DECK):
        across.complain(line.number, f"a deal on one line has 52 cards, not {len(words)}")
    down.assumption = "The 52 cards are read column after column, as that gives a numbered deal."
    across.assumption = (
        "The 52 cards are read row after row. If they are columns, put each on a line of its own."
    )
    is_down = not (across.faults() or is_numbered(across.board())) and is_numbered(down.board())
    return [down if is_down else across]


def bare_columns(page: Page) -> list[Draft]:
    """First with blank lines ignored, then in each way that they can be empty columns."""
    has_cells = any(line.kind is Kind.CELLS for line in page.top)
    ways = list(_with_blanks(page, len(COLUMNS) if has_cells else _MOST_LINES))
    drafts = [_draft(page, page.body), *(_draft(page, lines) for lines in ways)]
    if len(page.body) == len(COLUMNS) and not has_cells:
        # Eight lines and a blank among them may be seven columns, an empty one, and the cells.
        for way in (way for way in ways if len(way) == len(COLUMNS) + 1 and way[0] and way[-1]):
            drafts += [_draft(page, lines, len(COLUMNS)) for lines in (way, way[1:] + way[:1])]
    return drafts


def _with_blanks(page: Page, most: int) -> Iterator[list[Line | None]]:
    """Blank lines between columns all count, and so may notes such as "# empty" there. Those above
    and below may or may not. One above is often a mere spacer, and those below are often lost."""
    first, *others = page.body
    blanks = [line.blanks_above + 1 for line in others]
    for steps in (blanks, [lower.number - upper.number for upper, lower in pairwise(page.body)]):
        for spacing in _SPACINGS:
            if any(step % spacing for step in steps) or sum(steps) > spacing * most:
                continue
            middle: list[Line | None] = [first]
            for line, step in zip(others, steps, strict=True):
                middle += [*[None] * (step // spacing - 1), line]
            if len(middle) > most and steps is blanks and 1 in steps:  # any one may be a stray
                yield from (middle[:at] + middle[at + 1 :] for at, n in enumerate(middle) if not n)
            spare = first.blanks_above // spacing
            is_exact = page.is_pysol or not spare or len(middle) + spare < len(COLUMNS)
            is_full = page.is_pysol and spare > 1 and len(middle) + spare == len(COLUMNS)
            for above in range(spare if is_full else 0, min(spare, _MOST_LINES - len(middle)) + 1):
                below = max(len(COLUMNS) - above - len(middle), 0)
                if below <= page.blanks_below // spacing or not is_exact:
                    yield [*[None] * above, *middle, *[None] * below]


def _draft(page: Page, lines: Sequence[Line | None], columns: int | None = None) -> Draft:
    """The lines after so many `columns` give the cells, and then the foundations."""
    draft = Draft(page)
    if not page.top and len(lines) <= _MOST_LINES:
        columns = len(COLUMNS)
    bullet = all(line.words and not line.words[0].is_filled for line in page.body)
    for line in lines[:columns]:
        draft.add_column(_unpadded(line.words[bullet:]) if line else ())
    cells, home, *_ = *lines[len(draft.columns) :], None, None
    if cells:
        draft.add_cells(cells.number, cells.words)
    if home:
        draft.add_home(home.words)
    empty = ", ".join(f"column {at}" for at, line in enumerate(lines[:columns], 1) if not line)
    if empty and page.blanks_below + sum(n.blanks_above for n in page.body) > lines.count(None):
        draft.assumption = f"A blank line may or may not be a column. Read as empty: {empty}."
    return draft


def _unpadded(words: Sequence[Word]) -> list[Word]:
    """Dashes may pad a column's end. One between its cards is a fault."""
    return list(dropwhile(lambda word: not word.is_filled, reversed(words)))[::-1]
