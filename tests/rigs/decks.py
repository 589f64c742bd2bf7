"""The practice table with made-up faces, which the namer cannot read or cannot tell apart."""

from functools import cache
from itertools import pairwise, product

import cv2
import numpy as np
from PySide6.QtCore import QSize

from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.game import DECK, Card
from assistant.geometry import Rect
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.picture import resized
from tests.rigs.labels import table_picture

SIZE = (900, 700)
PAPER = (251, 254, 255)
INKS = (20, 20, 20), (30, 30, 210), (40, 170, 20), (220, 60, 20)


def shown_on(board, size=SIZE):
    """The part of each card that shows on the practice table."""
    places = {place: card for card, place in Layout(QSize(*size)).cards(Position.of(board))}
    rects = {card: Rect(*place.getRect()) for place, card in places.items()}
    for column in board.columns:
        for card, cover in pairwise(column):
            whole = rects[card]
            rects[card] = Rect.between(whole.left, whole.top, whole.right, rects[cover].top)
    return rects


@cache
def marks(seed):
    """For each card, three dots in inks of its own, as wide as three quarters of a card."""
    orders = np.random.default_rng(seed).permutation(list(product(INKS, repeat=3))).tolist()
    faces = {card: np.full((100, 300, 3), PAPER, np.uint8) for card in DECK}
    for face, inks in zip(faces.values(), orders, strict=False):
        for n, ink in enumerate(inks):
            cv2.circle(face, (40 + 100 * n, 50), 26, ink, cv2.FILLED)
    return faces


def marked_picture(board, size=SIZE, faces=None, only=DECK):
    """Each card has its face in place of its index, and nothing else on it."""
    picture, faces = table_picture(board, *size), faces or marks(0)
    for card, part in shown_on(board, size).items():
        if card in only:
            rim = round(0.035 * part.width)
            bottom = part.bottom - (rim if part.height > part.width else 2)
            blank = picture[part.top + rim : bottom, part.left + rim : part.right - rim]
            blank[:] = PAPER
            face = resized(faces[card], round(0.75 * part.width), round(0.25 * part.width))
            face = face[: len(blank)]
            blank[: len(face), : face.shape[1]] = face
    return picture


def with_twins(faces, *names):
    """These cards all look like the first of them."""
    first, *others = map(Card.parse, names)
    return faces | dict.fromkeys(others, faces[first])


def deck_of(picture, board, size=SIZE, **fields):
    """Cut at the true places, with no reading."""
    return LearnedDeck(LearnedDeck.cut(picture, shown_on(board, size)).patches, **fields)
