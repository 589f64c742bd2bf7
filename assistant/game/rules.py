"""Which moves are legal and what they do, with the ways in which apps differ."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum

from assistant.game.board import Board
from assistant.game.cards import Card, Rank, Suit
from assistant.game.goals import Goal
from assistant.game.piles import CELLS, COLUMNS, Move, Pile
from assistant.game.variants import Variant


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
    _: KW_ONLY
    game: Variant = Variant.FREECELL
    take_back: bool = False  # a card may come off its foundation
    goal: Goal = Goal()  # noqa: RUF009 (frozen)
    within: int | None = None  # moves from the board in hand, as `moves_counted` counts them

    def __post_init__(self) -> None:
        if not 0 <= self.cells <= len(CELLS):
            raise ValueError(f"a game has 0 to {len(CELLS)} cells, not {self.cells}")
        object.__setattr__(self, "game", Variant(self.game))
        if self.game is Variant.FORECELL and self.cells < len(CELLS):
            raise ValueError(f"ForeCell deals a card to each of four cells, not {self.cells}")
        if self.within is not None and self.within < 0:
            raise ValueError(f"a limit is 0 moves or more, not {self.within}")

    @property
    def is_challenge(self) -> bool:
        """Whether it asks for anything but a win in any number of moves."""
        return self.within is not None or not self.goal.is_win

    @property
    def sends_all_home(self) -> bool:
        """Whether the app sends every card that fits. Where columns build by suit, all are safe."""
        return self.auto == Auto.GREEDY or (self.auto == Auto.SAFE and self.game is Variant.BAKERS)

    def after_moves(self, made: int) -> "Rules":
        """With what is left of the limit after so many moves, or before them if negative."""
        return self if self.within is None else replace(self, within=max(self.within - made, 0))

    def run_limit(self, free_cells: int, spare_columns: int, *, to_empty_column: bool) -> int:
        """As `Runs.limit`, in this game. An app that moves single cards does so in every game."""
        if self.game is Variant.RELAXED and self.runs != Runs.SINGLE:
            return len(Rank)
        spare_columns *= self.game is not Variant.FORECELL
        return self.runs.limit(free_cells, spare_columns, to_empty_column=to_empty_column)

    def longest_run(self, board: Board, target: Pile) -> int:
        """How many cards there is room to move to `target` at once."""
        if not target.is_column:
            return 1
        to_empty = not board.cards(target)
        spare_columns = board.columns.count(()) - to_empty
        return self.run_limit(self._free_cells(board), spare_columns, to_empty_column=to_empty)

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
        goes_home = _is_playable if self.sends_all_home else _is_playable_and_spare
        moves = []
        while move := _first_move_home(board, goes_home):
            moves.append(move)
            board = _after(board, move)
        return tuple(moves)

    def is_automatic(self, board: Board, move: Move) -> bool:
        """Whether the app makes this legal move by itself."""
        if self.auto == Auto.NONE or move.target is not Pile.HOME:
            return False
        is_next = self.sends_all_home or _is_playable_and_spare(board, *board.moved_cards(move))
        return is_next or move in self.automatic_moves(board)

    def moves_counted(self, board: Board, moves: Iterable[Move]) -> int:
        """A line's length. A run is one move, as is a card sent home, unless the app sends it."""
        counted = 0
        for move in moves:
            before, board = board, self.play(board, move)
            counted += not (counted and self.is_automatic(before, move))
        return counted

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
                if not self.game.is_run(cards[-count:]):
                    break
                candidates = (Move(source, target, count) for target in Pile)
                yield from (move for move in candidates if self.allows(board, move))
        for suit in Suit if self.take_back else ():
            candidates = (Move(Pile.HOME, target, suit=suit) for target in Pile)
            yield from (move for move in candidates if self.allows(board, move))

    def _objection(self, board: Board, move: Move) -> str | None:
        """Why the move is illegal, if it is."""
        if move.source is Pile.HOME and not self.take_back:
            return "a card never leaves its foundation"
        if move.source is move.target:
            return "the cards are there already"
        if move.source is Pile.HOME:
            if move.suit is None or move.count != 1 or not board.height(move.suit):
                return "the move must name a suit that is home, and take one card"
            return self._refusal(board, board.moved_cards(move)[0], move.target)
        held = len(board.cards(move.source))
        if not 1 <= move.count <= held:
            return f"the move takes {move.count} of its {held} cards"
        cards = board.moved_cards(move)
        if move.count > 1:
            if not self.game.is_run(cards):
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
        if there and not self.game.stacks(card, there[-1]):
            return f"{card.name} does not stack on {there[-1].name}"
        if not there and not self.game.starts_column(card):
            return "only a king fills an empty column"
        return None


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
    elif move.source.is_cell:
        cells[move.source.index] = None
    else:
        heights[cards[0].suit] -= 1
    if move.target.is_column:
        columns[move.target.index] += cards
    elif move.target.is_cell:
        cells[move.target.index] = cards[0]
    else:
        heights[cards[0].suit] += 1
    return Board(tuple(columns), tuple(cells), tuple(heights))
