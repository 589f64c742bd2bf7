"""Which searches run, in which order: first any win or a proof, then ever shorter wins."""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle

from assistant.game import Auto, Board, Rules, Runs
from assistant.solver.kernel.beam import widest
from assistant.solver.kernel.best_first import BYTES_PER_POSITION
from assistant.solver.kernel.progress import Status
from assistant.solver.line import Line
from assistant.solver.searches import (
    Deadline,
    Outcome,
    Style,
    search_beam,
    search_best_first,
    warm_up,
)
from assistant.solver.verdicts import Budget, GaveUp, Reason, Solved, Unsolvable, Verdict
from assistant.solver.weights import QUICK, SHORT, SHORT_IN_SINGLE_CARDS

# A search that has gone astray seldom recovers, so it pays to start again with other weights.
# These are the positions allowed to each attempt. The last attempt gets all the memory.
CAPACITIES = (2**11, 2**12, 2**13, 2**17, 2**20)

# Boards that mislead a best-first search often fall to a beam. One is tried after each attempt, at
# a width that makes it cost about as much as that attempt did.
POSITIONS_PER_RESCUE_WIDTH = 128
RESCUE_UNDER = 100  # moves besides those home; about four times what a usual deal needs

FIRST_WIDTH = 32  # takes a millisecond, and does most of the shortening
WIDENING = 8  # so that all the earlier beams together cost a small share of the last
TIME_TO_FILL = 0.85  # a beam that the deadline cuts off yields nothing, so leave a margin
GREEDY_TRIAL_WIDTH = 256  # if a greedy beam this wide finds nothing, greed may be what loses


def solve(
    board: Board,
    rules: Rules = Rules(),  # noqa: B008 (frozen)
    budget: Budget = Budget(),  # noqa: B008
    *,
    cancel: threading.Event | None = None,
) -> Verdict:
    """A winning line, a proof that there is none, or neither.

    Setting `cancel` ends the search within milliseconds, with the best line so far if there is
    one. Any number of threads may solve at once.
    """
    warm_up()
    deadline = Deadline.after(budget.limit, cancel)
    task = _Task(board, rules, budget)
    answer = task.first_answer(deadline)
    if (
        isinstance(answer, Unsolvable)
        and rules.auto == Auto.GREEDY
        and rules.automatic_moves(board)
    ):
        # Most apps send nothing home until the player has moved, and that move may save the game.
        task = replace(task, opens_freely=True)
        answer = task.first_answer(deadline)
    if not isinstance(answer, Line):
        return answer
    line = task.shortened(answer, Deadline.after(budget.think, cancel))
    return Solved(line.replay(board, rules))


@dataclass(frozen=True, slots=True)
class _Task:
    board: Board
    rules: Rules
    budget: Budget
    opens_freely: bool = False

    def first_answer(self, deadline: Deadline) -> Line | Unsolvable | GaveUp:
        attempts = zip(self._capacities(), cycle((QUICK, SHORT, SHORT_IN_SINGLE_CARDS)))
        for capacity, weights in attempts:
            style = Style(weights, greedy=False, opens_freely=self.opens_freely)
            outcome = search_best_first(self.board, self.rules, style, deadline, capacity=capacity)
            if outcome.line:
                return outcome.line
            if outcome.status is Status.EXHAUSTED:
                return Unsolvable(outcome.expanded)
            if line := self._rescue(capacity, deadline):
                return line
            if not deadline.seconds_left:
                reason = Reason.CANCELLED if deadline.is_cancelled else Reason.TIME
                return GaveUp(reason, self.budget)
        return GaveUp(Reason.MEMORY, self.budget)

    def shortened(self, first: Line, deadline: Deadline) -> Line:
        """The shortest line that ever wider beams find in the time.

        They send every card home at once, which is quicker and seldom costs a move, unless it
        seems that the board cannot be won that way.
        """
        line, width, greedy = first, FIRST_WIDTH, True
        while line.cost and deadline.seconds_left:
            started = time.perf_counter()
            outcome = self._beam(deadline, width, under=line.cost, greedy=greedy)
            line = outcome.line or line
            saw_everything = outcome.status is Status.EXHAUSTED
            if greedy and line is first and (saw_everything or width >= GREEDY_TRIAL_WIDTH):
                greedy = False
                continue
            affordable = TIME_TO_FILL * deadline.seconds_left / (time.perf_counter() - started)
            wider = int(width * min(affordable, WIDENING))
            wider = min(wider, widest(self.budget.memory, line.cost, greedy))
            if saw_everything or wider <= width:
                break
            width = wider
        return line

    def _capacities(self) -> Iterator[int]:
        most = self.budget.memory // BYTES_PER_POSITION
        yield from (capacity for capacity in CAPACITIES if capacity < most)
        yield most

    def _rescue(self, capacity: int, deadline: Deadline) -> Line | None:
        width = capacity // POSITIONS_PER_RESCUE_WIDTH
        return self._beam(deadline, width, under=RESCUE_UNDER, greedy=False).line

    def _beam(self, deadline: Deadline, width: int, *, under: int, greedy: bool) -> Outcome:
        weights = SHORT_IN_SINGLE_CARDS if self.rules.runs == Runs.SINGLE else SHORT
        style = Style(weights, greedy, self.opens_freely)
        width = max(min(width, widest(self.budget.memory, under, greedy)), 1)
        return search_beam(self.board, self.rules, style, deadline, width=width, under=under)
