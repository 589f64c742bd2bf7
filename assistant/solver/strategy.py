"""Solving a board: first any win or a proof, then ever shorter wins, then the replay."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.game import Auto, Board, Rules, Variant
from assistant.solver.deadline import Deadline
from assistant.solver.fewest_moves import FewestMoves
from assistant.solver.first_answer import first_answer
from assistant.solver.line import Line
from assistant.solver.machine_code import warm_up
from assistant.solver.problem import Problem
from assistant.solver.shortening import shortened
from assistant.solver.verdicts import Budget, GaveUp, Reason, Solved, Unsolvable, Verdict

# Under a limit on moves.
FOR_A_QUICK_PROOF = 0.01  # seconds, which settle a limit that is far too low
FOR_ANY_LINE = 0.3  # of the time, which settles a game that is lost however long the line

BEFORE_WIDER_BEAMS, FOR_WIDER_BEAMS = 0.5, 0.5  # seconds, when proving a line shortest


def solve(
    board: Board,
    rules: Rules = Rules(),  # noqa: B008 (frozen)
    budget: Budget = Budget(),  # noqa: B008
    *,
    cancel: threading.Event | None = None,
) -> Verdict:
    """A line that meets the rules' goal within their limit, a proof that there is none, or neither.

    Setting `cancel` ends the search within milliseconds, with the best line so far if there is
    one. Any number of threads may solve at once.
    """
    warm_up()
    if rules.goal.is_met(board):
        return Solved(())
    problem, deadline = Problem(board, rules, budget), Deadline.after(budget.limit, cancel)
    if rules.is_challenge:
        found = _counted(problem, deadline)
        return Solved(found.moves) if isinstance(found, FewestMoves) else found
    problem, answer = _any_line(problem, deadline)
    if not isinstance(answer, Line):
        return answer
    line = shortened(problem, Deadline.after(budget.think, cancel), under=answer.cost) or answer
    return Solved(line.replay(board, rules))


def solve_shortest(
    board: Board,
    rules: Rules = Rules(),  # noqa: B008 (frozen)
    budget: Budget = Budget(),  # noqa: B008
    *,
    cancel: threading.Event | None = None,
    progress: Callable[[int, int], None] = lambda at_least, length: None,
) -> Verdict:
    """As `solve`, but it goes on until its line is proved shortest or `budget.limit` is spent.

    `progress` is called often, with the proved lower bound and the length of the best line so far.
    """
    warm_up()
    if rules.goal.is_met(board):
        return Solved((), at_least=0, is_shortest=True)
    deadline = Deadline.after(budget.limit, cancel)
    found = _counted(Problem(board, rules, budget), deadline)
    if not isinstance(found, FewestMoves):
        return found

    def tell() -> None:
        progress(found.at_least, found.length)

    # A line that is a move too long makes the proof dearer than looking for a better one does.
    found.prove(found.length, deadline.within(BEFORE_WIDER_BEAMS), tell)
    if found.at_least < found.length and deadline.seconds_left:
        found.shorten(deadline.within(FOR_WIDER_BEAMS))
        found.prove(found.length, deadline, tell)
    return Solved(found.moves, found.at_least, is_shortest=found.at_least == found.length)


def _counted(problem: Problem, deadline: Deadline) -> FewestMoves | Unsolvable | GaveUp:
    """With a line that is within the limit, if the rules have one, and has been shortened."""
    found, limit, seconds = FewestMoves(problem), problem.rules.within, problem.budget.limit
    if limit is None:
        if not isinstance(answer := _any_line(problem, deadline)[1], Line):
            return answer
        found.offer(answer)
    else:
        found.prove(limit + 1, deadline.within(FOR_A_QUICK_PROOF))
        if found.at_least <= limit < found.length:
            answer = _any_line(problem, deadline.within(FOR_ANY_LINE * seconds))[1]
            if isinstance(answer, Unsolvable):
                return answer
            found.offer(answer if isinstance(answer, Line) else None)
        found.settle(limit, deadline)
        if found.at_least > limit:
            return Unsolvable(found.expanded)
        if found.length > limit:
            reason = Reason.MEMORY if found.is_out_of_memory else deadline.reason
            return GaveUp(reason, problem.budget)
    if found.at_least < found.length:
        found.shorten(Deadline.after(problem.budget.think, deadline.cancel))
    return found


def _any_line(problem: Problem, deadline: Deadline) -> tuple[Problem, Line | Unsolvable | GaveUp]:
    """With the form of the problem that gave the answer. A limit on moves is ignored."""
    for form in _ever_freer(problem):
        if not isinstance(answer := first_answer(form, deadline), Unsolvable):
            break
    return form, answer


def _ever_freer(problem: Problem) -> Iterator[Problem]:
    """Few boards need what the later forms allow, and those take longer to search."""
    rules = problem.rules
    yield replace(problem, rules=replace(rules, take_back=False))
    if rules.game == Variant.BAKERS:
        return  # a card at home could hold only its own suit, which is home too
    may_take_back = rules.take_back and rules.auto != Auto.GREEDY
    if may_take_back:
        yield problem
    if (may_take_back or rules.auto == Auto.GREEDY) and rules.automatic_moves(problem.board):
        # Most apps send nothing home until the player has moved, and that move may save the game.
        yield replace(problem, opens_freely=True)
