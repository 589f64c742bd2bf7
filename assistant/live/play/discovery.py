"""Finds out how an app is played, from which moves it takes and which it refuses."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from assistant.analysis.plan import Step
from assistant.game import Board, Card, Move, Pile, Rank, Runs
from assistant.geometry import Side
from assistant.hints.hint import Hint
from assistant.live.play.mouse import CAREFUL, Pace
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import Profile
from assistant.vision import Reading

MOST_FAILURES = 3  # of one move
MOST_RUN_FAILURES = 2  # before single cards are tried: one may be an input that was dropped
MOST_HASTY = 2  # quick moves that needed a second try, after which all are careful
PARDON = 0.1  # of one such, for each quick move that did not


class Discovery:
    def __init__(self, pace: Pace) -> None:
        self.found = Overrides()  # what is worth remembering
        self._pace = pace
        self._failures: Counter[tuple[Board, tuple[Card, ...]]] = Counter()
        self._hasty, self._astray = 0.0, 0

    def failures(self, board: Board, move: Move) -> int:
        return self._failures[board, board.moved_cards(move)]

    def is_hopeless(self, hint: Hint, reading: Reading, profile: Profile) -> bool:
        """After three failures, unless a way that might work has not yet been tried."""
        ways = 1 if profile.is_gesture_sure else len(Gesture)
        if _doubts_the_sides(hint, reading, profile):
            ways *= len(Side)
        if _is_ace_home(hint):
            ways = max(ways, reading.suits_at_home.count(None))
        tried = self.failures(hint.board, hint.move)
        return tried >= max(MOST_FAILURES, ways) or self._astray >= MOST_FAILURES

    def pace(self, hint: Hint, profile: Profile) -> Pace:
        is_in_doubt = not profile.is_gesture_sure or self.failures(hint.board, hint.move)
        needs_care = is_in_doubt or self._hasty > MOST_HASTY - 1
        return CAREFUL if needs_care and not self._pace.linger else self._pace

    def moved(self, hint: Hint, board: Board, gesture: Gesture, profile: Profile) -> Profile:
        """The move has led to this board, though perhaps not as was meant."""
        if not _was_made(hint, board):
            self._astray += 1
            return self._in_single_cards(hint, profile) if hint.move.count > 1 else profile
        failures, self._astray = self.failures(hint.board, hint.move), 0
        if profile.is_gesture_sure and self._hasty <= MOST_HASTY - 1:
            self._hasty = self._hasty + 1 if failures else max(self._hasty - PARDON, 0)
        if not profile.is_gesture_sure:
            self.found = replace(self.found, gesture=gesture)
        # Should the game come round to this board again, that counts towards giving up.
        self._failures[hint.board, hint.board.moved_cards(hint.move)] = 1 + (failures > 0)
        binds_suits = profile.binds_suits or (failures > 0 and _is_ace_home(hint))
        return replace(profile, gesture=gesture, is_gesture_sure=True, binds_suits=binds_suits)

    def refused(
        self, hint: Hint, reading: Reading, profile: Profile, *, may_click: bool
    ) -> Profile:
        """With what to try next. `may_click`: a trial click on these cards could do no harm."""
        self._failures[hint.board, hint.board.moved_cards(hint.move)] += 1
        failures = self.failures(hint.board, hint.move)
        if hint.move.count > 1 and failures >= MOST_RUN_FAILURES and profile.is_gesture_sure:
            return self._in_single_cards(hint, profile)
        may_switch = may_click and not profile.is_gesture_sure
        # By turns, the gesture first: apps that take only clicks are the commoner.
        is_the_sides_turn = failures % 2 == 0 or not may_switch
        if is_the_sides_turn and _doubts_the_sides(hint, reading, profile):
            side = reading.layout.foundations_side.other
            return replace(profile, foundations=side, is_side_guessed=True)
        return replace(profile, gesture=profile.gesture.other) if may_switch else profile

    def _in_single_cards(self, hint: Hint, profile: Profile) -> Profile:
        self.found = replace(self.found, runs=Runs.SINGLE)
        refused = (*profile.refused_runs, Step(hint.board, hint.move))
        return replace(profile, runs=Runs.SINGLE, refused_runs=refused)


def _doubts_the_sides(hint: Hint, reading: Reading, profile: Profile) -> bool:
    return hint.move.target.is_cell and not (profile.are_sides_sure or reading.tells_sides)


def _is_ace_home(hint: Hint) -> bool:
    return hint.move.target is Pile.HOME and hint.board.moved_cards(hint.move)[0].rank is Rank.ACE


def _was_made(hint: Hint, board: Board) -> bool:
    """An app may choose the cell or the empty column, and may send the card on home."""
    card, target = hint.board.moved_cards(hint.move)[0], hint.move.target
    if card.rank <= board.height(card.suit):
        return True
    if target.is_column and hint.board.cards(target):
        return card in board.cards(target)
    if target.is_cell:
        return card in board.cells
    return target is not Pile.HOME and any(column[:1] == (card,) for column in board.columns)
