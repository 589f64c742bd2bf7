"""The two nets: the finder marks the edges of cards, and the naming net says which card one is."""

from __future__ import annotations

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
INDEX_ROWS = 52  # the corner index, at the same scale as the width
BODY_ROWS = 28  # the pips below it, squashed: they are large, and only an exposed card shows them
STRIP_MARGIN = 0.04  # card widths, so that a card placed slightly off keeps its whole index
STRIP_DEPTH = 1.0  # card widths: no card is shorter than this
COVERED = 128  # the grey that stands for "cannot be seen"

_running = threading.Lock()  # a net holds its input and its layers' results between calls


class Naming(NamedTuple):
    """The surprise of each answer, in nats: 0 is certain, 7 is 1 in 1,000."""

    ranks: Scores
    suits: Scores
    card: float
    no_card: float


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
    return [
        Naming(
            ranks=surprise(scores[:13]),
            suits=surprise(scores[13:17]),
            card=float(np.logaddexp(0, -scores[17])),
            no_card=float(np.logaddexp(0, scores[17])),
        )
        for scores in (_run("namer", strips) if strips else ())
    ]


def cut_strip(
    picture: Picture, centre: float, top: float, width: float, shown: float, zoom: float = 1
) -> Picture:
    """`centre` and `top` give the middle of the top edge; `shown` rows of the card are in view."""
    left, right = (round(centre + side * width * (0.5 + STRIP_MARGIN)) for side in (-1, 1))
    first, last = round(top - STRIP_MARGIN * width), round(top + STRIP_DEPTH * width)
    card = crop(picture, Rect.between(left, first, right, last), COVERED)
    card[max(round(top + shown) - first, 0) :] = COVERED
    seam = round((right - left) * INDEX_ROWS / STRIP_WIDTH)
    across, index, body = (round(zoom * side) for side in (STRIP_WIDTH, INDEX_ROWS, BODY_ROWS))
    return np.vstack([resized(card[:seam], across, index), resized(card[seam:], across, body)])


def strip_of(picture: Picture, shown: Rect, zoom: float = 1) -> Picture:
    centre = shown.left + shown.width / 2
    return cut_strip(picture, centre, shown.top, shown.width, shown.height, zoom)


def as_input(pictures: Sequence[Picture]) -> Scores:
    planes = np.stack(pictures).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    return (planes - np.float32(128)) / np.float32(64)


def surprise(scores: Scores) -> Scores:
    return np.asarray(np.logaddexp.reduce(scores) - scores, np.float32)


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
