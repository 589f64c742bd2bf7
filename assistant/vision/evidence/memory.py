"""What was known stays known: a card that has not moved is still the same card."""

from __future__ import annotations

from collections.abc import Sequence

from assistant.vision.assignment import COLUMN_PLACES, DECK_INDEX, SURE, Sighting
from assistant.vision.reading import Reading

GUESS = 0.25  # enough to keep an earlier guess, and far too little to settle it
SAME_GAME = 4  # columns left as they were: no move touches more, and no new deal leaves as many


def remembering(sightings: Sequence[Sighting], previous: Reading) -> list[Sighting]:
    """Each sighting in a column, leaning towards the card that lay at its depth before.

    The lean settles cards that look the same, and yields to a card that looks different.
    """
    before = {
        place: iter(cards)
        for place, cards in zip(COLUMN_PLACES, previous.board.columns, strict=True)
    }
    leaning = []
    for sighting in sightings:
        costs = sighting.costs.copy()
        if sighting.place in before and (card := next(before[sighting.place], None)):
            for other in previous.alike(card):
                costs[DECK_INDEX[other]] -= SURE
            costs[DECK_INDEX[card]] -= GUESS
        leaning.append(Sighting(sighting.place, sighting.rect, costs))
    return leaning


def is_same_game(reading: Reading, previous: Reading) -> bool:
    kept = (
        len(now) == len(before) > 0
        and all(
            old in reading.alike(new) or new in previous.alike(old)
            for new, old in zip(now, before, strict=True)
        )
        for now, before in zip(reading.board.columns, previous.board.columns, strict=True)
    )
    return sum(kept) >= SAME_GAME
