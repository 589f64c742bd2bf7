"""The places where a card can lie, and a move from one to another."""

from dataclasses import dataclass
from enum import Enum

from assistant.game.cards import Suit


class Pile(Enum):
    """Its value is its character in standard notation. `HOME` stands for all four foundations."""

    COLUMN_1 = "1"
    COLUMN_2 = "2"
    COLUMN_3 = "3"
    COLUMN_4 = "4"
    COLUMN_5 = "5"
    COLUMN_6 = "6"
    COLUMN_7 = "7"
    COLUMN_8 = "8"
    CELL_A = "a"
    CELL_B = "b"
    CELL_C = "c"
    CELL_D = "d"
    HOME = "h"

    def __init__(self, character: str) -> None:
        kind = next(kind for kind in ("12345678", "abcd", "h") if character in kind)
        self.is_column: bool = character.isdigit()
        self.is_cell: bool = kind == "abcd"
        self.index: int = kind.index(character)  # from the left, among the piles of its kind

    def __str__(self) -> str:
        if self is Pile.HOME:
            return "home"
        return f"{'column' if self.is_column else 'cell'} {self.value}"

    def __repr__(self) -> str:
        return f"Pile.{self.name}"


COLUMNS = tuple(pile for pile in Pile if pile.is_column)
CELLS = tuple(pile for pile in Pile if pile.is_cell)


@dataclass(frozen=True, slots=True)
class Move:
    """Takes the last `count` cards of `source` to `target`. Only `Rules` says if that is legal."""

    source: Pile
    target: Pile
    count: int = 1
    suit: Suit | None = None  # of the foundation, if the source is `HOME`
