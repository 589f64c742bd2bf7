"""Reads a board from text, finding out the form by itself. The way in is `Board.parse`.

`lines` finds a typed board's cards and labels, and `spelling` tells which card a word is. Then
`columns` and `rows` each make every `draft` that the lines allow, and `read` takes the one that is
certain. A deal's number goes to `numbered`, and XML to `kpat`.
"""

import re
import unicodedata
from collections.abc import Callable

from assistant.game.board import Board
from assistant.game.cards import DECK
from assistant.game.faults import BoardError, series
from assistant.game.forms.columns import bare_columns, labelled_columns, one_line
from assistant.game.forms.draft import Draft
from assistant.game.forms.lines import Kind, Page, pages
from assistant.game.forms.numbered import numbered_deal
from assistant.game.forms.rows import read_rows
from assistant.game.forms.spelling import unknown_suits
from assistant.game.text import LARGEST_TEXT, TOO_LARGE, other_format

# Terminal colours, byte order marks, zero-width and direction marks, emoji selectors, DOS's end.
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a]")
_MARKUP = re.compile(r"[<\[]/?(?:pre|code|tt|br ?/?)[>\]]", re.IGNORECASE)
_COMMENT_MARK = re.compile(r"^[ \t]*(?://+|#+)", re.MULTILINE)
_XML = re.compile(r"\s*<(?:[?!]|[a-z][a-z-]{3,}[\s/>])")
_MOST_TYPOS = 6  # more unknown suits than this, half a suit's worth, are another language's
_REMEDY = (
    "Write each of the 52 cards once, in rows or with a line for each of the 8 columns, "
    "as in ': KD 2S TC'. Put spaces between cards, and # before a note."
)
_ROWS_OR_COLUMNS = (
    "could be rows or columns. Begin each column's line with ':' (alone, for an empty column), "
    "or put the line '1  2  3  4  5  6  7  8' above the rows and write -- in each gap."
)
_BLANK_OR_COLUMN = (
    "have a blank line among or around them that may or may not be an empty column. "
    "Begin each of the 8 columns with ':' (alone, for an empty one), and the cells with 'FC:'."
)
_WHICH_COLUMN = (
    "could be more than one board: the rows may have lost their gaps, or do not line up in one "
    "way. Write -- in each gap, and put cells and foundations after 'FC:' and 'Home:'."
)


def read(text: str, tell: Callable[[str], object] = lambda _: None) -> Board:
    """`tell` hears what was assumed, where the text allows another board too."""
    if refusal := other_format(text):
        raise BoardError(refusal)
    if len(text) > LARGEST_TEXT or len(text.encode(errors="replace")) > LARGEST_TEXT:
        raise BoardError(TOO_LARGE)
    if _XML.match(text := _plain(text)):
        from assistant.game.forms.kpat import read_save

        return read_save(text)
    if board := numbered_deal(text, tell):
        return board
    faulty: list[Draft] = []
    for page in pages(_uncommented(text)):
        drafts = _drafts(page)
        if sound := [draft for draft in drafts if not draft.faults()]:
            if (taken := _certain(page, sound)).assumption:
                tell(taken.assumption)
            return taken.board()
        faulty += drafts
    raise _refusal(text, min(faulty, key=_distance))


def _plain(text: str) -> str:
    """As it would be typed: with no markup, and with dashes and bars for drawn lines."""
    text = unicodedata.normalize("NFKC", _MARKUP.sub("", _UNSEEN.sub("", text)))
    return re.sub("[\u2010-\u2015\u2500-\u257f]", "-", re.sub("[│┃║]", "|", text))


def _uncommented(text: str) -> str:
    """A board may be copied from a comment in a program."""
    is_comment = all(map(_COMMENT_MARK.match, text.strip().splitlines()))
    return _COMMENT_MARK.sub("", text) if is_comment else text


def _drafts(page: Page) -> list[Draft]:
    if not page.body or any(line.kind is Kind.COLUMN for line in page.body):
        return [labelled_columns(page)]
    if page.heading:
        return read_rows(page)
    return one_line(page) or bare_columns(page) + read_rows(page)


def _certain(page: Page, drafts: list[Draft]) -> Draft:
    """Likelihood may choose between rows and columns, but all drafts of that kind must agree."""
    best = max(map(_likelihood, drafts))
    in_rows = {draft.is_in_rows for draft in drafts if _likelihood(draft) == best}
    rivals = [draft for draft in drafts if draft.is_in_rows in in_rows]
    if len({draft.board() for draft in rivals}) == 1 and not rivals[-1].may_lack_gaps:
        return rivals[0]
    doubt = _WHICH_COLUMN if all(in_rows) else _BLANK_OR_COLUMN
    doubt = _ROWS_OR_COLUMNS if len(in_rows) > 1 else doubt
    raise BoardError(f"lines {page.body[0].number} to {page.body[-1].number} {doubt}")


def _likelihood(draft: Draft) -> tuple[bool, int]:
    """A deal's shape tells most. Then gaps, which no column has, and whether a game leads here."""
    return draft.is_fresh_deal(), draft.has_gaps + draft.arises_in_play()


def _distance(draft: Draft) -> tuple[int, int, bool]:
    """From a whole board. The nearest is likely what was meant, so its faults are those to mend."""
    return abs(len(draft.sightings) - len(DECK)), len(draft.faults()), not draft.has_gaps


def _refusal(text: str, draft: Draft) -> BoardError:
    if len(letters := unknown_suits(text)) > _MOST_TYPOS and len(draft.sightings) < len(DECK):
        return BoardError(  # K is diamonds (Karo) to one player, and clubs (Kreuz) to the next
            f"suits are written as {series(sorted(set(letters)))}, and languages differ on which "
            "suit such a letter is. Write suits as C, D, H and S, or as their signs."
        )
    if len(draft.sightings) >= 2 * len(DECK):
        fault = f"the text holds {len(draft.sightings)} cards, enough for more than one board"
        return BoardError.listing([fault], "Keep one board in a file.")
    faults = draft.faults() if draft.sightings else ["the text holds no cards"]
    return BoardError.listing(faults, _REMEDY)
