"""Where moves are counted: short lines to a goal, and proofs that there is no shorter one.

A goal of two sixes can be met with any two suits. Each such choice is a `Problem` of its own, since
a search can be guided and bounded far better once it knows which cards it wants.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from assistant.game import Move
from assistant.solver.deadline import Deadline
from assistant.solver.kernel.search import Status
from assistant.solver.line import Line
from assistant.solver.problem import Problem
from assistant.solver.shortening import FIRST_WIDTH, WIDENING, shortened

NO_LINE = 10**6  # its length, until there is one
LONGEST_TRIAL = 120  # moves besides the wanted cards' own; more than any goal needs
NEAR_MISS = 3  # moves: a choice of suits that a narrow beam leaves further behind seldom catches up
MOST_CHOICES = 3  # that share the time for shortening
FIRST_VISITS = 2**12
PROOF_GROWTH = 24  # room for so many times the visits of the last length that was tried


class FewestMoves:
    """Closes in on the shortest line's length: with beams from above, and proofs from below."""

    def __init__(self, problem: Problem) -> None:
        self._problem, goal = problem, problem.rules.goal
        self._choices = [
            replace(problem, wanted=cards) for cards in combinations(goal.cards, goal.count)
        ]
        self.moves: tuple[Move, ...] = ()
        self.length = NO_LINE  # of those, as the rules count it
        self.at_least = 1  # proved of every line, as the goal is not met yet
        self.expanded = 0  # by the proofs
        self._to_prove = NO_LINE
        self._proofs = self._prove_ever_longer()
        self.is_out_of_memory = False

    def offer(self, line: Line | None) -> int:
        """Keeps it if it is the shortest so far, and returns its length."""
        if not line:
            return NO_LINE
        board, rules = self._problem.board, self._problem.rules
        moves = line.replay(board, rules)
        if (length := rules.moves_counted(board, moves)) < self.length:
            self.moves, self.length = moves, length
        return length

    def shorten(self, deadline: Deadline) -> None:
        choices = self._choices
        if len(choices) > 1:
            lengths = {
                choice: self._try(choice, deadline, FIRST_WIDTH, self.length + NEAR_MISS)
                for choice in choices
            }
            ranked = sorted(choices, key=lengths.__getitem__)[:MOST_CHOICES]
            choices = [each for each in ranked if lengths[each] <= lengths[ranked[0]] + NEAR_MISS]
        for turn, choice in enumerate(choices):
            share = deadline.within(deadline.seconds_left / (len(choices) - turn))
            under = min(self.length - choice.sure_moves, LONGEST_TRIAL)
            self.offer(shortened(choice, share, under=under))

    def settle(self, limit: int, deadline: Deadline) -> None:
        """Until a line is within the limit, or none can be. Beams and proofs share the time."""
        width = FIRST_WIDTH
        while self.at_least <= limit < self.length and deadline.seconds_left:
            started = time.perf_counter()
            for choice in self._choices:
                if self.length > limit:
                    self._try(choice, deadline, width, limit + 1)
            if self.length <= limit or self.is_out_of_memory:
                return
            self.prove(limit + 1, deadline.within(time.perf_counter() - started))
            width *= WIDENING

    def prove(
        self, length: int, deadline: Deadline, tell: Callable[[], None] = lambda: None
    ) -> None:
        """That no line is shorter than this, or else which is the shortest. It can be resumed."""
        self._to_prove = length
        while self.at_least < min(length, self.length) and not self.is_out_of_memory:
            next(self._proofs, None)
            tell()
            if not deadline.seconds_left:
                return

    def _try(self, choice: Problem, deadline: Deadline, width: int, shorter_than: int) -> int:
        under = min(shorter_than - choice.sure_moves, LONGEST_TRIAL)
        with suppress(MemoryError):
            if under > 0 and deadline.seconds_left:
                return self.offer(choice.beam(deadline, width, under=under, greedy=False).line)
        return NO_LINE

    def _prove_ever_longer(self) -> Iterator[None]:
        """Pauses after each slice, and ends only for lack of memory.

        Each move more takes some four times as long, so it tries only every other length.
        """
        visits = dict.fromkeys(self._choices, FIRST_VISITS)
        with suppress(MemoryError):
            while True:
                last = min(self._to_prove, self.length) - 1
                longest = self.at_least + (last - self.at_least) % 2
                for choice in self._choices:
                    if choice.sure_moves <= longest < self.length:
                        before = self.expanded
                        yield from self._search(choice, longest, visits[choice])
                        visits[choice] = max((self.expanded - before) * PROOF_GROWTH, FIRST_VISITS)
                if longest < self.length:
                    self.at_least = longest + 1
                yield
        self.is_out_of_memory = True

    def _search(self, choice: Problem, longest: int, visits: int) -> Iterator[None]:
        before = self.expanded
        for outcome in choice.depth_first(longest + 1 - choice.sure_moves, visits):
            self.expanded = before + outcome.expanded
            if outcome.line and self.offer(outcome.line) > longest:
                raise RuntimeError(f"the search miscounted a line on {choice.board!r}")
            if outcome.status is Status.OUT_OF_ROOM:
                raise MemoryError
            if outcome.status is Status.UNFINISHED:
                yield
