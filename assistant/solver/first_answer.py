"""Any win, or a proof that there is none, as soon as can be.

A search that has gone astray seldom recovers, so it pays to start again in another way. These are
the ways, in the order in which they are tried.
"""

import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from assistant.game import CELLS, Rules, Variant
from assistant.solver.deadline import Deadline
from assistant.solver.kernel.search import Status
from assistant.solver.line import Line
from assistant.solver.problem import Problem
from assistant.solver.searches import Outcome
from assistant.solver.verdicts import GaveUp, Reason, Unsolvable
from assistant.solver.weights import TUNED

ALL_MEMORY = sys.maxsize
ON_ONE_THREAD = 2  # attempts, which leave under one deal in a hundred
RESCUE_UNDER = 100  # moves besides those home; about four times what a usual deal needs


class BestFirst(NamedTuple):
    aim: str  # of its weights
    capacity: int
    blind: bool = False
    hasty: bool = False

    def is_hasty(self, rules: Rules) -> bool:
        """Not where deals are often lost, which a search with every move is quick to prove."""
        is_easy = rules.cells == len(CELLS) and rules.game in (Variant.FREECELL, Variant.RELAXED)
        return self.hasty and is_easy

    def attempt(self, problem: Problem, deadline: Deadline) -> Outcome:
        weights, hasty = TUNED[self.aim], self.is_hasty(problem.rules)
        return problem.best_first(weights, deadline, self.capacity, blind=self.blind, hasty=hasty)


class Rescue(NamedTuple):
    """Boards that mislead a best-first search often fall to a beam."""

    width: int

    def attempt(self, problem: Problem, deadline: Deadline) -> Outcome:
        return problem.beam(deadline, self.width, under=RESCUE_UNDER, greedy=False)


# Each is tuned on the deals that those before it fail on. They leave under one deal in a thousand.
QUICK_ATTEMPTS = (
    BestFirst("hasty", 2**11, hasty=True),
    BestFirst("quick-1", 2**11),
    BestFirst("quick-2", 2**11),
    BestFirst("quick-3", 2**12),
    BestFirst("quick-4", 2**13),
)
FIRST_PROOF = BestFirst("quick-1", 2**17, blind=True)  # which holds that of most lost deals
# Wins and proofs take turns, each turn several times as dear as the last.
LONG_ATTEMPTS = (
    Rescue(2**6),
    BestFirst("hasty", 2**14, hasty=True),
    FIRST_PROOF,
    Rescue(2**10),
    Rescue(2**12),
    BestFirst("quick-1", 2**20),
    BestFirst("quick-1", 2**22, blind=True),
    Rescue(2**15),
    BestFirst("quick-3", ALL_MEMORY),
)


def first_answer(problem: Problem, deadline: Deadline) -> Line | Unsolvable | GaveUp:
    attempts = (*QUICK_ATTEMPTS, *LONG_ATTEMPTS)
    alone = len(attempts) if problem.budget.threads == 1 else ON_ONE_THREAD
    answer = _first_of(attempts[:alone], problem, deadline)
    if answer is None and problem.budget.threads > 1 and deadline.seconds_left:
        # With a thread to spare, the proof need not wait for the tries at a win.
        rest = [FIRST_PROOF, *(way for way in attempts[alone:] if way is not FIRST_PROOF)]
        answer = _on_all_threads(iter(rest), problem, deadline)
    if answer is None:
        return GaveUp(Reason.MEMORY if deadline.seconds_left else deadline.reason, problem.budget)
    return answer


def _on_all_threads(
    attempts: Iterator[BestFirst | Rescue], problem: Problem, deadline: Deadline
) -> Line | Unsolvable | None:
    """Each thread takes the next attempt, until one of them has the answer."""
    settled = threading.Event()

    def take_turns() -> Line | Unsolvable | None:
        answer = _first_of(attempts, problem, replace(deadline, settled=settled))
        if answer is not None:
            settled.set()
        return answer

    with ThreadPoolExecutor(problem.budget.threads) as pool:
        try:
            others = [pool.submit(take_turns) for _ in range(problem.budget.threads - 1)]
            answers = [take_turns(), *(other.result() for other in others)]
        finally:
            settled.set()
    return next((answer for answer in answers if answer is not None), None)


def _first_of(
    attempts: Iterable[BestFirst | Rescue], problem: Problem, deadline: Deadline
) -> Line | Unsolvable | None:
    with suppress(MemoryError):
        for way in attempts:
            outcome = way.attempt(problem, deadline)
            if outcome.line:
                return outcome.line
            if outcome.status is Status.EXHAUSTED and isinstance(way, BestFirst):
                return Unsolvable(outcome.expanded)
            if not deadline.seconds_left:
                break
    return None
