"""Whether a move keeps the win: on one board, or on most of those that the doubts allow."""

from __future__ import annotations

from collections.abc import Container

from assistant.analysis.doubts import Doubts, sample_of_boards
from assistant.analysis.plan import Plan
from assistant.game import Board, Move, Rules
from assistant.solver import Budget, Solved, solve

QUICK = Budget(think=0, limit=0.03)  # a board that takes longer is too tight to gamble on
REPLAN = Budget(think=0.05, limit=0.5)

SAMPLE = 10  # boards: each costs a few milliseconds for every move


def quick_plan(board: Board, rules: Rules) -> Plan | None:
    verdict = solve(board, rules, QUICK)
    return Plan(board, verdict.moves, rules) if isinstance(verdict, Solved) else None


def keeps_winnable(move: Move, board: Board, rules: Rules) -> bool:
    later = rules.after_moves(1)
    return rules.allows(board, move) and quick_plan(rules.play(board, move), later) is not None


def beginning_with(move: Move, plan: Plan) -> Plan | None:
    rules = plan.rules
    if move == plan.moves[0]:
        return plan
    verdict = solve(rules.play(plan.board, move), rules.after_moves(1), REPLAN)
    return Plan(plan.board, (move, *verdict.moves), rules) if isinstance(verdict, Solved) else None


def hedged(plan: Plan, doubts: Doubts, been_at: Container[Board]) -> Plan:
    """Begins with the move that keeps most of the possible boards winnable.

    It never returns to a board that it has `been_at`, or it could waver for ever.
    """
    rules = plan.rules
    sample = (quick_plan(board, rules) for board in sample_of_boards(plan.board, doubts, SAMPLE))
    others = list(filter(None, sample))

    def survivors(move: Move) -> int:
        return sum(keeps_winnable(move, other.board, rules) for other in others)

    if (to_beat := survivors(plan.moves[0])) == len(others):
        return plan
    scores = {
        move: survivors(move)
        for move in dict.fromkeys(other.moves[0] for other in others)
        if rules.allows(plan.board, move) and rules.play(plan.board, move) not in been_at
    }
    better = sorted((m for m in scores if scores[m] > to_beat), key=lambda move: -scores[move])
    return next(filter(None, (beginning_with(move, plan) for move in better)), plan)
