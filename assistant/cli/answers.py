"""The solver's answer for a board, as `solve` and `analyse` report it."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from assistant.analysis.doubts import decide
from assistant.analysis.plan import Plan
from assistant.analysis.review import TakingBack, out_of_reach
from assistant.cli.output import CommandError, Exit, milliseconds_since, move_fields, record, remark
from assistant.cli.read import Found, find_board, heading
from assistant.cli.sources import Source
from assistant.cli.wording import rescue_fields
from assistant.game import Board, Card, Rules
from assistant.geometry import Rect
from assistant.solver import Budget, Reason, Unsolvable, Verdict, solve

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
    seeks_shortest: bool = False
    taking_back: TakingBack = TakingBack.NO_HELP

    @property
    def is_shortest(self) -> bool:
        return self.code is Exit.DONE and self.plan.at_least == self.plan.length

    def record(self, **more: int) -> None:
        plan = self.plan
        moves = [move_fields(*step) for step in plan.steps]
        if self.code is Exit.DONE and (self.seeks_shortest or plan.rules.is_challenge):
            more["counted"] = plan.length
        if self.code is Exit.DONE and self.seeks_shortest:
            more |= {"shortest": self.is_shortest, "at_least": plan.at_least}
        more |= rescue_fields(self.taking_back)
        verdict, board = VERDICTS[self.code], str(self.plan.board)
        record(verdict=verdict, moves=moves, ms=self.ms, board=board, **more)


def answer(
    board: Board,
    doubts: Sequence[tuple[Card, ...]],
    rules: Rules,
    budget: Budget,
    cancel: threading.Event | None = None,
    shortest: Callable[..., Verdict] | None = None,
) -> Answer:
    """`shortest` is the solver to use, if the line is to be proved shortest."""
    began = time.perf_counter()
    outcome = decide(board, doubts, rules, budget, cancel, shortest or solve)
    ms = milliseconds_since(began)
    if isinstance(outcome, Plan):
        reason = "Already won." if board.is_won else f"The goal is met already: {rules.goal.name}."
        return Answer(Exit.DONE, outcome, ms, reason, seeks_shortest=shortest is not None)
    if isinstance(outcome, Unsolvable):
        reason = (
            out_of_reach(rules.goal, rules.within)
            or "This game cannot be won: every line of play was tried."
        )
        return Answer(Exit.LOST, Plan(board, (), rules), ms, reason)
    return Answer(
        Exit.GAVE_UP, Plan(board, (), rules), ms, f"{outcome}{REMEDIES.get(outcome.cause, '')}"
    )


def report_each(
    sources: Sequence[Source],
    region: Rect | None,
    report: Callable[[Found, str], Exit],
    *,
    as_json: bool,
) -> Exit:
    """`report` gets each board with its title. A source that holds none does not stop the rest."""
    codes = []
    for source in sources:
        began = time.perf_counter()
        try:
            found = find_board(source, region=region)
        except CommandError as error:
            remark(str(error))
            codes.append(error.code)
            if as_json:
                record(verdict="error", moves=[], ms=milliseconds_since(began))
            continue
        code = report(found, heading(source, sources))
        codes.append(max(code, Exit.NO_BOARD if found.doubts else Exit.DONE))
    return max(codes)


def mention_rescue(rescue: TakingBack) -> None:
    if rescue:
        remark(f"{rescue} Give --take-back for that.")
