"""What was known stays known: a card that has not moved is still the same card."""

from __future__ import annotations

from collections.abc import Sequence

from assistant.vision.assignment import DECK_INDEX, NO_CARD, SURE, Assignment, Observation
from assistant.vision.reading import COLUMN_PLACES, Reading

KEEP_GUESS = 0.25  # nats: enough to keep an earlier guess, and far too little to settle it
SAME_GAME_COLUMNS = 4  # left as they were: no move touches more, and no new deal leaves as many


def remembered(found: Assignment, previous: Reading | None) -> Assignment:
    if not (previous and found.reading.doubts and is_same_game(found.reading, previous)):
        return found
    return found.again(with_memory([o for o, n in found.answers if n != NO_CARD], previous))


def with_memory(observations: Sequence[Observation], previous: Reading) -> list[Observation]:
    """Each observation in a column, leaning towards the card that lay at its depth before.

    The lean settles cards that look the same, and yields to a card that looks different.
    """
    before = dict(zip(COLUMN_PLACES, map(iter, previous.board.columns), strict=True))
    leaning = []
    for observation in observations:
        costs = observation.costs.copy()
        if observation.place in before and (card := next(before[observation.place], None)):
            for other in previous.alike(card):
                costs[DECK_INDEX[other]] -= SURE
            costs[DECK_INDEX[card]] -= KEEP_GUESS
        leaning.append(Observation(observation.place, observation.rect, costs))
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
    return sum(kept) >= SAME_GAME_COLUMNS
