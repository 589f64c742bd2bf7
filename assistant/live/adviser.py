"""From a reading to what the player should do, by a plan that is kept while it holds."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from assistant.analysis.doubts import Undecided, decide, possible_boards
from assistant.analysis.plan import Plan
from assistant.game import Auto, Rules
from assistant.hints.hint import Hint
from assistant.hints.placing import place_move
from assistant.live.events import Lost, Won
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import Profile, overruled
from assistant.solver import Budget, Unsolvable
from assistant.vision import Reading

log = logging.getLogger(__name__)

PLANS_KEPT = 3  # so that a stray move and its undo lead back to the same plan
ONLY_IF_GREEDY = Undecided("it is lost only if the app does send every card home")

Answer = Hint | Won | Lost | Undecided
# Gives the plan to go by, and how often the app has refused its first move.
Reviser = Callable[[Plan, Rules], tuple[Plan, int]]


class Adviser:
    def __init__(self, flags: Overrides, cancel: threading.Event) -> None:
        self.flags = flags  # what the player has said of the rules, which outranks any profile
        self._cancel = cancel
        self._plans: deque[Plan] = deque(maxlen=PLANS_KEPT)
        self._planned_for = Rules()

    def rules(self, profile: Profile) -> Rules:
        ways = overruled(profile, self.flags)
        return Rules(ways.runs, ways.cells, ways.auto)

    def advise(
        self,
        reading: Reading,
        profile: Profile,
        budget: Budget = Budget(),  # noqa: B008 (frozen)
        cancel: threading.Event | None = None,
        revise: Reviser = lambda plan, _: (plan, 0),
    ) -> Answer:
        board, rules, cancel = reading.board, self.rules(profile), cancel or self._cancel
        if board.is_won:
            return Won()
        outcome = self._kept_plan(reading, rules) or decide(
            board, reading.doubts, rules, budget, cancel
        )
        log.debug("%s, under %s", type(outcome).__name__, rules)
        if isinstance(outcome, Plan):
            outcome, tries = revise(outcome, rules)
            if outcome not in self._plans:
                self._plans.append(outcome)
            return place_move(reading, outcome, overruled(profile, self.flags), tries)
        if isinstance(outcome, Undecided):
            return outcome
        if rules.auto is Auto.GREEDY and profile.is_auto_guessed and not self.flags.auto:
            unhurried = replace(rules, auto=Auto.NONE)
            if not isinstance(decide(board, reading.doubts, unhurried, budget, cancel), Unsolvable):
                return ONLY_IF_GREEDY
        return Lost(board, cells=rules.cells)

    def _kept_plan(self, reading: Reading, rules: Rules) -> Plan | None:
        """The shortest that still wins, so that following any of them only lowers the count."""
        if (rules.auto is Auto.GREEDY) != (self._planned_for.auto is Auto.GREEDY):
            self._plans.clear()
        self._planned_for = rules
        for board in possible_boards(reading.board, reading.doubts):
            plans = [plan.adapted(board, rules) for plan in reversed(self._plans)]
            if any(plans):
                return min(filter(None, plans), key=lambda plan: len(plan.moves))
        return None
