"""The four suit signs, from curves with random proportions or from a font."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from tools.training.chance import Chance
from tools.training.debian_decks import TRAINING, pips_of
from tools.training.lettering import FONTS, font, glyph
from tools.training.masks import glossy, hollow, shaken

SIZE = 96
SIGN_FONTS = (
    "truetype/dejavu/DejaVuSans.ttf",
    "truetype/dejavu/DejaVuSerif.ttf",
    "truetype/dejavu/DejaVuSansMono.ttf",
    "truetype/liberation2/LiberationSans-Regular.ttf",
    "truetype/freefont/FreeSerif.ttf",
    "truetype/freefont/FreeMono.ttf",
    "truetype/noto/NotoSansSymbols2-Regular.ttf",
    "truetype/liberation2/LiberationSerif-Regular.ttf",
    "truetype/liberation2/LiberationMono-Regular.ttf",
    "truetype/ancient-scripts/Symbola_hint.ttf",
)
EMOJI_FONT = FONTS / "truetype/noto/NotoColorEmoji.ttf", 109  # its only size
OUTLINE_FONTS = [name for name in SIGN_FONTS if "liberation" not in name]

Outline = NDArray[np.float64]  # points, with x from -1 to 1 and y from 0 to 2


def suit_signs(chance: Chance, *, outlined_reds: bool = False) -> list[Image.Image]:
    """Masks of clubs, diamonds, hearts and spades."""
    if outlined_reds:
        file = FONTS / chance.choice(OUTLINE_FONTS)
        return [glyph(file, sign) for sign in "♣♢♡♠"]
    signs = _plain_signs(chance)
    manner = chance.among({"plain": 17, "glossy": 3, "hollow": 0.5, "shaken": 2})
    if manner == "glossy":
        centre, strength = (chance.uniform(0.2, 0.6), chance.uniform(0, 0.5)), chance.random()
        return [glossy(sign, centre, 0.25 + strength / 2) for sign in signs]
    if manner == "hollow":
        strength = chance.uniform(0.3, 1)
        return [hollow(sign, strength) for sign in signs]
    return [shaken(chance, sign, 0.03) for sign in signs] if manner == "shaken" else signs


def _plain_signs(chance: Chance) -> list[Image.Image]:
    if chance.happens(0.25) and (pips := pips_of(chance.choice(TRAINING))):
        return pips
    if chance.happens(0.06):
        return _emoji()
    if chance.happens(0.55):
        file = FONTS / chance.choice(SIGN_FONTS)
        return [glyph(file, sign) for sign in "♣♦♥♠"]
    stem, low = _stem(chance), chance.uniform(0.72, 0.88)
    blade = _heart(chance, chance.uniform(0.1, 0.3)) * (chance.uniform(0.8, 1), -low) + (0, 2 * low)
    heart = _heart(chance, chance.uniform(0.25, 0.6))
    shapes = [*_leaves(chance), stem], [_diamond(chance)], [heart], [blade, stem]
    return [_filled(outlines) for outlines in shapes]


@cache
def _emoji() -> list[Image.Image]:
    signs = []
    for sign in "♣♦♥♠":
        image = Image.new("RGBA", (160, 160))
        ImageDraw.Draw(image).text((4, 4), sign, font=font(*EMOJI_FONT), embedded_color=True)
        signs.append(image.getchannel("A").crop(image.getbbox()))
    return signs


def _curve(*points: tuple[float, float]) -> Outline:
    t = np.linspace(0, 1, 14)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.asarray(weights @ np.array(points), np.float64)


def _mirrored(*curves: Outline) -> Outline:
    right = np.vstack(curves)
    return np.vstack([right, right[::-1] * (-1, 1)])


def _heart(chance: Chance, cleft: float) -> Outline:
    shoulder = chance.uniform(0.5, 0.7)
    waist = chance.uniform(0.1, 0.45), chance.uniform(1.4, 1.75)
    lobe = _curve((0, cleft), (chance.uniform(0.1, 0.3), -0.15), (1, -0.15), (1, shoulder))
    return _mirrored(lobe, _curve((1, shoulder), (1, shoulder + 0.5), waist, (0, 2)))


def _diamond(chance: Chance) -> Outline:
    wide, hollow = chance.uniform(0.65, 1), chance.uniform(-0.03, 0.14)
    side = _curve(
        (0, 0), (1 / 3 - hollow, 1 / 3 + hollow), (2 / 3 - hollow, 2 / 3 + hollow), (1, 1)
    )
    return _mirrored(side, side[::-1] * (1, -1) + (0, 2)) * (wide, 1)


def _leaves(chance: Chance) -> list[Outline]:
    radius, low = chance.uniform(0.36, 0.52), chance.uniform(1.0, 1.3)
    turn = np.linspace(0, 2 * np.pi, 24)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    centres = (0, radius), (radius - 1, low), (1 - radius, low)
    return [circle * radius + centre for centre in centres] + [circle * 0.25 + (0, low - 0.15)]


def _stem(chance: Chance) -> Outline:
    neck, foot = chance.uniform(0.03, 0.14), chance.uniform(0.14, 0.6)
    return _mirrored(
        _curve((neck, 0.8), (neck, 1.5), (chance.uniform(neck, foot), 1.85), (foot, 2))
    )


def _filled(outlines: list[Outline]) -> Image.Image:
    mask = np.zeros((SIZE, SIZE), np.uint8)
    for outline in outlines:
        points = ((outline + np.array([1.1, 0.1])) * SIZE / 2.2).round().astype(np.int32)
        cv2.fillPoly(mask, [points], (255,), cv2.LINE_AA)
    image = Image.fromarray(mask)
    return image.crop(image.getbbox())
