"""Settles a doubt by analogy: QC differs from QS as, in this very picture, 7C does from 7S.

The naming net must allow for every deck that it has met, so a few rows of a suit sign leave it
unsure. Cards that are known, cut off at the same depth, show what those rows are like in this one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from assistant.game import DECK, Card, Rank, Suit
from assistant.geometry import Rect
from assistant.vision import nets
from assistant.vision.assignment import DECK_INDEX, SURE, Evidence
from assistant.vision.evidence.naming import features_of
from assistant.vision.reading import Reading

Pair = tuple[Card, Card]

MOST_PAIRS = 16  # more doubts than this mean covered suits, where there is nothing to compare
EXAMPLES = range(2, 7)  # one may be a fluke, and more than six take time and add nothing
# A match is from -1 to 1. In made-up decks, cards that look the same reach the first of these one
# time in thirty, and a match beyond the second is wrong less than one time in a hundred.
MATCHES = (0.2, 0.55)


def by_analogy(
    reading: Reading, shown: Mapping[Card, Rect], groups: Iterable[Sequence[Card]]
) -> Evidence:
    """For the pairs of cards within these groups."""
    known = {card for card in shown if reading.is_sure(card)}
    features: dict[Rect, nets.Scores] = {}

    def depth(pair: Pair) -> int:
        return min(shown[card].height for card in pair)

    def differences(pairs: Sequence[Pair], rows: int) -> nets.Scores:
        parts = [replace(shown[c], height=min(depth(pair), rows)) for pair in pairs for c in pair]
        new = [part for part in parts if part not in features]
        features.update(zip(new, features_of(reading.picture, new), strict=True))
        seen = np.array([features[part] for part in parts])
        return np.asarray(seen[::2] - seen[1::2])

    evidence = {card: np.zeros(len(DECK)) for card in shown}
    cases = (
        (pair, sorted(examples, key=depth, reverse=True)[: max(EXAMPLES)])
        for group in groups
        for pair in combinations(group, 2)
        if shown.keys() >= set(pair)
        and len(examples := [ex for ex in _analogies(*pair) if ex != pair and known >= set(ex)])
        >= min(EXAMPLES)
    )
    for pair, examples in islice(cases, MOST_PAIRS):
        ours, *theirs = differences([pair, *examples], depth(pair))
        match = _match(ours, np.mean(theirs, axis=0))
        for card, name in zip(pair, pair[::-1] if match > 0 else pair, strict=True):
            evidence[card][DECK_INDEX[name]] = np.interp(abs(match), MATCHES, (0, SURE / 2))
    return evidence


def _analogies(one: Card, other: Card) -> list[Pair]:
    """The pairs of cards that differ as these two do."""
    if one.rank is other.rank:
        return [(Card(rank, one.suit), Card(rank, other.suit)) for rank in Rank]
    if one.suit is other.suit:
        return [(Card(one.rank, suit), Card(other.rank, suit)) for suit in Suit]
    return []


def _match(one: nets.Scores, other: nets.Scores) -> float:
    """1 if they are the same in direction and in strength, and -1 if one is the other's reverse."""
    return float(2 * one @ other / (one @ one + other @ other or 1))
