"""Any win, or a proof that there is none, as soon as can be.

A search that has gone astray seldom recovers, so it pays to start again in another way. These are
the ways, in the order in which they are tried.
"""

import sys
from typing import NamedTuple

from assistant.solver.deadline import Deadline
from assistant.solver.kernel.search import Status
from assistant.solver.line import Line
from assistant.solver.problem import Problem
from assistant.solver.searches import Outcome
from assistant.solver.verdicts import GaveUp, Reason, Unsolvable
from assistant.solver.weights import TUNED

ALL_MEMORY = sys.maxsize
RESCUE_UNDER = 100  # moves besides those home; about four times what a usual deal needs


class BestFirst(NamedTuple):
    aim: str  # of its weights
    capacity: int
    blind: bool = False

    def attempt(self, problem: Problem, deadline: Deadline) -> Outcome:
        return problem.best_first(TUNED[self.aim], deadline, self.capacity, blind=self.blind)


class Rescue(NamedTuple):
    """Boards that mislead a best-first search often fall to a beam."""

    width: int

    def attempt(self, problem: Problem, deadline: Deadline) -> Outcome:
        return problem.beam(deadline, self.width, under=RESCUE_UNDER, greedy=False)


# Each is tuned on the deals that those before it fail on. They leave under one deal in a thousand.
QUICK_ATTEMPTS = (
    BestFirst("quick-1", 2**11),
    BestFirst("quick-2", 2**11),
    BestFirst("quick-3", 2**12),
    BestFirst("quick-4", 2**13),
)
# Wins and proofs take turns, each turn several times as dear as the last.
LONG_ATTEMPTS = (
    Rescue(2**8),
    BestFirst("quick-1", 2**17, blind=True),
    Rescue(2**10),
    BestFirst("quick-4", 2**18),
    Rescue(2**12),
    BestFirst("quick-1", 2**22, blind=True),
    Rescue(2**15),
    BestFirst("quick-3", ALL_MEMORY),
)


def first_answer(problem: Problem, deadline: Deadline) -> Line | Unsolvable | GaveUp:
    for way in (*QUICK_ATTEMPTS, *LONG_ATTEMPTS):
        try:
            outcome = way.attempt(problem, deadline)
        except MemoryError:
            break
        if outcome.line:
            return outcome.line
        if outcome.status is Status.EXHAUSTED and isinstance(way, BestFirst):
            return Unsolvable(outcome.expanded)
        if not deadline.seconds_left:
            return GaveUp(deadline.reason, problem.budget)
    return GaveUp(Reason.MEMORY, problem.budget)
