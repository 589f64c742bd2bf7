"""Weighs why an app did not take a move, and so what to try next.

Each way to make the move has a chance of being the right one, and each try that fails shrinks that
way's chance. So has each reason why the move itself could be wrong. The largest chance goes next.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import Any, NamedTuple

from assistant.analysis.doubts import Doubts, renamed
from assistant.analysis.plan import Step
from assistant.game import Card, Pile, Rank, Rules, Suit
from assistant.geometry import Side
from assistant.profiles.overrides import Gesture
from assistant.profiles.profile import Belief, Profile, Source

# Chances, against 1 for the way that is tried first. Of 23 apps that were surveyed, 6 take no
# drags, 12 bind their foundations to suits, 3 have them on the left, and 7 limit runs further.
OTHER_GESTURE, OTHER_FOUNDATION, OTHER_SIDE = 0.5, 0.5, 0.3
# The right button comes last: a browser that has no use for it opens a menu.
WAYS_HOME = {Gesture.DOUBLE_CLICK: 0.3, Gesture.CLICK: 0.1, Gesture.RIGHT_CLICK: 0.036}
OTHER_THAN_WHAT_WORKED = 0.04
WRONG_MOVE = 0.2
LEAST_CHANCE = 0.035  # that is worth a try: it gives a plain move three
# That a try by the mouse fails though its way is right: for its pace, its point or a lost input.
QUICK_MISS, CAREFUL_MISS = 0.5, 0.25


class TopRow(NamedTuple):
    """The cells and foundations, as they were read."""

    foundations_side: Side
    tells_sides: bool  # if not, that side is only a guess
    suits: tuple[Suit | None, ...]  # on each foundation, from left to right


class Way(NamedTuple):
    """To make one move."""

    gesture: Gesture
    side: Side  # on which the foundations are taken to be
    foundation: int | None = None  # from the left, for an ace that goes home


class Fault(Enum):
    """Why no way to make a move would do."""

    RUN_TOO_LONG = auto()
    NO_TAKING_BACK = auto()
    MISREAD_CARD = auto()


@dataclass(frozen=True, slots=True)
class Attempt:
    """A hinted move that was tried."""

    step: Step
    way: Way
    answered: Gesture | None  # the gesture at which the app stirred, which may be another
    by_player: bool = False
    is_careful: bool = True
    is_probe: bool = False  # any other gesture could be tried on it without harm


def next_way(
    profile: Profile, step: Step, top_row: TopRow, refused: Sequence[Attempt]
) -> Way | None:
    """The likeliest, given the tries that have failed on this board. None if all are spent."""
    chances = _chances(profile, step, top_row, [a for a in refused if a.step.move == step.move])
    way = max(chances, key=chances.__getitem__)
    return way if chances[way] >= LEAST_CHANCE else None


def likeliest_cause(
    profile: Profile, top_row: TopRow, refused: Sequence[Attempt], doubts: Doubts
) -> Way | Fault | None:
    """Of the last of these refusals: that another way was needed, or another move."""
    step = refused[-1].step
    chances = _chances(profile, step, top_row, [a for a in refused if a.step.move == step.move])
    fault = next(_faults(profile, step, doubts), None)
    if fault and max(chances.values()) < WRONG_MOVE:
        return fault
    return next_way(profile, step, top_row, refused)


def first_way(profile: Profile, step: Step, top_row: TopRow) -> Way:
    gesture = profile.home.value if step.move.target is Pile.HOME else None
    foundation = next(iter(_foundations(profile, step, top_row)), None)
    return Way(gesture or profile.gesture.value, top_row.foundations_side, foundation)


def is_unproven(profile: Profile, step: Step, top_row: TopRow, doubts: Doubts) -> bool:
    """Whether it rests on a guess, so that the app may well refuse it."""
    move = step.move
    is_known_run = profile.runs.is_sure or (
        profile.has_taken_a_run and move.count <= step.board.cells.count(None) + 1
    )
    return (
        not profile.gesture.is_sure
        or (not move.target.is_column and not profile.foundations.is_sure)
        or (len(_foundations(profile, step, top_row)) > 1 and not profile.suits.value)
        or (move.count > 1 and not is_known_run)
        or misread_card(step, doubts, profile.rules) is not None
    )


def misread_card(step: Step, doubts: Doubts, rules: Rules) -> tuple[Card, Card] | None:
    """One of the move's cards, and another name for it under which the move is illegal."""
    board, move = step
    target = board.cards(move.target)[-1:] if move.target.is_column else ()
    for card in (*step.cards, *target):
        for other in next((group for group in doubts if card in group), ()):
            is_in_play = other.rank > board.height(other.suit)
            if is_in_play and not rules.allows(renamed(board, {card: other, other: card}), move):
                return card, other
    return None


def is_open(belief: Belief[Any]) -> bool:
    """Whether a gesture may be questioned. Where one is given, another could move a card."""
    return belief.source not in (Source.PROFILE_FILE, Source.FLAG)


def _chances(
    profile: Profile, step: Step, top_row: TopRow, tries: Sequence[Attempt]
) -> dict[Way, float]:
    first = tries[0].way if tries else first_way(profile, step, top_row)
    sides = {first.side: 1.0}
    if step.move.target.is_cell and not profile.foundations.is_sure:
        sides[first.side.other] = OTHER_SIDE
    foundations: dict[int | None, float] = {first.foundation: 1}
    for other in _foundations(profile, step, top_row):
        foundations.setdefault(other, OTHER_FOUNDATION)
    gestures = {**_other_gestures(profile, step, tries), first.gesture: 1}
    chances = {}
    for gesture, side, foundation in product(gestures, sides, foundations):
        if gesture.app_chooses and foundation != first.foundation:
            continue
        way = Way(gesture, side, foundation)
        misses = math.prod(_miss(each) for each in tries if each.way == way)
        chances[way] = gestures[gesture] * sides[side] * foundations[foundation] * misses
    return chances


def _other_gestures(profile: Profile, step: Step, tries: Sequence[Attempt]) -> dict[Gesture, float]:
    if not tries or tries[-1].by_player or not is_open(profile.gesture):
        return {}
    others = {}
    if tries[-1].is_probe:
        chance = OTHER_THAN_WHAT_WORKED if profile.gesture.is_sure else OTHER_GESTURE
        others = dict.fromkeys((Gesture.DRAG, Gesture.CLICK), chance)
    if step.move.target is Pile.HOME and not profile.home.is_sure:
        return WAYS_HOME | {g: c for g, c in others.items() if c > WAYS_HOME.get(g, 0)}
    return others


def _foundations(profile: Profile, step: Step, top_row: TopRow) -> list[int]:
    """Those that could take an ace, the likeliest first."""
    card, bound = step.cards[0], profile.suits.value
    if step.move.target is not Pile.HOME or card.rank is not Rank.ACE:
        return []
    empty = [index for index, suit in enumerate(top_row.suits) if suit is None]
    return sorted(empty, key=lambda index: bool(bound) and bound[index] is not card.suit)


def _faults(profile: Profile, step: Step, doubts: Doubts) -> Iterator[Fault]:
    if misread_card(step, doubts, profile.rules):
        yield Fault.MISREAD_CARD
    if step.move.count > 1 and profile.runs.source < Source.FLAG:
        yield Fault.RUN_TOO_LONG
    if step.move.source is Pile.HOME and profile.take_back.source < Source.FLAG:
        yield Fault.NO_TAKING_BACK


def _miss(attempt: Attempt) -> float:
    """A player is never asked to do again what has failed."""
    return 0 if attempt.by_player else CAREFUL_MISS if attempt.is_careful else QUICK_MISS
