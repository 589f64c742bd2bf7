"""Lines and doubts, written for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby, zip_longest

from assistant.analysis.plan import Step
from assistant.analysis.review import TakingBack
from assistant.game import (
    CELLS,
    COLUMNS,
    Board,
    Card,
    Pile,
    Rank,
    Suit,
    describe,
    standard_notation,
)

MOVES_TO_A_ROW = 10  # as Freecell Solver prints them


class Notation(StrEnum):
    WORDS = "words"
    STANDARD = "standard"


def written_line(steps: Sequence[Step], notation: Notation) -> str:
    if notation is Notation.WORDS:
        return "\n".join(_numbered(steps))
    codes = [standard_notation(*step) for step in steps]
    starts = range(0, len(codes), MOVES_TO_A_ROW)
    return "\n".join(" ".join(codes[start : start + MOVES_TO_A_ROW]) for start in starts)


def labelled(board: Board) -> list[str]:
    """As the cards lie on a table, under the letters and numbers by which moves name the piles."""

    def row(words: Iterable[object]) -> str:
        return "".join(
            f"{word.name if isinstance(word, Card) else word:>5}" for word in words
        ).rstrip()

    homes = (Card(Rank(board.height(suit)), suit) if board.height(suit) else "-" for suit in Suit)
    return [
        row((*(cell.value for cell in CELLS), "home")),
        row((*(card or "-" for card in board.cells), *homes)),
        "",
        row(column.value for column in COLUMNS),
        *map(row, zip_longest(*board.columns, fillvalue="")),
        "",
    ]


def doubts_in_words(
    doubts: Sequence[Sequence[Card]], remedy: str = "Uncover one of each, or enlarge the game."
) -> str:
    groups = ", ".join("/".join(card.name for card in group) for group in doubts)
    return f"Not sure which is which: {groups}. {remedy}"


def rescue_fields(rescue: TakingBack) -> dict[str, bool]:
    """For the JSON line of a loss."""
    return {"take_back_saves": True} if rescue is TakingBack.SAVES else {}


def _numbered(steps: Sequence[Step]) -> Iterator[str]:
    """Moves home that follow each other are folded into one row."""
    number = 1
    for goes_home, group in groupby(steps, key=lambda step: step.move.target is Pile.HOME):
        stretch = list(group)
        if goes_home and len(stretch) > 1:
            cards = " ".join(board.moved_cards(move)[0].name for board, move in stretch)
            yield f"{number}-{number + len(stretch) - 1}. {cards} to their foundations"
        else:
            yield from (f"{n}. {describe(*step)}" for n, step in enumerate(stretch, number))
        number += len(stretch)
