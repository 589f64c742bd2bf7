"""Boards to and from Freecell Solver's text format.

    Foundations: H-0 C-A D-0 S-3
    Freecells: - 8D - -
    : JD KD 2S 4C 3S 6D 6S
    :

There are eight column lines, buried card first; a bare colon is an empty column. A line that
begins with # is a comment.
"""

from assistant.game.cards import RANK_SPELLINGS, SUIT_SPELLINGS, Card, Rank, Suit
from assistant.game.faults import BoardError, deck_faults, quoted
from assistant.game.piles import CELLS, COLUMNS

Columns = tuple[tuple[Card, ...], ...]
Cells = tuple[Card | None, ...]
Foundations = tuple[int, ...]

_FOUNDATION_LABELS = ("foundations", "founds")
_CELL_LABELS = ("freecells", "fc")
_PRINTED_SUIT_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_HEIGHT_SPELLINGS = {"0": 0} | {word: int(rank) for word, rank in RANK_SPELLINGS.items()}
_BYTE_ORDER_MARK = "\ufeff"
_REMEDY = "Write each of the 52 cards once, a line for each of the 8 columns, as in ': KD 2S TC'."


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


def read(text: str) -> tuple[Columns, Cells, Foundations]:
    """The piles that `text` describes, or a `BoardError` with all that is wrong with it."""
    reader = _Reader()
    for number, line in enumerate(text.removeprefix(_BYTE_ORDER_MARK).splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            reader.read_line(number, line)
    return reader.piles()


class _Reader:
    """Reads on past a fault, so that one attempt reports them all."""

    def __init__(self) -> None:
        self._columns: list[tuple[Card, ...]] = []
        self._cells: list[Card | None] = []
        self._heights: dict[Suit, int] = {}
        self._sightings: list[tuple[Card, str]] = []
        self._faults: list[str] = []
        self._line = 0

    def read_line(self, number: int, line: str) -> None:
        self._line = number
        label, _, rest = line.partition(":")
        label = label.strip().lower()
        if label in _FOUNDATION_LABELS:
            for word in rest.split():
                self._read_foundation(word)
        elif label in _CELL_LABELS:
            self._read_cells(rest.split())
        else:
            cards = map(self._read_card, (line if label else rest).split())
            self._columns.append(tuple(card for card in cards if card))

    def piles(self) -> tuple[Columns, Cells, Foundations]:
        if not self._sightings:
            raise BoardError.listing(["the text holds no cards"], _REMEDY)
        faults = self._faults + deck_faults(self._sightings)
        if len(self._columns) != len(COLUMNS):
            faults.insert(0, f"a board has 8 columns, not {len(self._columns)}")
        if faults:
            raise BoardError.listing(faults, _REMEDY)
        cells = (*self._cells, *[None] * len(CELLS))[: len(CELLS)]
        return tuple(self._columns), cells, tuple(self._heights.get(suit, 0) for suit in Suit)

    def _read_foundation(self, word: str) -> None:
        letter, _, top = word.upper().partition("-")
        suit, height = SUIT_SPELLINGS.get(letter), _HEIGHT_SPELLINGS.get(top)
        if suit is None or height is None:
            self._complain(f"{quoted(word)} is not a foundation such as H-5 or S-0")
        elif suit in self._heights:
            self._complain(f"the foundation of {suit.name.lower()} is given twice")
        else:
            self._heights[suit] = height
            for rank in list(Rank)[:height]:
                self._saw(Card(rank, suit))

    def _read_cells(self, words: list[str]) -> None:
        self._cells += [None if word == "-" else self._read_card(word) for word in words]
        if len(self._cells) > len(CELLS):
            self._complain(f"a board has 4 cells, not {len(self._cells)}")

    def _read_card(self, word: str) -> Card | None:
        try:
            card = Card.parse(word)
        except ValueError:
            self._complain(f"{quoted(word)} is not a card")
            return None
        self._saw(card)
        return card

    def _saw(self, card: Card) -> None:
        self._sightings.append((card, f"on line {self._line}"))

    def _complain(self, fault: str) -> None:
        self._faults.append(f"line {self._line}: {fault}")
