"""What the player does with the mouse, as far as looking at it now and then can tell."""

from __future__ import annotations

import math
from collections import deque
from typing import NamedTuple

from assistant.desktop.protocols import Pointer
from assistant.geometry import Point, Rect

CLICK = 4  # pixels that a hand moves in one


class Stroke(NamedTuple):
    """From a press to its release."""

    start: Point
    end: Point


class Presses:
    def __init__(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._strokes: deque[Stroke] = deque(maxlen=2)  # a move is one drag, or two clicks
        self._is_down = self._is_new = False
        self._marked_at: Point | None = None
        self.moves_by_clicks = False  # the player's last move was made so

    def is_held(self) -> bool:
        """Whether any button is down. Nothing is noticed but by asking this."""
        if point := self._pointer.held():
            start = self._strokes.pop().start if self._is_down and self._strokes else point
            self._strokes.append(Stroke(start, point))
            self._is_new = True
        self._is_down = point is not None
        return self._is_down

    def stroke_in_hand(self) -> Stroke | None:
        """As far as it has come, while a button is down."""
        return self._strokes[-1] if self.is_held() else None

    def pressed_on(self, area: Rect) -> bool:
        """Since `mark_seen`."""
        return self._is_new and self._strokes[-1].start in area

    def lifted_from(self, area: Rect) -> bool:
        """As `pressed_on`, but the first of two clicks counts too."""
        return self._is_new and any(stroke.start in area for stroke in self._strokes)

    def pointer_entered(self, area: Rect) -> bool:
        """Since `mark_seen`. A flick can pass between two looks, and Wayland hides the buttons."""
        was_at = self._marked_at
        return was_at is not None and was_at not in area and self._pointer.position() in area

    def new_strokes(self) -> list[Stroke]:
        """The last two, if one has ended since `mark_seen`."""
        return list(self._strokes) if self._is_new and not self._is_down else []

    def mark_seen(self) -> None:
        """The last stroke has moved no card, though it may be the first of two clicks."""
        self._is_new, self._marked_at = False, self._pointer.position()

    def forget(self, *, made_a_move: bool) -> None:
        if made_a_move and self._strokes:
            self.moves_by_clicks = sum(math.dist(*each) <= CLICK for each in self._strokes) == 2
        self._strokes.clear()
        self._is_new, self._marked_at = False, None
