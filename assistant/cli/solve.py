"""The `solve` command, for boards that come one at a time."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.analysis.adviser import load_solver
from assistant.analysis.plan import Plan
from assistant.analysis.review import taking_back
from assistant.cli.answers import Answer, answer
from assistant.cli.output import (
    CommandError,
    Exit,
    milliseconds_since,
    record,
    remark,
    result,
    save,
)
from assistant.cli.progress import bounds_display
from assistant.cli.read import Found, find_board, heading
from assistant.cli.sources import sources_named
from assistant.cli.wording import Notation, written_line
from assistant.game import Rules, deal
from assistant.geometry import Rect
from assistant.solver import Budget, solve_shortest

if TYPE_CHECKING:
    from assistant.vision import Reading


@dataclass(frozen=True, slots=True)
class Solving:
    rules: Rules
    budget: Budget
    notation: Notation = Notation.WORDS
    as_json: bool = False
    seeks_shortest: bool = False
    is_take_back_known: bool = True

    def deal(self, number: int) -> Exit:
        return self._report(Found(deal(number, self.rules.game))).code

    def sources(self, names: Sequence[str], draw: Path | None, region: Rect | None = None) -> Exit:
        sources, codes = sources_named(names, draw), []
        for source in sources:
            began = time.perf_counter()
            try:
                found = find_board(source, region=region)
                if draw and not found.reading:
                    raise source.fault(
                        "--draw needs a picture; give a screenshot, not a board file."
                    )
            except CommandError as error:
                remark(str(error))
                codes.append(error.code)
                if self.as_json:
                    record(verdict="error", moves=[], ms=milliseconds_since(began))
                continue
            given = self._report(found, heading(source, sources))
            if given.code is Exit.LOST and not self.as_json:
                remark("This is the board as it was read:")
                for line in str(found.board).splitlines():
                    remark(line)
            if draw and found.reading:
                _draw(found.reading, given.plan, draw)
            codes.append(max(given.code, Exit.NO_BOARD if found.doubts else Exit.DONE))
        return max(codes)

    def _report(self, found: Found, title: str = "") -> Answer:
        load_solver(remark)
        given = self._answer(found)
        if self.as_json:
            given.record()
        else:
            line = written_line(given.plan.steps, self.notation)
            result(title + (line or given.reason))
            if given.taking_back:
                remark(f"{given.taking_back} Give --take-back for that.")
            if self.seeks_shortest and line:
                remark(_how_short(given))
        return given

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


def _how_short(given: Answer) -> str:
    length, at_least = given.plan.length, given.plan.at_least
    moves = f"{length} move{'s' * (length != 1)}"
    if length < len(given.plan.moves):
        moves += ", besides those that the app makes"
    if given.is_shortest:
        return f"No line is shorter: {moves}."
    return f"This line takes {moves}. None takes fewer than {at_least}; allow more with --limit."


def _draw(reading: Reading, plan: Plan, file: Path) -> None:
    from assistant.hints.hint import Marking
    from assistant.hints.painting import draw_marking
    from assistant.hints.placing import place_move
    from assistant.vision.picture import encode_png

    if not plan.moves:
        remark(f"There is no move to draw, so {file} was not written.")
        return
    hint = place_move(reading, plan)
    save(file, encode_png(draw_marking(reading.picture, Marking(hint.legs))))
    remark(f"The first moves are drawn in {file}.")
