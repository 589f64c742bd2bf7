"""Which windows there are on Windows, and which lies under a point."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from ctypes import byref, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD, HWND, LPARAM, POINT, RECT
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PureWindowsPath

from assistant.desktop.projection import Projection
from assistant.desktop.protocols import Window
from assistant.desktop.win32.api import kernel32, library, user32, visitor
from assistant.geometry import Point, Rect

_OUTERMOST = 2  # of a window's ancestors
_EXTENDED_STYLE = -20
_CLICK_THROUGH, _TOOL = 0x20, 0x80  # such styles: of overlays, and of menus and tips
_CLOAKED = 14  # "visible", but on another virtual desktop, or a Store app that is asleep
_MAY_ASK_NAME = 0x1000  # a right that even a program run as administrator grants
_WALLPAPERS = ("Progman", "WorkerW", "#32769")  # by their class
_STORE_FRAME = "ApplicationFrameWindow"  # the class of the window around a Store app
_MOST_FRAMES = 256  # so that the search ends, however windows are reordered meanwhile
_REMEMBERED = 16  # windows: a game, its dialogs, and whatever has covered it lately
_LONGEST = 1024  # characters of a title or a path


@dataclass(frozen=True, slots=True)
class Win32Windows:
    projection: Callable[[], Projection]
    _found: deque[int] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))  # by `at`

    def at(self, point: Point) -> Window | None:
        """Windows picks as it would for a click. A title bar or a menu bar is not the app."""
        projection = self.projection()
        inner = user32().WindowFromPoint(POINT(*projection.unit(point)))
        handle = inner and user32().GetAncestor(inner, _OUTERMOST)
        if not handle or _text(user32().GetClassNameW, handle) in _WALLPAPERS:
            return None
        if handle not in self._found:
            self._found.append(handle)
        window = _described(handle, projection)
        return window if point in window.area else None

    def listed(self) -> list[Window]:
        """`EnumWindows` leaves out a Store app in full screen, which lies above all the rest."""
        usual: list[int] = []
        user32().EnumWindows(visitor(lambda handle, _: usual.append(handle), HWND, LPARAM), 0)
        others = dict.fromkeys((*self._found, *islice(_store_frames(), _MOST_FRAMES)))
        handles = [*(each for each in others if each not in usual), *usual]
        projection = self.projection()
        windows = (_described(each, projection) for each in reversed(handles) if _is_in_view(each))
        return [window for window in windows if window.area.width and window.area.height]


def _store_frames() -> Iterator[int]:
    frame = None
    while frame := user32().FindWindowExW(None, frame, _STORE_FRAME, None):
        yield frame


def _is_in_view(handle: int) -> bool:
    """One that has been closed is not visible."""
    if not user32().IsWindowVisible(handle) or user32().IsIconic(handle):
        return False
    cloak = DWORD()
    library("dwmapi").DwmGetWindowAttribute(handle, _CLOAKED, byref(cloak), sizeof(cloak))
    style = user32().GetWindowLongW(handle, _EXTENDED_STYLE)
    return not (cloak.value or style & (_CLICK_THROUGH | _TOOL))


def _described(handle: int, projection: Projection) -> Window:
    title = _text(user32().InternalGetWindowText, handle)  # it does not wait for a hung app
    return Window(handle, _program(handle), title, projection.pixels(_area(handle)))


def _area(handle: int) -> Rect:
    """By both corners, since a window in Arabic or Hebrew counts from the right."""
    inside = RECT()
    user32().GetClientRect(handle, byref(inside))
    first, last = POINT(0, 0), POINT(inside.right, inside.bottom)
    for corner in (first, last):
        user32().ClientToScreen(handle, byref(corner))
    return Rect.between(min(first.x, last.x), first.y, max(first.x, last.x), last.y)


def _program(handle: int) -> str:
    """Its file's name in lower case, such as freecell.exe."""
    number, path = DWORD(), create_unicode_buffer(_LONGEST)
    user32().GetWindowThreadProcessId(handle, byref(number))
    if process := kernel32().OpenProcess(_MAY_ASK_NAME, False, number):
        kernel32().QueryFullProcessImageNameW(process, 0, path, byref(DWORD(_LONGEST)))
        kernel32().CloseHandle(process)
    return PureWindowsPath(_whole(path.value)).name.lower()


def _text(ask: Callable[..., int], handle: int) -> str:
    text = create_unicode_buffer(_LONGEST)
    ask(handle, text, _LONGEST)
    return _whole(text.value)


def _whole(text: str) -> str:
    """Windows allows half of a character, which could be neither printed nor saved."""
    return text.encode(errors="replace").decode()
