"""The `solve` command, for boards that come one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from assistant.analysis.adviser import load_solver
from assistant.analysis.plan import Plan
from assistant.analysis.review import taking_back
from assistant.cli.answers import Answer, answer, mention_rescue, report_each
from assistant.cli.output import (
    Exit,
    remark,
    result,
)
from assistant.cli.progress import bounds_display
from assistant.cli.read import Found
from assistant.cli.sources import check_drawing, sources_named
from assistant.cli.wording import Notation, labelled, written_line
from assistant.game import Board, Rules, deal
from assistant.geometry import Rect
from assistant.hints.comments import counted
from assistant.solver import Budget, solve_shortest


@dataclass(frozen=True, slots=True)
class Solving:
    rules: Rules
    budget: Budget
    notation: Notation = Notation.WORDS
    as_json: bool = False
    seeks_shortest: bool = False
    is_take_back_known: bool = True

    def deal(self, number: int, draw: Path | None = None) -> Exit:
        check_drawing(draw)
        return self._report(Found(deal(number, self.rules.game)), draw=draw)

    def sources(self, names: Sequence[str], draw: Path | None, region: Rect | None = None) -> Exit:
        report = partial(self._report, draw=draw)
        return report_each(sources_named(names, draw), region, report, as_json=self.as_json)

    def _report(self, found: Found, title: str = "", *, draw: Path | None) -> Exit:
        load_solver(remark)
        given = self._answer(found)
        if self.as_json:
            given.record()
        else:
            line = written_line(given.plan.steps, self.notation)
            if title:
                result(title.removesuffix("\n"))
            if line:
                remark(_headline(given, found))
                _show(given.plan.board)
            result(line or given.reason)
            if not line:
                _show(found.board)
            mention_rescue(given.taking_back)
            if self.seeks_shortest and line:
                remark(_how_short(given))
        if draw:
            from assistant.cli.drawing import draw_moves

            draw_moves(given.plan, found.reading, draw)
        return given.code

    def _answer(self, found: Found) -> Answer:
        question = found.board, found.doubts, self.rules
        if self.seeks_shortest:
            with bounds_display() as show:
                given = answer(
                    *question, self.budget, shortest=partial(solve_shortest, progress=show)
                )
        else:
            given = answer(*question, self.budget)
        if given.code is Exit.LOST and not self.is_take_back_known:
            return given._replace(taking_back=taking_back(*question))
        return given


def _headline(given: Answer, found: Found) -> str:
    plan, goal = given.plan, given.plan.rules.goal
    outlook = "Winnable" if goal.is_win else f"You can get {goal.name}"
    guess = ", if the cards in doubt are as guessed" * bool(found.doubts)
    return f"{outlook} in {_length_of(plan)}{guess}."


def _length_of(plan: Plan) -> str:
    besides = ", besides those that the app makes" * (plan.length < len(plan.moves))
    return counted(plan.length, "move") + besides


def _show(board: Board) -> None:
    """With the labels by which the moves name its piles."""
    for line in labelled(board):
        remark(line)


def _how_short(given: Answer) -> str:
    moves, at_least = _length_of(given.plan), given.plan.at_least
    if given.is_shortest:
        return f"No line is shorter: {moves}."
    return f"This line takes {moves}. None takes fewer than {at_least}; allow more with --limit."
