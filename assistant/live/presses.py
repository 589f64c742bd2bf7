"""What the player does with the mouse, as far as looking at it now and then can tell."""

from __future__ import annotations

import math
from collections import deque
from typing import NamedTuple

from assistant.desktop.protocols import Pointer
from assistant.geometry import Point, Rect
from assistant.hints.hint import Hint
from assistant.profiles.overrides import Gesture
from assistant.vision import Reading

CLICK = 4  # pixels that a hand moves in one
SLIP = 0.1  # card widths that a hand has moved by the time that we see its press


class _Stroke(NamedTuple):
    start: Point
    end: Point


class Presses:
    def __init__(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._strokes: deque[_Stroke] = deque(maxlen=2)  # a move is one drag, or two clicks
        self._is_down = self._is_news = False
        self._moves_by_clicks = False

    def is_held(self) -> bool:
        """Whether any button is down. Nothing is noticed but by asking this."""
        if point := self._pointer.held():
            start = self._strokes.pop().start if self._is_down and self._strokes else point
            self._strokes.append(_Stroke(start, point))
            self._is_news = True
        self._is_down = point is not None
        return self._is_down

    def pressed_on(self, area: Rect) -> bool:
        """Since `pass_over`."""
        return self._is_news and self._strokes[-1].start in area

    def pass_over(self) -> None:
        """The last stroke has moved no card, though it may be the first of two clicks."""
        self._is_news = False

    def forget(self, *, made_a_move: bool = False) -> None:
        if made_a_move and self._strokes:
            self._moves_by_clicks = len(self._strokes) == 2 and all(map(_is_click, self._strokes))
        self._strokes.clear()
        self._is_news = False

    def tried(self, hint: Hint, reading: Reading, gesture: Gesture) -> bool:
        """Whether the last drag, or in an app that takes them two clicks, went this hint's way."""
        if not (self._is_news and (target := hint.legs[0].target)):
            return False
        handle = reading.shown()[reading.board.moved_cards(hint.move)[0]]
        takes_clicks = gesture is Gesture.CLICK or self._moves_by_clicks
        starts = [stroke.start for stroke in self._strokes][0 if takes_clicks else -1 :]
        near = handle.grown(round(SLIP * handle.width))
        return any(start in near for start in starts) and self._strokes[-1].end in target


def _is_click(stroke: _Stroke) -> bool:
    return math.dist(*stroke) <= CLICK
