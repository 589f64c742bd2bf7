"""One game at the table: where the cards lie, and how they came to."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.art.position import Position
from assistant.game import CELLS, Auto, Board, Card, Move, Pile, Rules

RULES = Rules(auto=Auto.SAFE)


@dataclass(frozen=True, slots=True)
class Flight:
    """A card that the table sends home by itself."""

    card: Card
    before: Position
    after: Position


class Game:
    def __init__(self, board: Board, rules: Rules = RULES) -> None:
        self.rules = rules
        self._history = [Position.of(board)]

    @property
    def position(self) -> Position:
        return self._history[-1]

    @property
    def moves_made(self) -> int:
        """The player's own; cards that went home by themselves do not count."""
        return len(self._history) - 1

    @property
    def is_won(self) -> bool:
        return self.position.board.is_won

    @property
    def is_stuck(self) -> bool:
        return self.rules.is_stuck(self.position.board)

    def allows(self, move: Move) -> bool:
        return self.rules.allows(self.position.board, move)

    def play(self, move: Move, foundation: int | None = None) -> list[Flight]:
        """Make the move and, at once, the safe moves home that follow. Returns those to show."""
        position, flights = self.position.after(move, foundation, self.rules), []
        for automatic in self.rules.automatic_moves(position.board):
            [card] = position.board.moved_cards(automatic)
            flights.append(Flight(card, position, position.after(automatic)))
            position = flights[-1].after
        self._history.append(position)
        return flights

    def shortcut(self, source: Pile) -> Move | None:
        """What a double click does with a pile's exposed card: home, or else to a free cell."""
        targets = (Pile.HOME, *CELLS) if source.is_column else (Pile.HOME,)
        return next(filter(self.allows, (Move(source, target) for target in targets)), None)

    def undo(self) -> None:
        """Take back the player's last move, with all that followed from it."""
        if self.moves_made:
            self._history.pop()

    def restart(self) -> None:
        del self._history[1:]
