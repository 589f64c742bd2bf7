"""How one app marks the places where no card lies."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

from assistant.vision.picture import Picture
from tools.training.chance import Chance
from tools.training.lettering import Lettering, any_font, font
from tools.training.masks import faded
from tools.training.signs import suit_signs


class EmptyPlaces:
    def __init__(self, chance: Chance, aces: list[Picture]) -> None:
        self.chance, self.aces = chance, aces
        self.height, self.width = aces[0].shape[:2]
        self.outline = self._outline()
        self.ghost = chance.among({"none": 5, "sign": 3.5, "letter": 1.5, "both": 0.5, "ace": 1})
        self.signs, self.lettering = suit_signs(chance), Lettering.random(chance, self.width / 2.5)
        self.ink, self.alpha = chance.near(chance.grey(), 25), chance.uniform(0.15, 0.5)
        self.is_inked = chance.happens(0.3)  # red ghosts for the red suits
        self.sign_size = round(self.width * chance.uniform(0.3, 0.75))

    def draw(self, canvas: Image.Image, left: int, top: int, *, is_foundation: bool) -> None:
        canvas.paste(self.outline, (left, top), self.outline)
        if not is_foundation or self.ghost == "none":
            return
        suit = self.chance.randrange(4)
        if self.ghost == "ace":
            ace = Image.fromarray(self.aces[suit])
            canvas.paste(ace, (left, top), faded(ace.getchannel("A"), self.alpha * 0.8))
            return
        sign = self.signs[suit].resize((self.sign_size, self.sign_size))
        letter = self.lettering.rank(1, self.width / 2.5)
        marks = {"sign": [sign], "letter": [letter], "both": [letter, sign]}[self.ghost]
        ink = (30, 30, 220) if self.is_inked and suit in (1, 2) else self.ink
        y = top + (self.height - sum(mark.height for mark in marks)) // 2
        for mark in marks:
            corner = left + (self.width - mark.width) // 2, y
            canvas.paste(ink, corner, faded(mark, 2 * self.alpha))
            y += mark.height

    def _outline(self) -> Image.Image:
        chance, width, height = self.chance, self.width, self.height
        inks = [(0, 0, 0), (255, 255, 255), chance.colour()]
        fill = (*chance.choice(inks), chance.among({0: 4, chance.randint(15, 130): 5, 255: 0.8}))
        edge = (*chance.choice(inks), chance.randint(50, 255))
        thickness = max(round(width * chance.scale(0.006, 0.05)), 1)
        inset = round(width * chance.among({0: 6, chance.uniform(0, 0.04): 2, 0.07: 0.4}))
        box = inset, inset, width - 1 - inset, height - 1 - inset
        place = Image.new("RGBA", (width, height))
        draw, radius = ImageDraw.Draw(place), width * chance.uniform(0, 0.15)
        is_outlined = not fill[3] or chance.happens(0.6)
        draw.rounded_rectangle(box, radius, fill, edge if is_outlined else None, thickness)
        if chance.happens(0.15):  # a caption
            face = font(any_font(chance), chance.choice([width // 8, width // 12]) * 2)
            caption = chance.choice(["FREE", "Cell", "Free", "Home", "K", "+"])
            draw.text((width / 2, height / 2), caption, edge, face, "mm")
        if chance.happens(0.15):  # a bevel
            corner = [(inset, box[3]), box[2:], (box[2], inset)]
            draw.line(corner, (*chance.choice(inks), chance.randint(60, 200)), thickness)
        elif chance.happens(0.15):  # dashes
            for at in range(0, height, width // chance.randint(6, 14)):
                draw.line([(0, at), (width, at)], fill, width // 24)
                draw.line([(at, 0), (at, height)], fill, width // 24)
        elif chance.happens(0.12):  # a pattern
            pixels, step = np.array(place), chance.randint(2, 14)
            tile = chance.arrays().random((step, step)) < chance.uniform(0.1, 0.4)
            dots = np.tile(tile, (height // step + 1, width // step + 1))[:height, :width]
            pixels[dots & (pixels[..., 3] >= fill[3])] = edge
            return Image.fromarray(pixels)
        return place
