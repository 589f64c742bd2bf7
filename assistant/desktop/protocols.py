"""What the assistant needs from a desktop. Each platform has one module that provides it.

Every point and rectangle here is in pixels of the picture that `Screen.capture` returns.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from assistant.desktop.projection import Projection
from assistant.geometry import Point, Rect

if TYPE_CHECKING:  # `--help` lists the buttons, and must not wait for NumPy
    import numpy as np
    from numpy.typing import NDArray

HINT_TITLE = "FreeCell Assistant hint"  # of the one window of ours that lets clicks through
ANALYSIS_TITLE = "FreeCell analysis board"  # how the title of that window begins
MOUSE_IN_USE = "Another assistant has the mouse; stop that one first."


class DesktopError(Exception):
    """The desktop cannot be used. The message is one line with the cause and the remedy."""


class MouseTakenError(DesktopError):
    """The mouse cannot be had: another copy of the assistant has it, or the player said no."""


class Button(StrEnum):
    LEFT = "left"
    MIDDLE = "middle"
    RIGHT = "right"


@dataclass(frozen=True, slots=True)
class Window:
    handle: int
    program: str
    title: str
    area: Rect


class Screen(Protocol):
    def capture(self) -> NDArray[np.uint8]:
        """All monitors as one picture: rows, columns, and blue, green, red.

        It is the caller's own, to keep or to change.
        """

    def glance(self, area: Rect) -> NDArray[np.uint8]:
        """A part of the screen, as cheaply as can be: a fourth byte may follow blue, green and red.

        Whatever lies off the screen is left out, so its shape may change with the monitors.
        No later glance changes it.
        """

    def monitors(self) -> list[Rect]:
        """Where each lies in the picture."""


class Pointer(Protocol):
    def claim(self) -> AbstractContextManager[None]:
        """Keeps other copies of the assistant off the mouse, or raises `MouseTakenError`."""

    def position(self) -> Point: ...

    def is_down(self, button: Button) -> bool: ...

    def held(self) -> Point | None:
        """Where the pointer is, if any of the three buttons is down."""

    def is_modified(self) -> bool:
        """Whether Shift, Ctrl, Alt or Super is held, which would change what a click does."""

    def move(self, point: Point) -> None: ...

    def press(self, button: Button) -> None: ...

    def release(self, button: Button) -> None: ...

    def native(self, point: Point) -> Point:
        """The same place in the coordinates that this platform's own mouse tools take."""


class Windows(Protocol):
    def at(self, point: Point) -> Window | None:
        """The window that a click here would reach, or None for the bare desktop."""

    def listed(self) -> list[Window]:
        """The windows on screen, without menus and overlays, the lowest first."""


@dataclass(frozen=True, slots=True)
class Desktop:
    screen: Screen
    pointer: Pointer
    windows: Windows
    # The picture against the units in which Qt places our windows. It changes with the monitors.
    projection: Callable[[], Projection] = Projection
