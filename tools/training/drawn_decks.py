"""Decks that no app has: every choice of a card designer, made at random."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from assistant.vision.picture import Picture, resized
from tools.training.chance import Chance
from tools.training.lettering import Lettering, glyph
from tools.training.masks import pixelated
from tools.training.palettes import palette
from tools.training.signs import suit_signs
from tools.training.textures import clutter


class Artwork(NamedTuple):
    faces: list[Picture]  # 52 pictures with alpha, in the order of the game's DECK
    rank_depth: float  # how far down a card its rank reaches, in card widths
    suit_depths: Sequence[float] = (0,) * 52  # and how far down its suit begins, where known
    has_two_inks: bool = True


Arrangement = Literal["below", "beside", "opposite", "before", "above", "alone", "swapped"]
ARRANGEMENTS: dict[Arrangement, float] = {
    "below": 46, "beside": 17, "opposite": 18, "before": 6, "above": 4, "alone": 5, "swapped": 4
}  # fmt: skip

SMALLEST_RANK = 8  # pixels tall: no app draws a smaller one, and a smudge teaches nothing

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


def drawn_deck(chance: Chance, width: int, figures: Picture | None = None) -> Artwork:
    """Half are drawn larger and shrunk, which is smoother; some are hard-edged bitmaps.

    The courts are cut from `figures`, or else from clutter.
    """
    design = _Design(chance, width, chance.choice([1, chance.uniform(1.1, 1.5)]), figures)
    size = width, round(design.height * width / design.width)
    cards = (design.card(rank, suit) for rank in range(1, 14) for suit in range(4))
    faces = [np.asarray(card.resize(size, Image.Resampling.BILINEAR)) for card in cards]
    suit_depths = [depth / design.width for depth in design.suit_depths]
    has_two_inks = (
        len(set(zip(design.faces, design.inks, strict=True))) <= 2
        and design.inks == design.inks[::-1]
    )
    return Artwork(faces, design.rank_depth / design.width, suit_depths, has_two_inks)


class _Design:
    """One deck's style. Lengths are in pixels, chosen as shares of the card's width."""

    def __init__(
        self, chance: Chance, width: int, oversize: float, figures: Picture | None
    ) -> None:
        width = round(width * oversize)
        self.chance, self.width = chance, width
        self.height = round(
            width * chance.among({chance.triangular(1.2, 1.65, 1.4): 5, chance.uniform(1, 1.9): 1})
        )
        self.faces, self.inks = palette(chance)
        self.suit_depths: list[float] = []
        self.arrangement = chance.among(ARRANGEMENTS)
        large = chance.happens(0.2 if self.arrangement == "below" else 0.5)
        letter = max(
            width * (chance.uniform(0.2, 0.38) if large else chance.uniform(0.09, 0.2)),
            SMALLEST_RANK * oversize,
        )
        self.inset = (
            width * chance.triangular(0.02, 0.14, 0.04),
            width
            * chance.among({chance.triangular(0.02, 0.13, 0.05): 9, chance.uniform(0.1, 0.2): 1}),
        )
        self.gap = width * chance.among(
            {chance.uniform(0.005, 0.06): 4, chance.uniform(0.05, 0.15): 1}
        )
        self.rank_depth = (
            self.inset[1] + letter + (letter + self.gap) * (self.arrangement == "above")
        )
        self.corners = chance.among({"left": 78, "both": 11, "right": 5, "centre": 6})
        if self.arrangement in ("before", "above", "beside") and chance.happens(0.15):
            self.corners = "centre"
        self.second_sign = chance.happens(0.12)
        self.inverted_index = chance.happens(0.7)
        self.body = chance.among(
            {"pips": 4 if large else 16, "sign": 5, "rank": 1, "picture": 1.8, "bare": 2}
        )
        self.court = chance.among({"framed": 5, "free": 4, "as body": 1.5})
        self.pip_spread = width * chance.uniform(0.15, 0.27)
        pip = width * chance.uniform(0.16, 0.3)
        clear = large or self.arrangement != "below" or self.pip_spread + pip / 2 > 0.36 * width
        self.body_top = width * chance.uniform(0.06, 0.32)
        if clear:
            self.body_top = self.rank_depth + letter * chance.uniform(-0.05, 0.5)
        if self.corners == "centre" or self.arrangement in ("beside", "before"):
            self.body_top = max(self.body_top, self.rank_depth + 0.2 * letter)
        self.frame = width * chance.uniform(0.04 if clear else 0.15, 0.22)
        if not clear:  # the pips and the courts keep out of the index's lane
            lane = self.inset[0] + 0.85 * letter
            self.frame = min(max(self.frame, lane), 0.3 * width)
            self.pip_spread = max(min(self.pip_spread, (width - pip) / 2 - 0.8 * lane), 0.4 * pip)
        self.court_sign = chance.choice([None, None, -1, 1, 0])  # its side; 0 for either
        self.ornate_ace, self.unlettered_ace = chance.happens(0.2), chance.happens(0.015)

        lettering = Lettering.random(chance, letter / oversize)
        signs = suit_signs(chance, outlined_reds=len(set(self.inks + self.faces)) == 2)
        if self.arrangement in ("beside", "opposite") and chance.happens(0.025):
            signs, self.body = [glyph(lettering.file, initial) for initial in "CDHS"], "bare"
            self.court = "as body"
        self.bitmap = oversize == 1 and width < 100 and chance.happens(0.35)
        if letter >= 14 and (lettering.rows or chance.happens(0.03)):
            rows = max(lettering.rows or 9, 8) + chance.randint(0, 3)
            signs = [pixelated(sign, rows) for sign in signs]
        self.ranks = [self._hard(lettering.rank(rank, letter)) for rank in range(1, 14)]
        self.large_ranks = [
            lettering.rank(r, 0.4 * width) for r in range(1, 14) if self.body == "rank"
        ]
        self.small = self._sized(signs, max(letter * chance.uniform(0.6, 1.2), 7 * oversize))
        self.pips = self._sized(signs, pip)
        self.large = self._sized(signs, width * chance.uniform(0.3, 0.75))
        self.blanks = self._blanks()
        if figures is None:
            figures = clutter(chance, 2 * width, 2 * self.height, self.faces[0], 260)
        self.figures = resized(figures, 2 * width, 2 * self.height)

    def card(self, rank: int, suit: int) -> Image.Image:
        card = self.blanks[suit].copy()
        self.suit_depths.append(self.height)
        if self.body == "picture" or (rank > 10 and self.court != "as body"):
            self._figure(card, suit)
        elif self.body == "bare":
            pass
        elif self.body == "rank":
            self._stamp(card, self.large_ranks[rank - 1], suit, self.width / 2, self.height * 0.55)
        elif self.body == "sign" or rank not in PIPS:
            if rank == 1 and self.ornate_ace:
                self._figure(card, suit)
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
        return (
            mask.point([min(max(3 * (n - 50), 0), 255) for n in range(256)])
            if self.bitmap
            else mask
        )

    def _sized(self, signs: list[Image.Image], height: float) -> list[Image.Image]:
        stretch = self.chance.uniform(0.72, 1.2)
        sizes = [(round(s.width * stretch * height / s.height), round(height)) for s in signs]
        return [
            self._hard(sign.resize(size, Image.Resampling.LANCZOS))
            for sign, size in zip(signs, sizes, strict=True)
        ]

    def _blanks(self) -> list[Image.Image]:
        chance, size = self.chance, (self.width, self.height)
        box, radius = (
            (0, 0, self.width - 1, self.height - 1),
            self.width * chance.triangular(0, 0.2, 0.03),
        )
        edge = chance.choice(
            [chance.grey(0, 60), chance.grey(60, 190), chance.grey(190, 235), None]
        )
        thickness = max(round(self.width * chance.scale(0.004, 0.035)), 1)
        shade = chance.among({0: 6, chance.uniform(0.03, 0.25): 4})
        fade = Image.linear_gradient("L").rotate(chance.choice([0, 0, 180, 90])).resize(size)
        fade = fade.point([round(level * shade) for level in range(256)])
        panel = chance.happens(0.12) and chance.near(chance.grey(120, 240), 25)
        watermark = chance.among({0: 8, chance.uniform(0.04, 0.2): 1})
        pattern = Image.fromarray(clutter(chance, *size, self.faces[0], 40 if watermark else 0))
        is_edge_inked = chance.happens(0.08)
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
                draw.rounded_rectangle(box, radius, None, ink if is_edge_inked else edge, thickness)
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
        self._note_suit(corner[1])

    def _note_suit(self, top: float) -> None:
        self.suit_depths[-1] = min(self.suit_depths[-1], top)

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
        if self.court == "free" and self.arrangement == "below" and self.corners != "centre":
            top = round(top * chance.uniform(0.4, 1.3))
        figure = Image.fromarray(self.figures[y : y + bottom - top, x : x + right - left])
        wide, tall = figure.size
        shape = Image.new("L", figure.size)
        head = chance.uniform(0.05, 0.4) * wide
        ImageDraw.Draw(shape).ellipse((head, -0.1 * tall, head + 0.55 * wide, 1.1 * tall), 255)
        ImageDraw.Draw(shape).ellipse((0, 0.22 * tall, wide, 0.78 * tall), 255)
        if self.court == "framed" and chance.happens(0.4):  # a crown, or a halberd
            ImageDraw.Draw(shape).rectangle((head, 0, wide - head, tall), 255)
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
        if rank == 1 and self.unlettered_ace:
            letter = sign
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
        is_crowded = (
            self.corners == "both" and self.ranks[9].width + self.inset[0] + span > 0.7 * self.width
        )
        corners = "left" if opposite or is_crowded else self.corners
        placed = [(mark, start + x, top + y) for start in starts[corners] for mark, x, y in marks]
        if opposite or (self.second_sign and corners == "left" and span < 0.45 * self.width):
            other = second if opposite else sign
            placed.append((other, self.width - left - other.width, top))
        for mark, x, y in placed:
            mask.paste(255, (round(x), round(max(y, 1))), mark)
            if mark is sign:
                self._note_suit(y)
        return mask
