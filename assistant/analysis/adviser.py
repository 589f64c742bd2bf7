"""Keeps a plan while it still wins, or finds another."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.analysis.doubts import Doubts, Undecided, WhyUnproved, decide, possible_boards
from assistant.analysis.plan import Plan
from assistant.analysis.review import Lost
from assistant.game import Auto, Board, Rules
from assistant.solver import Budget, Unsolvable, is_compiled, warm_up
from assistant.solver.verdicts import MEGABYTE

PLANS_KEPT = 3  # so that a stray move and its undo lead back to the same plan
LITTLE_MEMORY = 96 * MEGABYTE  # over a million positions
COMPILING = "Compiling the solver. This happens once, and takes about 15 seconds."


class Effort(Enum):
    PROMPT = auto()  # a longer wait needs a word
    PATIENT = auto()  # for a player who thinks meanwhile, and has other programs open
    THOROUGH = auto()  # for one who waits


BUDGETS = {
    Effort.PROMPT: Budget(think=0.03, limit=0.15, memory=LITTLE_MEMORY),
    Effort.PATIENT: Budget(think=0.03, limit=60, memory=LITTLE_MEMORY),
    Effort.THOROUGH: Budget(),
}


def load_solver(say: Callable[[str], None]) -> None:
    """Ahead of any board, so that none is said to have taken this time."""
    if not is_compiled():
        say(COMPILING)
    warm_up()


@dataclass(frozen=True, slots=True)
class Adviser:
    plans: tuple[Plan, ...] = ()  # the latest first

    def keeping(self, plan: Plan) -> Adviser:
        return self if plan in self.plans else Adviser((plan, *self.plans)[:PLANS_KEPT])

    def advise(
        self,
        board: Board,
        doubts: Doubts,
        rules: Rules,
        effort: Effort,
        cancel: threading.Event | None = None,
        *,
        is_auto_sure: bool = True,
    ) -> Plan | Lost | Undecided:
        """A guess at which cards the app sends home never makes a game lost."""
        budget = BUDGETS[effort]
        found = self._kept(board, doubts, rules) or decide(board, doubts, rules, budget, cancel)
        if not isinstance(found, Unsolvable):
            return found
        if rules.auto is Auto.GREEDY and not is_auto_sure:
            unforced = decide(board, doubts, replace(rules, auto=Auto.NONE), budget, cancel)
            if not isinstance(unforced, Unsolvable):
                return Undecided(WhyUnproved.GUESSED_AUTO)
        return Lost(board, cells=rules.cells)

    def _kept(self, guess: Board, doubts: Doubts, rules: Rules) -> Plan | None:
        """The shortest that still wins, so that following any of them only lowers the count."""
        # Only a plan that was made for a greedy app allows for the cards that it takes.
        is_greedy = rules.auto is Auto.GREEDY
        usable = [plan for plan in self.plans if (plan.rules.auto is Auto.GREEDY) == is_greedy]
        for board in possible_boards(guess, doubts):
            if any(plans := [plan.adapted(board, rules) for plan in usable]):
                return min(filter(None, plans), key=lambda plan: len(plan.moves))
        return None
