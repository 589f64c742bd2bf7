"""Tells suits by their inks, as the known cards of this very picture show them.

The namer sees one card at a time, so it must allow for red spades and green hearts. The other
cards on the table say which inks this deck has.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from assistant.game import DECK, Card, Suit
from assistant.vision.accounting import Evidence
from assistant.vision.faces import Face, index_among
from assistant.vision.reading import Reading

WRONG_INK = 6.0  # nats: two cards must agree, or the namer with one, to settle a doubt
MANY = 6  # cards: half a suit
# These are distances between hues, which have length 1: red is about 0.5 from black, green 0.2.
GRAIN = 0.035  # what JPEG and smoothing do to the hue of one ink
APART = 3  # an ink is another one at this many times the spread within each


def by_ink(reading: Reading, faces: Mapping[Card, Face]) -> Evidence:
    """Against each suit that is printed in another ink than a card is."""
    index = index_among(list(faces.values()))
    hues = {card: face.hue(index) for card, face in faces.items()}
    inks, spreads = {}, {}
    for suit in Suit:
        known = [
            hue for card, hue in hues.items() if {c.suit for c in reading.alike(card)} == {suit}
        ]
        if known:
            inks[suit] = np.median(known, axis=0)
            misses = np.linalg.norm(known - inks[suit], axis=1)
            spreads[suit] = max(float(np.percentile(misses, 75)), GRAIN)

    evidence = {}
    for card, hue in hues.items():
        misses = {suit: float(np.linalg.norm(hue - ink)) for suit, ink in inks.items()}
        least = min(misses.values(), default=0)
        if len(inks) < len(Suit):  # a hue that many cards share may be a missing suit's
            others = np.sort(np.linalg.norm(list(hues.values()) - hue, axis=1))
            least = min([least, *others[MANY : MANY + 1]])
        unlike = {suit for suit in inks if misses[suit] > APART * max(least, spreads[suit])}
        evidence[card] = WRONG_INK * np.array([other.suit in unlike for other in DECK], float)
    return evidence
