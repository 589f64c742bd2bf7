"""One way to read a text: the piles as they are filled, and all that is wrong with them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from assistant.game.board import Board
from assistant.game.cards import DECK, Card, Rank, Suit
from assistant.game.faults import deck_faults, quoted
from assistant.game.forms.lines import Kind, Line, Page, Word
from assistant.game.forms.spelling import Spelling, foundation
from assistant.game.piles import CELLS, COLUMNS

DEALT = tuple(len(DECK[pile.index :: len(COLUMNS)]) for pile in COLUMNS)  # cards in each column
_CELL_WIDTH = 4  # characters, where Freecell Solver prints an empty cell as blanks


class Draft:
    """Reads on past a fault, so that one attempt reports them all."""

    def __init__(self, page: Page | None = None) -> None:
        """With the cells and foundations of the page's top lines, and no columns yet."""
        self.columns: list[tuple[Card, ...]] = []
        self.sightings: list[tuple[Card, int]] = []
        self.is_in_rows = self.has_gaps = self.may_lack_gaps = False
        self.assumption = ""  # what to tell the player, if this is the board that is taken
        self._spelling = page.spelling if page else Spelling()
        self._cells: list[Card | None] = []
        self._heights: dict[Suit, int] = {}
        self._complaints: list[tuple[int, str]] = []
        for line in sorted(page.top, key=lambda line: line.index or 0) if page else ():
            self._add_top_line(line, page.heading if page else None)

    def add_column(self, words: Iterable[Word]) -> None:
        self.columns.append(tuple(filter(None, map(self._card, words))))

    def add_cells(self, line: int, words: Iterable[Word | None]) -> None:
        self._cells += [self._card(word) if word and word.is_filled else None for word in words]
        if len(self._cells) > len(CELLS):
            self.complain(line, f"a board has 4 cells, not {len(self._cells)}")

    def add_home(self, words: Sequence[Word]) -> None:
        """A foundation is given as H-5, as its top card, or as all its cards from the ace up."""
        words = [word for word in words if not self._spelling.is_empty_foundation(word.text)]
        cards = [self._spelling.card(word.text) for word in words]
        for word, (card, following) in zip(words, pairwise([*cards, None]), strict=True):
            if card and following and (card.rank + 1, card.suit) == following:
                continue
            suit, height = (card.suit, card.rank) if card else foundation(word.text) or (None, 0)
            if suit is not None and suit in self._heights:
                self.complain(word.line, f"the foundation of {suit.name.lower()} is given twice")
            elif suit is not None:
                self._heights[suit] = int(height)
                self.sightings += [(Card(rank, suit), word.line) for rank in list(Rank)[:height]]
            elif word.is_filled:
                fault = f"{quoted(word.text)} is not a foundation such as H-5 or S-0"
                self.complain(word.line, fault)

    def complain(self, line: int, fault: str) -> None:
        self._complaints.append((line, fault))

    def faults(self) -> list[str]:
        faults = [f"line {line}: {fault}" for line, fault in sorted(set(self._complaints))]
        if len(self.columns) != len(COLUMNS):
            faults.insert(0, f"a board has 8 columns, not {len(self.columns)}")
        return faults + deck_faults(sorted(self.sightings, key=lambda sighting: sighting[1]))

    def board(self) -> Board:
        cells = (*self._cells, *[None] * len(CELLS))[: len(CELLS)]
        return Board(tuple(self.columns), cells, tuple(self._heights.get(suit, 0) for suit in Suit))

    def is_fresh_deal(self) -> bool:
        return tuple(map(len, self.columns)) == DEALT

    def arises_in_play(self) -> bool:
        """Whether a game could lead here: a card deeper than the deal reaches lies on a run."""
        if self.may_lack_gaps:  # then a card may lie on any card of the row above
            rows = [list(filter(None, row)) for row in zip_longest(*self.columns)]
            return all(
                sum(not any(map(card.stacks_on, above)) for card in row)
                <= sum(depth < dealt for dealt in DEALT)
                for depth, (above, row) in enumerate(pairwise(rows), 1)
            )
        return all(
            upper.stacks_on(lower)
            for column, depth in zip(self.columns, DEALT, strict=True)
            for lower, upper in pairwise(column[depth - 1 :])
        )

    def _add_top_line(self, line: Line, heading: Line | None) -> None:
        if line.kind is Kind.HOME:
            self.add_home(line.words)
        elif line.index:
            skipped = [None] * (line.index - 1 - len(self._cells))
            self.add_cells(line.number, [*skipped, *line.words])
        else:  # with no label, it is the first line of Freecell Solver's picture of a board
            self.add_home([word for word in line.words if foundation(word.text)])
            cells = [word for word in line.words if not foundation(word.text)]
            over_1 = heading.words[0].end if heading else _CELL_WIDTH - 1
            first_end = _CELL_WIDTH if line.label else over_1
            self.add_cells(line.number, _with_blank_cells(cells, first_end))

    def _card(self, word: Word) -> Card | None:
        if card := self._spelling.card(word.text):
            self.sightings.append((card, word.line))
        else:
            self.complain(word.line, f"{quoted(word.text)} is not a card")
        return card


def _with_blank_cells(words: Sequence[Word], first_end: int) -> Sequence[Word | None]:
    """Blanks are empty cells only where each card ends just where one of the four fields does."""
    by_end = {word.end: word for word in words if word.is_filled}
    fields = [by_end.get(first_end + _CELL_WIDTH * cell.index) for cell in CELLS]
    return fields if words and len(fields) - fields.count(None) == len(words) else words
