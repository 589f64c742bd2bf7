"""Ever wider beams, each of which looks for a shorter line than the best so far."""

import time

from assistant.solver.deadline import Deadline
from assistant.solver.kernel.search import Status
from assistant.solver.line import Line
from assistant.solver.problem import Problem
from assistant.solver.searches import largest_width

FIRST_WIDTH = 32  # takes a millisecond, and does most of the shortening
WIDENING = 8  # so that all the earlier beams together cost a small share of the last
HEADROOM = 1.5  # the last beam paces itself, and may prove quicker than the one before it
GREEDY_TRIAL_WIDTH = 256  # if a greedy beam this wide finds nothing, greed may be what loses


def shortened(problem: Problem, deadline: Deadline, *, under: int) -> Line | None:
    """The shortest line that the beams find in the time, if they find any that costs less.

    They send every card home at once, which is quicker and seldom costs a move, unless it seems
    that the board cannot be won that way.
    """
    line, width, greedy = None, FIRST_WIDTH, True
    while under > 0 and deadline.seconds_left:
        started = time.perf_counter()
        try:
            outcome = problem.beam(deadline, width, under=under, greedy=greedy)
        except MemoryError:
            break
        if outcome.line:
            line, under = outcome.line, outcome.line.cost
        saw_everything = outcome.status is Status.EXHAUSTED
        if greedy and not line and (saw_everything or width >= GREEDY_TRIAL_WIDTH):
            greedy = False
            continue
        wider = int(width * _growth(deadline.seconds_left / (time.perf_counter() - started)))
        wider = min(wider, largest_width(problem.budget.memory, max(under, 1), greedy=greedy))
        if saw_everything or wider <= width:
            break
        width = wider
    return line


def _growth(repeats: float) -> float:
    """Given how often the last beam would fit into the time that is left."""
    return WIDENING if repeats > WIDENING**2 / 2 else HEADROOM * repeats
