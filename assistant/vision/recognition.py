"""Knows a learned deck again, and lets it speak beside the namer.

A deck is believed only if it explains the whole table: every card that it has learned must be
buried at home or match where it lies. A deck that is merely similar then counts for nothing.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np
from numpy.typing import NDArray

from assistant.game import DECK, Rank, Suit
from assistant.geometry import Rect
from assistant.vision.accounting import NOTHING, SURE, Costs
from assistant.vision.learned import LearnedDeck
from assistant.vision.likeness import ROUGH_MATCH, UNLIKE, Comparer
from assistant.vision.picture import Picture
from assistant.vision.tables import Table
from assistant.vision.tops import View, top_rows_in

ENOUGH_ROWS = 7  # of a top: a card squeezed to under 0.18 of its width is left to the namer
SAMPLES = 6  # cards by which a deck is picked out, before all are compared
FEWEST_KNOWN = 0.5  # of those: the others may be cards that it has not learned
MOST_DECKS = 3  # looked at closely; more than this are seldom alike
UNLIKE_ITS_TOP = SURE / 2  # a card this unlike its own top was not drawn from it

# What is believed of the namer, as (ranks, suits), for as long as the deck does not refute it.
# A deck that was only watched knows no more than the namer told it, so it cannot refute it.
WATCHED_TRUST = ((True, True),)
TAUGHT_TRUST = ((True, True), (False, True), (True, False), (False, False))


def informed(
    picture: Picture, table: Table, named: Sequence[Costs], decks: Sequence[LearnedDeck]
) -> Sequence[Costs]:
    """The namer's costs for each glimpse, joined with those of the deck on the table, if any."""
    parts = (glimpse.part for glimpse in table.glimpses)
    judged = {n: part for n, part in enumerate(parts) if top_rows_in(part) >= ENOUGH_ROWS}
    fanned = [part for n, part in judged.items() if table.glimpses[n].place in table.layout.columns]
    for comparer in _likely(picture, fanned or list(judged.values()), decks):
        likeness = comparer.likeness([View.cut(picture, part) for part in judged.values()])
        unlike, matched = np.zeros((len(named), len(DECK))), np.zeros(len(named), bool)
        unlike[list(judged)], matched[list(judged)] = likeness
        # What matches no top is no card of a whole deck. Of any other, only the namer can tell.
        decided = matched.copy()
        decided[list(judged)] |= len(comparer.deck.tops) == len(DECK)
        for ranks, suits in TAUGHT_TRUST if comparer.deck.taught else WATCHED_TRUST:
            believed = _believed(np.array(named), ranks, suits)
            costs = np.where(decided[:, None], _joined(believed, unlike, matched), believed)
            answers = _answers(picture, table, costs)
            if answers and all(
                _fits(believed[n], unlike[n], answer, matched[n]) for n, answer in answers.items()
            ):
                return list(costs)
    return named


def ranks_and_suits(costs: Costs) -> tuple[Costs, Costs]:
    """The surprise of each rank and of each suit, for one row of costs or for many."""
    cards = costs[..., :NOTHING].reshape(*costs.shape[:-1], len(Rank), len(Suit))
    cards = cards - cards.min(axis=(-2, -1), keepdims=True)
    return cards.min(axis=-1), cards.min(axis=-2)


def _likely(
    picture: Picture, cards: Sequence[Rect], decks: Sequence[LearnedDeck]
) -> Iterator[Comparer]:
    """The decks that a few cards point to, the nearest first."""
    if not (decks and cards):
        return
    samples = [View.cut(picture, part) for part in cards[:: math.ceil(len(cards) / SAMPLES)]]
    distances = {
        comparer: median(map(comparer.roughly, samples))
        for comparer in (Comparer(deck) for deck in decks if deck.tops)
    }
    for comparer in sorted(distances, key=distances.__getitem__)[:MOST_DECKS]:
        if distances[comparer] > ROUGH_MATCH:
            return
        if sum(map(comparer.knows, samples)) >= FEWEST_KNOWN * len(samples):
            yield comparer


def _believed(named: Costs, ranks: bool, suits: bool) -> Costs:
    if ranks and suits:
        return named
    by_rank, by_suit = ranks_and_suits(named)
    cards = (ranks * by_rank[:, :, None] + suits * by_suit[:, None, :]).reshape(len(named), -1)
    is_card = named[:, :NOTHING].min(axis=1, keepdims=True)
    return np.hstack([cards + is_card, named[:, NOTHING:]])


def _joined(named: Costs, unlike: Costs, matched: NDArray[np.bool_]) -> Costs:
    """Whether each is a card at all is for the deck alone to say."""
    cards = named[:, :NOTHING] - named[:, :NOTHING].min(axis=1, keepdims=True) + unlike
    return np.column_stack([cards, UNLIKE * matched])


def _answers(picture: Picture, table: Table, costs: Costs) -> dict[int, int]:
    """The likeliest answer for each glimpse, by its index. Empty, if the piles are unclear."""
    best = min(table.accounts(costs, picture), key=lambda found: found.cost, default=None)
    if not best or best.shape_lead < SURE:
        return {}
    by_rect = {sighting.rect: answer for sighting, answer in best.answers}
    return {n: by_rect[glimpse.rect] for n, glimpse in enumerate(table.glimpses)}


def _fits(named: Costs, unlike: Costs, answer: int, matched: bool) -> bool:
    """Whether neither the deck nor the namer is sure that this answer is wrong."""
    if answer == NOTHING:
        return not matched
    (ranks, suits), card = ranks_and_suits(named), DECK[answer]
    return bool(
        unlike[answer] < UNLIKE_ITS_TOP and max(ranks[card.rank - 1], suits[card.suit]) < SURE
    )
