"""Tells suits by their inks, as the known cards of this very picture show them.

The namer sees one card at a time, so it must allow for red spades and green hearts. The other
cards on the table say which inks this deck has.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from assistant.game import DECK, Card, Suit
from assistant.vision.accounting import Evidence
from assistant.vision.faces import Face, Levels
from assistant.vision.reading import Reading

WRONG_INK = 5.0  # nats: two cards must agree, or the namer with one, to settle a doubt
# These are in card widths.
INDEX = 0.13  # the side of a square that a small rank fills
RIM = 0.035  # the card's own edge, and the table behind its corners
# These are distances between hues, which have length 1: red is about 0.5 from black, green 0.2.
GRAIN = 0.035  # what JPEG and smoothing do to the hue of one ink
APART = 3  # an ink is another one at this many times the spread within each


def by_ink(reading: Reading, faces: Mapping[Card, Face]) -> Evidence:
    """Against each suit that is printed in another ink than a card is."""
    index = _index_among(list(faces.values()))
    hues = {card: _hue(face, index) for card, face in faces.items()}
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
        unlike = {suit for suit in inks if misses[suit] > APART * max(least, spreads[suit])}
        evidence[card] = WRONG_INK * np.array([other.suit in unlike for other in DECK], float)
    return evidence


def _index_among(faces: Sequence[Face]) -> tuple[slice, slice]:
    """Rows and columns where nearly every card has ink. Pips come and go, but ranks do not."""
    width = faces[0].ink.shape[1]
    side, rim = max(round(INDEX * width), 1), round(RIM * width)
    rows = max(int(np.percentile([len(face.ink) for face in faces], 25)), rim + 1)
    inks = np.zeros((len(faces), rows, width), np.float32)
    for ink, face in zip(inks, faces, strict=True):
        part = face.ink[rim:rows, rim : width - rim]
        # Less each row's median: a frame or a shadow is on every card too.
        ink[rim : rim + len(part), rim : width - rim] = part - np.median(part, 1, keepdims=True)
        ink[:] = cv2.blur(ink, (side, side), borderType=cv2.BORDER_CONSTANT)
    y, x = divmod(int(np.percentile(inks, 8, axis=0).argmax()), width)
    top, left = max(y - side // 2, rim), min(max(x - side // 2, rim), width - rim - side)
    return slice(top, top + side), slice(left, left + side)


def _hue(face: Face, index: tuple[slice, slice]) -> Levels:
    """Which way the ink lies from the paper. Dimming and thin strokes change only how far."""
    total = (face.colours[index] * face.ink[index][..., None] ** 2).sum(axis=(0, 1))
    return np.asarray(total / max(float(np.linalg.norm(total)), 1), np.float32)
