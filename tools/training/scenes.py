"""Whole desktops with a game on them, and the true place of every card."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from assistant.vision.picture import Picture, resized
from tools.training import textures
from tools.training.chance import Chance
from tools.training.drawn_decks import Artwork
from tools.training.masks import faded
from tools.training.places import EmptyPlaces


@dataclass(frozen=True)
class Placed:
    """A card, by its place in the game's DECK, or None for a marked empty place."""

    card: int | None
    centre: float
    top: int
    shown: int  # rows in view: the whole height unless it is covered


@dataclass
class Scene:
    picture: Picture
    card_width: int
    card_height: int
    placed: list[Placed] = field(default_factory=list)


class Piles(NamedTuple):
    """Cards by their places in the game's DECK."""

    top_row: list[int | None]
    columns: list[list[int]]


def jumbled_piles(chance: Chance, sparse: float) -> Piles:
    """Cards in any order, legal or not, so that a net cannot guess one from its neighbours.

    `sparse` is the share of games that are nearly over.
    """
    cards, filled = chance.sample(range(52), 52), chance.random()
    top_row = [cards.pop() if chance.happens(filled) else None for _ in range(8)]
    shares = [chance.random() ** 1.3 for _ in range(8)]
    count = chance.randint(4, 25) if chance.happens(sparse) else len(cards)
    homes = chance.choices(range(8), shares, k=count)
    return Piles(top_row, [[cards.pop() for _ in range(homes.count(n))] for n in range(8)])


def scene(chance: Chance, artwork: Artwork, piles: Piles, *, busy: bool) -> Scene:
    """`busy` adds windows and words around the game."""
    faces, legible = artwork.faces, artwork.rank_depth * artwork.faces[0].shape[1]
    height, width = faces[0].shape[:2]
    pitch = width * chance.among(
        {1.0: 1, chance.uniform(1.03, 1.25): 6, chance.uniform(1.2, 1.7): 3}
    )
    step = max(
        min(height * chance.triangular(0.12, 0.52, 0.18), 0.75 * width),
        min(legible * chance.uniform(0.9, 1.6), 0.8 * height),
    )
    margin = round(width * (chance.uniform(0.8, 2) if busy else 0.6))
    columns_top = margin + round(height * chance.triangular(1.04, 1.6, 1.1))
    room = step * chance.uniform(6, 11)
    size = round(8 * pitch + 2 * margin), round(columns_top + room + height + margin / 2)
    painter = _Painter(chance, faces, Scene(textures.table(chance, *size), width, height))
    spread = chance.among({0: 1, chance.uniform(0, 0.5) * width: 2})
    top_pitch = chance.among({pitch: 3, width: 1, chance.uniform(width, pitch): 1})
    first, last = margin - spread, margin + 7 * pitch + spread
    if busy:
        painter.surroundings(margin, columns_top)
    if chance.happens(0.45):
        rim = chance.among({0: 1, chance.uniform(0, 0.25) * width: 2})
        painter.frame(round(first - rim), round(margin - rim), round(last + width + rim))
    if last - first - 6 * top_pitch > 1.8 * width and chance.happens(0.5):
        painter.logo(round(first + last + width) // 2, margin + height // 2)

    for place, card in enumerate(piles.top_row):
        left = round(first + place * top_pitch if place < 4 else last - (7 - place) * top_pitch)
        if card is not None:
            painter.pile(left, margin, [card], 0, heap=place > 3)
        else:
            painter.empty_place(left, margin, is_foundation=place > 3)
    marked, squeeze = chance.happens(0.7), chance.triangular(0.7, 1.2, 1.1)
    for column, pile in enumerate(piles.columns):
        left = round(margin + column * pitch)
        squeezed = max(
            min(step, room / max(len(pile) - 1, 1)), 0.12 * width, min(squeeze * legible, step)
        )
        if pile:
            painter.pile(left, columns_top, pile, squeezed)
        elif marked:
            painter.empty_place(left, columns_top, is_foundation=False)
    painter.scene.picture = _degraded(chance, np.array(painter.canvas), width)
    return painter.scene


def _degraded(chance: Chance, picture: Picture, card_width: int) -> Picture:
    height, width = picture.shape[:2]
    if card_width > 80 and chance.happens(0.25):
        scale = chance.uniform(max(0.55, 70 / card_width), 0.95)
        picture = resized(
            resized(picture, round(width * scale), round(height * scale)), width, height
        )
    elif card_width > 70 and chance.happens(0.1):
        picture = np.asarray(cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.4, 0.8)), np.uint8)
    if chance.happens(0.25):
        _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(55, 92)])
        picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)
    return picture


class _Painter:
    """Lays cards and empty places on a scene in one app's manner, and notes where they are."""

    def __init__(self, chance: Chance, faces: list[Picture], scene: Scene) -> None:
        self.chance, self.faces, self.scene = chance, faces, scene
        self.size = scene.card_width, scene.card_height
        self.canvas = Image.fromarray(scene.picture)
        is_shadowed = chance.happens(0.5)
        self.shadow = self._halo(0.008, 0.05, chance.randint(25, 200)) if is_shadowed else None
        self.glow = self._halo(0.03, 0.06, 255)
        self.places = EmptyPlaces(chance, faces[:4])
        self.mark = chance.among({"tint": 3, "glow": 3, "frame": 2, "inverted": 0.7})
        self.marked = chance.among({0.0: 7, 0.12: 3})  # the share of cards selected or hinted at
        self.tint = chance.choice([(0, 220, 255), (0, 220, 255), (220, 120, 40), chance.colour()])
        self.dimming = chance.among({0: 8, chance.uniform(0.12, 0.45): 1})
        self.home_opacity = chance.among({1: 12, chance.uniform(0.55, 0.85): 1})
        self.thickness = chance.among({0: 5, 1: 1})

    def surroundings(self, margin: int, columns_top: int) -> None:
        chance, picture = self.chance, self.scene.picture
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
        table = self.canvas.crop((left, top, right, height))
        self.canvas = Image.fromarray(desktop)
        self.canvas.paste(table, (left, top))

    def logo(self, x: int, y: int) -> None:
        side = round(self.size[0] * self.chance.uniform(0.4, 0.75))
        logo = textures.clutter(self.chance, side, side, self.chance.colour(), 15)
        self.canvas.paste(Image.fromarray(logo), (x - side // 2, y - side // 2))

    def pile(self, left: int, top: int, cards: list[int], step: float, heap: bool = False) -> None:
        width, height = self.size
        for lower in range(3 * self.thickness * heap, 0, -1):
            self._card(self.chance.randrange(52), left + lower, top + lower, dimmed=False)
        tops = [top + round(depth * step) for depth in range(len(cards))]
        movable = cards[-self.chance.randint(1, 3) :]
        for card, y, end in zip(cards, tops, [*tops[1:], tops[-1] + height], strict=True):
            dimmed = bool(self.dimming) and card not in movable
            self._card(card, left, y, dimmed=dimmed, opacity=self.home_opacity if heap else 1)
            if y + 0.15 * width < self.canvas.height:
                self.scene.placed.append(Placed(card, left + width / 2, y, end - y))

    def empty_place(self, left: int, top: int, *, is_foundation: bool) -> None:
        width, height = self.size
        self.places.draw(self.canvas, left, top, is_foundation=is_foundation)
        self.scene.placed.append(Placed(None, left + width / 2, top, height))

    def _card(self, card: int, left: int, top: int, *, dimmed: bool, opacity: float = 1) -> None:
        chance, face = self.chance, Image.fromarray(self.faces[card])
        outline, is_marked = face.getchannel("A"), chance.happens(self.marked)
        corner = left - self.size[0] // 8, top - self.size[0] // 8
        if self.shadow:
            self.canvas.paste((0, 0, 0), corner, self.shadow)
        if is_marked and self.mark == "glow":
            self.canvas.paste(self.tint, corner, self.glow)
        if is_marked and self.mark == "inverted":
            face = ImageOps.invert(face.convert("RGB"))
        self.canvas.paste(face, (left, top), faded(outline, opacity) if opacity < 1 else outline)
        if is_marked and self.mark in ("tint", "glow"):
            self.canvas.paste(self.tint, (left, top), faded(outline, chance.uniform(0.12, 0.4)))
        if is_marked and self.mark == "frame":
            box, pen = (left, top, left + face.width, top + face.height), face.width // 18
            ImageDraw.Draw(self.canvas).rounded_rectangle(box, 2 * pen, None, self.tint, pen)
        if dimmed:
            self.canvas.paste((0, 0, 0), (left, top), faded(outline, self.dimming))

    def _halo(self, least: float, most: float, strength: int) -> Image.Image:
        chance, (width, height) = self.chance, self.size
        blur, reach = width * chance.scale(least, most), width // 8
        drop = round(blur * chance.uniform(0, 1))
        mask = Image.new("L", (width + 2 * reach, height + 2 * reach))
        box = reach + drop, reach + drop, reach + drop + width, reach + drop + height
        ImageDraw.Draw(mask).rounded_rectangle(box, width / 15, strength)
        return mask.filter(ImageFilter.GaussianBlur(blur))
