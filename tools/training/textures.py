"""Things that are not cards: tables, wallpaper, court clutter, words and other windows."""

from __future__ import annotations

import string

import cv2
import numpy as np
from PIL import Image, ImageDraw

from assistant.vision.picture import Picture, resized
from tools.training.chance import Chance, Colour
from tools.training.lettering import any_font, font

COURT_COLOURS = [(30, 30, 210), (40, 200, 240), (160, 60, 30), (15, 15, 15), (250, 250, 250)]
WORD_LETTERS = string.ascii_lowercase * 2 + string.digits * 3 + "AJQKBD:" * 2 + " " * 20


def clutter(chance: Chance, width: int, height: int, ground: Colour, shapes: int) -> Picture:
    """Blobs, shards and hatching, as in a court figure or a busy photograph."""
    picture = plain(width, height, ground)
    palette = COURT_COLOURS if chance.happens(0.5) else [chance.colour() for _ in range(5)]
    for _ in range(shapes):
        x, y = chance.randrange(width), chance.randrange(height)
        reach = max(round(chance.scale(0.015, 0.25) * width), 2)
        corners = [[at + chance.randint(-reach, reach) for at in (x, y)] for _ in range(4)]
        ink, kind = chance.near(chance.choice(palette), 15), chance.random()
        if kind < 0.3:
            axes = reach, chance.randint(1, reach)
            cv2.ellipse(picture, (x, y), axes, chance.uniform(0, 180), 0, 360, ink, -1, cv2.LINE_AA)
        elif kind < 0.65:
            cv2.fillPoly(picture, [np.array(corners)], ink, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [np.array(corners)], False, ink, 1, cv2.LINE_AA)
    return picture


def plain(width: int, height: int, colour: Colour) -> Picture:
    return np.tile(np.full((1, width, 3), colour, np.uint8), (height, 1, 1))


def table(chance: Chance, width: int, height: int) -> Picture:
    """Felt, wood, a page, a gradient or something like a photograph."""
    colour = chance.choice(
        [chance.near((40, 120, 20), 25)] * 3
        + [chance.colour(), chance.colour(0, 120), chance.grey(225, 255), chance.grey(0, 60)]
    )
    kind = chance.among({"plain": 4, "shaded": 2, "grain": 2, "photograph": 2})
    if kind == "plain":
        return plain(width, height, colour)
    if kind == "photograph":
        zoom = chance.randint(2, 6)
        shapes = clutter(chance, width // zoom, height // zoom, colour, 90)
        soft = cv2.GaussianBlur(shapes, (0, 0), chance.scale(0.3, 4))
        grain = chance.arrays().normal(0, chance.uniform(0, 20), (*shapes.shape[:2], 1))
        mix = chance.uniform(0.3, 1)
        photograph = mix * soft + (1 - mix) * np.array(colour) + grain
        return resized(photograph.clip(0, 255).astype(np.uint8), width, height)
    cells = (3, 3) if kind == "shaded" else [round(chance.scale(6, 300)) for _ in range(2)]
    shade = chance.arrays().normal(0, chance.uniform(4, 25), (*cells, 1))
    return resized((shade + colour).clip(0, 255).astype(np.uint8), width, height)


def words(chance: Chance, picture: Picture, left: int, top: int, size: int, lines: int) -> None:
    """Writes a block of nonsense."""
    area = picture[max(top, 0) :, max(left, 0) :][: round(1.4 * size * lines), : 14 * size]
    if not area.size:
        return
    image = Image.fromarray(area)
    face = font(any_font(chance), size // 2 * 2)
    ink = chance.grey(0, 70) if area.mean() > 128 else chance.grey(190, 255)
    start = "".join(chance.choices(WORD_LETTERS, k=chance.choice([0, 12])))  # as in a listing
    for line in range(lines):
        text = start + "".join(chance.choices(WORD_LETTERS, k=chance.randint(1, 22)))
        ImageDraw.Draw(image).text((2, 1.3 * size * line), text, ink, face)
    area[:] = np.asarray(image)


def listing(chance: Chance, side: int) -> Picture:
    """A terminal or a spreadsheet: figures in line, which look much like columns of cards."""
    paper, ink = chance.sample([chance.grey(0, 50), chance.grey(215, 255)], 2)
    image, size = Image.new("RGB", (side, side), paper), chance.randint(4, 12) * 2
    face, leading = font(any_font(chance), size), size * chance.uniform(1, 1.5)
    letters = chance.choices(WORD_LETTERS, k=2 * side // size)
    for line in range(chance.randrange(4), round(side / leading)):
        text = "".join(
            c if chance.happens(0.8) or c == " " else chance.choice(WORD_LETTERS) for c in letters
        )
        ImageDraw.Draw(image).text((4, line * leading), text, ink, face)
    return np.array(image)


def window(
    chance: Chance, picture: Picture, corner: tuple[int, int], size: tuple[int, int]
) -> None:
    """Draws a window, a bar or a row of buttons, with words or icons in it."""
    (left, top), (width, height) = corner, size
    fill = chance.choice([chance.grey(215, 255), chance.grey(215, 255), chance.colour()])
    edge, parts = chance.grey(), chance.among({1: 3, chance.randint(2, 9): 2})
    for part in range(parts):
        start, end = left + part * width // parts, left + (part + 1) * width // parts - 4
        cv2.rectangle(picture, (start, top), (end, top + height), fill, -1)
        cv2.rectangle(picture, (start, top), (end, top + height), edge, 1)
        if chance.happens(0.3):
            cv2.circle(picture, ((start + end) // 2, top + height // 2), 8, chance.colour(), -1)
    text = chance.randint(9, 22)
    words(chance, picture, left + 4, top + 3, text, min(max(round(height / (1.4 * text)), 1), 12))
