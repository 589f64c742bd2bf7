"""From a reading to what the player should do, by a plan that is kept while it holds."""

from __future__ import annotations

import threading

from assistant.game import DECK, Auto, Rules
from assistant.live.doubts import Undecided, decide, possible_boards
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
        outcome = self._kept_plan(reading, rules) or decide(
            board, reading.doubts, rules, Budget(), self._cancel
        )
        if isinstance(outcome, Plan):
            self._plan = outcome
            return place_move(reading, outcome, profile, tries)
        return Lost(board) if isinstance(outcome, Unsolvable) else outcome

    def is_last_move(self, hint: Hint, profile: Profile) -> bool:
        """Whether the app has nothing left to do after it but send the other cards home."""
        board = Rules().play(hint.board, hint.move)
        finish = Auto.NONE if self._choices.over(profile).auto is Auto.NONE else Auto.GREEDY
        return sum(board.foundations) + len(Rules(auto=finish).automatic_moves(board)) == len(DECK)

    def _kept_plan(self, reading: Reading, rules: Rules) -> Plan | None:
        if not self._plan:
            return None
        boards = possible_boards(reading.board, reading.doubts)
        return next(filter(None, (self._plan.adapted(board, rules) for board in boards)), None)
