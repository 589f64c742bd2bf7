"""The `analyse` command."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.analysis.adviser import load_solver
from assistant.analysis.doubts import decide
from assistant.analysis.plan import Plan
from assistant.analysis.review import TakingBack, out_of_reach, taking_back
from assistant.analysis.verdicts import Verdicts, beyond_doubt
from assistant.cli.answers import VERDICTS, mention_rescue, report_each
from assistant.cli.output import (
    Exit,
    milliseconds_since,
    move_fields,
    record,
    remark,
    result,
)
from assistant.cli.read import Found
from assistant.cli.sources import sources_named
from assistant.cli.wording import labelled, rescue_fields
from assistant.game import Rules, deal, describe, standard_notation
from assistant.geometry import Rect
from assistant.hints.comments import on_the_choice
from assistant.hints.wording import danger_of
from assistant.solver import Budget, MoveVerdict, Solved, Unsolvable, analyse

SIGNS = {MoveVerdict.WINS: "+", MoveVerdict.UNKNOWN: "?", MoveVerdict.LOSES: "x"}


@dataclass(frozen=True, slots=True)
class Analysing:
    rules: Rules
    budget: Budget
    as_json: bool = False
    is_take_back_known: bool = True

    def deal(self, number: int) -> Exit:
        return self._report(Found(deal(number, self.rules.game)))

    def sources(self, names: Sequence[str], region: Rect | None) -> Exit:
        return report_each(sources_named(names, None), region, self._report, as_json=self.as_json)

    def _report(self, found: Found, title: str = "") -> Exit:
        load_solver(remark)
        began, board, rules = time.perf_counter(), found.board, self.rules
        analysis = analyse(board, rules, self.budget)
        judged = tuple(beyond_doubt(each, board, found.doubts, rules) for each in analysis.moves)
        answer: object = analysis.verdict
        if found.doubts and isinstance(answer, Unsolvable):
            answer = decide(board, found.doubts, rules, self.budget)
        code = Exit.LOST if isinstance(answer, Unsolvable) else Exit.GAVE_UP
        code = Exit.DONE if isinstance(answer, Solved | Plan) else code
        rescue = TakingBack.NO_HELP
        if code is Exit.LOST and not self.is_take_back_known:
            rescue = taking_back(board, found.doubts, rules)
        if self.as_json:
            moves = [
                move_fields(board, each.move)
                | {
                    "verdict": each.verdict,
                    "left": len(each.line) if each.verdict is MoveVerdict.WINS else None,
                }
                for each in judged
            ]
            ms = milliseconds_since(began)
            record(
                verdict=VERDICTS[code],
                moves=moves,
                ms=ms,
                board=str(board),
                **rescue_fields(rescue),
            )
        else:
            verdicts = Verdicts(board, judged)
            lines = self._headline(code, found, verdicts), *labelled(board), *self._rows(verdicts)
            result(title + "\n".join(lines))
            mention_rescue(rescue)
        return code

    def _headline(self, code: Exit, found: Found, verdicts: Verdicts) -> str:
        rules = self.rules
        if rules.goal.is_met(found.board):
            return "Already won." if found.board.is_won else "The goal is met already."
        if code is Exit.LOST:
            return out_of_reach(rules.goal, rules.within) or "This game cannot be won."
        if code is Exit.GAVE_UP:
            return "No win was found, and no loss was proved. Allow more with --limit."
        outlook = "The goal is in reach" if rules.is_challenge else "Winnable"
        guess = ", if the cards in doubt are as guessed" * bool(found.doubts)
        return f"{outlook}{guess}. {on_the_choice(verdicts)}"

    def _rows(self, verdicts: Verdicts) -> Iterator[str]:
        board, is_lost = verdicts.board, len(verdicts.losing) == len(verdicts.moves)
        for each in sorted(verdicts.moves, key=lambda each: list(SIGNS).index(each.verdict)):
            is_blunder = each.verdict is MoveVerdict.LOSES and not is_lost
            danger = danger_of(board, each.move, self.rules, verdicts.winning) if is_blunder else ""
            yield (
                f"{SIGNS[each.verdict]} {each.verdict:7} {standard_notation(board, each.move):4}"
                f" {describe(board, each.move)}{f': it {danger}' * bool(danger)}"
            )
