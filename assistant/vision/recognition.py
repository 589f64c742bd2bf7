"""Knows a learned deck again, and lets it speak beside the namer.

A deck is believed only if it explains the whole table: every card that it has learned must be
buried at home or match where it lies. A deck that is merely similar then counts for nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from assistant.game import DECK, Rank, Suit
from assistant.vision.accounting import NOTHING, SURE, Costs, Sighting, account
from assistant.vision.learned import LearnedDeck
from assistant.vision.likeness import ROUGH_MATCH, UNLIKE, Comparer, Likeness
from assistant.vision.picture import Picture
from assistant.vision.reading import Side
from assistant.vision.tables import Glimpse, Table
from assistant.vision.tops import View

SAMPLES = 6  # cards by which a deck is picked out, before all are compared
FEWEST_KNOWN = 0.5  # of those: the others may be cards that it has not learned
MOST_DECKS = 3  # looked at closely; more than this are seldom alike
MISFIT = SURE / 2  # a card this unlike its own top was not drawn from it

# What is believed of the namer, as (ranks, suits), for as long as the deck does not refute it.
# A deck that was only watched knows no more than the namer told it, so it cannot refute it.
WATCHED_TRUST = ((True, True),)
TAUGHT_TRUST = ((True, True), (False, True), (True, False), (False, False))


def informed(
    picture: Picture, table: Table, named: Sequence[Costs], decks: Sequence[LearnedDeck]
) -> Sequence[Costs]:
    """The namer's costs for each glimpse, joined with those of the deck on the table, if any."""
    for comparer in _likely(picture, table, decks):
        likeness = comparer.likeness([_view(picture, glimpse) for glimpse in table.glimpses])
        for ranks, suits in TAUGHT_TRUST if comparer.deck.taught else WATCHED_TRUST:
            believed = _believed(np.array(named), ranks, suits)
            costs = _joined(believed, likeness, is_whole=len(comparer.deck.tops) == len(DECK))
            answers = _answers(picture, table, costs)
            if answers and all(
                _fits(believed[n], likeness.costs[n], answer, likeness.matched[n])
                for n, answer in answers.items()
            ):
                return list(costs)
    return named


def ranks_and_suits(costs: Costs) -> tuple[Costs, Costs]:
    """The surprise of each rank and of each suit, for one row of costs or for many."""
    cards = costs[..., :NOTHING].reshape(*costs.shape[:-1], len(Rank), len(Suit))
    cards = cards - cards.min(axis=(-2, -1), keepdims=True)
    return cards.min(axis=-1), cards.min(axis=-2)


def _likely(picture: Picture, table: Table, decks: Sequence[LearnedDeck]) -> Iterator[Comparer]:
    """The decks that a few cards point to, the nearest first."""
    if not decks:
        return
    fanned = [g for g in table.glimpses if g.place in table.layout.columns] or table.glimpses
    samples = [_view(picture, g) for g in fanned[:: -(-len(fanned) // SAMPLES)]]
    distances = {
        comparer: median(map(comparer.roughly, samples))
        for comparer in (Comparer(deck) for deck in decks if deck.tops)
    }
    for comparer in sorted(distances, key=distances.__getitem__)[:MOST_DECKS]:
        if distances[comparer] > ROUGH_MATCH:
            return
        if sum(map(comparer.knows, samples)) >= FEWEST_KNOWN * len(samples):
            yield comparer


def _view(picture: Picture, glimpse: Glimpse) -> View:
    return View.cut(picture, replace(glimpse.rect, height=glimpse.shown))


def _believed(named: Costs, ranks: bool, suits: bool) -> Costs:
    if ranks and suits:
        return named
    by_rank, by_suit = ranks_and_suits(named)
    cards = (ranks * by_rank[:, :, None] + suits * by_suit[:, None, :]).reshape(len(named), -1)
    is_card = named[:, :NOTHING].min(axis=1, keepdims=True)
    return np.hstack([cards + is_card, named[:, NOTHING:]])


def _joined(named: Costs, likeness: Likeness, is_whole: bool) -> Costs:
    """What matches no top is no card of a whole deck. Of any other, only the namer can tell."""
    cards = named[:, :NOTHING] - named[:, :NOTHING].min(axis=1, keepdims=True) + likeness.costs
    costs = np.column_stack([cards, UNLIKE * likeness.matched])
    return costs if is_whole else np.where(likeness.matched[:, None], costs, named)


def _answers(picture: Picture, table: Table, costs: Costs) -> dict[int, int]:
    """The likeliest answer for each glimpse, by its index."""
    accounts = []
    for layout in (replace(table.layout, foundations_side=side) for side in Side):
        sightings = [
            Sighting(layout.places.index(glimpse.place), glimpse.rect, row)
            for glimpse, row in zip(table.glimpses, costs, strict=True)
        ]
        if found := account(sightings, layout, picture):
            accounts.append(found)
    if not accounts:
        return {}
    best = min(accounts, key=lambda found: found.cost)
    by_rect = {sighting.rect: answer for sighting, answer in best.answers}
    return {n: by_rect[glimpse.rect] for n, glimpse in enumerate(table.glimpses)}


def _fits(named: Costs, unlike: Costs, answer: int, matched: bool) -> bool:
    """Whether neither the deck nor the namer is sure that this answer is wrong."""
    if answer == NOTHING:
        return not matched
    (ranks, suits), card = ranks_and_suits(named), DECK[answer]
    return bool(unlike[answer] < MISFIT and max(ranks[card.rank - 1], suits[card.suit]) < SURE)
