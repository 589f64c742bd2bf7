"""Finds moves on the screen: what to outline, where to take hold, and where to let go."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from assistant.analysis.plan import Plan, Step
from assistant.game import CELLS, COLUMNS, Card, Move, Pile, Suit
from assistant.geometry import Point, Rect
from assistant.hints.hint import Hint, Label, Leg
from assistant.hints.wording import advice_for
from assistant.vision.reading import Reading

COMING_MOVES = 3

# Lengths are in card widths.
SIDESTEP = 0.06  # two presses in a row are twice this far apart, so never a double click
# A card is let go this far beside its place, so that it is on its place only if the app took it.
DROP_ASIDE = 0.12
USUAL_STEP = 0.3  # from one card down to the next, where no column has two to measure


class Aim(NamedTuple):
    """Where the cards and their target are pressed, in card widths."""

    across: float  # from the middle
    hold: float  # from the top, at most
    drop: float  # further down, onto a card: it lands about this far below


# A long column's last card may run off the window, so the first stays near its top. The others
# are for an app that has refused it: one near the middle, and one on the index.
AIMS = (Aim(0, 0.25, 0.15), Aim(0, 0.55, 0.25), Aim(-0.2, 0.12, 0.05))
INDEX_STRIP = 0.12  # a click on a target's body may mean something else


def place_move(
    reading: Reading,
    plan: Plan,
    suits: Sequence[Suit] = (),
    *,
    foundation: int | None = None,
    aim: int = 0,
    by_clicks: bool = False,
) -> Hint:
    """The plan's first move. An ace goes to that foundation, or else where `suits` says."""
    move, moves_left, width = plan.moves[0], len(plan.moves), reading.layout.card_width
    coming = _coming(plan, _Piles(reading, suits, foundation))
    handle = reading.shown()[reading.board.moved_cards(move)[0]]
    _, _, target = coming[0]
    side, (shift, hold, drop) = 1 if moves_left % 2 else -1, AIMS[aim % len(AIMS)]
    across, aside = round((shift + side * SIDESTEP) * width), side * round(DROP_ASIDE * width)
    down = min(handle.height // 2, round(hold * width))
    stacks = move.target.is_column and bool(reading.board.cards(move.target))
    onto = down + round(drop * width) * stacks
    if by_clicks and stacks and not aim % len(AIMS):
        onto = round(INDEX_STRIP * width)
    return Hint(
        plan=plan,
        grab=Point(handle.centre.x + across, handle.top + down),
        drop=Point(target.centre.x + across + aside, target.top + onto),
        legs=tuple(Leg(cards, target) for _, cards, target in coming),
        advice=advice_for(plan, [step for step, _, _ in coming]),
        doubts=reading.doubts,
    )


def legs_in_view(reading: Reading, plan: Plan) -> tuple[Leg, ...]:
    """For a still picture: the first moves, as far as each goes onto what now lies open."""

    def is_open(step: Step) -> bool:
        target = step.move.target
        return target is Pile.HOME or step.board.cards(target)[-1:] == plan.board.cards(target)[-1:]

    coming = takewhile(lambda each: is_open(each[0]), _coming(plan, _Piles(reading, ())))
    return tuple(Leg(cards, target) for _, cards, target in coming)


def leg_of(reading: Reading, move: Move, suits: Sequence[Suit] = ()) -> Leg:
    return Leg(*_Piles(reading, suits).make(Step(reading.board, move)))


def labels_for(reading: Reading, piles: Iterable[Pile]) -> tuple[Label, ...]:
    return tuple(Label(reading.layout.place(p), p) for p in piles if p is not Pile.HOME)


def place_of_loss(reading: Reading, culprit: Card | None) -> Rect:
    """The card whose move lost the game, if that is in view, or else the middle of the table."""
    if culprit and (part := reading.shown().get(culprit)):
        return part
    (x, y), width = reading.layout.aisle.centre, reading.layout.card_width
    return Rect(x - width // 2, y - width // 2, width, width)


def card_step(reading: Reading) -> int:
    """How far a card lies below the one that it covers, where a column is not squeezed."""
    pairs = (pair for column in reading.board.columns for pair in pairwise(column))
    steps = (reading.cards[cover].top - reading.cards[card].top for card, cover in pairs)
    return max(steps, default=round(USUAL_STEP * reading.layout.card_width))


def _coming(plan: Plan, piles: _Piles) -> list[tuple[Step, Rect, Rect]]:
    """The next moves with their cards and targets, less those that the app will make itself."""
    coming: list[tuple[Step, Rect, Rect]] = []
    for step in plan.steps:
        cards, target = piles.make(step)
        if not (coming and plan.rules.is_automatic(*step)):
            coming.append((step, cards, target))
            if len(coming) == COMING_MOVES:
                break
    return coming


class _Piles:
    """Where the cards will lie as moves are made. It goes by piles, as names may be in doubt."""

    def __init__(
        self, reading: Reading, suits: Sequence[Suit], foundation: int | None = None
    ) -> None:
        self._layout, self._step = reading.layout, card_step(reading)
        self._bound_suits, self._first_foundation = suits, foundation
        self._suits = list(reading.suits_at_home)
        self._piles = {
            pile: [reading.cards[card] for card in reading.board.cards(pile)]
            for pile in COLUMNS + CELLS
        }

    def make(self, step: Step) -> tuple[Rect, Rect]:
        """Returns where its cards were, and what they went onto."""
        move = step.move
        if move.source is Pile.HOME:
            cards = self._foundation(step.cards[0].suit)
        else:
            source = self._piles[move.source]
            cards = source[-move.count] | source[-1]
            del source[-move.count :]
        if move.target is Pile.HOME:
            return cards, self._foundation(step.cards[0].suit)
        pile, place = self._piles[move.target], self._layout.place(move.target)
        target = pile[-1] if pile else place
        for _ in range(move.count):
            top = pile[-1].top + self._step if pile else place.top
            pile.append(Rect(place.left, top, place.width, place.height))
        return cards, target

    def _foundation(self, suit: Suit) -> Rect:
        if suit not in self._suits:
            empty = [index for index, there in enumerate(self._suits) if there is None]
            if self._bound_suits:
                empty.sort(key=lambda index: self._bound_suits[index] is not suit)
            chosen = self._first_foundation
            self._suits[chosen if chosen is not None and chosen in empty else empty[0]] = suit
        return self._layout.foundations[self._suits.index(suit)]
