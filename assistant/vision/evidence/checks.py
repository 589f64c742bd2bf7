"""Elimination can give any name to anything, so each card must also look like its name."""

from __future__ import annotations

import math
from itertools import groupby
from statistics import median

import numpy as np

from assistant.game import Rank, Suit
from assistant.vision import nets
from assistant.vision.assignment import (
    NO_CARD,
    SUITS,
    SURE,
    Assignment,
    Observation,
    card_lead,
    is_legible,
)
from assistant.vision.evidence.inks import InkMap, in_one_ink
from assistant.vision.layout.candidates import Candidate
from assistant.vision.reading import FOUNDATION_PLACES, Reading

MISFIT = 9.0  # nats: a card this unlike its answer was forced on the picture, not read from it
PHANTOM = 3.0  # and so was one that looks this much more like no card than like any
# A card that shows far less than the others may be a stray line, named for one that was missed.
SLIVER, SLIVER_MISFIT = (
    0.5,
    1.0,
)  # under this share of the usual step, its rank needs this low a cost
GAP = 1.6  # times the least step of its column: a card is missed, or a line taken for one
# Squeezed cards may hide the colours of a rank or two. If more are in doubt, the net does not
# understand this deck's suits, and is not to be believed where it is sure.
MOST_COLOURS_IN_DOUBT = 8
USUAL_INKS = ((0, 0, 0), (20, 20, 210))
ONE_INK = 0.1  # between hues
TWINS = (Suit.CLUBS, Suit.SPADES), (Suit.DIAMONDS, Suit.HEARTS)
SAMPLES = 2  # of each suit, named again in each of those inks


def fits(found: Assignment, candidate: Candidate) -> bool:
    usual_step = median(
        [box.shown for box in candidate.boxes if box.shown < box.rect.height] or [0]
    )
    slivers = {box.rect for box in candidate.boxes if box.shown < SLIVER * usual_step}
    piles = groupby(found.answers, key=lambda pair: pair[0].place)
    are_cards = ([answer != NO_CARD for _, answer in pile] for _, pile in piles)
    hangs_in_the_air = any(any(pile) and not pile[0] for pile in are_cards)
    return not hangs_in_the_air and all(
        _looks_like(observation, answer, SLIVER_MISFIT if observation.rect in slivers else MISFIT)
        for observation, answer in found.answers
    )


def may_hide_a_card(found: Assignment) -> bool:
    """Whether elimination, which is sound only if every card is counted, may have missed one.

    It would raise a foundation by a card that is hidden elsewhere, or make the card up from a
    stray line and leave a gap where it really lies.
    """
    homes = ((each, answer) for each, answer in found.answers if each.place in FOUNDATION_PLACES)
    if any(answer >= SUITS and home.hides_rank(answer) for home, answer in homes):
        return True  # but an ace may have no letter, and buries no card
    columns = found.reading.board.columns
    steps = (np.diff([found.reading.cards[card].top for card in column]) for column in columns)
    return found.is_strained and any(len(s) and s.max() > GAP * s.min() for s in steps)


def are_colours_known(reading: Reading) -> bool:
    mixed = (group for group in reading.doubts if len({card.suit.is_red for card in group}) > 1)
    return sum(map(len, mixed)) <= MOST_COLOURS_IN_DOUBT


def are_suits_true_to_shape(reading: Reading) -> bool:
    """Names some exposed pips again with their colour taken away.

    A net that takes red spades for diamonds takes all of them so, and the deck still adds up.
    """
    exposed = [
        (card.suit, part)
        for card, part in reading.shown().items()
        if part == reading.cards[card] and card.rank < Rank.JACK
    ]
    samples = [pair for suit in Suit for pair in [p for p in exposed if p[0] is suit][:SAMPLES]]
    hues = {suit: InkMap.cut(reading.picture, part).hue() for suit, part in samples}
    if len(hues) == len(Suit) and all(math.dist(hues[a], hues[b]) < ONE_INK for a, b in TWINS):
        return True  # the usual two inks, which mislead no one
    plain = (nets.strip_of(reading.picture, part) for _, part in samples)
    strips = [in_one_ink(strip, ink) for strip in plain for ink in USUAL_INKS]
    surprises = np.reshape([n.suits for n in nets.name(strips)], (-1, len(USUAL_INKS), len(Suit)))
    against = np.zeros((len(Suit), len(Suit)))
    np.add.at(against, [int(suit) for suit, _ in samples], surprises.mean(axis=1))
    return bool((against.diagonal() - against.min(axis=1) < SURE).all())


def _looks_like(observation: Observation, answer: int, most_surprise: float) -> bool:
    costs = observation.costs
    if answer == NO_CARD:
        return costs[NO_CARD] <= MISFIT and not is_legible(costs)
    rank_cost = costs[:NO_CARD].reshape(-1, SUITS)[answer // SUITS].min()
    return bool(rank_cost <= most_surprise and card_lead(costs) >= -PHANTOM)
