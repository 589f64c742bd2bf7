"""Finds the lines of a text that hold cards or labels. All else is decoration.

Dropping decoration can lose no card unseen: the count of the deck would miss it.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import dropwhile, groupby, islice

from assistant.game.cards import DECK
from assistant.game.faults import BoardError
from assistant.game.forms.numbered import MOVE
from assistant.game.forms.spelling import NO_CARD, SIGNS, SPACED, Spelling, foundation, is_card
from assistant.game.piles import CELLS, COLUMNS

_DIVIDERS = ",;|\t"  # each one ends a field, so two in a row leave an empty one
_MOST_WORDS = 100 * len(DECK)  # room for any board and its solution, and quick to go through
_MOST_LINES = 40  # that a board takes: its longest column has 19 cards
_FEWEST_COUNTED = 7  # labels: a deal has as many rows, and cells and foundations have fewer
_LONGEST_LABEL = 200  # characters: room for a heading that names eight columns


class Kind(Enum):
    BARE = auto()  # no label says whether it is a column or a row
    COLUMN = auto()
    CELLS = auto()
    HOME = auto()
    HEADING = auto()  # eight numbers or dashes, which stand over rows


_COLUMN = r"(?:column|col|cascade|tableau|stack|pile|c|t)"
_LABELS = {
    Kind.HOME: r"(?:home ?cells|foundations?|founds|homes?|f[1-4](?=\s*:))\b(?: ?[1-4](?=:))?",
    Kind.CELLS: r"(?:free ?cells|cells|fc|reserves?|(?:free ?cell|cell|free)(?=\W{0,3}:.*\S)"
    r"|(?:o|(?:free ?)?cell ?)(?P<index>[1-4])(?=\s*:))\b",
    Kind.COLUMN: rf"(?=:)|(?:{_COLUMN}\W{{0,3}}(?=\d\s*:)|(?![ct]\d){_COLUMN}\W{{0,3}})?"
    rf"0?(?P<index>\d)(?:[.)]| \(\d+(?: cards?)?\)| -(?= )|(?![\w{SIGNS}]))",
}
_LABEL_PATTERNS = {
    kind: re.compile(rf"[^\w:{SIGNS}]{{0,4}}?(?:{label})[\"'*>\]]*(?:\s*[:=])?", re.I)
    for kind, label in _LABELS.items()
}
_HEADINGS = {"ABCD": Kind.CELLS, "CDHS": Kind.HOME, "♠♣♥♦": Kind.HOME}  # in any order, or doubled
_MARKS = r""""'`“”\u2018\u2019()\[\]{}<>→►▶*^!"""  # quotes, brackets, cursors and emphasis
_WORD = re.compile(rf"{SPACED}|(?:(?!->|(?<=\w)\.)[^\s{_DIVIDERS}{_MARKS}])+|(?<!\S)\*(?!\S)", re.I)
_BEFORE_COMMENT = re.compile(rf"(?:[^\w#]*(?:{_COLUMN}\W? ?#\d|#\d:))?.*?(?=#|//|$)", re.I)
_COUNTED_LABEL = re.compile(
    r"^[^\w\n]{0,4}(?P<name>[^\W\d]{2,20} ?#?|)(?P<count>[\da-h]) ?[:.)]"
    r"(?P<rest>.*\S)?",
    re.I | re.M,
)
_BREAK = re.compile(r"[;|/\n]| (?=(?:[A-Z][a-z]+ ?)?\d?:)")
_BRACKETED = re.compile(r"\b(?P<key>\w+)[\"']?\s*[:=]\s*(?=[\[{])|[\[{](?P<pile>[^\[\]{}]*)[\]}]")
_KEYS = {"found|home": "Home:", "cell|free|reserve": "FC:", "tableau|col|casc|pile|stack": ":"}
_KEYS["move|solution|history|stock|waste"] = "#"


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    line: int
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_filled(self) -> bool:
        return not NO_CARD.fullmatch(self.text)

    @property
    def is_prose(self) -> bool:
        return self.is_filled and not is_card(self.text) and not foundation(self.text)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    kind: Kind
    label: str
    index: int | None  # the 3 of "Column 3:"
    indent: str
    text: str  # what follows the label
    words: tuple[Word, ...]
    blanks_above: int

    @property
    def cards(self) -> list[Word]:
        return [word for word in self.words if is_card(word.text)]

    @property
    def prose(self) -> list[str]:
        return [word.text for word in self.words if word.is_prose]


class Page:
    def __init__(self, lines: list[Line]) -> None:
        """The last of the `lines` only tells how many blank ones lie above it."""
        self.body = [line for line in lines[:-1] if line.kind in (Kind.BARE, Kind.COLUMN)]
        self.top = [line for line in lines if line.kind in (Kind.CELLS, Kind.HOME)]
        # Only a row of cells and foundations can stand above a heading.
        above = lines[: lines.index(self.body[1])] if len(self.body) > 1 else lines
        self.heading = next((line for line in above if line.kind is Kind.HEADING), None)
        self.blanks_below = lines[lines.index(self.body[-1]) + 1].blanks_above if self.body else 0
        self.spelling = Spelling.of([word.text for line in lines for word in line.words])
        # PySolFC's export, known by its labels, has no blank line but for an empty column.
        self.is_pysol = any(line.label in ("FC:", "Founds:") for line in self.top)


def pages(text: str) -> Iterator[Page]:
    """Each choice of lines that may be the board, the likeliest first."""
    if re.search(r"\[\s*\[|\{\s*[\"'\w]", text):
        yield Page(_lines(_bracketed(text)))
    plain = _lines(enumerate((text := _without_counted_labels(text)).splitlines(), 1))
    for lines in (plain, _under_headings(plain)):
        yield Page(lines)
        for end in range(1, min(len(lines), _MOST_LINES)):
            is_apart = lines[end].prose or lines[end].number > lines[end - 1].number + 1
            if is_apart and all(map(_may_be_moves, lines[end:])):
                yield Page(lines[: end + 1])
    if len(plain) == 2 and len(text) < _MOST_WORDS:  # its line breaks may be lost, or be marks
        yield Page(_lines((plain[0].number, piece) for piece in _BREAK.split(text.strip())))


def dividers(text: str) -> int:
    return sum(map(text.count, _DIVIDERS))


def _without_counted_labels(text: str) -> str:
    """Labels such as "Spalte 1:" or "A:" that count through the board are decoration, as they do
    not say whether they number its columns or its rows. Only a column can be empty."""
    for _, alike in groupby(_COUNTED_LABEL.finditer(text), lambda label: label["name"]):
        labels = list(alike)
        counts = "".join(label["count"] for label in labels).upper()
        is_known = _label(labels[0][0], 0)[0] is not Kind.BARE
        if len(labels) >= _FEWEST_COUNTED and counts in "0123456789 ABCDEFGH" and not is_known:
            start, end = labels[0].start(), labels[-1].end()
            bare = _COUNTED_LABEL.sub(lambda label: label["rest"] or ":", text[start:end])
            return text[:start] + bare + text[end:]
    return text


def _bracketed(text: str) -> Iterator[tuple[int, str]]:
    """A line for each innermost list of JSON or the like, labelled as its key suggests."""
    label, number, counted = "", 1, 0
    for found in islice(_BRACKETED.finditer(text), _MOST_WORDS):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        if key := found["key"]:
            label = next((_KEYS[n] for n in _KEYS if re.search(n, key, re.I)), label)
        elif (pile := found["pile"]) is not None:
            items = re.sub(r"[\"']", "", pile).strip().removesuffix(",").split(",")
            yield number, f"{label} {' '.join(item.strip() or '-' for item in items)}"


def _under_headings(lines: list[Line]) -> list[Line]:
    """With each label that stands alone given the cards below it."""
    joined: list[Line] = []
    for line in lines:
        label = joined[-1] if joined else line
        most = len(DECK) if label.kind is Kind.COLUMN else len(CELLS)
        if label.label and not label.words and not line.label and 0 < len(line.words) <= most:
            joined[-1] = replace(line, kind=label.kind, index=label.index)
        else:
            joined.append(line)
    return joined


def _may_be_moves(line: Line) -> bool:
    """A move names two cards at most, though one such as 3h looks like a card itself."""
    cards = [word for word in line.cards if not MOVE.fullmatch(word.text)]
    return line.kind in (Kind.BARE, Kind.COLUMN) and bool(line.prose or len(cards) <= 2)


def _lines(numbered: Iterable[tuple[int, str]]) -> list[Line]:
    lines: list[Line] = []
    blanks = words = 0
    for number, written in numbered:
        blanks += not written.strip()
        if not written or not (text := next(_BEFORE_COMMENT.finditer(written))[0]).strip():
            continue
        line = _line(number, text, blanks)
        if (words := words + (len(line.words) or 1)) > _MOST_WORDS:
            raise BoardError(
                f"the text has over {_MOST_WORDS:,} words by line {number}, too many for a board. "
                "Keep one board in a file, and begin each line of notes with #."
            )
        if _is_as_good_as_blank(line):
            blanks += 1
        elif not _is_note(line):
            # A remark may follow the cards. A word as short as 10H may be a typo instead.
            kept = list(dropwhile(lambda n: n.is_prose and len(n.text) > 3, reversed(line.words)))
            lines, blanks = [*lines, replace(line, words=tuple(kept[::-1]))], 0
    return [*lines, Line(0, Kind.BARE, "", None, "", "", (), blanks)]  # to stand for the end


def _line(number: int, written: str, blanks_above: int) -> Line:
    indent = written.removesuffix(written.lstrip(" \t>"))
    kind, index, end = _label(written[:_LONGEST_LABEL], len(indent))
    found = islice(_WORD.finditer(text := written[end:]), _MOST_WORDS + 1)
    words = tuple(Word(word[0], number, word.start()) for word in found)
    if kind is Kind.BARE and any(foundation(word.text) for word in words):
        kind = Kind.CELLS
    elif kind is Kind.BARE and len(words) == len(COLUMNS) and not any(n.is_filled for n in words):
        kind = Kind.HEADING
    return Line(number, kind, written[:end].strip(), index, indent, text, words, blanks_above)


def _label(text: str, indent: int) -> tuple[Kind, int | None, int]:
    """What the label says, its number, and where it ends."""
    if re.sub(rf"{_COLUMN}|\W|0(?=\d\b)", "", text, flags=re.I) in ("12345678", "01234567"):
        return Kind.HEADING, None, 0
    letters = re.sub(r"(\w)\1|\s", r"\1", text[indent:].upper())
    if heading := _HEADINGS.get("".join(sorted(letters))):
        return heading, None, len(text)
    for kind, pattern in _LABEL_PATTERNS.items():
        label = pattern.match(text, indent)
        index = label and label.groupdict().get("index")
        # The 7 of "7 of Hearts" numbers no column.
        if label and not (index and re.match(SPACED, text[label.start("index") :], re.I)):
            return kind, int(index) if index else None, label.end()
    return Kind.BARE, None, 0


def _is_note(line: Line) -> bool:
    is_column = line.kind is Kind.COLUMN and ":" in line.label and (line.index or line.cards)
    is_row = line.cards and dividers(line.text) >= len(COLUMNS)
    if is_column or is_row or line.kind is Kind.HEADING or 2 * len(line.prose) < len(line.words):
        return False
    is_no_typo = any(re.fullmatch(r"\d+|[a-z]+|.{4,}", word) for word in line.prose)
    return is_no_typo or bool(line.prose and not line.cards and ":" not in line.label)


def _is_as_good_as_blank(line: Line) -> bool:
    """A rule, brackets or a spreadsheet's empty row, but not dashes that keep cards' places."""
    are_dashes = all(not word.is_filled and len(word.text) <= len("--") for word in line.words)
    keeps_places = are_dashes and 0 < len(line.words) <= len(COLUMNS)
    return line.kind is Kind.BARE and not keeps_places and not any(map(str.isalnum, line.text))
