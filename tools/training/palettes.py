"""The colours of a deck that no app has."""

from __future__ import annotations

import colorsys
from typing import NamedTuple

from tools.training.chance import Chance, Colour

SCHEMES = {
    "plain": 62, "tinted": 7, "four": 6, "night": 5, "reversed": 4, "mixed": 2, "any": 11,
    "black": 3,
}  # fmt: skip
PALE = 0.12  # of the decks


class Palette(NamedTuple):
    """A colour for each suit."""

    faces: list[Colour]
    inks: list[Colour]
    is_odd: bool = False


def palette(chance: Chance) -> Palette:
    colours = _at_full_strength(chance)
    if not chance.happens(PALE):
        return colours
    share = chance.uniform(0.15, 0.55)
    pairs = zip(colours.inks, colours.faces, strict=True)
    return colours._replace(inks=[_mixed(ink, face, share) for ink, face in pairs])


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    blue, green, red = (round(a + share * (b - a)) for a, b in zip(one, other, strict=True))
    return blue, green, red


def _brightest(colour: Colour) -> Colour:
    blue, green, red = (level * 255 // max(colour) for level in colour)
    return blue, green, red


def _at_full_strength(chance: Chance) -> Palette:
    reds = [(10, 10, 215), (0, 0, 255), (50, 40, 180), (70, 70, 235), (30, 75, 235), (25, 15, 140)]
    red = chance.near(chance.choice(reds), 14)
    black = chance.near(chance.among({(0, 0, 0): 6, (45, 45, 45): 2, (90, 55, 40): 1.2}), 7)
    papers = {(255, 255, 255): 7, (238, 238, 238): 2, (210, 238, 248): 2, (200, 208, 212): 0.7}
    light = chance.near(chance.among(papers), 4)
    green, blue = chance.near((50, 130, 30), 22), chance.near((190, 80, 20), 20)
    orange, brown = chance.near((20, 160, 235), 18), chance.near((25, 65, 100), 12)
    dark = chance.near(chance.grey(10, 85), 7)
    scheme = chance.among(SCHEMES)
    if scheme == "any":
        inks = chance.sample([black, black, red, red, green, blue, orange, _any_ink(chance)], 4)
        if chance.rarely(0.2):  # on a night deck, in two inks or four
            bright = [_mixed(_any_ink(chance), light, chance.uniform(0, 0.4)) for _ in range(4)]
            inks = chance.choice([bright, bright[:2] + bright[1::-1]])
            return Palette([dark] * 4, [_brightest(ink) for ink in inks], is_odd=True)
        faces, inks = (inks, [light] * 4) if chance.happens(0.15) else ([light] * 4, inks)
        return Palette(faces, inks, is_odd=True)
    if scheme == "black":  # for electronic paper
        red = chance.choice([black, black, chance.grey(90, 160)])
        return Palette([light] * 4, [black, red, red, black], is_odd=True)
    if scheme == "tinted":
        black = chance.choice([green, blue, brown])
    if scheme == "night":
        red = chance.near(chance.choice([(80, 70, 240), (40, 70, 225), (170, 80, 250)]), 18)
        pale = chance.choice([light, light, chance.near((235, 210, 130), 20)])
        return Palette([dark] * 4, [pale, red, red, pale])
    if scheme == "reversed":
        black, red = dark, chance.near((45, 45, 175), 22)
    inks = [black, red, red, black]
    if scheme in ("four", "mixed"):
        first, second = chance.choice(
            [(green, blue), (green, blue), (green, orange), (blue, orange), (orange, green)]
        )
        inks = [first, second, red, black] if chance.happens(0.8) else [black, orange, red, green]
    is_reversed = scheme in ("reversed", "mixed")
    return Palette(inks, [light] * 4) if is_reversed else Palette([light] * 4, inks)


def _any_ink(chance: Chance) -> Colour:
    levels = colorsys.hsv_to_rgb(chance.random(), chance.uniform(0.6, 1), chance.uniform(0.4, 0.8))
    red, green, blue = (round(255 * level) for level in levels)
    return blue, green, red
