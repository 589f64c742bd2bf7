"""Which button of a page the keys are on, and where each key leads from there."""

from __future__ import annotations

import math
from enum import Enum, auto

from assistant.geometry import Point, Rect
from assistant.ui.panel.elements import HEADER_HEIGHT, Button, Page, PanelLayout, WindowCommand


class Key(Enum):
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    NEXT = auto()
    PREVIOUS = auto()
    PRESS = auto()
    BACK = auto()


SAME_ROW = 8  # pixels by which the buttons of one row may differ in how far off they are
_ARROWS = {Key.LEFT: (-1, 0), Key.RIGHT: (1, 0), Key.UP: (0, -1), Key.DOWN: (0, 1)}


def nearest(layout: PanelLayout, point: Point) -> Button | None:
    """The focus is kept as a point, since buttons come and go beneath it."""
    by_distance = sorted(layout.buttons, key=lambda each: math.dist(each.place.centre, point))
    return layout.button_at(point) or next(iter(by_distance), None)


def first_on(layout: PanelLayout, pressed: str = "", left: Page | None = None) -> Button | None:
    """For a page that has just come up: the card that was pressed, or the way to the page left."""
    buttons = layout.buttons
    body = [each for each in buttons if each.place.top >= HEADER_HEIGHT]
    candidates = (
        *(each for each in body if each.name == pressed),
        *(each for each in buttons if each.command is left and left is not Page.MAIN),
        *(each for each in buttons if each.command in (Page.GOAL, WindowCommand.UNFOLD)),
        *body,
        *buttons,
    )
    return next(iter(candidates), None)


def stepped(layout: PanelLayout, start: Button, key: Key) -> Button:
    """An arrow leads to the next button that way. Left and right keep to the row, and wrap."""
    buttons, here = layout.buttons, start.place
    if key not in _ARROWS:
        return buttons[(buttons.index(start) + (1 if key is Key.NEXT else -1)) % len(buttons)]
    right, down = _ARROWS[key]
    if right:
        row = [each for each in buttons if _are_level(each.place, here)]
        row.sort(key=lambda each: each.place.left)
        return row[(row.index(start) + right) % len(row)]

    def distance(other: Button) -> tuple[int, int]:
        there = other.place
        gap = there.top - here.bottom if down > 0 else here.top - there.bottom
        return max(gap // SAME_ROW, 0), abs(there.centre.x - here.centre.x)

    beyond = (
        each
        for each in buttons
        if (each.place.top - here.top) * down > 0 and not _are_level(each.place, here)
    )
    return min(beyond, key=distance, default=start)


def _are_level(one: Rect, other: Rect) -> bool:
    return one.top < other.bottom and other.top < one.bottom
