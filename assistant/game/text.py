"""A board as text: how it is printed, and which texts are turned away unread.

    Foundations: H-0 C-A D-0 S-3
    Freecells: - 8D - -
    : JD KD 2S 4C 3S 6D 6S
    :

That is Freecell Solver's format: eight column lines, buried card first, and a bare colon for an
empty column. The `forms` package reads it, and many others.
"""

import re

from assistant.game.cards import Card, Rank, Suit

Columns = tuple[tuple[Card, ...], ...]
Cells = tuple[Card | None, ...]
Foundations = tuple[int, ...]

LARGEST_TEXT = 1_000_000  # bytes: a board takes 200, and KPat's save of a long game 30,000
TOO_LARGE = "the text is over 1 MB, far more than a board. Give a file with just the board in it."

_PRINTED_SUIT_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_OTHER_FORMATS = {
    r"\{\\rtf": "this is RTF (rich text). Save it as plain text, and give that file.",
    r"%PDF-": "this is a PDF. Give a screenshot of the page, or copy the board into a text file.",
    r"PK\x03\x04": "this is an office document or a ZIP file. Save the board as plain text or CSV.",
    # The pickle opens with the program's name, after its length in binary.
    r"(?s).{0,26}[\0\x05\x07]PySol": (
        "this is a PySolFC save, a pickle, which is not safe to open. "
        "In PySolFC, use File > Export current layout, and give the file that it writes."
    ),
}


def write(columns: Columns, cells: Cells, foundations: Foundations) -> str:
    tops = (
        f"{suit.letter}-{Rank(foundations[suit]).letter if foundations[suit] else 0}"
        for suit in _PRINTED_SUIT_ORDER
    )
    lines = [
        ["Foundations:", *tops],
        ["Freecells:", *(str(card or "-") for card in cells)],
        *([":", *map(str, column)] for column in columns),
    ]
    return "\n".join(map(" ".join, lines))


def other_format(text: str) -> str | None:
    """Why a file that begins so is not read, and what to give instead."""
    return next((why for opening, why in _OTHER_FORMATS.items() if re.match(opening, text)), None)
