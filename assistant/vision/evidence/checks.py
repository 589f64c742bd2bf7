"""Elimination can give any name to anything, so each card must also look like its name."""

from __future__ import annotations

import math
from itertools import groupby
from statistics import median

import numpy as np

from assistant.game import Rank, Suit
from assistant.vision import nets
from assistant.vision.assignment import (
    FOUNDATION_PLACES,
    LEGIBLE,
    NOTHING,
    SURE,
    Assignment,
    Sighting,
    legibility,
    rank_surprise,
)
from assistant.vision.evidence.inks import InkMap, reprinted
from assistant.vision.layout.candidates import Candidate
from assistant.vision.nets import cut_strip
from assistant.vision.reading import Reading

MISFIT = 9.0  # a card this unlike its answer was forced on the picture, not read from it
PHANTOM = 3.0  # and so was one that looks this much more like no card than like any
# A card that shows far less than the others may be a stray line, named for one that was missed.
SLIVER, SLIVER_MISFIT = (
    0.5,
    1.0,
)  # under this share of the usual step, its rank needs this low a cost
GAP = 1.6  # times the usual step of its column: room for another card
# Squeezed cards may hide the colours of a rank or two. If more are in doubt the namer does not
# understand this deck's suits, and is not to be believed where it is sure.
MOST_COLOURS_IN_DOUBT = 8
USUAL_INKS = ((0, 0, 0), (20, 20, 210))
ONE_INK = 0.1  # between hues
TWINS = (Suit.CLUBS, Suit.SPADES), (Suit.DIAMONDS, Suit.HEARTS)
SAMPLES = 2  # of each suit, named again in each of those inks


def fits(found: Assignment, table: Candidate) -> bool:
    usual_step = median([g.shown for g in table.glimpses if g.shown < g.rect.height] or [0])
    slivers = {g.rect for g in table.glimpses if g.shown < SLIVER * usual_step}
    piles = groupby(found.answers, key=lambda pair: pair[0].place)
    are_cards = ([answer != NOTHING for _, answer in pile] for _, pile in piles)
    hangs_in_the_air = any(any(pile) and not pile[0] for pile in are_cards)
    return not hangs_in_the_air and all(
        _looks_like(sighting, answer, SLIVER_MISFIT if sighting.rect in slivers else MISFIT)
        for sighting, answer in found.answers
    )


def may_hide_a_card(found: Assignment) -> bool:
    """Whether elimination, which is sound only if every card is counted, may have missed one.

    It would raise a foundation by a card that is hidden elsewhere, or make the card up from a
    stray line and leave a gap where it really lies.
    """
    for sighting, answer in found.answers:
        is_above_ace = sighting.place in FOUNDATION_PLACES and len(Suit) <= answer < NOTHING
        if is_above_ace and rank_surprise(sighting.costs, answer) > LEGIBLE:
            return True
    columns = found.reading.board.columns
    steps = (np.diff([found.reading.cards[card].top for card in column]) for column in columns)
    return found.is_strained and any(len(s) and s.max() > GAP * np.median(s) for s in steps)


def are_colours_known(reading: Reading) -> bool:
    mixed = (group for group in reading.doubts if len({card.suit.is_red for card in group}) > 1)
    return sum(map(len, mixed)) <= MOST_COLOURS_IN_DOUBT


def are_suits_true_to_shape(reading: Reading) -> bool:
    """Names some exposed pips again with their colour taken away.

    A namer that takes red spades for diamonds takes all of them so, and the deck still adds up.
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
    strips = [
        reprinted(cut_strip(reading.picture, part.centre.x, part.top, part.width, part.height), ink)
        for _, part in samples
        for ink in USUAL_INKS
    ]
    surprises = np.reshape([n.suits for n in nets.name(strips)], (-1, len(USUAL_INKS), len(Suit)))
    against = np.zeros((len(Suit), len(Suit)))
    np.add.at(against, [int(suit) for suit, _ in samples], surprises.mean(axis=1))
    return bool((against.diagonal() - against.min(axis=1) < SURE).all())


def _looks_like(sighting: Sighting, answer: int, most_surprise: float) -> bool:
    cards, nothing = sighting.costs[:NOTHING], sighting.costs[NOTHING]
    if answer == NOTHING:
        return bool(nothing <= MISFIT and legibility(sighting.costs) < LEGIBLE)
    by_rank = cards.reshape(len(Rank), len(Suit)).min(axis=1)
    return bool(by_rank[answer // len(Suit)] <= most_surprise and cards.min() <= nothing + PHANTOM)
