"""Settles what the rest of the picture, and an earlier look at the same game, can settle."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

from assistant.game import DECK, Card
from assistant.geometry import Rect
from assistant.vision.assignment import NOTHING, SURE, Assignment, Evidence, account
from assistant.vision.evidence.analogy import by_analogy
from assistant.vision.evidence.deals import by_deal
from assistant.vision.evidence.inks import InkMap, by_ink
from assistant.vision.evidence.memory import is_same_game, remembering
from assistant.vision.reading import Reading

STRAINED = 3.0  # nats: a card this unlike its name got it by elimination, against the namer's word


def settled(found: Assignment) -> Assignment:
    """Each kind of evidence is weighed once, the plainest first."""
    is_strained = any(sighting.costs[answer] > STRAINED for sighting, answer in found.answers)
    if not (found.close_calls or is_strained or found.shape_lead < SURE):
        return found
    cut = cache(partial(InkMap.cut, found.reading.picture))  # cards change names, but not places
    found = _weighing(found, by_ink(found.reading, _faces(found.reading, cut)))
    if found.close_calls:
        found = _weighing(
            found, by_analogy(found.reading, _faces(found.reading, cut), found.close_calls)
        )
    if found.reading.doubts:
        found = _weighing(found, by_deal(found.reading))
    return found


def remembered(found: Assignment, previous: Reading | None) -> Assignment:
    reading = found.reading
    if previous and reading.doubts and is_same_game(reading, previous):
        cards = [sighting for sighting, answer in found.answers if answer != NOTHING]
        found = account(remembering(cards, previous), reading.layout, reading.picture) or found
    return found


def _faces(reading: Reading, cut: Callable[[Rect], InkMap]) -> dict[Card, InkMap]:
    return {card: cut(part) for card, part in reading.shown().items()}


def _weighing(found: Assignment, evidence: Evidence) -> Assignment:
    if not any(costs.any() for costs in evidence.values()):
        return found
    against = {DECK.index(card): costs for card, costs in evidence.items()}
    sightings = [s.plus(against[answer]) if answer in against else s for s, answer in found.answers]
    return account(sightings, found.reading.layout, found.reading.picture) or found
