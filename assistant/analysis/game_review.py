"""Judges a whole game: each move, the best line, and how hard the deal was."""

from __future__ import annotations

import threading
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.analysis.doubts import Undecided, decide, doubts_in_play
from assistant.analysis.plan import Plan
from assistant.analysis.played import PlayedGame, PlayedMove, Result, Tally
from assistant.game import Board, Card, Pile, Rules, Variant
from assistant.solver import Budget, Reason, Unsolvable
from assistant.solver.every_move import MoveVerdict

EACH_BOARD = Budget(think=0, limit=5)  # nearly all take a few milliseconds
BETTER_MOVE = Budget(think=0.05, limit=5)  # the first move of a short line is a sensible one
BEST_LINE = Budget(think=0.3, limit=5)
FEWER_CELLS = Budget(think=0, limit=1)

Answer = Plan | Unsolvable | Undecided


class ReviewedMove(NamedTuple):
    played: PlayedMove
    verdict: MoveVerdict
    left: int | None = None  # the length of a win that was found after it
    better: Plan | None = None  # from the board before it, if it threw the win away


class Difficulty(NamedTuple):
    cells: int  # the fewest with which a win was found
    is_proved: bool  # that one fewer is too few


@dataclass(frozen=True, slots=True)
class GameReview:
    game: PlayedGame
    moves: tuple[ReviewedMove, ...]  # one for each of the game's
    best: Plan | None  # from its first board
    was_lost_from_the_start: bool
    difficulty: Difficulty | None

    @property
    def blunders(self) -> list[int]:
        """The indexes of the moves that led from a winnable board to one that is proved lost."""
        return [index for index, each in enumerate(self.moves) if each.better and each.played.move]

    @property
    def tally(self) -> Tally:
        return Tally.of(self.game.moves)._replace(losing=len(self.blunders))

    @property
    def result(self) -> Result:
        last = [each.verdict for each in self.moves if not each.played.is_undone][-1:]
        is_lost = self.was_lost_from_the_start or last == [MoveVerdict.LOSES]
        is_open = self.game.result is Result.UNFINISHED
        return Result.LOST if is_open and is_lost else self.game.result

    @property
    def length(self) -> int | None:
        """The moves that stood, if all were seen. Apps differ in the moves home: none counts."""
        moves = [each.move for each in self.game.line]
        return sum(m.target is not Pile.HOME for m in moves if m) if all(moves) else None

    @property
    def best_length(self) -> int | None:
        return sum(move.target is not Pile.HOME for move in self.best.moves) if self.best else None


def review_game(game: PlayedGame, cancel: threading.Event | None = None) -> GameReview:
    known: dict[tuple[Board, Rules], Answer] = {}

    def answer(board: Board, doubts: tuple[tuple[Card, ...], ...], rules: Rules) -> Answer:
        if (board, rules) not in known:
            known[board, rules] = _decided(board, doubts, rules, EACH_BOARD, cancel)
        return known[board, rules]

    moves = []
    for played in game.moves:
        rules = game.rules.after_moves(played.number - 1)
        before = answer(played.board, played.doubts, rules)
        if isinstance(before, Unsolvable) and played.move and _follows(played, rules):
            known.setdefault((played.end, rules.after_moves(1)), before)
        match answer(played.end, played.doubts, rules.after_moves(1)), before:
            case Plan(moves=line), _:
                moves.append(ReviewedMove(played, MoveVerdict.WINS, len(line)))
            case Unsolvable(), Plan() as any_win:
                short = _decided(played.board, played.doubts, rules, BETTER_MOVE, cancel)
                better = short if isinstance(short, Plan) else any_win
                moves.append(ReviewedMove(played, MoveVerdict.LOSES, better=better))
            case Unsolvable(), _:
                moves.append(ReviewedMove(played, MoveVerdict.LOSES))
            case _:
                moves.append(ReviewedMove(played, MoveVerdict.UNKNOWN))

    doubts = game.moves[0].doubts if game.moves else game.doubts
    first = _decided(game.start, doubts, game.rules, BEST_LINE, cancel)
    best = first if isinstance(first, Plan) else None
    hardness = difficulty(best.board, game.rules, cancel) if best else None
    return GameReview(game, tuple(moves), best, isinstance(first, Unsolvable), hardness)


def difficulty(
    board: Board, rules: Rules, cancel: threading.Event | None = None
) -> Difficulty | None:
    """Of a winnable board whose cells are empty."""
    if any(board.cells) or rules.game is Variant.FORECELL or rules.is_challenge:
        return None
    for cells in range(rules.cells, 0, -1):
        fewer = decide(board, (), replace(rules, cells=cells - 1), FEWER_CELLS, cancel)
        if not isinstance(fewer, Plan):
            return Difficulty(cells, is_proved=isinstance(fewer, Unsolvable))
    return Difficulty(0, is_proved=True)


def _follows(played: PlayedMove, rules: Rules) -> bool:
    """Whether the proof that its board is lost has tried this very move."""
    return (
        played.move is not None
        and rules.allows(played.board, played.move)
        and PlayedMove.of(played.number, played.board, played.move, rules).end == played.end
    )


def _decided(
    board: Board,
    doubts: tuple[tuple[Card, ...], ...],
    rules: Rules,
    budget: Budget,
    cancel: threading.Event | None,
) -> Answer:
    if cancel and cancel.is_set():
        return Undecided(Reason.CANCELLED)
    return decide(board, doubts_in_play(board, doubts), rules, budget, cancel)
