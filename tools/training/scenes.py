"""Whole desktops with a game on them, and the true place of every card."""

from __future__ import annotations

from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from assistant.vision.picture import Picture, resized
from tools.training import textures
from tools.training.chance import Chance
from tools.training.drawn_decks import Artwork
from tools.training.lettering import Lettering, any_font, font
from tools.training.signs import suit_signs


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


def scene(chance: Chance, artwork: Artwork, *, sparse: float, busy: bool) -> Scene:
    """`sparse` is the share of scenes late in a game; `busy` adds windows and words around it.

    The cards lie in any order, legal or not, so that a net cannot guess one from its neighbours.
    """
    faces, legible = artwork.faces, artwork.rank_depth * artwork.faces[0].shape[1]
    height, width = faces[0].shape[:2]
    pitch = width * chance.among(
        {1.0: 1, chance.uniform(1.03, 1.25): 6, chance.uniform(1.2, 1.7): 3}
    )
    step = max(
        min(height * chance.triangular(0.12, 0.48, 0.18), 0.7 * width),
        legible * chance.uniform(0.9, 1.4),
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

    cards = chance.sample(range(52), 52)
    late, filled = chance.happens(sparse), chance.random()
    for place in range(8):
        left = round(first + place * top_pitch if place < 4 else last - (7 - place) * top_pitch)
        if chance.happens(filled):
            painter.pile(left, margin, [cards.pop()], 0, heap=place > 3)
        else:
            painter.empty_place(left, margin, ghost=place > 3)
    shares = [chance.random() ** 1.3 for _ in range(8)]
    piles = chance.choices(range(8), shares, k=chance.randint(4, 25) if late else len(cards))
    marked = chance.happens(0.7)
    for column in range(8):
        left, pile = (
            round(margin + column * pitch),
            [cards.pop() for _ in range(piles.count(column))],
        )
        squeezed = max(min(step, room / max(len(pile) - 1, 1)), 0.12 * width, 0.78 * legible)
        if pile:
            painter.pile(left, columns_top, pile, squeezed)
        elif marked:
            painter.empty_place(left, columns_top, ghost=False)
    painter.scene.picture = _degraded(chance, np.array(painter.canvas), width)
    return painter.scene


def _degraded(chance: Chance, picture: Picture, card_width: int) -> Picture:
    height, width = picture.shape[:2]
    if card_width > 70 and chance.happens(0.25):
        scale = chance.uniform(max(0.5, 55 / card_width), 0.95)
        picture = resized(
            resized(picture, round(width * scale), round(height * scale)), width, height
        )
    if chance.happens(0.2):
        _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(45, 92)])
        picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)
    return picture


class _Painter:
    """Lays cards and empty places on a scene in one app's manner, and notes where they are."""

    def __init__(self, chance: Chance, faces: list[Picture], scene: Scene) -> None:
        self.chance, self.faces, self.scene = chance, faces, scene
        self.size = scene.card_width, scene.card_height
        self.canvas = Image.fromarray(scene.picture)
        self.shadow = self._shadow() if chance.happens(0.45) else None
        self.slot = self._slot()
        self.ghost = chance.among({"none": 5, "sign": 3, "letter": 1.5, "ace": 1})
        self.signs, self.lettering = suit_signs(chance), Lettering.random(chance)
        self.ghost_ink, self.ghost_alpha = chance.near(chance.grey(), 25), chance.uniform(0.15, 0.5)
        self.tint = chance.choice([(0, 0, 0), (0, 0, 0), (0, 220, 255), (220, 120, 40)])
        self.tinted = chance.among({0.0: 8, 0.1: 1.5, 0.7: 0.7})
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
            self._card(self.chance.randrange(52), left + lower, top + lower)
        tops = [top + round(depth * step) for depth in range(len(cards))]
        for card, y, end in zip(cards, tops, [*tops[1:], tops[-1] + height], strict=True):
            self._card(card, left, y)
            if y + 0.15 * width < self.canvas.height:
                self.scene.placed.append(Placed(card, left + width / 2, y, end - y))

    def empty_place(self, left: int, top: int, ghost: bool) -> None:
        width, height = self.size
        self.canvas.paste(self.slot, (left, top), self.slot)
        suit = self.chance.randrange(4)
        if ghost and self.ghost == "ace":
            ace = Image.fromarray(self.faces[suit])
            self.canvas.paste(ace, (left, top), _faded(ace.getchannel("A"), self.ghost_alpha * 0.8))
        elif ghost and self.ghost != "none":
            sign = self.signs[suit].resize((width // 2, width // 2))
            mark = sign if self.ghost == "sign" else self.lettering.rank(1, width / 2.5)
            corner = left + (width - mark.width) // 2, top + (height - mark.height) // 2
            self.canvas.paste(self.ghost_ink, corner, _faded(mark, 2 * self.ghost_alpha))
        self.scene.placed.append(Placed(None, left + width / 2, top, height))

    def _card(self, card: int, left: int, top: int) -> None:
        face = Image.fromarray(self.faces[card])
        outline = face.getchannel("A")
        if self.shadow:
            reach = (self.shadow.width - face.width) // 2
            self.canvas.paste((0, 0, 0), (left - reach, top - reach), self.shadow)
        self.canvas.paste(face, (left, top), outline)
        if self.chance.happens(self.tinted):
            self.canvas.paste(
                self.tint, (left, top), _faded(outline, self.chance.uniform(0.15, 0.45))
            )

    def _shadow(self) -> Image.Image:
        chance, (width, height) = self.chance, self.size
        blur, reach = width * chance.scale(0.008, 0.04), width // 8
        drop = round(blur * chance.uniform(0, 1))
        mask = Image.new("L", (width + 2 * reach, height + 2 * reach))
        box = reach + drop, reach + drop, reach + drop + width, reach + drop + height
        ImageDraw.Draw(mask).rounded_rectangle(box, width / 15, chance.randint(40, 200))
        return mask.filter(ImageFilter.GaussianBlur(blur))

    def _slot(self) -> Image.Image:
        chance, (width, height) = self.chance, self.size
        inks = [(0, 0, 0), (255, 255, 255), chance.colour()]
        fill = (*chance.choice(inks), chance.among({0: 4, chance.randint(25, 110): 5, 255: 0.6}))
        edge = (*chance.choice(inks), chance.randint(70, 255))
        thickness = max(round(width * chance.scale(0.006, 0.05)), 1)
        inset = round(width * chance.among({0: 3, chance.uniform(0, 0.04): 1}))
        box = inset, inset, width - 1 - inset, height - 1 - inset
        slot = Image.new("RGBA", self.size)
        draw, radius = ImageDraw.Draw(slot), width * chance.uniform(0, 0.12)
        outlined = not fill[3] or chance.happens(0.6)
        draw.rounded_rectangle(box, radius, fill, edge if outlined else None, thickness)
        if chance.happens(0.15):  # a caption
            face = font(any_font(chance), width // 8 * 2)
            draw.text((width / 2, height / 2), chance.choice(["FREE", "Cell"]), edge, face, "mm")
        if chance.happens(0.15):  # a bevel
            corner = [(inset, box[3]), box[2:], (box[2], inset)]
            draw.line(corner, (*chance.choice(inks), chance.randint(60, 200)), thickness)
        elif chance.happens(0.1):  # dashes
            for at in range(0, height, width // 6):
                draw.line([(0, at), (width, at)], fill, width // 16)
                draw.line([(at, 0), (at, height)], fill, width // 16)
        return slot


def _faded(mask: Image.Image, strength: float) -> Image.Image:
    return Image.fromarray((np.asarray(mask) * min(strength, 1)).astype(np.uint8))
