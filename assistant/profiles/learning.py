"""Learns an app's ways from the moves that it takes and refuses, whoever makes them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from assistant.analysis.history import Turn
from assistant.analysis.plan import Step
from assistant.game import Auto, Board, Pile, Rank, Rules, Runs, Suit, Variant
from assistant.geometry import Side
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import Profile, Source
from assistant.profiles.variants import forbidding, is_forecell_deal, suspect_after_refusal

MOUSE_REFUSALS = 2  # of a run, before they are believed: one may be an input that was dropped
REFUSALS_TO_ASK = 2  # of one card, by the player, before the game is in question: one may be a slip
STRICTEST_FIRST = (Runs.ADDITIVE, Runs.CLASSIC, Runs.DOUBLING)

_AUTO_NEWS = {
    Auto.NONE: "This app leaves the moves home to you.",
    Auto.SAFE: "This app sends safe cards home by itself.",
    Auto.GREEDY: "This app sends every card home that it can; the plan allows for that.",
}


class TopRow(NamedTuple):
    """The cells and foundations, as they were read."""

    foundations_side: Side
    tells_sides: bool  # if not, that side is only a guess
    suits: tuple[Suit | None, ...]  # on each foundation, from left to right


@dataclass(frozen=True, slots=True)
class Attempt:
    """A hinted move that was tried."""

    step: Step
    gesture: Gesture | None  # None if the app did not stir
    by_player: bool
    earlier_refusals: int = 0  # of this move on this board
    is_probe: bool = False  # any other gesture could be tried on it without harm


@dataclass(frozen=True, slots=True)
class Outcome:
    """What was seen next."""

    attempt: Attempt | None
    board: Board | None  # None if it is as it was
    turns: Sequence[Turn]  # of the game so far, if the last of them is new
    top_row: TopRow
    is_new_game: bool = False  # no earlier board of it is known

    @property
    def is_refusal(self) -> bool:
        return self.attempt is not None and self.board is None

    @property
    def went_astray(self) -> bool:
        """Whether cards moved, but not as was meant."""
        return bool(self.attempt and self.board and not _was_made(self.attempt.step, self.board))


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
    if attempt and outcome.is_refusal:
        return _after_refusal(profile, attempt, top_row)
    if not attempt or attempt.by_player:
        return profile
    if outcome.went_astray:
        return _in_single_cards(profile, attempt.step) if attempt.step.move.count > 1 else profile
    if profile.gesture.is_sure:
        return profile
    gesture = attempt.gesture or profile.gesture.value
    return profile.believing(Overrides(gesture=gesture), Source.LEARNED)


def ways_to_try(profile: Profile, step: Step, top_row: TopRow) -> int:
    """How many refusals of this move it takes to rule out each guess that could be wrong."""
    ways = 1 if profile.gesture.is_sure else len(Gesture)
    if _questions_the_sides(profile, step):
        ways *= len(Side)
    return max(ways, top_row.suits.count(None)) if _is_ace_home(step) else ways


def suspected_game(profile: Profile, refused: Step) -> Variant | None:
    """Another game, in which this move would be refused, unless the game is known."""
    return None if profile.game.is_sure else suspect_after_refusal(refused, profile.ruled_out)


def ways_to_save(profile: Profile) -> Overrides:
    """What has been learned that is worth starting from next time."""
    gesture = profile.gesture if profile.gesture.is_sure else None
    beliefs = {"runs": profile.runs, "auto": profile.auto, "suits": profile.suits}
    values: dict[str, Any] = {
        name: belief.value
        for name, belief in (beliefs | {"gesture": gesture}).items()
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
    side = now.foundations
    if side.source is Source.LEARNED and side.value is not before.foundations.value:
        return f"That card snapped back, so the foundations seem to be on the {side.value}."
    return _AUTO_NEWS[now.auto.value] if now.auto.value is not before.auto.value else ""


def _at_the_start(profile: Profile, board: Board) -> Profile:
    """The player may have chosen another game since the last, so no game stays ruled out."""
    is_open = not profile.game.is_sure and profile.game.value is not Variant.FORECELL
    suspect = Variant.FORECELL if is_open and is_forecell_deal(board) else None
    return replace(profile, ruled_out=frozenset(), suspect=suspect)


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
    if not _has_room(profile.rules, turns[-1].step):
        profile = _guessing(profile, runs=_limit_that_fits(profile, turns[-1].step))
    return profile


def _after_refusal(profile: Profile, attempt: Attempt, top_row: TopRow) -> Profile:
    """With what to try next."""
    step, refusals = attempt.step, attempt.earlier_refusals + 1
    is_believed = attempt.by_player or (profile.gesture.is_sure and refusals >= MOUSE_REFUSALS)
    if step.move.count > 1 and is_believed:
        return _in_single_cards(profile, step)
    if step.move.source is Pile.HOME and is_believed:
        return profile.believing(Overrides(take_back=False), Source.LEARNED)
    if attempt.by_player and refusals >= REFUSALS_TO_ASK:
        profile = replace(profile, suspect=suspected_game(profile, step))
    if _is_ace_home(step):
        profile = replace(profile, has_refused_an_ace=True)
    # The gesture and the sides change by turns, the gesture first: apps that take only clicks
    # are the commoner.
    if _questions_the_sides(profile, step) and not (attempt.is_probe and refusals % 2):
        return _guessing(profile, foundations=top_row.foundations_side.other)
    return _guessing(profile, gesture=profile.gesture.value.next) if attempt.is_probe else profile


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


def _questions_the_sides(profile: Profile, step: Step) -> bool:
    return step.move.target.is_cell and not profile.foundations.is_sure


def _is_ace_home(step: Step) -> bool:
    return step.move.target is Pile.HOME and step.cards[0].rank is Rank.ACE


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
