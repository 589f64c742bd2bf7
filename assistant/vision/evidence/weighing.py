"""Settles what the rest of the picture, and an earlier look at the same game, can settle."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, partial

import numpy as np

from assistant.game import DECK, Card
from assistant.vision.assignment import (
    LEGIBLE,
    NOTHING,
    SUITS,
    SURE,
    Assignment,
    Evidence,
    Sighting,
    account,
    rank_surprise,
)
from assistant.vision.evidence.analogy import by_analogy
from assistant.vision.evidence.deals import by_deal
from assistant.vision.evidence.inks import InkMap, by_ink
from assistant.vision.evidence.memory import is_same_game, remembering
from assistant.vision.reading import Reading


def settled(found: Assignment) -> Assignment:
    """Each kind of evidence is weighed once, the plainest first."""
    if not (found.close_calls or found.is_strained or found.shape_lead < SURE):
        return found
    # Whatever hides a card's rank, such as a pointer, may pass for the sign or the ink of a suit.
    obscured = {
        s.rect for s, a in found.answers if a != NOTHING and rank_surprise(s.costs, a) > LEGIBLE
    }
    if obscured:
        sightings = [_without_suit(s) if s.rect in obscured else s for s, _ in found.answers]
        found = account(sightings, found.reading.layout, found.reading.picture) or found
    cut = cache(partial(InkMap.cut, found.reading.picture))  # cards change names, but not places

    def faces(reading: Reading) -> dict[Card, InkMap]:
        shown = reading.shown().items()
        return {card: cut(part) for card, part in shown if reading.cards[card] not in obscured}

    if not faces(found.reading):
        return found
    found = _weighing(found, by_ink(found.reading, faces(found.reading)))
    if found.close_calls and faces(found.reading):
        found = _weighing(found, by_analogy(found.reading, faces(found.reading), found.close_calls))
    if found.reading.doubts:
        found = _weighing(found, by_deal(found.reading))
    return found


def remembered(found: Assignment, previous: Reading | None) -> Assignment:
    reading = found.reading
    if previous and reading.doubts and is_same_game(reading, previous):
        cards = [sighting for sighting, answer in found.answers if answer != NOTHING]
        found = account(remembering(cards, previous), reading.layout, reading.picture) or found
    return found


def _without_suit(sighting: Sighting) -> Sighting:
    by_rank = sighting.costs[:NOTHING].reshape(-1, SUITS).min(axis=1)
    return replace(sighting, costs=np.append(by_rank.repeat(SUITS), sighting.costs[NOTHING]))


def _weighing(found: Assignment, evidence: Evidence) -> Assignment:
    if not any(costs.any() for costs in evidence.values()):
        return found
    against = {DECK.index(card): costs for card, costs in evidence.items()}
    sightings = [s.plus(against[answer]) if answer in against else s for s, answer in found.answers]
    return account(sightings, found.reading.layout, found.reading.picture) or found
