"""The Windows mouse: buttons through pyautogui, and motion through `SendInput`.

pyautogui moves by setting the cursor's place, which Store apps and some drags do not notice.
"""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, sizeof
from ctypes.wintypes import POINT
from functools import cache
from importlib import import_module
from types import ModuleType

from assistant.desktop.effects import wait_until
from assistant.desktop.guardian import guardian
from assistant.desktop.monitors import Monitors
from assistant.desktop.protocols import MOUSE_IN_USE, Button, MouseTakenError
from assistant.desktop.win32.api import MouseEvent, MouseInput, is_wine, kernel32, user32
from assistant.geometry import Point

_CLAIM = r"Local\freecell-assistant-mouse"
_FREE = (0, 0x80)  # a mutex that was released, and one whose owner has died
_MOVE = 0x1 | 0x4000 | 0x8000  # to a place, on any of the monitors
_SPAN = 2**16  # such a place is in these shares of all the monitors' width and height
_ARE_BUTTONS_SWAPPED = 23  # a system metric
_KEYS = {Button.LEFT: 0x1, Button.RIGHT: 0x2, Button.MIDDLE: 0x4}
_RELEASES = {Button.LEFT: 0x4, Button.RIGHT: 0x10, Button.MIDDLE: 0x40}
_MODIFIER_KEYS = (0x10, 0x11, 0x12, 0x5B, 0x5C)  # Shift, Ctrl, Alt, and both Windows keys

# Wine repeats a move once the game gets round to it, which may be this many moves later. No hand
# lands on the very pixel of one, so that is not the player taking the mouse.
ECHOES = 8

ROUNDING = 2  # pixels: a move that is no longer than this may leave the pointer where it was
# Windows does not say which of the two it is, and for the first may not even report a failure.
BLOCKED = (
    "Windows will not move the mouse while a program that runs as administrator is in front, or "
    "the screen is locked; click on the game, start it without administrator rights if it has "
    "them, and try again."
)


class Win32Pointer:
    def __init__(self, layout: Callable[[], Monitors]) -> None:
        self._layout = layout
        self._held: dict[Button, Button] = {}  # each with the physical one that was pressed
        self._place = Point(0, 0)  # the last known, while a locked desktop will not tell
        # Where it was last sent, in Windows' units. Buttons work there, even under a moving hand.
        self._trail: deque[Point] = deque(maxlen=ECHOES if is_wine() else 1)
        self._tell_guardian: Callable[[int], None] = lambda _: None

    @contextmanager
    def claim(self) -> Iterator[None]:
        mutex = kernel32().CreateMutexW(None, False, _CLAIM)
        try:
            if kernel32().WaitForSingleObject(mutex, 0) not in _FREE:
                raise MouseTakenError(MOUSE_IN_USE)
            _pyautogui()  # now, and not in the middle of a move
            with guardian() as self._tell_guardian:
                yield
        finally:
            self._trail.clear()
            self._tell_guardian = lambda _: None
            kernel32().ReleaseMutex(mutex)
            kernel32().CloseHandle(mutex)

    def position(self) -> Point:
        return self._layout().projection.pixel(self._unit())

    def is_down(self, button: Button) -> bool:
        return _is_pressed(_KEYS[_physical(button)])

    def held(self) -> Point | None:
        return self.position() if any(map(_is_pressed, _KEYS.values())) else None

    def is_modified(self) -> bool:
        return any(map(_is_pressed, _MODIFIER_KEYS))

    def move(self, point: Point) -> None:
        before, goal, layout = self._unit(), self.native(point), self._layout()
        whole = layout.whole
        shares = share_of(int(point.x), whole.width), share_of(int(point.y), whole.height)
        motion = MouseInput(event=MouseEvent(*shares, flags=_MOVE))
        if not user32().SendInput(1, byref(motion), sizeof(motion)):
            raise MouseTakenError(BLOCKED)
        self._trail.append(goal)
        # Not "until it is there": the player's hand may have taken it somewhere else.
        has_moved = wait_until(lambda: goal == before or self._unit() != before)
        if not has_moved and layout.at(point) and math.dist(goal, before) > ROUNDING:
            self._trail.clear()
            raise MouseTakenError(BLOCKED)

    def press(self, button: Button) -> None:
        self._held[button] = physical = _physical(button)
        self._tell_guardian(_RELEASES[physical])
        _pyautogui().mouseDown(*self._aim(), button=physical.value)
        wait_until(lambda: self.is_down(button))

    def release(self, button: Button) -> None:
        if button in self._held:
            _pyautogui().mouseUp(*self._aim(), button=self._held[button].value)
            del self._held[button]
            self._tell_guardian(0)
            wait_until(lambda: not self.is_down(button))

    def native(self, point: Point) -> Point:
        return self._layout().projection.unit(point)

    def close(self) -> None:
        for button in list(self._held):
            self.release(button)

    def _aim(self) -> Point:
        return self._trail[-1] if self._trail else self._unit()

    def _unit(self) -> Point:
        if user32().GetCursorPos(byref(place := POINT())):
            self._place = Point(place.x, place.y)
        return self._trail[-1] if self._place in self._trail else self._place


def share_of(pixel: int, length: int) -> int:
    """The middle of the pixel, so that no rounding takes it to the next."""
    return (2 * min(max(pixel, 0), length - 1) + 1) * _SPAN // (2 * length)


def _physical(button: Button) -> Button:
    """The button that apps will take for this one, on a left-handed mouse too."""
    if user32().GetSystemMetrics(_ARE_BUTTONS_SWAPPED):
        return {Button.LEFT: Button.RIGHT, Button.RIGHT: Button.LEFT}.get(button, button)
    return button


def _is_pressed(key: int) -> bool:
    return bool(user32().GetAsyncKeyState(key) < 0)


@cache
def _pyautogui() -> ModuleType:
    """Not imported before `claim_true_pixels`, whose choice it would take away."""
    # These serve what we never ask of it. The first ends the process if there is no tkinter.
    for unwanted in ("mouseinfo", "pymsgbox", "pyscreeze"):
        sys.modules.setdefault(unwanted, None)  # type: ignore[arg-type]
    module = import_module("pyautogui")
    # Its fail-safe would leave a button held. Ours is any move of the mouse.
    vars(module).update(FAILSAFE=False, PAUSE=0)
    return module
