"""Whole desktops with a game on them, and the true place of every card."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from assistant.geometry import Point, Rect
from assistant.vision.picture import Picture
from tools.training import textures
from tools.training.artwork import Artwork
from tools.training.chance import Chance, Colour
from tools.training.covers import cover
from tools.training.flaws import degraded
from tools.training.masks import faded
from tools.training.places import EmptyPlaces
from tools.training.tables import table

LARGE_RANK = 0.33  # how deep it reaches, in card widths: apps fan such a deck like any other
KING = 48  # the first in the DECK


@dataclass(frozen=True)
class Placed:
    """A card, by its place in the game's DECK, or None for an empty place."""

    card: int | None
    centre: float
    top: int
    shown: int  # rows that no other card covers
    is_exposed: bool = True
    is_drawn: bool = True  # an empty place need not be
    has_home_mark: bool = False


@dataclass
class Scene:
    picture: Picture
    card_width: int
    card_height: int
    hidden: Picture  # 1 wherever something lies over the game, or its window has ended
    placed: list[Placed] = field(default_factory=list)


class Piles(NamedTuple):
    """Cards by their places in the game's DECK."""

    top_row: list[int | None]  # the cells, then the foundations
    columns: list[list[int]]


def scene(
    chance: Chance,
    artwork: Artwork,
    piles: Piles,
    *,
    busy: bool,
    covers: int = 0,
    cut: bool = False,
) -> Scene:
    """`busy` adds windows and words around the game, and `covers` lie on its cards.

    If it is `cut`, its window ends before its longest column does.
    """
    (width, height), legible = artwork.size, artwork.rank_depth * artwork.size[0]
    places = table(chance, artwork.size, len(piles.columns))
    step = max(
        min(height * chance.triangular(0.12, 0.52, 0.18), 0.75 * width),
        min(legible * chance.uniform(0.9, 1.6), 0.8 * height),
    )
    if chance.rarely(0.04):
        step = height * chance.uniform(0.5, 0.85)
    elif artwork.rank_depth > LARGE_RANK and chance.rarely(0.2):
        step = legible = legible * chance.uniform(0.62, 0.9)
    room, squeeze = step * chance.uniform(6, 11), chance.triangular(0.7, 1.2, 1.1)
    least_step = max(0.12 * width, min(squeeze * legible, step))
    steps = [max(min(step, room / max(len(pile) - 1, 1)), least_step) for pile in piles.columns]
    margin = round(width * (chance.uniform(0.8, 2) if busy else 0.25))
    top_row, columns = (
        [Point(x + margin, y + margin) for x, y in corners] for corners in places[:2]
    )
    fans = (each * max(len(pile) - 1, 0) for each, pile in zip(steps, piles.columns, strict=True))
    lowest = columns[0].y + round(max(fans))  # of the cards' tops
    right = max(x for x, _ in top_row + columns) + width
    bottom = max(lowest, *(y for _, y in top_row)) + height
    painter = _Painter(chance, artwork, textures.table(chance, right + margin, bottom + margin))
    if busy:
        painter.surroundings(margin, columns[0].y)
    if chance.happens(0.45):
        rim = round(chance.among({0: 1, chance.uniform(0, 0.25) * width: 2}))
        painter.frame(margin - rim, margin - rim, right + rim)
    inner = sorted(top_row)[len(top_row) // 2 - 1 :]
    if inner[1].x - inner[0].x > 1.8 * width and chance.happens(0.5):
        painter.logo((inner[0].x + inner[1].x + width) // 2, margin + height // 2)
    if busy and chance.happens(0.12):
        painter.pictures_of_cards(margin)
    painter.top_row(top_row, piles.top_row, places.top_row_height)
    for corner, pile, each in zip(columns, piles.columns, steps, strict=True):
        painter.column(corner, pile, each)
    for _ in range(covers):
        painter.cover()
    if cut:
        end = lowest + round(chance.uniform(-step, 0.9 * height))
        painter.end_window(max(end, columns[0].y + height, *(y + height for _, y in top_row)))
    picture = degraded(chance, np.array(painter.canvas), width)
    return Scene(picture, width, height, np.asarray(painter.hidden), painter.placed)


class _Painter:
    """Lays cards and empty places on a scene in one app's manner, and notes where they are."""

    def __init__(self, chance: Chance, artwork: Artwork, felt: Picture) -> None:
        self.chance, self.artwork, self.size = chance, artwork, artwork.size
        self.canvas, self.placed = Image.fromarray(felt), list[Placed]()
        self.hidden = Image.new("L", self.canvas.size)
        is_shadowed = chance.happens(0.5)
        self.shadow = self._halo(0.008, 0.05, chance.randint(25, 200)) if is_shadowed else None
        self.places = EmptyPlaces(chance, artwork)
        self.are_columns_drawn = chance.happens(0.65)
        self.mark = chance.among({"tint": 3, "glow": 3, "frame": 2, "inverted": 0.7})
        self.marked = chance.among({0.0: 7, 0.12: 3})  # the share of cards selected or hinted at
        self.glow = self._halo(0.03, 0.06, 255) if self.marked else None
        self.tint = chance.choice([(0, 220, 255), (0, 220, 255), (220, 120, 40), chance.colour()])
        self.dimming = chance.among({0: 8, chance.uniform(0.12, 0.45): 1})
        self.home_opacity = chance.among({1: 12, chance.uniform(0.55, 0.85): 1})
        self.full_home_tint = chance.among({0: 3, chance.uniform(0.25, 0.6): 1})
        self.thickness = chance.among({0: 5, 1: 1})
        self.tilt = chance.among({0: 12, chance.uniform(0.7, 3.5): 1})  # degrees, at most
        self.lean = chance.uniform(-0.012, 0.012) * self.size[0] if chance.rarely(0.04) else 0
        self.rim = round(chance.uniform(0.02, 0.09) * self.size[0]) if chance.rarely(0.12) else 0
        self.column_length = chance.uniform(1.5, 4) if chance.rarely(0.06) else 1

    def surroundings(self, margin: int, columns_top: int) -> None:
        chance, picture = self.chance, np.array(self.canvas)
        (height, width), card = picture.shape[:2], self.size[0]
        for _ in range(chance.randint(0, 5)):
            top = chance.choice([chance.randrange(margin), columns_top - card // 3, height - card])
            size = max(round(card * chance.uniform(0.1, 0.4)), 8)
            textures.words(chance, picture, chance.randrange(width), top, size, 1)
        bar = round(margin * chance.uniform(0.3, 0.85))
        areas = [
            ((chance.randint(-20, margin), 2), (width, bar)),
            ((-card, chance.randrange(height // 2)), (card + bar // 2, height // 2)),
            ((chance.randrange(width), height - 2 * card), (chance.randint(2, 6) * card, 2 * card)),
            ((width - bar // 2, chance.randrange(height // 2)), (3 * card, height // 2)),
        ]
        for corner, extent in areas:
            if chance.happens(0.5):
                textures.window(chance, picture, corner, extent)
        self.canvas = Image.fromarray(picture)

    def frame(self, left: int, top: int, right: int) -> None:
        """Ends the table here, under a title bar, with a desktop outside."""
        chance, (width, height) = self.chance, self.canvas.size
        desktop = textures.table(chance, width, height)
        bar, border = round(self.size[0] * chance.uniform(0.2, 0.45)), chance.randint(0, 3)
        cv2.rectangle(
            desktop, (left - border, top - bar), (right + border, height), chance.colour(), -1
        )
        textures.window(chance, desktop, (left, top - bar), (right - left + 4, bar))
        felt = self.canvas.crop((left, top, right, height))
        self.canvas = Image.fromarray(desktop)
        self.canvas.paste(felt, (left, top))

    def end_window(self, bottom: int) -> None:
        """With a status bar or the desktop below it."""
        chance, (width, height) = self.chance, self.canvas.size
        below = textures.table(chance, width, height)
        if chance.happens(0.6):
            textures.window(chance, below, (-2, 0), (width + 8, self.size[0] // 3))
        self.canvas.paste(Image.fromarray(below), (0, bottom))
        self.hidden.paste(1, (0, bottom, width, max(height, bottom)))

    def logo(self, x: int, y: int) -> None:
        side = round(self.size[0] * self.chance.uniform(0.4, 0.75))
        logo = textures.clutter(self.chance, side, side, self.chance.colour(), 15)
        self.canvas.paste(Image.fromarray(logo), (x - side // 2, y - side // 2))

    def pictures_of_cards(self, margin: int) -> None:
        """In the margin, as on a page with a banner or links to other games."""
        chance, (width, height) = self.chance, self.size
        is_full_size = margin > 1.15 * width
        for n in range(chance.randint(1, 3)):
            card, corner = chance.randrange(52), Point(2, margin + round(1.2 * n * height))
            if is_full_size:
                self._pile(corner, [card], 0)
            else:
                small = self.artwork.face(card, True).image.reduce(2)
                self.canvas.paste(small, corner, small)

    def top_row(self, corners: list[Point], cards: list[int | None], shown: int) -> None:
        width, height = self.size
        for n, (corner, card) in enumerate(zip(corners, cards, strict=True)):
            left, top, is_home = *corner, 2 * n >= len(cards)
            below = self.canvas.crop((left - 9, top + shown, left + width + 9, top + height + 20))
            if card is None:
                has_mark = self.places.draw(self.canvas, *corner, is_foundation=is_home)
                has_mark &= shown == height
                self.placed.append(Placed(None, left + width / 2, top, shown, True, True, has_mark))
            else:
                if self.rim:
                    self.places.draw_around(self.canvas, Rect(*corner, *self.size).grown(self.rim))
                self._pile(corner, [card], 0, shown, is_home=is_home)
            if shown < height:
                self.canvas.paste(below, (left - 9, top + shown))

    def column(self, corner: Point, cards: list[int], step: float) -> None:
        width, height = self.size
        if cards and (self.rim or self.column_length > 1):
            area = Rect(*corner, width, round(height * self.column_length))
            self.places.draw_around(self.canvas, area.grown(self.rim))
        if cards:
            self._pile(corner, cards, step)
            return
        if self.are_columns_drawn:
            self.places.draw(self.canvas, *corner, is_foundation=False)
        centre = corner.x + width / 2
        self.placed.append(Placed(None, centre, corner.y, height, is_drawn=self.are_columns_drawn))

    def cover(self) -> None:
        """Mostly on an index, and often in the top row, where a player's pointer rests."""
        chance, width = self.chance, self.size[0]
        cards = [each for each in self.placed if each.card is not None] or self.placed
        target = chance.choice(chance.choice([cards, cards, cards[:5], self.placed]))
        reach = chance.choice([0.15, 0.15, 0.8]) * width
        x, y = target.centre - width / 2, target.top
        image, aim = cover(chance, width)
        left, top = (round(at + chance.uniform(-0.06 * width, reach)) for at in (x, y))
        corner = left - aim[0], top - aim[1]
        self.canvas.paste(image, corner, image)
        self.hidden.paste(1, corner, image.getchannel("A"))

    def _pile(
        self, corner: Point, cards: list[int], step: float, last: int = 0, is_home: bool = False
    ) -> None:
        """`last` rows of its last card show, if not all."""
        chance, (width, height), (left, top) = self.chance, self.size, corner
        for lower in range(3 * self.thickness * is_home, 0, -1):
            self._card(cards[0], Rect(left + lower, top + lower, width, height), is_exposed=True)
        tops = [top + round(depth * step) for depth in range(len(cards))]
        movable = len(cards) - chance.randint(1, 3)
        for depth, end in enumerate([*tops[1:], tops[-1] + (last or height)]):
            card, is_exposed = cards[depth], depth == len(cards) - 1
            shift = round(chance.uniform(-1, 1) * self.tilt * width / 120 + depth * self.lean)
            rect = Rect(left + shift, tops[depth], width, height)
            opacity = self.home_opacity if is_home else 1
            outline = self._card(card, rect, is_exposed and last in (0, height), opacity)
            if self.dimming and depth < movable:
                self._tint(rect, outline, (0, 0, 0), self.dimming)
            if is_home and card >= KING and self.full_home_tint:
                self._tint(rect, outline, self.tint, self.full_home_tint)
            self.placed.append(
                Placed(card, rect.left + width / 2, rect.top, end - rect.top, is_exposed)
            )

    def _card(self, card: int, rect: Rect, is_exposed: bool, opacity: float = 1) -> Image.Image:
        """Returns its outline."""
        chance, face = self.chance, self.artwork.face(card, is_exposed).image
        if self.tilt:
            angle, rim = chance.uniform(-self.tilt, self.tilt), self.size[0] // 8
            face = ImageOps.expand(face, rim).rotate(angle, Image.Resampling.BILINEAR)
        outline, is_marked = face.getchannel("A"), chance.happens(self.marked)
        if self.shadow:
            self._tint(rect, self.shadow, (0, 0, 0), 1)
        if is_marked and self.mark == "glow" and self.glow:
            self._tint(rect, self.glow, self.tint, 1)
        if is_marked and self.mark == "inverted":
            face = ImageOps.invert(face.convert("RGB"))
        mask = faded(outline, opacity) if opacity < 1 else outline
        self.canvas.paste(face, _centred(face, rect), mask)
        if is_marked and self.mark in ("tint", "glow"):
            self._tint(rect, outline, self.tint, chance.uniform(0.12, 0.45))
        if is_marked and self.mark == "frame":
            box, pen = (rect.left, rect.top, rect.right, rect.bottom), rect.width // 18
            ImageDraw.Draw(self.canvas).rounded_rectangle(box, 2 * pen, None, self.tint, pen)
        return outline

    def _tint(self, rect: Rect, mask: Image.Image, colour: Colour, strength: float) -> None:
        self.canvas.paste(
            colour, _centred(mask, rect), faded(mask, strength) if strength < 1 else mask
        )

    def _halo(self, least: float, most: float, strength: int) -> Image.Image:
        chance, (width, height) = self.chance, self.size
        blur, reach = width * chance.scale(least, most), width // 8
        drop = round(blur * chance.uniform(0, 1))
        mask = Image.new("L", (width + 2 * reach, height + 2 * reach))
        box = reach + drop, reach + drop, reach + drop + width, reach + drop + height
        ImageDraw.Draw(mask).rounded_rectangle(box, width / 15, strength)
        return mask.filter(ImageFilter.GaussianBlur(blur))


def _centred(image: Image.Image, rect: Rect) -> tuple[int, int]:
    return rect.left - (image.width - rect.width) // 2, rect.top - (image.height - rect.height) // 2
