"""Learns an app's ways from what it does with the player's moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from assistant.analysis.history import Turn
from assistant.analysis.plan import Step
from assistant.game import Pile, Rank, Rules, Runs
from assistant.hints.hint import Hint
from assistant.profiles.profile import Profile
from assistant.vision import Reading

WARIEST_FIRST = (Runs.ADDITIVE, Runs.CLASSIC, Runs.DOUBLING)


def after_turns(profile: Profile, turns: Sequence[Turn], reading: Reading) -> Profile:
    """The last of these turns has just been made."""
    profile = replace(profile, sending=profile.sending.after(turns))
    if (auto := profile.sending.rule(profile.auto)) is not profile.auto:
        profile = replace(profile, auto=auto, is_auto_guessed=True)
    if not Rules(profile.runs).allows(*turns[-1].step):
        profile = replace(profile, runs=_limit_that_allows(turns[-1].step, profile.refused_runs))
    suits = tuple(suit for suit in reading.suits_at_home if suit is not None)
    return replace(profile, suits=suits) if profile.binds_suits and len(suits) == 4 else profile


def after_refusal(profile: Profile, hint: Hint, reading: Reading) -> Profile:
    """The player made this move, and the cards snapped back."""
    if hint.move.count > 1:
        refused = (*profile.refused_runs, Step(hint.board, hint.move))
        return replace(profile, runs=Runs.SINGLE, refused_runs=refused)
    if hint.move.target.is_cell and not (reading.tells_sides or profile.are_sides_sure):
        side = reading.layout.foundations_side.other
        return replace(profile, foundations=side, is_side_guessed=True)
    if hint.move.target is Pile.HOME and hint.board.moved_cards(hint.move)[0].rank is Rank.ACE:
        return replace(profile, binds_suits=True)
    return profile


def _limit_that_allows(step: Step, refused: Sequence[Step]) -> Runs:
    """If none fits the refusals too, those were slips of the hand."""
    for runs in WARIEST_FIRST:
        rules = Rules(runs)
        if rules.allows(*step) and not any(rules.allows(*other) for other in refused):
            return runs
    return Runs.DOUBLING
