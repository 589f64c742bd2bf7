"""Learns an app's ways from the moves that it takes and refuses, whoever makes them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from assistant.analysis.clicks import choices_after
from assistant.analysis.doubts import Doubts
from assistant.analysis.history import Turn
from assistant.analysis.plan import Step
from assistant.game import Auto, Board, Pile, Rules, Runs, Variant
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import Profile, Source
from assistant.profiles.refusals import Attempt, Fault, TopRow, Way, is_open, likeliest_cause
from assistant.profiles.variants import forbidding, is_forecell_deal, suspect_after_refusal

REFUSALS_TO_ASK = 2  # of a card, by the player, before the game is in question: one may be a slip
STRICTEST_FIRST = (Runs.ADDITIVE, Runs.CLASSIC, Runs.DOUBLING)

_AUTO_NEWS = {
    Auto.NONE: "This app leaves the moves home to you.",
    Auto.SAFE: "This app sends safe cards home by itself.",
    Auto.GREEDY: "This app sends every card home that it can; the plan allows for that.",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """What was seen next."""

    attempt: Attempt | None
    board: Board | None  # None if it is as it was
    turns: Sequence[Turn]  # of the game so far, if the last of them is new
    top_row: TopRow
    is_new_game: bool = False  # no earlier board of it is known
    refused: Sequence[Attempt] = ()  # earlier, on the board of the attempt
    doubts: Doubts = ()

    @property
    def is_refusal(self) -> bool:
        return self.attempt is not None and self.board is None

    @property
    def went_astray(self) -> bool:
        """Whether cards moved, but not as was meant."""
        return bool(self.attempt and self.board and not _was_made(self.attempt.step, self.board))

    def cause(self, profile: Profile) -> Way | Fault | None:
        """Of a refusal."""
        assert self.attempt
        return likeliest_cause(profile, self.top_row, (*self.refused, self.attempt), self.doubts)


def learned(profile: Profile, outcome: Outcome) -> Profile:
    attempt, top_row = outcome.attempt, outcome.top_row
    if top_row.tells_sides:
        profile = profile.believing(Overrides(foundations=top_row.foundations_side), Source.CARDS)
    if outcome.is_new_game and outcome.board:
        profile = _at_the_start(profile, outcome.board)
    if outcome.turns:
        profile = _after_turns(profile, outcome.turns)
    if profile.has_refused_an_ace and None not in top_row.suits:
        profile = _guessing(profile, suits=top_row.suits)
    if not attempt:
        return profile
    if outcome.is_refusal:
        return _after_refusal(profile, attempt, outcome.cause(profile))
    if attempt.answered and attempt.answered.app_chooses:
        return _after_a_click(profile, attempt, outcome.turns)
    if outcome.went_astray:
        return profile if attempt.by_player else _after_going_astray(profile, attempt, outcome)
    if any(each.is_careful and each.way == attempt.way for each in outcome.refused):
        profile = replace(profile, aim=profile.aim + len(outcome.refused))  # only that differed
    return profile if attempt.by_player else _with_gesture(profile, attempt, attempt.step)


def suspected_game(profile: Profile, refused: Step) -> Variant | None:
    """Another game, in which this move would be refused, unless the game is known."""
    return None if profile.game.is_sure else suspect_after_refusal(refused, profile.ruled_out)


def ways_to_save(profile: Profile) -> Overrides:
    """What has been learned that is worth starting from next time."""
    gesture = profile.gesture if profile.gesture.is_sure else None
    home = profile.home if profile.home.value is not profile.gesture.value else None
    beliefs = {"runs": profile.runs, "auto": profile.auto, "suits": profile.suits}
    values: dict[str, Any] = {
        name: belief.value
        for name, belief in (beliefs | {"gesture": gesture, "home": home}).items()
        if belief and belief.source is Source.LEARNED
    }
    return Overrides(**values)


def change_in_words(before: Profile, now: Profile) -> str:
    """What has been learned, in words for the player."""
    if (game := now.game.value) is not before.game.value:
        was = before.game.value.full_name
        return f"{was} forbids that move, so the hints are now for {game.full_name}."
    if now.take_back.value != before.take_back.value:
        lets = "lets" if now.take_back.value else "does not let"
        return f"This app {lets} cards come back from home."
    if now.runs.value is not before.runs.value:
        if now.runs.value is Runs.SINGLE:
            return "That run snapped back, so cards now move one at a time."
        return "This app does move runs, so they are used again."
    if now.gesture.value.app_chooses and not before.gesture.value.app_chooses:
        return "This app chooses where a clicked card goes; the plan allows for that."
    side = now.foundations
    if side.source is Source.LEARNED and side.value is not before.foundations.value:
        return f"That card snapped back, so the foundations seem to be on the {side.value}."
    return _AUTO_NEWS[now.auto.value] if now.auto.value is not before.auto.value else ""


def _at_the_start(profile: Profile, board: Board) -> Profile:
    """The player may have chosen another game since the last, so no game stays ruled out."""
    is_open = not profile.game.is_sure and profile.game.value is not Variant.FORECELL
    suspect = Variant.FORECELL if is_open and is_forecell_deal(board) else None
    return replace(profile, ruled_out=frozenset(), suspect=suspect, refusals_of_a_card=0)


def _of_the_game(profile: Profile, step: Step) -> Profile:
    """What a move that was made shows of the game's own rules."""
    if step.move.source is Pile.HOME and not profile.take_back.value:
        profile = profile.believing(Overrides(take_back=True), Source.LEARNED)
    forbidden_in = forbidding(step)
    if profile.game.value in forbidden_in:
        profile = _guessing(profile, game=next(g for g in Variant if g not in forbidden_in))
    is_settled = profile.suspect in (*forbidden_in, profile.game.value)
    suspect = None if is_settled else profile.suspect
    return replace(profile, ruled_out=profile.ruled_out | forbidden_in, suspect=suspect)


def _after_turns(profile: Profile, turns: Sequence[Turn]) -> Profile:
    profile = _of_the_game(profile, turns[-1].step)
    profile = replace(profile, auto_moves=profile.auto_moves.after(turns))
    if (auto := profile.auto_moves.rule(profile.auto.value)) is not profile.auto.value:
        profile = _guessing(profile, auto=auto)
    if turns[-1].move.count > 1:
        profile = replace(profile, has_taken_a_run=True)
    if not _has_room(profile.rules, turns[-1].step):
        profile = _guessing(profile, runs=_limit_that_fits(profile, turns[-1].step))
    return profile


def _after_refusal(profile: Profile, attempt: Attempt, cause: Way | Fault | None) -> Profile:
    step = attempt.step
    if cause is Fault.RUN_TOO_LONG:
        return _in_single_cards(profile, step)
    if cause is Fault.NO_TAKING_BACK:
        return profile.believing(Overrides(take_back=False), Source.LEARNED)
    if attempt.by_player and cause is None and (suspect := suspected_game(profile, step)):
        profile = replace(profile, refusals_of_a_card=profile.refusals_of_a_card + 1)
        if profile.refusals_of_a_card >= REFUSALS_TO_ASK:
            return replace(profile, suspect=suspect, refusals_of_a_card=0)
    if attempt.way.foundation is not None:
        profile = replace(profile, has_refused_an_ace=True)
    if isinstance(cause, Way) and cause.side is not attempt.way.side:
        return _guessing(profile, foundations=cause.side)
    return profile


def _after_going_astray(profile: Profile, attempt: Attempt, outcome: Outcome) -> Profile:
    """A card that went somewhere else was sent there by the press alone."""
    if attempt.step.move.count > 1:
        return _in_single_cards(profile, attempt.step)
    is_that_card = any(turn.step.cards == attempt.step.cards for turn in outcome.turns[-1:])
    if is_that_card and is_open(profile.gesture):
        return _guessing(profile, gesture=Gesture.ONE_CLICK)
    return profile


def _after_a_click(profile: Profile, attempt: Attempt, turns: Sequence[Turn]) -> Profile:
    """With the gesture that made the app move the card, and where it put that."""
    steps = (turn.step for turn in reversed(turns) if turn.board == attempt.step.board)
    step = next(steps, attempt.step)
    if profile.gesture.value.app_chooses or step.move.target is not Pile.HOME:
        profile = replace(profile, choices=choices_after(step, profile.choices, profile.rules))
    if attempt.answered is Gesture.DOUBLE_CLICK is not attempt.way.gesture:
        # That was only the end of a selection, and says nothing of how the others move.
        return _with_gesture(profile, attempt, step) if step.move.target is Pile.HOME else profile
    return profile if attempt.by_player else _with_gesture(profile, attempt, step)


def _with_gesture(profile: Profile, attempt: Attempt, made: Step) -> Profile:
    """Many apps send a card home at a click, and take drags for the rest."""
    gesture, is_home = attempt.answered or attempt.way.gesture, made.move.target is Pile.HOME
    is_unclear = attempt.is_probe and not attempt.answered  # which of several was answered late
    if is_unclear or not is_open(profile.gesture):
        return profile
    if is_home:
        profile = profile.believing(Overrides(home=gesture), Source.LEARNED)
    if is_home and (gesture.app_chooses or profile.gesture.is_sure):
        return profile
    return profile.believing(Overrides(gesture=gesture), Source.LEARNED)


def _guessing(profile: Profile, **values: Any) -> Profile:
    return profile.believing(Overrides(**values), Source.LEARNED, is_sure=False)


def _in_single_cards(profile: Profile, refused: Step) -> Profile:
    profile = replace(profile, refused_runs=(*profile.refused_runs, refused))
    return _guessing(profile, runs=Runs.SINGLE)


def _limit_that_fits(profile: Profile, step: Step) -> Runs:
    """If none fits the refusals too, those were slips of the hand."""
    for runs in STRICTEST_FIRST:
        rules = replace(profile.rules, runs=runs)
        if _has_room(rules, step) and not any(_has_room(rules, r) for r in profile.refused_runs):
            return runs
    return Runs.DOUBLING


def _has_room(rules: Rules, step: Step) -> bool:
    return step.move.count <= rules.longest_run(step.board, step.move.target)


def _was_made(step: Step, board: Board) -> bool:
    """An app may choose the cell or the empty column, and may send the card on home."""
    card, target = step.cards[0], step.move.target
    if card.rank <= board.height(card.suit):
        return True
    if target.is_column and step.board.cards(target):
        return card in board.cards(target)
    if target.is_cell:
        return card in board.cells
    return target is not Pile.HOME and any(column[:1] == (card,) for column in board.columns)
