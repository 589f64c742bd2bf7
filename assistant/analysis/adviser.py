"""Keeps a plan while it still wins, or finds another."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.analysis.doubts import Doubts, Undecided, WhyUnproved, decide, possible_boards
from assistant.analysis.plan import Plan
from assistant.analysis.review import Lost, TakingBack, taking_back
from assistant.game import Auto, Board, Rules
from assistant.solver import Budget, Unsolvable, is_compiled, warm_up
from assistant.solver.verdicts import MEGABYTE

PLANS_KEPT = 3  # so that a stray move and its undo lead back to the same plan
LITTLE_MEMORY = 96 * MEGABYTE  # over a million positions
COMPILING = "Compiling the solver. This happens once, and takes about 20 seconds."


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
        is_take_back_known: bool = True,
    ) -> Plan | Lost | Undecided:
        """A guess at which cards the app sends home never makes a game lost."""
        budget = BUDGETS[effort]
        found = self._kept(board, doubts, rules) or decide(board, doubts, rules, budget, cancel)
        if not isinstance(found, Unsolvable):
            return found
        for sends in () if is_auto_sure else kinder_autos(rules):
            other = decide(board, doubts, replace(rules, auto=sends), budget, cancel)
            if not isinstance(other, Unsolvable):
                return Undecided(WhyUnproved.GUESSED_AUTO, rules.is_challenge)
        rescue = TakingBack.NO_HELP if is_take_back_known else taking_back(board, doubts, rules)
        return Lost(board, None, rules.cells, rules.goal, rules.within, rescue)

    def _kept(self, guess: Board, doubts: Doubts, rules: Rules) -> Plan | None:
        """The shortest that still wins, so that following any of them only lowers the count."""
        # Only a plan that was made for a greedy app allows for the cards that it takes.
        is_greedy = rules.auto is Auto.GREEDY
        usable = [plan for plan in self.plans if (plan.rules.auto is Auto.GREEDY) == is_greedy]
        usable = [plan for plan in usable if plan.rules.goal == rules.goal]
        for board in possible_boards(guess, doubts):
            if any(plans := [plan.adapted(board, rules) for plan in usable]):
                return min(filter(None, plans), key=lambda plan: len(plan.moves))
        return None


def kinder_autos(rules: Rules) -> list[Auto]:
    """What else the app may do, under which a board that is lost by these rules might not be."""
    if rules.within is not None:  # each card that it sends home saves a move
        others = {Auto.NONE: [Auto.SAFE, Auto.GREEDY], Auto.SAFE: [Auto.NONE]}
        return others.get(rules.auto, [Auto.SAFE, Auto.NONE])
    is_harmful = rules.auto is Auto.GREEDY or (rules.auto is Auto.SAFE and rules.take_back)
    return [Auto.NONE] * is_harmful
