"""From a reading to what the player should do, by a plan that is kept while it holds."""

from __future__ import annotations

import threading
from dataclasses import replace

from assistant.game import Runs
from assistant.live.doubts import Undecided, decide
from assistant.live.events import Lost, Won
from assistant.live.hint import Hint
from assistant.live.placing import place_move
from assistant.live.plan import Plan
from assistant.live.profile import Profile, RuleChoices
from assistant.solver import Budget, Unsolvable
from assistant.vision import Reading


class Adviser:
    def __init__(self, choices: RuleChoices, cancel: threading.Event) -> None:
        self._choices, self._cancel = choices, cancel
        self._plan: Plan | None = None

    def advise(
        self, reading: Reading, profile: Profile, tries: int = 0
    ) -> Hint | Won | Lost | Undecided:
        """`tries` counts the moves that the app has refused on this board."""
        board, rules = reading.board, self._choices.over(profile)
        if board.is_won:
            return Won()
        kept = self._plan.adapted(board, rules) if self._plan else None
        outcome = kept or decide(board, reading.doubts, rules, Budget(), self._cancel)
        if isinstance(outcome, Plan):
            self._plan = outcome
            return place_move(reading, outcome.moves[0], len(outcome.moves), profile, tries)
        return Lost(board) if isinstance(outcome, Unsolvable) else outcome

    def give_up_runs(self) -> None:
        """Single cards work in every app. The player's own choice stands."""
        self._choices = replace(self._choices, runs=self._choices.runs or Runs.SINGLE)
