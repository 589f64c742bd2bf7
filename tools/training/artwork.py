"""A deck to draw scenes with, and what is known of where its marks lie."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from PIL import Image

Box = tuple[float, float, float, float]  # left, top, right and bottom, in card widths


class Face(NamedTuple):
    image: Image.Image  # blue, green, red and alpha
    ranks: list[Box]  # each place in its upper half where its rank is printed
    suit: Box | None = None  # its highest suit sign, where that is known


@dataclass(frozen=True)
class Artwork:
    """A face is drawn when it is first asked for, as a scene seldom needs them all."""

    face: Callable[[int, bool], Face]  # by its place in the DECK, and whether it is in full view
    size: tuple[int, int]
    rank_depth: float  # how far down a covered card its rank reaches, in card widths
    has_two_inks: bool = True
    has_odd_inks: bool = False  # an ink says nothing of its suit

    def scaled(self, width: int, method: Image.Resampling, stretch: float = 1) -> Artwork:
        size = width, round(stretch * width * self.size[1] / self.size[0])

        @cache
        def face(card: int, is_exposed: bool) -> Face:
            drawn = self.face(card, is_exposed)
            return drawn._replace(image=drawn.image.resize(size, method))

        return replace(self, face=face, size=size) if size != self.size else self
