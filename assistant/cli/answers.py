"""The solver's answer for one board, as `solve` reports it."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from assistant.analysis.doubts import decide
from assistant.analysis.plan import Plan
from assistant.cli.output import Exit, milliseconds_since, move_fields, record
from assistant.game import Board, Card, Rules
from assistant.solver import Budget, Reason, Unsolvable

VERDICTS = {Exit.DONE: "solved", Exit.LOST: "unsolvable", Exit.GAVE_UP: "gave-up"}
REMEDIES: dict[str, str] = {
    Reason.TIME: " Allow more with --limit.",
    Reason.MEMORY: " Allow more with --memory.",
}


class Answer(NamedTuple):
    code: Exit
    plan: Plan  # with no moves, unless it is solved
    ms: float
    reason: str = ""  # for having no moves

    def record(self, **more: int) -> None:
        moves = [move_fields(move) for move in self.plan.moves]
        verdict, board = VERDICTS[self.code], str(self.plan.board)
        record(verdict=verdict, moves=moves, ms=self.ms, board=board, **more)


def answer(
    board: Board,
    doubts: Sequence[tuple[Card, ...]],
    rules: Rules,
    budget: Budget,
    cancel: threading.Event | None = None,
) -> Answer:
    began = time.perf_counter()
    outcome = decide(board, doubts, rules, budget, cancel)
    ms = milliseconds_since(began)
    if isinstance(outcome, Plan):
        return Answer(Exit.DONE, outcome, ms, "Already won.")
    if isinstance(outcome, Unsolvable):
        reason = "This game cannot be won: every line of play was tried."
        return Answer(Exit.LOST, Plan(board, (), rules), ms, reason)
    return Answer(
        Exit.GAVE_UP, Plan(board, (), rules), ms, f"{outcome}{REMEDIES.get(outcome.cause, '')}"
    )
