"""What Windows is said to do, played by a stand-in. It shows only that our own logic holds."""

from functools import partial
from types import SimpleNamespace

import pytest

from assistant.desktop import effects
from assistant.desktop.monitors import Monitor, Monitors
from assistant.desktop.projection import Projection
from assistant.desktop.protocols import MouseTakenError, Window
from assistant.desktop.win32 import pointer, windows
from assistant.geometry import Point, Rect

SCREEN = Rect(0, 0, 800, 600)
DESKTOP_APP, STORE_FRAME, OTHER_FULL_SCREEN = 1, 2, 3


def test_a_window_in_full_screen_is_listed_on_top_until_it_closes(monkeypatch):
    visible = {DESKTOP_APP, STORE_FRAME, OTHER_FULL_SCREEN}
    user32 = SimpleNamespace(
        EnumWindows=lambda visit, _: visit(DESKTOP_APP, 0),
        FindWindowExW=lambda _, after, *__: None if after else STORE_FRAME,
        WindowFromPoint=lambda _: OTHER_FULL_SCREEN,
        GetAncestor=lambda handle, _: handle,
        GetClassNameW=lambda *_: 0,
    )
    monkeypatch.setattr(windows, "user32", lambda: user32)
    monkeypatch.setattr(windows, "_is_in_view", visible.__contains__)
    monkeypatch.setattr(windows, "_described", lambda handle, _: Window(handle, "", "", SCREEN))
    desktop = windows.Win32Windows(Projection)

    def listed():
        return [window.handle for window in desktop.listed()]

    assert listed() == [DESKTOP_APP, STORE_FRAME]
    assert desktop.at(SCREEN.centre).handle == OTHER_FULL_SCREEN
    assert listed() == [DESKTOP_APP, STORE_FRAME, OTHER_FULL_SCREEN]
    visible -= {STORE_FRAME, OTHER_FULL_SCREEN}
    assert listed() == [DESKTOP_APP]


@pytest.mark.parametrize("events_sent", [0, 1])
def test_a_mouse_that_windows_blocks_is_not_blamed_on_the_player(monkeypatch, events_sent):
    user32 = SimpleNamespace(SendInput=lambda *_: events_sent, GetCursorPos=lambda _: True)
    monkeypatch.setattr(pointer, "user32", lambda: user32)
    monkeypatch.setattr(pointer, "is_wine", lambda: False)
    monkeypatch.setattr(pointer, "wait_until", partial(effects.wait_until, seconds=0))
    mouse = pointer.Win32Pointer(lambda: Monitors([Monitor(SCREEN, 800, 600)]))
    with pytest.raises(MouseTakenError, match="runs as administrator"):
        mouse.move(Point(400, 300))
    if events_sent:
        mouse.move(Point(-50, 0))  # off the monitor's edge, where it already is
