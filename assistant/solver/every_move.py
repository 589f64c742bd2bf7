"""A verdict for every legal move of a board."""

import threading
import time
from dataclasses import dataclass, replace
from enum import StrEnum

from assistant.game import CELLS, COLUMNS, Board, Move, Rules
from assistant.solver.machine_code import warm_up
from assistant.solver.strategy import solve
from assistant.solver.verdicts import Budget, Solved, Unsolvable, Verdict

FIRST_TRY = 0.1  # seconds for each move, so that a hard one cannot use up the time of the rest


class MoveVerdict(StrEnum):
    WINS = "wins"  # a line was found after it, and replayed
    LOSES = "loses"  # proved
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class JudgedMove:
    move: Move
    verdict: MoveVerdict
    line: tuple[Move, ...] = ()  # if it wins: every move from after it to the goal


@dataclass(frozen=True, slots=True)
class Analysis:
    verdict: Verdict  # on the board itself
    moves: tuple[JudgedMove, ...]


def analyse(
    board: Board,
    rules: Rules = Rules(),  # noqa: B008 (frozen)
    budget: Budget = Budget(think=0),  # noqa: B008
    *,
    cancel: threading.Event | None = None,
) -> Analysis:
    """Whether each of the board's `choices` keeps the win.

    `budget.limit` is for all of them together, and `budget.think` is spent on each line.
    """
    warm_up()
    deadline = time.monotonic() + budget.limit
    verdict = solve(board, rules, replace(budget, limit=budget.limit / 2), cancel=cancel)
    moves = choices(board, rules)
    if isinstance(verdict, Unsolvable):
        return Analysis(verdict, tuple(JudgedMove(move, MoveVerdict.LOSES) for move in moves))

    judged = {move: JudgedMove(move, MoveVerdict.UNKNOWN) for move in moves}
    if isinstance(verdict, Solved) and verdict.moves and verdict.moves[0] in judged:
        judged[verdict.moves[0]] = JudgedMove(verdict.moves[0], MoveVerdict.WINS, verdict.moves[1:])
    for most in (FIRST_TRY, budget.limit):
        unknown = [move for move in moves if judged[move].verdict is MoveVerdict.UNKNOWN]
        for done, move in enumerate(unknown):
            share = max(deadline - time.monotonic(), 0) / (len(unknown) - done)
            judged[move] = judge(
                move, board, rules, replace(budget, limit=min(most, share)), cancel
            )

    win = next((each for each in judged.values() if each.verdict is MoveVerdict.WINS), None)
    if win and not isinstance(verdict, Solved):
        verdict = Solved((win.move, *win.line))
    return Analysis(verdict, tuple(judged.values()))


def judge(
    move: Move, board: Board, rules: Rules, budget: Budget, cancel: threading.Event | None = None
) -> JudgedMove:
    """The app sends its cards home before the player can move again."""
    board, sent = rules.play(board, move), []
    for automatic in rules.automatic_moves(board):
        if not rules.goal.is_met(board):
            board = rules.play(board, automatic)
            sent.append(automatic)
    match solve(board, rules.after_moves(1), budget, cancel=cancel):
        case Solved(line):
            return JudgedMove(move, MoveVerdict.WINS, (*sent, *line))
        case Unsolvable():
            return JudgedMove(move, MoveVerdict.LOSES)
        case _:
            return JudgedMove(move, MoveVerdict.UNKNOWN)


def choices(board: Board, rules: Rules) -> tuple[Move, ...]:
    """The legal moves, with one for all that differ only in the empty cell or column they take.

    A move from cell to cell, or of a whole column to an empty one, changes nothing and is none.
    """
    found: dict[Move, Move] = {}
    for move in () if rules.goal.is_met(board) else rules.moves(board):
        source, target = move.source, move.target
        to_empty_column = target.is_column and not board.cards(target)
        is_whole_column = source.is_column and move.count == len(board.cards(source))
        if not ((source.is_cell and target.is_cell) or (is_whole_column and to_empty_column)):
            found.setdefault(choice_of(board, move), move)
    return tuple(found.values())


def choice_of(board: Board, move: Move) -> Move:
    """The same move, but to the first empty cell or column if it takes any."""
    kind = CELLS if move.target.is_cell else COLUMNS
    empty = [pile for pile in kind if not board.cards(pile)]
    return replace(move, target=empty[0]) if move.target in empty else move
