"""How one app marks the places where no card lies."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

from assistant.geometry import Rect
from tools.training.artwork import Artwork
from tools.training.chance import Chance
from tools.training.lettering import Lettering, any_font, font
from tools.training.masks import faded
from tools.training.signs import suit_signs
from tools.training.textures import clutter

GHOSTS = {"none": 4, "sign": 4, "letter": 1.5, "both": 0.7, "four signs": 0.4, "ace": 1}


class EmptyPlaces:
    def __init__(self, chance: Chance, artwork: Artwork) -> None:
        self.chance, self.artwork = chance, artwork
        self.width, self.height = artwork.size
        self.outline = self._back() if chance.happens(0.06) else self._outline()
        self.ghost = chance.among(GHOSTS)
        self.signs, self.lettering = suit_signs(chance), Lettering.random(chance, self.width / 2.5)
        self.ink, self.alpha = chance.near(chance.grey(), 25), chance.uniform(0.1, 0.55)
        self.is_inked = chance.happens(0.3)  # red ghosts for the red suits
        self.sign_size = round(self.width * chance.uniform(0.22, 0.75))

    def draw(self, canvas: Image.Image, left: int, top: int, *, is_foundation: bool) -> bool:
        """Returns whether it has a foundation's mark."""
        canvas.paste(self.outline, (left, top), self.outline)
        if not is_foundation or self.ghost == "none":
            return False
        suit = self.chance.randrange(4)
        if self.ghost == "ace":
            ace = self.artwork.face(suit, True).image
            canvas.paste(ace, (left, top), faded(ace.getchannel("A"), self.alpha * 0.8))
            return True
        sign = self.signs[suit].resize((self.sign_size, self.sign_size))
        letter = self.lettering.rank(1, self.width / 2.5)
        if self.ghost == "four signs":
            sign, half = Image.new("L", sign.size), self.sign_size // 2
            for n, each in enumerate(self.signs):
                sign.paste(each.resize((half - 1, half - 1)), (n % 2 * half, n // 2 * half))
        marks = {"letter": [letter], "both": [letter, sign]}.get(self.ghost, [sign])
        ink = (30, 30, 220) if self.is_inked and suit in (1, 2) else self.ink
        y = top + (self.height - sum(mark.height for mark in marks)) // 2
        for mark in marks:
            corner = left + (self.width - mark.width) // 2, y
            canvas.paste(ink, corner, faded(mark, 2 * self.alpha))
            y += mark.height
        return True

    def draw_around(self, canvas: Image.Image, area: Rect) -> None:
        """Some apps mark a place that holds cards too, with a frame that is larger."""
        outline = self.outline.resize((area.width, area.height))
        canvas.paste(outline, area.corner, outline)

    def _back(self) -> Image.Image:
        """A card that lies face down."""
        chance, size = self.chance, (self.width, self.height)
        side, ground = chance.randint(4, self.width // 2), chance.colour(0, 190)
        tile = clutter(chance, side, side, ground, chance.randint(1, 12))
        tile = np.vstack([np.hstack([tile, tile[:, ::-1]]), np.hstack([tile, tile[:, ::-1]])[::-1]])
        pattern = np.tile(tile, (self.height // side, self.width // side, 1))
        back, outline = Image.fromarray(pattern).crop((0, 0, *size)), Image.new("L", size)
        box, radius = (0, 0, self.width - 1, self.height - 1), self.width * chance.uniform(0, 0.1)
        rim = round(self.width * chance.uniform(0.01, 0.09))
        ImageDraw.Draw(back).rounded_rectangle(box, radius, None, chance.grey(220, 255), rim)
        ImageDraw.Draw(outline).rounded_rectangle(box, radius, chance.choice([255, 255, 120]))
        back.putalpha(outline)
        return back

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
        if chance.rarely(0.15):  # a gloss
            gloss = Image.new("RGBA", (width, round(height * chance.uniform(0.2, 0.5))))
            level = chance.randint(25, 90)
            ImageDraw.Draw(gloss).rounded_rectangle(box, radius, (255, 255, 255, level))
            place.alpha_composite(gloss)
        if chance.rarely(0.12):  # an ornament
            side = width * 2 // 3
            ornament = Image.fromarray(clutter(chance, side, side, (0, 0, 0), 10)).convert("L")
            spot = (width - side) // 2, round((height - side) * chance.uniform(0.5, 0.85))
            place.paste(edge, spot, faded(ornament, chance.uniform(0.2, 0.7)))
        if chance.happens(0.15):  # a caption
            face = font(any_font(chance), chance.choice([width // 8, width // 12]) * 2)
            caption = chance.choice(["FREE", "Cell", "Free", "Free Cell", "K", "+", "F", "1"])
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
