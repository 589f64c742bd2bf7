"""Turns the steps of a search into the moves of a player, by the plain rules of `game`."""

from dataclasses import dataclass
from typing import NamedTuple

from assistant.game import CELLS, COLUMNS, Board, Move, Pile, Rules


class Step(NamedTuple):
    """A move, and the heights to which the search then built the foundations."""

    move: Move | None  # None for the opening step, which only sends cards home
    foundations: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Line:
    """A way to win, as the search saw it."""

    steps: tuple[Step, ...]
    cost: int = 0  # its length, less the moves home that the search took as free

    def replay(self, board: Board, rules: Rules) -> tuple[Move, ...]:
        """Every move to the goal. A fault in the kernel raises here, and never reaches a player."""
        played: list[Move] = []
        is_met = rules.goal.is_met

        def play(move: Move) -> None:
            """Make the move, and let the app make its own."""
            nonlocal board
            board = rules.play(board, move)
            played.append(move)
            for automatic in rules.automatic_moves(board):
                if not is_met(board):
                    board = rules.play(board, automatic)
                    played.append(automatic)

        for move, foundations in self.steps:
            if move and not is_met(board):
                play(move)
            while board.foundations != foundations and not is_met(board):
                # Only before the first move can the app have left cards that it would send home.
                left_over = rules.automatic_moves(board)
                play(left_over[0] if left_over else _next_move_home(board, foundations))
        if not is_met(board):
            raise RuntimeError(f"the search stopped short of a win on {board!r}")
        return tuple(played)


def _next_move_home(board: Board, foundations: tuple[int, ...]) -> Move:
    """The lowest card that brings the foundations nearer to these heights."""
    ready = {
        card: pile
        for pile in COLUMNS + CELLS
        for card in board.cards(pile)[-1:]
        if board.height(card.suit) + 1 == card.rank <= foundations[card.suit]
    }
    if not ready:
        raise RuntimeError(f"the search built the foundations to {foundations} on {board!r}")
    return Move(ready[min(ready)], Pile.HOME)
