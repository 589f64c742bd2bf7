"""Decks that no app has: every choice of a card designer, made at random."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from assistant.vision.picture import Picture
from tools.training.artwork import Artwork, Box, Face
from tools.training.chance import Chance, Colour
from tools.training.lettering import FONTS, Lettering, font, glyph
from tools.training.masks import pixelated
from tools.training.palettes import palette
from tools.training.pen import Pen
from tools.training.signs import suit_signs
from tools.training.textures import clutter

Arrangement = Literal["below", "beside", "opposite", "before", "above", "alone", "swapped"]
ARRANGEMENTS: dict[Arrangement, float] = {
    "below": 42, "beside": 18, "opposite": 16, "before": 10, "above": 4, "alone": 7, "swapped": 3
}  # fmt: skip
SIDE_BY_SIDE = "beside", "before", "opposite"
BODIES = {"sign": 6, "rank": 1, "index": 2.5, "picture": 1.8, "bare": 2}  # and pips
CARD_FONTS = (
    "truetype/dejavu/DejaVuSans.ttf",
    "truetype/noto/NotoSansSymbols2-Regular.ttf",
    "truetype/ancient-scripts/Symbola_hint.ttf",
)

NOWHERE = 0, 2, 0, 2  # the box of a suit sign that is not printed
HARD_EDGES = [min(max(3 * (level - 50), 0), 255) for level in range(256)]
SMALLEST_RANK = 7  # pixels tall: no app draws a smaller one, and a smudge teaches nothing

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
    """Some are drawn larger and shrunk, which is smoother; some are hard-edged bitmaps.

    The courts are cut from `figures`, or else from clutter.
    """
    oversize = chance.choice([1, chance.uniform(1.1, 1.5)]) if width < 110 else 1
    design = _Design(chance, width, oversize, figures)
    drawn = cache(design.face)
    return Artwork(
        lambda card, is_exposed: drawn(card, is_exposed and design.has_bare_top),
        (design.width, design.height),
        design.rank_depth / design.width,
        len(set(zip(design.faces, design.inks, strict=True))) <= 2
        and design.inks == design.inks[::-1],
        design.has_odd_inks,
    ).scaled(width, Image.Resampling.BILINEAR)


def font_deck(chance: Chance) -> Artwork:
    """Unicode has a character for each whole card, and some pages use nothing else."""
    face_font, colours = font(FONTS / chance.choice(CARD_FONTS), 256), palette(chance)
    rim = chance.choice([0, chance.randint(0, 14)])

    @cache
    def face(card: int, _: bool = False) -> Face:
        rank, suit = divmod(card, 4)
        character = chr(0x1F0D1 - 16 * suit + rank + (rank > 10))  # a knight follows the jack
        ink = Image.new("L", (400, 400))
        ImageDraw.Draw(ink).text((40, 20), character, 255, face_font)
        ink = ImageOps.expand(ink.crop(ink.getbbox()), rim)
        image = Image.new("RGBA", ink.size, colours.faces[suit])
        image.paste((*colours.inks[suit], 255), mask=ink)
        return Face(image, [(0.1, 0.1, 0.4, 0.4)])

    return Artwork(face, face(0).image.size, 0.45, has_odd_inks=colours.is_odd)


def _narrowed(mask: Image.Image, width: float) -> Image.Image:
    return mask.resize((min(mask.width, round(width)), mask.height), Image.Resampling.LANCZOS)


class _Design:
    """One deck's style. Lengths are in pixels, chosen as shares of the card's width."""

    def __init__(
        self, chance: Chance, width: int, oversize: float, figures: Picture | None
    ) -> None:
        width = round(width * oversize)
        self.chance, self.width = chance, width
        self.height = round(
            width
            * chance.among(
                {chance.triangular(1.2, 1.65, 1.4): 10, chance.uniform(0.95, 1.95): 2, 1: 1}
            )
        )
        self.faces, self.inks, self.has_odd_inks = palette(chance)
        self.rank_boxes, self.suit_boxes = list[Box](), list[Box]()  # of the card being drawn
        # In the classic design the pips show sooner than the index's own sign.
        self.is_classic = chance.if_harsh(0.3)
        self.arrangement = "below" if self.is_classic else chance.among(ARRANGEMENTS)
        large = chance.happens(0.2 if self.arrangement == "below" else 0.5)
        letter = max(
            width * (chance.uniform(0.2, 0.38) if large else chance.uniform(0.075, 0.2)),
            SMALLEST_RANK * oversize,
        )
        if self.is_classic:
            letter, large = max(width * chance.uniform(0.12, 0.23), SMALLEST_RANK * oversize), False
        is_giant = self.arrangement in SIDE_BY_SIDE and chance.rarely(0.2)
        if is_giant:
            letter = width * chance.uniform(0.33, 0.56)
        self.inset = (
            width * chance.triangular(0.02, 0.14, 0.04),
            width
            * chance.among({chance.triangular(0.02, 0.13, 0.05): 9, chance.uniform(0.1, 0.2): 1}),
        )
        if is_giant:
            self.inset = width * chance.uniform(0.02, 0.06), width * chance.uniform(0.02, 0.08)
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
        self.body = chance.among({"pips": 4 if large else 16} | BODIES)
        self.court = chance.among({"framed": 5, "free": 4, "as body": 2.5})
        if self.is_classic:
            self.corners, self.second_sign, self.body = "left", False, "pips"
            self.court = chance.among({"framed": 4, "free": 1})
        # Some pages write a card's name in the middle of whatever shows of it.
        self.has_bare_top = self.body == "index" and chance.happens(0.5)
        if self.has_bare_top:
            self.court, self.inverted_index = "as body", False
            self.corners = chance.choice(["centre", self.corners])
        self.is_rank_black = chance.happens(0.025) and len(set(self.faces)) == 1
        self.has_banner = self.arrangement in SIDE_BY_SIDE and chance.happens(0.04)
        self.has_banner &= not (self.is_rank_black or self.has_bare_top)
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
        if self.is_classic:
            self.court_sign, self.body_top = (
                chance.choice([-1, 1, 0, 0]),
                width * chance.uniform(0.08, 0.24),
            )
        self.ornate_ace, self.unlettered_ace = chance.happens(0.2), chance.happens(0.015)

        lettering = Lettering.random(chance, letter / oversize)
        if letter >= 16 * oversize and chance.rarely(0.1):
            lettering = replace(
                lettering, alphabet="AJQK", pen=Pen.in_pixels(chance), shake=0, lettered_ten=False
            )
        is_one_ink = len(set(self.inks + self.faces)) == 2
        signs = suit_signs(chance, outlined_reds=chance.happens(0.7 if is_one_ink else 0.015))
        if self.arrangement in ("beside", "opposite") and chance.happens(0.025):
            signs, self.body = [glyph(lettering.file, initial) for initial in "CDHS"], "bare"
            self.court = "as body"
        self.bitmap = oversize == 1 and width < 100 and chance.happens(0.35)
        if letter >= 14 and (lettering.rows or chance.happens(0.03)):
            rows = max(lettering.rows or 9, 8) + chance.randint(0, 3) + 5 * chance.rarely(0.3)
            signs = [pixelated(sign, rows) for sign in signs]
        self.lettering = lettering
        self.ranks = [self._hard(lettering.rank(rank, letter)) for rank in range(1, 14)]
        self.large_letter = chance.choice([letter, width * chance.uniform(0.18, 0.42)])
        self.is_body_stacked = chance.happens(0.4)
        self.small = self._sized(signs, max(letter * chance.uniform(0.6, 1.25), 6 * oversize))
        self.pips = self._sized(signs, pip)
        large_sign = (
            self.large_letter if self.body == "index" else chance.uniform(0.3, 0.75) * width
        )
        self.large = self._sized(signs, large_sign)
        if is_giant:  # the rank and the sign share the card's width
            self.gap, room = min(self.gap, 0.04 * width), chance.uniform(0.34, 0.48) * width
            self.ranks = [_narrowed(mask, room) for mask in self.ranks]
            self.small = self._sized(
                signs, min(letter, 0.85 * width - room) * chance.uniform(0.8, 1.1)
            )
        self.blanks = self._blanks()
        if figures is None:
            figures = clutter(chance, 2 * width, 2 * self.height, self.faces[0], 120)
        self.figures = Image.fromarray(figures).resize(
            (2 * width, 2 * self.height), Image.Resampling.BILINEAR
        )

    def face(self, number: int, is_top_bare: bool) -> Face:
        rank, suit = number // 4 + 1, number % 4
        card, self.rank_boxes, self.suit_boxes = self.blanks[suit].copy(), [], []
        if self.body == "picture" or (rank > 10 and self.court != "as body"):
            self._figure(card, suit)
        elif self.body == "rank":
            letter = self.lettering.rank(rank, 0.4 * self.width)
            self._stamp(card, letter, suit, self.width / 2, self.height * 0.55, is_rank=True)
        elif self.body == "index":
            self._centred_index(card, rank, suit, is_alone=is_top_bare)
        elif self.body == "sign" or (self.body == "pips" and rank not in PIPS):
            if rank == 1 and self.ornate_ace:
                self._figure(card, suit)
            low = max(self.height / 2, self.body_top + self.large[suit].height / 2)
            self._stamp(card, self.large[suit], suit, self.width / 2, low)
        elif self.body == "pips":
            self._pips(card, rank, suit)
        if not is_top_bare:
            self._index(card, rank, suit)
        return Face(
            card, self.rank_boxes, min(self.suit_boxes, key=lambda b: b[1], default=NOWHERE)
        )

    def _hard(self, mask: Image.Image) -> Image.Image:
        return mask.point(HARD_EDGES) if self.bitmap else mask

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
        outline = Image.new("L", size)
        ImageDraw.Draw(outline).rounded_rectangle(box, radius, 255)

        @cache
        def drawn(face: Colour, ink: Colour) -> Image.Image:
            blank = Image.new("RGB", size, face)
            blank.paste((60, 60, 60), mask=fade)
            if watermark:
                blank = Image.blend(blank, pattern, watermark)
            draw = ImageDraw.Draw(blank)
            if self.has_banner:
                draw.rectangle((0, 0, self.width, self.rank_depth + self.inset[1]), ink)
            if panel:
                draw.rectangle(self._body_box(), outline=panel)
            if edge:
                draw.rounded_rectangle(box, radius, None, ink if is_edge_inked else edge, thickness)
            blank.putalpha(outline)
            return blank

        return list(map(drawn, self.faces, self.inks))

    def _body_box(self) -> tuple[int, int, int, int]:
        side, top = round(self.frame), round(self.body_top)
        return side, top, self.width - side, max(self.height - top, top + self.width // 2)

    def _stamp(
        self,
        card: Image.Image,
        mask: Image.Image,
        suit: int,
        x: float,
        y: float,
        is_rank: bool = False,
    ) -> None:
        """Prints a rank or a suit sign with its middle here."""
        left, top = round(x - mask.width / 2), round(y - mask.height / 2)
        ink = self.inks[3 if is_rank and self.is_rank_black else suit]
        if self.has_banner and y < self.rank_depth:
            ink = self.faces[suit]
        card.paste((*ink, 255), (left, top), mask)
        box = np.divide((left, top, left + mask.width, top + mask.height), self.width)
        (self.rank_boxes if is_rank else self.suit_boxes).append(tuple(box))

    def _centred_index(self, card: Image.Image, rank: int, suit: int, is_alone: bool) -> None:
        letter, sign = self.lettering.rank(rank, self.large_letter), self.large[suit]
        order = -1 if self.arrangement in ("before", "above") else 1
        x, y = self.width / 2, self.height / 2
        if self.is_body_stacked or letter.width + sign.width > 0.9 * self.width:
            shifts = [(0.0, -order * 0.6 * sign.height), (0.0, order * 0.6 * letter.height)]
        else:
            shifts = [(-order * 0.55 * sign.width, 0), (order * 0.55 * letter.width, 0)]
        if not is_alone:
            y = max(y, self.rank_depth + 0.7 * letter.height + abs(shifts[0][1]))
        for mark, (across, down) in zip((letter, sign), shifts, strict=True):
            self._stamp(card, mark, suit, x + across, y + down, is_rank=mark is letter)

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
        figure = self.figures.crop((x, y, x + right - left, y + bottom - top))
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
            self._court_sign(card, suit, wide, top)

    def _court_sign(self, card: Image.Image, suit: int, figure_width: int, top: int) -> None:
        chance, pip = self.chance, self.pips[suit]
        side, inset = self.court_sign or chance.choice([-1, 1]), 0.6
        if self.is_classic:
            pip, inset = ImageOps.scale(pip, chance.uniform(0.55, 1)), chance.uniform(0.65, 1)
        x, y = (
            self.width / 2 + side * (figure_width / 2 - inset * pip.width),
            top + inset * pip.height,
        )
        if self.is_classic:  # the figure leaves room for it
            reach = 0.6 * pip.width
            room = round(x - reach), top + 2, round(x + reach), round(y + 0.6 * pip.height)
            card.paste(self.blanks[suit].crop(room), room[:2])
        self._stamp(card, pip, suit, x, y)

    def _index(self, card: Image.Image, rank: int, suit: int) -> None:
        letter, sign = self.ranks[rank - 1], self.small[suit]
        if rank == 1 and self.unlettered_ace:
            letter = sign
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
            middle = x + mark.width / 2, max(y, 1) + mark.height / 2
            self._stamp(card, mark, suit, *middle, is_rank=mark is not sign)
            if self.inverted_index:
                corner = round(self.width - x - mark.width), round(self.height - y - mark.height)
                card.paste(
                    (*self.inks[suit], 255), corner, mark.transpose(Image.Transpose.ROTATE_180)
                )
