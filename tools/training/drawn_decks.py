"""Decks that no app has: every choice of a card designer, made at random."""

from __future__ import annotations

from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from assistant.vision.picture import Picture
from tools.training.chance import Chance, Colour
from tools.training.lettering import Lettering
from tools.training.signs import pixelated, suit_signs
from tools.training.textures import clutter


class Artwork(NamedTuple):
    faces: list[Picture]  # 52 pictures with alpha, in the order of the game's DECK
    rank_depth: float  # how far down a card its rank reaches, in card widths


Arrangement = Literal["below", "beside", "opposite", "before", "above", "alone", "swapped"]
ARRANGEMENTS: dict[Arrangement, float] = {
    "below": 50, "beside": 16, "opposite": 18, "before": 4, "above": 3, "alone": 5, "swapped": 4
}  # fmt: skip

# The heights of a rank's pips from 0 to 1: those in pairs, and those down the middle.
THIRDS = (0, 1 / 3, 2 / 3, 1)
PIPS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (0, 1)),
    3: ((), (0, 0.5, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (0.5,)),
    6: ((0, 0.5, 1), ()),
    7: ((0, 0.5, 1), (0.25,)),
    8: ((0, 0.5, 1), (0.25, 0.75)),
    9: (THIRDS, (0.5,)),
    10: (THIRDS, (1 / 6, 5 / 6)),
}


def drawn_deck(chance: Chance, width: int) -> Artwork:
    """Half are drawn larger and shrunk, which is smoother; some are hard-edged bitmaps."""
    design = _Design(chance, round(width * chance.choice([1, chance.uniform(1.1, 1.6)])))
    size = width, round(design.height * width / design.width)
    cards = (design.card(rank, suit) for rank in range(1, 14) for suit in range(4))
    faces = [np.asarray(card.resize(size, Image.Resampling.BILINEAR)) for card in cards]
    return Artwork(faces, design.rank_depth / design.width)


def _colours(chance: Chance) -> tuple[list[Colour], list[Colour]]:
    """The face and the ink of each suit."""
    red = chance.near(chance.choice([(10, 10, 215), (0, 0, 255), (50, 40, 180), (70, 70, 235)]), 14)
    black = chance.near(chance.among({(0, 0, 0): 6, (40, 40, 40): 2, (80, 50, 35): 1}), 7)
    light = chance.near(
        chance.among({(255, 255, 255): 7, (238, 238, 238): 2, (210, 238, 248): 2}), 4
    )
    green, blue = chance.near((50, 130, 20), 20), chance.near((190, 80, 20), 20)
    orange, brown = chance.near((20, 160, 235), 18), chance.near((25, 55, 85), 10)
    dark = chance.near(chance.grey(10, 80), 7)
    scheme = chance.among(
        {"plain": 76, "tinted": 7, "four": 6, "night": 4, "reversed": 7, "mixed": 2, "any": 4}
    )
    if scheme == "any":  # without these the namer believes a colour over a shape in plain view
        return [light] * 4, chance.sample([black, black, red, red, green, blue, orange], 4)
    if scheme == "tinted":
        black = chance.choice([green, blue, brown])
    if scheme == "night":
        return [dark] * 4, [light, *[chance.near((80, 70, 240), 20)] * 2, light]
    if scheme == "reversed":
        black, red = dark, chance.near((45, 45, 175), 22)
    inks = [black, red, red, black]
    if scheme in ("four", "mixed"):
        first, second = chance.choice(
            [(green, blue), (green, orange), (blue, orange), (orange, green)]
        )
        inks = [first, second, red, black] if chance.happens(0.8) else [black, orange, red, green]
    return (inks, [light] * 4) if scheme in ("reversed", "mixed") else ([light] * 4, inks)


class _Design:
    """One deck's style. Lengths are in pixels, chosen as shares of the card's width."""

    def __init__(self, chance: Chance, width: int) -> None:
        self.chance, self.width = chance, width
        self.height = round(width * chance.triangular(1.05, 1.75, 1.4))
        self.faces, self.inks = _colours(chance)
        self.bitmap = width < 100 and chance.happens(0.3)
        self.arrangement = chance.among(ARRANGEMENTS)
        large = chance.happens(0.2 if self.arrangement == "below" else 0.5)
        letter = max(
            width * (chance.uniform(0.2, 0.38) if large else chance.uniform(0.085, 0.21)), 7
        )
        self.inset = (
            width * chance.triangular(0.02, 0.14, 0.04),
            width * chance.triangular(0.02, 0.13, 0.05),
        )
        self.gap = width * chance.uniform(0.01, 0.06)
        self.rank_depth = self.inset[1] + letter * (2 if self.arrangement == "above" else 1)
        self.corners = chance.among({"left": 80, "both": 13, "right": 4, "centre": 4})
        self.second_sign = chance.happens(0.12)
        self.inverted_index = chance.happens(0.7)
        self.body = chance.among(
            {"pips": 4 if large else 16, "sign": 5, "rank": 1, "picture": 1.2, "bare": 1.2}
        )
        self.court = chance.among({"framed": 5, "free": 4, "as body": 1.5})
        self.pip_spread = width * chance.uniform(0.15, 0.27)
        pip = width * chance.uniform(0.16, 0.3)
        clear = large or self.arrangement != "below" or self.pip_spread + pip / 2 > 0.36 * width
        self.body_top = width * chance.uniform(0.07, 0.28)
        if clear:
            self.body_top = self.inset[1] + letter * chance.uniform(0.95, 1.5)
        self.frame = width * chance.uniform(0.04 if clear else 0.15, 0.22)
        self.court_sign = chance.choice([None, -1, 1, 0])  # the side of a court's pip; 0 for either

        lettering, signs = Lettering.random(chance), suit_signs(chance)
        if lettering.pixel_size:
            signs = [pixelated(sign, lettering.pixel_size - 1) for sign in signs]
        self.ranks = [self._hard(lettering.rank(rank, letter)) for rank in range(1, 14)]
        self.large_ranks = [
            lettering.rank(r, 0.4 * width) for r in range(1, 14) if self.body == "rank"
        ]
        self.small = self._sized(signs, max(letter * chance.uniform(0.6, 1.15), 6))
        self.pips = self._sized(signs, pip)
        self.large = self._sized(signs, width * chance.uniform(0.3, 0.75))
        self.blanks = self._blanks()
        self.figures = clutter(chance, 2 * width, 2 * self.height, self.faces[0], 220)

    def card(self, rank: int, suit: int) -> Image.Image:
        card = self.blanks[suit].copy()
        if self.body == "picture" or (rank > 10 and self.court != "as body"):
            self._figure(card, suit)
        elif self.body == "bare":
            pass
        elif self.body == "rank":
            self._stamp(card, self.large_ranks[rank - 1], suit, self.width / 2, self.height * 0.55)
        elif self.body == "sign" or rank not in PIPS:
            low = max(self.height / 2, self.body_top + self.large[suit].height / 2)
            self._stamp(card, self.large[suit], suit, self.width / 2, low)
        else:
            self._pips(card, rank, suit)
        index = self._index(rank, suit)
        card.paste((*self.inks[suit], 255), mask=index)
        if self.inverted_index:
            card.paste((*self.inks[suit], 255), mask=index.transpose(Image.Transpose.ROTATE_180))
        return card

    def _hard(self, mask: Image.Image) -> Image.Image:
        return mask.point([0] * 100 + [255] * 156) if self.bitmap else mask

    def _sized(self, signs: list[Image.Image], height: float) -> list[Image.Image]:
        stretch = self.chance.uniform(0.75, 1.1)
        sizes = [(round(s.width * stretch * height / s.height), round(height)) for s in signs]
        return [
            self._hard(sign.resize(size, Image.Resampling.LANCZOS))
            for sign, size in zip(signs, sizes, strict=True)
        ]

    def _blanks(self) -> list[Image.Image]:
        chance, size = self.chance, (self.width, self.height)
        box, radius = (0, 0, self.width - 1, self.height - 1), self.width * chance.uniform(0, 0.12)
        edge = chance.choice(
            [chance.grey(0, 60), chance.grey(60, 190), chance.grey(190, 235), None]
        )
        thickness = max(round(self.width * chance.scale(0.004, 0.025)), 1)
        shade = chance.among({0: 6, chance.uniform(0.03, 0.25): 4})
        fade = Image.linear_gradient("L").rotate(chance.choice([0, 0, 180, 90])).resize(size)
        fade = fade.point([round(level * shade) for level in range(256)])
        panel = chance.happens(0.12) and chance.near(chance.grey(120, 240), 25)
        watermark = chance.among({0: 8, chance.uniform(0.04, 0.2): 1})
        pattern = Image.fromarray(clutter(chance, *size, self.faces[0], 40 if watermark else 0))
        blanks = []
        for face, ink in zip(self.faces, self.inks, strict=True):
            blank = Image.new("RGB", size, face)
            blank.paste((60, 60, 60), mask=fade)
            if watermark:
                blank = Image.blend(blank, pattern, watermark)
            draw = ImageDraw.Draw(blank)
            if panel:
                draw.rectangle(self._body_box(), outline=panel)
            if edge:
                draw.rounded_rectangle(box, radius, None, ink if radius < 0.3 else edge, thickness)
            outline = Image.new("L", size)
            ImageDraw.Draw(outline).rounded_rectangle(box, radius, 255)
            blank.putalpha(outline)
            blanks.append(blank)
        return blanks

    def _body_box(self) -> tuple[int, int, int, int]:
        side, top = round(self.frame), round(self.body_top)
        return side, top, self.width - side, max(self.height - top, top + self.width // 2)

    def _stamp(self, card: Image.Image, mask: Image.Image, suit: int, x: float, y: float) -> None:
        corner = round(x - mask.width / 2), round(y - mask.height / 2)
        card.paste((*self.inks[suit], 255), corner, mask)

    def _pips(self, card: Image.Image, rank: int, suit: int) -> None:
        pip, (pairs, middle) = self.pips[suit], PIPS[rank]
        first = self.body_top + pip.height / 2
        span = max(self.height - 2 * first, 0.45 * self.height)
        for side, down in [(s, d) for d in pairs for s in (-1, 1)] + [(0, d) for d in middle]:
            x, y = self.width / 2 + side * self.pip_spread, first + down * span
            self._stamp(card, ImageOps.flip(pip) if down > 0.5 else pip, suit, x, y)

    def _figure(self, card: Image.Image, suit: int) -> None:
        chance, box = self.chance, self._body_box()
        left, top, right, bottom = box
        x, y = chance.randrange(self.width), chance.randrange(self.height)
        figure = Image.fromarray(self.figures[y : y + bottom - top, x : x + right - left])
        wide, tall = figure.size
        shape = Image.new("L", figure.size)
        head = chance.uniform(0.05, 0.4) * wide
        ImageDraw.Draw(shape).ellipse((head, -0.1 * tall, head + 0.55 * wide, 1.1 * tall), 255)
        ImageDraw.Draw(shape).ellipse((0, 0.22 * tall, wide, 0.78 * tall), 255)
        card.paste(figure, (left, top), shape.filter(ImageFilter.BoxBlur(0.5)))
        if self.court == "framed":
            ImageDraw.Draw(card).rectangle(box, outline=(*self.inks[0], 255))
        if self.court_sign is not None:
            pip, side = self.pips[suit], self.court_sign or chance.choice([-1, 1])
            across = side * (wide / 2 - 0.6 * pip.width)
            self._stamp(card, pip, suit, self.width / 2 + across, top + 0.6 * pip.height)

    def _index(self, rank: int, suit: int) -> Image.Image:
        """A mask of the whole card with the marks along its top."""
        letter, sign = self.ranks[rank - 1], self.small[suit]
        mask = Image.new("L", (self.width, self.height))
        (left, top), gap = self.inset, self.gap
        first, second = (
            (sign, letter) if self.arrangement in ("before", "above", "swapped") else (letter, sign)
        )
        marks = [(first, 0.0, 0.0)]
        if self.arrangement in ("below", "above"):
            lane = max(self.ranks[7].width, sign.width, letter.width - left)
            marks = [
                (first, (lane - first.width) / 2, 0),
                (second, (lane - second.width) / 2, first.height + gap),
            ]
        elif self.arrangement in ("beside", "before"):
            marks.append((second, first.width + gap, (self.ranks[7].height - second.height) / 2))
        span = max(x + mark.width for mark, x, _ in marks)
        far = self.width - left - span
        starts = {"left": [left], "both": [left, far], "right": [far], "centre": [(left + far) / 2]}
        opposite = self.arrangement in ("opposite", "swapped")
        corners = "left" if opposite or span > 0.42 * self.width else self.corners
        placed = [(mark, start + x, top + y) for start in starts[corners] for mark, x, y in marks]
        if opposite or (self.second_sign and corners == "left" and span < 0.45 * self.width):
            other = second if opposite else sign
            placed.append((other, self.width - left - other.width, top))
        for mark, x, y in placed:
            mask.paste(255, (round(x), round(max(y, 1))), mark)
        return mask
