"""The `solve` command."""

from __future__ import annotations

import re
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from assistant.cli.compiling import announce_compiling
from assistant.cli.output import (
    CommandError,
    Exit,
    milliseconds_since,
    move_fields,
    record,
    remark,
    result,
    save,
)
from assistant.cli.read import Found, find_board, heading
from assistant.cli.sources import sources_named
from assistant.cli.wording import Notation, written_line
from assistant.game import LAST_DEAL, Rules, deal
from assistant.live.doubts import decide
from assistant.live.plan import Plan
from assistant.solver import Budget, Unsolvable, warm_up

if TYPE_CHECKING:
    from assistant.vision import Reading

BATCH = 256  # deals handed out at once, so that memory does not grow with the range
VERDICTS = {Exit.DONE: "solved", Exit.LOST: "unsolvable", Exit.GAVE_UP: "gave-up"}


class _Answer(NamedTuple):
    code: Exit
    plan: Plan  # with no moves, unless it is solved
    ms: float
    reason: str = ""  # for giving up


@dataclass(frozen=True, slots=True)
class Solving:
    rules: Rules
    budget: Budget
    notation: Notation = Notation.WORDS
    as_json: bool = False

    def deal(self, number: int) -> Exit:
        return self._report(Found(deal(number))).code

    def sources(self, names: Sequence[str], draw: Path | None) -> Exit:
        sources, codes = sources_named(names, draw), []
        for source in sources:
            began = time.perf_counter()
            try:
                found = find_board(source)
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
            answer = self._report(found, heading(source, sources))
            if draw and found.reading:
                _draw(found.reading, answer.plan, draw)
            codes.append(max(answer.code, Exit.NO_BOARD if found.doubts else Exit.DONE))
        return max(codes)

    def deals(self, span: str, jobs: int) -> Exit:
        numbers = _deal_numbers(span)
        _prepare()
        solved, others = 0, defaultdict[Exit, list[int]](list)
        try:
            for number, answer in zip(numbers, self._answers(numbers, jobs), strict=True):
                if self.as_json:
                    _record(answer, deal=number)
                if answer.code is Exit.DONE:
                    solved += 1
                else:
                    others[answer.code].append(number)
        finally:
            if not self.as_json:
                tried = solved + sum(map(len, others.values()))
                ending = "." if tried == len(numbers) else ", and was then stopped."
                result(f"Solved {solved:,} of {tried:,} deals{ending}")
                for code, label in ((Exit.LOST, "Lost"), (Exit.GAVE_UP, "Gave up on")):
                    if code in others:
                        result(f"{label}: {' '.join(map(str, others[code]))}")
        return max(others, default=Exit.DONE)

    def _answers(self, numbers: range, jobs: int) -> Iterator[_Answer]:
        cancel = threading.Event()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                for start in range(0, len(numbers), BATCH):
                    batch = numbers[start : start + BATCH]
                    yield from pool.map(lambda n: self._answer(Found(deal(n)), cancel), batch)
            finally:
                cancel.set()

    def _answer(self, found: Found, cancel: threading.Event | None = None) -> _Answer:
        began = time.perf_counter()
        match decide(found.board, found.doubts, self.rules, self.budget, cancel):
            case Plan() as plan:
                return _Answer(Exit.DONE, plan, milliseconds_since(began))
            case Unsolvable():
                return _Answer(Exit.LOST, Plan(found.board, ()), milliseconds_since(began))
            case undecided:
                return _Answer(
                    Exit.GAVE_UP, Plan(found.board, ()), milliseconds_since(began), str(undecided)
                )

    def _report(self, found: Found, title: str = "") -> _Answer:
        _prepare()
        answer = self._answer(found)
        if self.as_json:
            _record(answer)
        elif answer.code is Exit.DONE:
            result(
                title
                + (
                    written_line(answer.plan.board, answer.plan.moves, self.notation)
                    or "Already won."
                )
            )
        elif answer.code is Exit.LOST:
            result(title + "This game cannot be won: every line of play was tried.")
        else:
            result(title + answer.reason)
        return answer


def _prepare() -> None:
    announce_compiling()
    warm_up()


def _record(answer: _Answer, **more: int) -> None:
    moves = [move_fields(move) for move in answer.plan.moves]
    record(
        verdict=VERDICTS[answer.code],
        moves=moves,
        ms=answer.ms,
        board=str(answer.plan.board),
        **more,
    )


def _deal_numbers(span: str) -> range:
    ends = re.fullmatch(r"([0-9]{1,10})-([0-9]{1,10})", span)
    if not ends or not 1 <= int(ends[1]) <= int(ends[2]) <= LAST_DEAL:
        message = f"--deals takes a range such as 1-1000, from 1 up to {LAST_DEAL}."
        raise CommandError(Exit.BAD_INPUT, message)
    return range(int(ends[1]), int(ends[2]) + 1)


def _draw(reading: Reading, plan: Plan, file: Path) -> None:
    from assistant.live.placing import place_move
    from assistant.live.profile import Profile
    from assistant.vision.drawing import draw_move
    from assistant.vision.files import encode_png

    if not plan.moves:
        remark(f"There is no move to draw, so {file} was not written.")
        return
    hint = place_move(reading, plan, Profile())
    save(
        file, encode_png(draw_move(reading.picture, hint.cards, hint.target, hint.grab, hint.drop))
    )
    remark(f"The first move is drawn in {file}.")
