"""What is printed on the part of a card that shows, apart from the paper that it is printed on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.game import DECK, Card, Suit
from assistant.geometry import Rect
from assistant.vision.assignment import Evidence
from assistant.vision.picture import Levels, Picture, crop, resized
from assistant.vision.reading import INDEX_DEPTH, Reading

WIDEST = 100  # pixels: more detail than this costs time and tells nothing new
FAINTEST = 40  # levels of 0 to 255: below this the strongest mark on a card is only grain

# These are in card widths.
COVER_ERROR = 0.015  # the edge of a card's cover is known no better than this
RANK_SIDE = 0.13  # the side of a square that a small rank fills
CARD_BORDER = 0.035  # the card's own edge, and the table behind its corners

WRONG_INK = 6.0  # nats: two cards must agree, or the naming net with one, to settle a doubt
HALF_A_SUIT = 6  # cards: half a suit
FEWEST_FOR_SPREAD = 3  # cards: an ink seen on fewer may vary as much as any other does
# These are distances between hues, which have length 1: red is about 0.5 from black, green 0.2.
HUE_NOISE = 0.035  # what JPEG and smoothing do to the hue of one ink
APART = 3  # an ink is another one at this many times the spread within each


@dataclass(frozen=True, slots=True)
class InkMap:
    colours: Levels  # each pixel's blue, green and red, less the paper's
    ink: Levels  # how far each pixel is from the paper: about 1 for print, however dimmed

    @classmethod
    def cut(cls, picture: Picture, shown: Rect) -> InkMap:
        rows = round(min(shown.height + COVER_ERROR * shown.width, INDEX_DEPTH * shown.width))
        pixels = crop(picture, Rect(shown.left, shown.top, shown.width, max(rows, 1)))
        if shown.width > WIDEST:
            pixels = resized(pixels, WIDEST, round(rows * WIDEST / shown.width))
        colours = pixels.astype(np.float32) - _paper(pixels)
        return cls(colours, _ink(colours))

    def hue(self, area: Rect) -> Levels:
        """Which way the ink lies from the paper. Dimming and thin strokes change only how far."""
        total = (self.colours[area.slices] * self.ink[area.slices][..., None] ** 2).sum(axis=(0, 1))
        return np.asarray(total / max(float(np.linalg.norm(total)), 1), np.float32)


def _find_index(ink_maps: Sequence[InkMap]) -> Rect:
    """Where nearly every card has ink. Pips come and go, but ranks do not."""
    width = ink_maps[0].ink.shape[1]
    side, rim = max(round(RANK_SIDE * width), 1), round(CARD_BORDER * width)
    rows = max(int(np.percentile([len(ink_map.ink) for ink_map in ink_maps], 25)), rim + 1)
    inks = np.zeros((len(ink_maps), rows, width), np.float32)
    for ink, ink_map in zip(inks, ink_maps, strict=True):
        part = ink_map.ink[rim:rows, rim : width - rim]
        # Less each row's median: a frame or a shadow is on every card too.
        ink[rim : rim + len(part), rim : width - rim] = part - np.median(part, 1, keepdims=True)
        ink[:] = cv2.blur(ink, (side, side), borderType=cv2.BORDER_CONSTANT)
    y, x = divmod(int(np.percentile(inks, 8, axis=0).argmax()), width)
    top, left = max(y - side // 2, rim), min(max(x - side // 2, rim), width - rim - side)
    return Rect(left, top, side, side)


def by_ink(reading: Reading, shown: Mapping[Card, Rect]) -> Evidence:
    """Against each suit that is printed in another ink than a card is."""
    ink_maps = {card: InkMap.cut(reading.picture, part) for card, part in shown.items()}
    index = _find_index(list(ink_maps.values()))
    hues = {card: ink_map.hue(index) for card, ink_map in ink_maps.items()}
    inks, spreads, rare = {}, {}, []
    for suit in Suit:
        known = [
            hue for card, hue in hues.items() if {c.suit for c in reading.alike(card)} == {suit}
        ]
        if known:
            inks[suit] = np.median(known, axis=0)
            misses = np.linalg.norm(known - inks[suit], axis=1)
            spreads[suit] = max(float(np.median(misses)), HUE_NOISE)
            if len(known) < FEWEST_FOR_SPREAD:
                rare.append(suit)
    spreads |= {suit: max(spreads.values()) for suit in rare}

    evidence = {}
    for card, hue in hues.items():
        misses = {suit: float(np.linalg.norm(hue - ink)) for suit, ink in inks.items()}
        least = min(misses.values(), default=0)
        if len(inks) < len(Suit):  # a hue that many cards share may be a missing suit's
            others = np.sort(np.linalg.norm(list(hues.values()) - hue, axis=1))
            least = min([least, *others[HALF_A_SUIT : HALF_A_SUIT + 1]])
        unlike = {suit for suit in inks if misses[suit] > APART * max(least, spreads[suit])}
        evidence[card] = WRONG_INK * np.array([other.suit in unlike for other in DECK], float)
    return evidence


def _ink(colours: Levels) -> Levels:
    blue, green, red = cv2.split(np.abs(colours))
    ink = np.maximum(np.maximum(blue, green), red)
    return np.asarray(ink / max(float(np.percentile(ink, 99)), FAINTEST), np.float32)


def _paper(pixels: Picture) -> Levels:
    """The commonest colour. A median would be the ink's, on a card with a bold index."""
    colours = pixels[::2, ::2].reshape(-1, 3)
    coarse = (colours >> 5).astype(np.intp) @ (64, 8, 1)
    return np.asarray(colours[coarse == np.bincount(coarse).argmax()].mean(axis=0), np.float32)
