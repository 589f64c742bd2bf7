"""A board to be won, and the searches of it that its budget has the memory for."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.game import Auto, Board, Card, Rules, Runs
from assistant.solver.deadline import Deadline
from assistant.solver.searches import (
    Outcome,
    largest_capacity,
    largest_table,
    largest_width,
    search_beam,
    search_best_first,
    search_depth_first,
)
from assistant.solver.terms import Style
from assistant.solver.verdicts import Budget
from assistant.solver.weights import TUNED, Weights


@dataclass(frozen=True, slots=True)
class Problem:
    board: Board
    rules: Rules
    budget: Budget
    opens_freely: bool = False  # nothing goes home before the first move
    wanted: tuple[Card, ...] = ()  # as in `Style`

    @property
    def sure_moves(self) -> int:
        """What a line's length is above its cost: the player's moves home of the wanted cards."""
        if self.rules.auto != Auto.NONE:
            return 0
        return sum(max(card.rank - self.board.height(card.suit), 0) for card in self.wanted)

    def best_first(
        self,
        weights: Weights,
        deadline: Deadline,
        capacity: int,
        *,
        blind: bool,
        hasty: bool = False,
    ) -> Outcome:
        style = self._style(weights, greedy=False)
        capacity = min(capacity, largest_capacity(self.budget.memory))
        return search_best_first(
            self.board, self.rules, style, deadline, capacity=capacity, blind=blind, hasty=hasty
        )

    def beam(self, deadline: Deadline, width: int, *, under: int, greedy: bool) -> Outcome:
        style = self._style(TUNED[self._aim_of_beams], greedy=greedy)
        width = min(width, largest_width(self.budget.memory, under, greedy=style.greedy))
        return search_beam(self.board, self.rules, style, deadline, width=width, under=under)

    def depth_first(self, under: int, visits: int) -> Iterator[Outcome]:
        style = self._style(TUNED["short"], greedy=False)
        visits = min(visits, largest_table(self.budget.memory))
        return search_depth_first(self.board, self.rules, style, under=under, visits=visits)

    @property
    def _aim_of_beams(self) -> str:
        if self.wanted and not self.rules.goal.is_win:
            return "goal"
        return "short-single" if self.rules.runs == Runs.SINGLE else "short"

    def _style(self, weights: Weights, *, greedy: bool) -> Style:
        if self.wanted and self.rules.auto != Auto.NONE:  # only what the app sends home is free
            return Style(weights, greedy=False, opens_freely=True, wanted=self.wanted)
        return Style(weights, greedy, self.opens_freely, self.wanted)
