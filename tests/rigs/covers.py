"""Pointers, tooltips and small boxes, drawn over a card of a game whose board is known.

`uv run python -m tests.rigs.covers` reads all 800 cases, and counts the outcomes.
"""

from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from assistant.game import DECK, Board, Card, Rank, Suit, deal
from assistant.geometry import Rect
from assistant.vision import nets, read
from tests.rigs.labels import FIXTURES, label_of, table_picture
from tools.try_reading import outcome

PICTURES = [file for file in sorted(FIXTURES.glob("*/*.png")) if label_of(file)]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
ARROW = (0, 0), (0, 84), (20, 66), (34, 100), (48, 94), (34, 62), (60, 62)
HAND = (
    *((0, 0), (12, 0), (14, 34), (30, 32), (44, 38), (58, 44), (58, 76), (48, 100)),
    *((4, 100), (-22, 56), (-14, 48), (-2, 60)),
)
POINTER_HEIGHTS = (19, 24, 32, 48, 64)  # pixels
PAPERS = ((225, 255, 255), BLACK), ((40, 36, 32), WHITE), (WHITE, BLACK), ((235,) * 3, BLACK)
WORDS = "Foundation", "Undo (Ctrl+Z)", "Move 7 to 8", "Queen of spades", "Score: 45", "A", "10 K"


def pointer(picture, corner, card_width, chance):
    height = chance.choice([h for h in POINTER_HEIGHTS if h <= max(0.6 * card_width, 24)])
    outline = np.int32(np.multiply(chance.choice([ARROW, HAND]), height / 100) + corner)
    fill, edge = chance.sample([BLACK, WHITE], 2)
    cv2.fillPoly(picture, [outline], fill, cv2.LINE_AA)
    cv2.polylines(picture, [outline], True, edge, 1 + height // 40, cv2.LINE_AA)


def tooltip(picture, corner, card_width, chance):
    words, (paper, ink) = chance.choice(WORDS), chance.choice(PAPERS)
    font, size = cv2.FONT_HERSHEY_SIMPLEX, max(round(chance.uniform(0.12, 0.2) * card_width), 10)
    scale = cv2.getFontScaleFromHeight(font, size)
    width = cv2.getTextSize(words, font, scale, 1)[0][0]
    box = Rect(corner[0] - round(chance.random() * width), corner[1], width + size, 2 * size)
    picture[box.grown(1).slices], picture[box.slices] = 90, paper
    start = box.left + size // 2, box.bottom - size // 2
    cv2.putText(picture, words, start, font, scale, ink, 1, cv2.LINE_AA)


def box(picture, corner, card_width, chance):
    sides = (round(chance.uniform(0.2, 0.7) * card_width) for _ in range(2))
    picture[Rect(*corner, *sides).slices] = chance.choice(
        [*PAPERS[1], (200, 120, 0), (30, 20, 200)]
    )


def covered(picture, reading, seed, card=None):
    """A copy with something over a card, mostly on its index: unless given, often one at home."""
    chance, picture = Random(seed), picture.copy()
    piles = [cards for _, cards in reading.piles()]
    cells, homes, columns = (sum(piles[a:b], ()) for a, b in ((0, 4), (4, 8), (8, 16)))
    card = card or chance.choice(chance.choice([homes] * 4 + [cells, columns]) or columns)
    part = reading.shown()[card]
    reach = chance.choice([0.12, 0.12, 0.12, 0.6]) * part.width
    corner = [round(at + chance.uniform(-0.06 * part.width, reach)) for at in (part.left, part.top)]
    chance.choice([pointer, pointer, tooltip, tooltip, box])(picture, corner, part.width, chance)
    return picture


def game_under_way(seed):
    """A board with a card on most foundations."""
    chance = Random(seed)
    lowest = chance.choice([0, 2, 5, 8])
    heights = tuple(lowest + chance.randint(0, 4) for _ in Suit)
    cards = [card for card in chance.sample(DECK, len(DECK)) if card.rank > heights[card.suit]]
    cells = tuple(cards.pop() if len(cards) > 4 and chance.random() < 0.6 else None for _ in Suit)
    piles = chance.sample(list(range(8)) * 8, len(cards))
    columns = (tuple(cards.pop() for _ in range(piles.count(n))) for n in range(8))
    return Board(tuple(columns), cells, heights)


def over_any_card(seed):
    """Each of these three gives a case: a picture, its board, and the reading before the cover."""
    files = [file for file in PICTURES if max(label_of(file).foundations)]
    source = seed % 20 if seed % 3 == 0 else files[seed // 3 * 2 % len(files) - seed % 3]
    board, before = _uncovered(source)
    return covered(before.picture, before, seed), board, before


def over_a_twin(seed):
    """The covered card is all that tells it from another, whose suit is out of sight."""
    file, twins = _twins()[seed % len(_twins())]
    board, before = _uncovered(file)
    return covered(before.picture, before, seed, Random(seed).choice(twins)), board, before


def over_a_cell_and_a_foundation(seed):
    """In most, the cell holds the very card that the foundation takes next."""
    (board, before), chance = _next_card_in_a_cell(seed % 12), Random(seed)
    picture, (cell, home) = before.picture.copy(), before.layout.top_row[3:5]

    def between(least, most):
        return round(chance.uniform(least, most) * cell.width)

    area = Rect.between(
        cell.left + between(-0.3, 0.15),
        cell.top + between(-0.3, 0.1),
        home.left + between(0.2, 1.2),
        cell.top + between(0.3, chance.choice([0.6, 1.6])),
    )
    paper, ink = chance.choice(PAPERS)
    picture[area.grown(1).slices], picture[area.slices] = 90, paper
    words, start = (
        chance.choice(WORDS),
        (area.left + between(0.05, 0.5), area.top + between(0.2, 0.3)),
    )
    cv2.putText(picture, words, start, cv2.FONT_HERSHEY_SIMPLEX, 0.5, ink, 1, cv2.LINE_AA)
    return picture, board, before


@cache
def _uncovered(source):
    if isinstance(source, Path):
        return label_of(source), read(source)
    board, size = game_under_way(source), [(900, 700), (700, 560), (1200, 860)][source % 3]
    return board, read(table_picture(board, *size))


@cache
def _twins():
    found = []
    for file in PICTURES:
        _, reading = _uncovered(file)
        shown = reading.shown()
        strips = [
            nets.cut_strip(reading.picture, part.centre.x, part.top, part.width, part.height)
            for part in shown.values()
        ]
        twins = [
            twin
            for card, naming in zip(shown, nets.name(strips), strict=True)
            for twin in (Card(card.rank, suit) for suit in Suit if suit is not card.suit)
            if twin in shown and reading.alike(twin) == (twin,)
            if naming.suits[twin.suit] - naming.suits[card.suit] < 4
        ]
        found += [(file, twins)] * bool(twins)
    return found


@cache
def _next_card_in_a_cell(seed):
    board = game_under_way(100 + seed)
    if seed % 4 == 0:
        board = Board.parse(str(deal(seed + 1)).replace("C-0", "C-A").replace(" AC", ""))
    if seed % 8:
        card = Card(Rank(board.height(Suit.CLUBS) + 1), Suit.CLUBS)
        *cells, last = (None if each == card else each for each in board.cells)
        columns = [tuple(each for each in column if each != card) for column in board.columns]
        columns[0] += (last,) if last else ()
        board = Board(tuple(columns), (*cells, card), board.foundations)
    return board, read(table_picture(board, 700, 560))


TRIALS = {
    over_any_card: range(450),
    over_a_twin: range(1000, 1200),
    over_a_cell_and_a_foundation: range(2000, 2150),
}

if __name__ == "__main__":
    for trial, seeds in TRIALS.items():
        tally = Counter(outcome(read(picture), board) for picture, board, _ in map(trial, seeds))
        print(f"{trial.__name__}: {dict(tally)}", flush=True)
