"""The two nets: the finder marks the edges of cards, and the naming net says which card one is."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from dataclasses import astuple
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect
from assistant.runtime import resources
from assistant.runtime.memory import give_back_memory
from assistant.vision.picture import Picture, crop, resized

Scores = NDArray[np.float32]

# What the finder sees. Lengths are in pixels.
FINDER_WIDTHS = (19, 60)  # the card widths that it knows
BEST_WIDTH = 48  # and the one that it has seen most
STRIDE = 2  # for each cell of its maps
SIDE_MULTIPLE = 16  # it halves a picture four times, so the sides must divide by this
TILE = 1280  # larger pictures are taken in squares of this side, so that memory stays bounded
TILE_OVERLAP = 96  # and each square sees this far past its edges: further than a card is tall
CARD_MAP, SLOT_MAP, FOOT_MAP, WIDTH_MAP = range(4)

# What the naming net sees: a strip, which is a card's upper part at one size, without its cover.
STRIP_WIDTH = 112  # pixels
INDEX_ROWS = 48  # the corner index, at the same scale as the width
BODY_ROWS = 32  # the pips below it, squashed: they are large, and only an exposed card shows them
STRIP_MARGIN = 0.04  # card widths, so that a card placed slightly off keeps its whole index
STRIP_DEPTH = 1.1  # card widths: past the middle of the tallest card
COVERED = 128  # the grey that stands for "cannot be seen"

# Its scores. SUITS takes red for hearts or diamonds, and SHAPES is for decks with other ideas.
RANKS, SUITS, SHAPES = slice(0, 13), slice(13, 17), slice(17, 21)
HAS_ODD_INKS, IS_CARD, IS_HOME, SCORES = range(21, 25)

_running = threading.Lock()  # a net holds its input and its layers' results between calls


class Naming(NamedTuple):
    """In nats. A surprise of 0 is certain, and one of 7 is 1 in 1,000."""

    ranks: Scores  # the surprise of each
    suits: Scores
    shapes: Scores
    has_odd_inks: float  # the odds of each of these three
    is_card: float
    is_home: float  # an empty place with a foundation's mark
    features: Scores  # what all of that was worked out from


def find(picture: Picture) -> Scores:
    """Maps that peak at the middle of each card's top, each empty place's top and each pile's
    foot, from 0 to 1, and a map of the cards' width in pixels."""
    height, width = (-(-side // SIDE_MULTIPLE) * SIDE_MULTIPLE for side in picture.shape[:2])
    maps = np.empty((WIDTH_MAP + 1, height // STRIDE, width // STRIDE), np.float32)
    whole = Rect(0, 0, width, height)
    for top, left in product(range(0, height, TILE), range(0, width, TILE)):
        tile = Rect(left, top, TILE, TILE) & whole
        seen = tile.grown(TILE_OVERLAP) & whole
        (part,) = _run("finder", [crop(picture, seen, COVERED)])
        inner = tile.moved(-seen.left, -seen.top)
        maps[:, *_cells(tile)] = part[:, *_cells(inner)]
    maps[:WIDTH_MAP] = (1 + np.tanh(maps[:WIDTH_MAP] / 2)) / 2
    maps[WIDTH_MAP] = BEST_WIDTH * np.exp(maps[WIDTH_MAP].clip(-2, 2))
    return np.asarray(maps)


def name(strips: Sequence[Picture]) -> list[Naming]:
    namings: dict[int, Naming] = {}
    for shape in {strip.shape for strip in strips}:
        alike = [n for n, strip in enumerate(strips) if strip.shape == shape]
        scores, features = np.hsplit(_run("namer", [strips[n] for n in alike]), [SCORES])
        surprises = [surprise(scores[:, part]) for part in (RANKS, SUITS, SHAPES)]
        odds = scores[:, HAS_ODD_INKS:].T.tolist()
        namings.update(zip(alike, map(Naming, *surprises, *odds, features), strict=True))
    return [namings[n] for n in range(len(strips))]


def unload() -> None:
    """They hold up to 110 MB of their layers' results, and take a hundredth of a second to load."""
    with _running:
        _net.cache_clear()
    give_back_memory()


def cut_strip(
    picture: Picture, centre: float, top: float, width: float, shown: float, zoom: float = 1
) -> Picture:
    """`centre` and `top` give the middle of the top edge; `shown` rows of the card are in view."""
    left, right = (round(centre + side * width * (0.5 + STRIP_MARGIN)) for side in (-1, 1))
    first, last = round(top - STRIP_MARGIN * width), round(top + STRIP_DEPTH * width)
    covered, seam = (
        max(round(top + shown) - first, 0),
        round((right - left) * INDEX_ROWS / STRIP_WIDTH),
    )
    card = crop(
        picture, Rect.between(left, first, right, last if covered > seam else first + seam), COVERED
    )
    card[covered:] = COVERED
    across, index, body = (round(zoom * side) for side in (STRIP_WIDTH, INDEX_ROWS, BODY_ROWS))
    strip = resized(card[:seam], across, index)
    if covered > seam:
        strip = np.vstack([strip, resized(card[seam:], across, body)])
    # The net's time goes by the strip's size, so most of what is covered is left off.
    rows = np.interp(covered, (0, seam, last - first), (0, index, index + body))
    return strip[: max(math.ceil(rows / SIDE_MULTIPLE), 2) * SIDE_MULTIPLE]


def as_input(pictures: Sequence[Picture]) -> Scores:
    return np.asarray(cv2.dnn.blobFromImages(pictures, 1 / 64, mean=(128,) * 3), np.float32)


def surprise(scores: Scores) -> Scores:
    return np.asarray(np.logaddexp.reduce(scores, axis=-1, keepdims=True) - scores, np.float32)


def _cells(area: Rect) -> tuple[slice, slice]:
    return Rect(*(side // STRIDE for side in astuple(area))).slices


def _run(net_name: str, pictures: Sequence[Picture]) -> Scores:
    planes = as_input(pictures)
    with _running:
        net = _net(net_name)
        net.setInput(planes)
        return np.array(net.forward(), np.float32)


@cache
def _net(net_name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open a non-ASCII path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(resources.NETS / f"{net_name}.onnx", np.uint8))
