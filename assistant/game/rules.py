"""Which moves are legal and what they do, with the ways in which apps differ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from assistant.game.board import Board
from assistant.game.cards import Card, Rank, Suit
from assistant.game.piles import CELLS, COLUMNS, Move, Pile


class IllegalMoveError(ValueError):
    """The rules do not allow this move on this board."""


class Runs(StrEnum):
    """How many cards an app lets a player move at once."""

    DOUBLING = "doubling"  # most apps
    ADDITIVE = "additive"  # some printed rules
    CLASSIC = "classic"  # Windows 95 to XP
    SINGLE = "single"  # works in every app

    def limit(self, free_cells: int, spare_columns: int, *, to_empty_column: bool) -> int:
        """The longest run. A spare column is an empty one other than the target."""
        match self:
            case Runs.DOUBLING:
                return (free_cells + 1) << spare_columns
            case Runs.ADDITIVE:
                return 1 + free_cells + spare_columns
            case Runs.CLASSIC:
                return (free_cells + 1) * (1 if to_empty_column else spare_columns + 1)
            case Runs.SINGLE:
                return 1


class Auto(StrEnum):
    """Which cards an app sends home by itself."""

    NONE = "none"
    SAFE = "safe"  # aces, twos, and a card once both cards that could stack on it are home
    GREEDY = "greedy"  # every card that can go


@dataclass(frozen=True, slots=True)
class Rules:
    runs: Runs = Runs.DOUBLING
    cells: int = len(CELLS)  # how many cards the cells may hold; the leftmost are the ones in play
    auto: Auto = Auto.NONE

    def __post_init__(self) -> None:
        if not 0 <= self.cells <= len(CELLS):
            raise ValueError(f"a game has 0 to {len(CELLS)} cells, not {self.cells}")

    def longest_run(self, board: Board, target: Pile) -> int:
        """How many cards there is room to move to `target` at once."""
        if not target.is_column:
            return 1
        to_empty = not board.cards(target)
        spare_columns = board.columns.count(()) - to_empty
        return self.runs.limit(self._free_cells(board), spare_columns, to_empty_column=to_empty)

    def allows(self, board: Board, move: Move) -> bool:
        return self._objection(board, move) is None

    def moves(self, board: Board) -> tuple[Move, ...]:
        """Every legal move, pointless ones too."""
        return tuple(self._legal_moves(board))

    def play(self, board: Board, move: Move) -> Board:
        """The board after this one move, before the app sends anything home."""
        if objection := self._objection(board, move):
            raise IllegalMoveError(f"cannot move from {move.source} to {move.target}: {objection}")
        return _after(board, move)

    def automatic_moves(self, board: Board) -> tuple[Move, ...]:
        """What the app now sends home by itself, in order."""
        if self.auto == Auto.NONE:
            return ()
        goes_home = _is_playable if self.auto == Auto.GREEDY else _is_playable_and_spare
        moves = []
        while move := _first_move_home(board, goes_home):
            moves.append(move)
            board = _after(board, move)
        return tuple(moves)

    def is_stuck(self, board: Board) -> bool:
        """Not won, and no move is left."""
        return not board.is_won and not any(self._legal_moves(board))

    def _free_cells(self, board: Board) -> int:
        held = len(CELLS) - board.cells.count(None)
        return max(self.cells - held, 0)

    def _legal_moves(self, board: Board) -> Iterator[Move]:
        for source in COLUMNS + CELLS:
            cards = board.cards(source)
            for count in range(1, len(cards) + 1):
                if not _is_run(cards[-count:]):
                    break
                candidates = (Move(source, target, count) for target in Pile)
                yield from (move for move in candidates if self.allows(board, move))

    def _objection(self, board: Board, move: Move) -> str | None:
        """Why the move is illegal, if it is."""
        if move.source is Pile.HOME:
            return "a card never leaves its foundation"
        if move.source is move.target:
            return "the cards are there already"
        held = len(board.cards(move.source))
        if not 1 <= move.count <= held:
            return f"the move takes {move.count} of its {held} cards"
        cards = board.moved_cards(move)
        if move.count > 1:
            if not _is_run(cards):
                return "the cards are not a run"
            if move.count > (room := self.longest_run(board, move.target)):
                return f"there is room to move only {room} at once"
        return self._refusal(board, cards[0], move.target)

    def _refusal(self, board: Board, card: Card, target: Pile) -> str | None:
        """Why `target` does not take this card, if it does not."""
        if target is Pile.HOME:
            return None if _is_playable(board, card) else f"{card.name} is not next in its suit"
        there = board.cards(target)
        if target.is_cell:
            is_free = not there and target.index < self.cells and self._free_cells(board) > 0
            return None if is_free else "the cell is not free"
        if there and not card.stacks_on(there[-1]):
            return f"{card.name} does not stack on {there[-1].name}"
        return None


def _is_run(cards: tuple[Card, ...]) -> bool:
    return all(upper.stacks_on(lower) for lower, upper in pairwise(cards))


def _is_playable(board: Board, card: Card) -> bool:
    return board.height(card.suit) + 1 == card.rank


def _is_playable_and_spare(board: Board, card: Card) -> bool:
    """The rule of Windows FreeCell: no card that is still in play could need this one."""
    other_colour = (suit for suit in Suit if suit.is_red != card.suit.is_red)
    return _is_playable(board, card) and (
        card.rank <= Rank.TWO or all(board.height(suit) >= card.rank - 1 for suit in other_colour)
    )


def _first_move_home(board: Board, goes_home: Callable[[Board, Card], bool]) -> Move | None:
    for pile in COLUMNS + CELLS:
        if (cards := board.cards(pile)) and goes_home(board, cards[-1]):
            return Move(pile, Pile.HOME)
    return None


def _after(board: Board, move: Move) -> Board:
    """The board after a move that is known to be legal."""
    columns, cells, heights = list(board.columns), list(board.cells), list(board.foundations)
    cards = board.moved_cards(move)
    if move.source.is_column:
        columns[move.source.index] = columns[move.source.index][: -move.count]
    else:
        cells[move.source.index] = None
    if move.target.is_column:
        columns[move.target.index] += cards
    elif move.target.is_cell:
        cells[move.target.index] = cards[0]
    else:
        heights[cards[0].suit] += 1
    return Board(tuple(columns), tuple(cells), tuple(heights))
