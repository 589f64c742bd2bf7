"""Weighs what the rest of the picture says about the cards that are close calls."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

import numpy as np

from assistant.game import Card
from assistant.geometry import Rect
from assistant.vision.assignment import (
    DECK_INDEX,
    LEGIBLE,
    NO_CARD,
    SUITS,
    SURE,
    WARY,
    Assignment,
    Evidence,
    Observation,
    lead,
    ranks_and_suits,
)
from assistant.vision.evidence.analogy import by_analogy
from assistant.vision.evidence.deals import by_deal
from assistant.vision.evidence.inks import by_ink
from assistant.vision.reading import Reading

# Nats: the most that a card with a hidden rank says against any rank. It is over LEGIBLE, so that
# the rank still counts as hidden, and two such cards together stay under SURE.
HIDDEN_RANK = (LEGIBLE + SURE / 2) / 2


def weighed(found: Assignment, out_of_sight: Set[Rect]) -> Assignment:
    """Each kind of evidence is weighed once, the plainest first."""
    if not (found.close_calls or found.is_strained or found.count_lead < SURE):
        return found
    # Whatever hides a card's rank, such as a pointer, may pass for any rank, suit or ink.
    if hidden := {each.rect for each, answer in found.answers if each.hides_rank(answer)}:
        found = found.again([_distrusted(o) if o.rect in hidden else o for o, _ in found.answers])
    unseen = hidden | out_of_sight

    def shown(reading: Reading) -> dict[Card, Rect]:
        return {c: part for c, part in reading.shown().items() if reading.cards[c] not in unseen}

    if parts := shown(found.reading):
        found = _with(found, by_ink(found.reading, parts))
    found = _with(found, by_analogy(found.reading, shown(found.reading), found.close_calls))
    return _with(found, by_deal(found.reading)) if found.reading.doubts else found


def _distrusted(observation: Observation) -> Observation:
    """Its suit counts only if it is as plain as a row of pips makes it."""
    by_rank = observation.costs[:NO_CARD].reshape(-1, SUITS).min(axis=1)
    by_rank = np.minimum(by_rank, by_rank.min() + HIDDEN_RANK)
    _, by_suit = ranks_and_suits(observation.costs)
    cards = np.add.outer(by_rank, by_suit * (lead(by_suit) > WARY)).ravel()
    return replace(observation, costs=np.append(cards, observation.costs[NO_CARD]))


def _with(found: Assignment, evidence: Evidence) -> Assignment:
    against = {DECK_INDEX[card]: costs for card, costs in evidence.items() if costs.any()}
    if not against:
        return found
    return found.again([o.plus(against[n]) if n in against else o for o, n in found.answers])
