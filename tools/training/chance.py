"""Seeded randomness, in the words that the drawing code needs."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from enum import IntEnum
from typing import TypeVar

import numpy as np

Colour = tuple[int, int, int]  # blue, green, red
T = TypeVar("T")


class Level(IntEnum):
    """A net learns the usual kinds of deck and table first."""

    USUAL = 0  # no rare kinds
    ALL = 1  # about as often as apps have them
    HARSH = 2  # rare kinds, small cards and half-covered suits come more often


class Chance(random.Random):
    level = Level.ALL

    def happens(self, share: float) -> bool:
        return self.random() < share

    def rarely(self, share: float) -> bool:
        return self.level > Level.USUAL and self.happens(share * self.level)

    def if_harsh(self, share: float) -> bool:
        return self.level is Level.HARSH and self.happens(share)

    def among(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def scale(self, low: float, high: float) -> float:
        """Evenly spread over ratios, as sizes should be."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def near(self, colour: Colour, spread: float) -> Colour:
        blue, green, red = (min(max(round(self.gauss(c, spread)), 0), 255) for c in colour)
        return blue, green, red

    def colour(self, low: int = 0, high: int = 255) -> Colour:
        return self.randint(low, high), self.randint(low, high), self.randint(low, high)

    def grey(self, low: int = 0, high: int = 255) -> Colour:
        level = self.randint(low, high)
        return level, level, level

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(64))
