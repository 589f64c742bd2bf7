"""A move as it lies on the screen, and the overlay that shows it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from assistant.game import Board, Move
from assistant.geometry import Point, Rect


@dataclass(frozen=True, slots=True)
class Hint:
    board: Board
    move: Move
    cards: Rect  # around the card or run to move
    target: Rect  # the card or empty place that it goes onto
    grab: Point
    drop: Point
    moves_left: int  # this one included


class Overlay(Protocol):
    """Both calls return once the screen shows the change."""

    def show(self, hint: Hint) -> Sequence[Rect]:
        """Draw this hint in place of any other, and return all the pixels that it covers."""

    def hide(self) -> None: ...
