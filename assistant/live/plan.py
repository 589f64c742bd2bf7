"""A winning line that outlives the board it was made for."""

from __future__ import annotations

from dataclasses import dataclass

from assistant.game import CELLS, COLUMNS, Board, Card, Move, Pile, Rules

MOST_UNSEEN = 3  # moves that a quick player makes between two of our looks


@dataclass(frozen=True, slots=True)
class Plan:
    board: Board
    moves: tuple[Move, ...]

    def adapted(self, board: Board, rules: Rules) -> Plan | None:
        """What is left of the plan on a later board, or None if it no longer wins.

        It is followed by cards and not by piles, so it survives cards that the app sent home,
        and a player who prefers another cell.
        """
        steps, position = [], self.board
        for move in self.moves:
            steps.append((position.moved_cards(move), move.target))
            position = Rules().play(position, move)
        steps = [step for step in steps if not _is_home(step[0][0], board)]
        replays = (_replayed(steps[made:], board, rules) for made in range(MOST_UNSEEN, -1, -1))
        return next(filter(None, replays), None)


def _replayed(
    steps: list[tuple[tuple[Card, ...], Pile]], start: Board, rules: Rules
) -> Plan | None:
    board, moves = start, []
    for cards, target in steps:
        if not (run := tuple(card for card in cards if not _is_home(card, board))):
            continue
        source = next((p for p in COLUMNS + CELLS if board.cards(p)[-len(run) :] == run), None)
        targets = (target, *CELLS) if target.is_cell else (target,)
        options = (Move(source, pile, len(run)) for pile in targets if source)
        if not (move := next((m for m in options if rules.allows(board, m)), None)):
            return None
        moves.append(move)
        board = rules.play(board, move)
    return Plan(start, tuple(moves)) if board.is_won else None


def _is_home(card: Card, board: Board) -> bool:
    return card.rank <= board.height(card.suit)
