"""The practice deck on tables of any shape. Lengths are in card widths."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from assistant.art.deck import face
from assistant.game import Card, Rank, Suit
from tests.rigs.practice_table import as_array

FELT = (60, 110, 30)


def line(x, y, across=0.0, down=0.0, count=4):
    return [(x + n * across, y + n * down) for n in range(count)]


def practice_face(card, width, height):
    return as_array(face(card, width, height))


@dataclass(frozen=True)
class App:
    cells: Any = tuple(line(0.3, 0.4, across=1.1))
    foundations: Any = tuple(line(5.1, 0.4, across=1.1))
    columns: Any = tuple(line(0.3, 2.1, across=1.157, count=8))
    width: int = 80
    height: float = 1.4
    step: float = 0.42
    marks_columns: bool = True
    marks_foundations: bool = False  # with their suits
    lean: float = 0  # of each card in a column, from the one before
    face: Any = practice_face

    def picture(self, board, aloft=()):
        """`aloft` holds cards, each with a place in the air instead of its own."""
        right, bottom = np.max([*self.cells, *self.foundations, *self.columns], axis=0)
        longest = max(map(len, board.columns))
        bottom = max(bottom, self.columns[0][1] + (longest + 1) * self.step) + self.height
        shape = round((bottom + 0.3) * self.width), round((right + 1.3) * self.width), 3
        picture = np.full(shape, FELT, np.uint8)
        for place in (*self.cells, *self.foundations, *self.columns * self.marks_columns):
            left, top, wide, tall = self._box(place)
            cv2.rectangle(picture, (left, top), (left + wide, top + tall), (130, 180, 110), 2)
        for suit, place in zip(Suit, self.foundations * self.marks_foundations, strict=False):
            left, top, wide, tall = self._box(place)
            ace = self.face(Card(Rank.ACE, suit), wide, tall)
            middle = np.s_[tall // 4 : -tall // 4, wide // 5 : -wide // 5]
            inside = picture[top : top + tall, left : left + wide][middle]
            inside[ace[middle].min(axis=2) < 128] = 130, 180, 110
        tops = [Card(Rank(board.height(s)), s) if board.height(s) else None for s in Suit]
        places = dict(zip((*board.cells, *tops), (*self.cells, *self.foundations), strict=False))
        for (x, y), column in zip(self.columns, board.columns, strict=True):
            places |= zip(column, line(x, y, self.lean, self.step, count=len(column)), strict=True)
        resting = [(card, at) for card, at in places.items() if card and card not in dict(aloft)]
        for card, place in (*resting, *aloft):
            left, top, wide, tall = self._box(place)
            picture[top : top + tall, left : left + wide] = self.face(card, wide, tall)
        return picture

    def _box(self, place):
        return [round(self.width * length) for length in (*place, 1, self.height)]
