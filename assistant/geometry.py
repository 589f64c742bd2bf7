"""Points and rectangles, in whole pixels of a picture: x to the right, y down."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> Side:
        return Side.LEFT if self is Side.RIGHT else Side.RIGHT


class Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Rect:
    """Holds its left and top edges, and stops short of `right` and `bottom`, as a slice does."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> Rect:
        return cls(left, top, max(right - left, 0), max(bottom - top, 0))

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def corner(self) -> Point:
        """The top left."""
        return Point(self.left, self.top)

    @property
    def centre(self) -> Point:
        return Point(self.left + self.width // 2, self.top + self.height // 2)

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns, to index a picture with. Whatever lies outside is left out."""
        top, bottom, left, right = (
            max(n, 0) for n in (self.top, self.bottom, self.left, self.right)
        )
        return slice(top, bottom), slice(left, right)

    def grown(self, margin: int) -> Rect:
        """Larger by `margin` on every side; a negative margin shrinks it."""
        return Rect.between(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )

    def moved(self, right: int, down: int) -> Rect:
        return Rect(self.left + right, self.top + down, self.width, self.height)

    def __contains__(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def __or__(self, other: Rect) -> Rect:
        """The smallest rectangle that holds both."""
        return Rect.between(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def __and__(self, other: Rect) -> Rect:
        """The part that both hold, which may have no area."""
        return Rect.between(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )
