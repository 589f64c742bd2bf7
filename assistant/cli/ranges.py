"""`solve --deals`: a range of deals on all cores, keeping nothing but the numbers that it lists."""

from __future__ import annotations

import os
import sys
import threading
from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from assistant.analysis.adviser import load_solver
from assistant.cli.answers import Answer, answer
from assistant.cli.output import Exit, remark, result
from assistant.cli.progress import progress_bar
from assistant.game import Rules, deal
from assistant.solver import Budget, Unsolvable, solve_shortest
from assistant.solver.survey import MOST_DEALS, unwon_deals

FEWEST_PARTS = 32  # of a range, so that a short one keeps every core busy too
HARD_CELLS = (1, 2)  # with more a win is quick to find, and with none a proof
MOST_HARD_DEALS = 8  # in a part, since progress is shown and kept only by whole parts
PARTS_AHEAD = 64  # for each thread, so that the others have work while one is on a hard deal
LISTED = {Exit.LOST: "Lost", Exit.GAVE_UP: "Gave up on"}


class _Part(NamedTuple):
    """What became of some deals in a row."""

    deals: range
    unwon: dict[int, Exit]
    answer: Answer | None = None  # for a single deal


@dataclass(frozen=True, slots=True)
class RangeSolving:
    rules: Rules
    budget: Budget
    jobs: int | None = None
    as_json: bool = False
    seeks_shortest: bool = False

    def run(self, numbers: range) -> Exit:
        load_solver(remark)
        tally = _Tally(numbers)
        try:
            self._fill(tally)
        except KeyboardInterrupt:
            self._summarise(tally)
            if rest := numbers[tally.tried :]:
                remark(f"To go on from there, give --deals {rest[0]}-{rest[-1]}.")
            return Exit.GAVE_UP
        self._summarise(tally)
        return tally.code

    @property
    def _tells_length(self) -> bool:
        return self.budget.think > 0 or self.seeks_shortest

    @property
    def _labels(self) -> Mapping[Exit, str]:
        return LISTED | {Exit.LOST: "Out of reach"} if self.rules.is_challenge else LISTED

    def _fill(self, tally: _Tally) -> None:
        numbers = tally.numbers
        needs_lines = self.as_json or self._tells_length or self.rules.is_challenge
        most = MOST_HARD_DEALS if self.rules.cells in HARD_CELLS else MOST_DEALS
        size = 1 if needs_lines else min(len(numbers) // FEWEST_PARTS + 1, most)
        parts = (numbers[start : start + size] for start in range(0, len(numbers), size))
        work = self._solve_one if needs_lines else self._survey
        prints_meanwhile = self.as_json and sys.stdout.isatty()
        with (
            progress_bar(len(numbers), "deals", hidden=prints_meanwhile) as show,
            closing(_in_order(work, parts, self.jobs or _usable_cores())) as finished,
        ):
            for part in finished:
                if self.as_json and part.answer:
                    part.answer.record(deal=part.deals[0])
                tally.add(part)
                show(tally.tried)

    def _solve_one(self, deals: range, cancel: threading.Event) -> _Part:
        board, shortest = (
            deal(deals[0], self.rules.game),
            solve_shortest if self.seeks_shortest else None,
        )
        found = answer(board, (), self.rules, self.budget, cancel, shortest)
        return _Part(deals, {} if found.code is Exit.DONE else {deals[0]: found.code}, found)

    def _survey(self, deals: range, cancel: threading.Event) -> _Part:
        codes = {
            number: Exit.LOST if isinstance(verdict, Unsolvable) else Exit.GAVE_UP
            for number, verdict in unwon_deals(deals, self.rules, self.budget, cancel).items()
        }
        return _Part(deals, codes)

    def _summarise(self, tally: _Tally) -> None:
        if not self.as_json:
            result("\n".join(tally.summary(self._labels, with_length=self._tells_length)))


class _Tally:
    def __init__(self, numbers: range) -> None:
        self.numbers, self.tried = numbers, 0
        self._lines = self._moves = self._shortest = 0
        self._unwon = {code: array("q") for code in LISTED}

    def add(self, part: _Part) -> None:
        """The deals are counted last, so that Ctrl-C cannot make a lost one pass for solved."""
        for number, code in part.unwon.items():
            self._unwon[code].append(number)
        if part.answer and not part.unwon:
            self._lines, self._moves = self._lines + 1, self._moves + len(part.answer.plan.moves)
            self._shortest += part.answer.seeks_shortest and part.answer.is_shortest
        self.tried += len(part.deals)

    @property
    def code(self) -> Exit:
        return max((code for code in LISTED if self._unwon[code]), default=Exit.DONE)

    def summary(self, labels: Mapping[Exit, str], *, with_length: bool) -> Iterator[str]:
        uncounted = self.numbers.start + self.tried
        unwon = {code: each[: bisect_left(each, uncounted)] for code, each in self._unwon.items()}
        solved = self.tried - sum(map(len, unwon.values()))
        ending = "." if self.tried == len(self.numbers) else ", and was then stopped."
        yield f"Solved {solved:,} of {self.tried:,} deals{ending}"
        if with_length and self._lines:
            yield f"Mean length: {self._moves / self._lines:.2f} moves."
        if self._shortest:
            yield f"Proved shortest: {self._shortest:,}."
        for code, label in labels.items():
            if unwon[code]:
                yield f"{label}: {' '.join(map(str, unwon[code]))}"


def _in_order(
    work: Callable[[range, threading.Event], _Part], parts: Iterable[range], threads: int
) -> Generator[_Part, None, None]:
    """Like `Executor.map`, which would take on all the parts at once. Closing it cancels them."""
    pool, cancel = ThreadPoolExecutor(threads), threading.Event()
    pending: deque[Future[_Part]] = deque()
    try:
        for part in parts:
            pending.append(pool.submit(work, part, cancel))
            if len(pending) == threads * PARTS_AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
