"""The macOS back end's own logic, against a stand-in for the system."""

import os
import sys
from contextlib import nullcontext
from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest
from mss.exception import ScreenShotError

from assistant.desktop import Chord, DesktopError
from assistant.desktop.hotkeys import KEYS
from assistant.desktop.protocols import HINT_TITLE, Button, MouseTakenError
from assistant.geometry import Point, Rect
from tests.rigs.paper_quartz import LEFT_DOWN, LEFT_DRAGGED, LEFT_UP, MOVED, PaperQuartz

pytestmark = pytest.mark.linux

PACKAGE = "assistant.desktop.macos"
CTRL_ALT, CAPS_LOCK, KEY_P = 3 << 18, 1 << 16, 35


class PaperCamera(nullcontext):
    """White on the Retina monitor, which it gives in pixels, and grey on the other."""

    def __enter__(self):
        return self

    def grab(self, edges):
        area, scale = Rect.between(*edges), 2 if edges[0] >= 0 else 1
        return np.full((scale * area.height, scale * area.width, 4), 127 * scale, np.uint8)


@pytest.fixture
def quartz(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "Quartz", paper := PaperQuartz())
    monkeypatch.setitem(sys.modules, "objc", SimpleNamespace(autorelease_pool=nullcontext))
    monkeypatch.setattr("mss.MSS", PaperCamera)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    yield paper
    for name in [name for name in sys.modules if name.startswith(PACKAGE)]:
        del sys.modules[name]


def open_macos(warn=pytest.fail):
    return import_module(PACKAGE).open_macos(warn)


def window(number, area, layer=0, title="", process=1):
    facts = {"Number": number, "Layer": layer, "Name": title, "OwnerPID": process, "Alpha": 1}
    facts["Bounds"] = dict(zip(("X", "Y", "Width", "Height"), area, strict=True))
    return {f"kCGWindow{name}": value for name, value in facts.items()}


def test_the_picture_has_every_retina_pixel(quartz):
    with open_macos() as desktop:
        picture = desktop.screen.capture()
        retina, plain = desktop.screen.monitors()
    assert (retina, plain) == (Rect(400, 100, 800, 600), Rect(0, 0, 400, 200))
    assert (picture[retina.slices] == 254).all()
    assert (picture[plain.slices] == 127).all()


def test_pictures_that_keep_failing_are_told_of_unless_the_screen_is_locked(quartz, monkeypatch):
    def fail(*_):
        raise ScreenShotError("no image")

    warnings = []
    monkeypatch.setattr(PaperCamera, "grab", fail)
    monkeypatch.setattr(import_module(f"{PACKAGE}.screen"), "OUTAGE_SECONDS", 0)
    with open_macos(warnings.append) as desktop:
        for quartz.is_locked, count in ((True, 0), (False, 1), (False, 1)):
            assert not desktop.screen.capture().any()
            assert len(warnings) == count


def test_a_drag_is_sent_as_one_in_points_and_the_button_is_never_left_down(quartz):
    with open_macos() as desktop:
        desktop.pointer.move(Point(500, 200))
        desktop.pointer.press(Button.LEFT)
        desktop.pointer.move(Point(100, 20))
        assert desktop.pointer.held() == Point(100, 20)
    start, end = (50, 50), (-150, -40)
    assert quartz.posted == [
        (MOVED, start),
        (LEFT_DOWN, start),
        (LEFT_DRAGGED, end),
        (LEFT_UP, end),
    ]


def test_a_missing_permission_is_named(quartz):
    quartz.may_post = False
    with open_macos() as desktop, pytest.raises(MouseTakenError, match="Accessibility"):
        desktop.pointer.claim().__enter__()
    quartz.may_look = False
    with pytest.raises(DesktopError, match="Screen Recording"):
        open_macos().__enter__()


def test_one_assistant_at_a_time_has_the_mouse(quartz):
    with open_macos() as one, open_macos() as other:
        with one.pointer.claim(), pytest.raises(MouseTakenError, match="Another assistant"):
            other.pointer.claim().__enter__()
        with other.pointer.claim():
            pass


def test_a_click_passes_the_hint_and_the_docks_sheet_but_not_a_menu_or_the_panel(quartz):
    quartz.windows = [
        window(1, (0, 0, 400, 300), layer=20),
        window(2, (0, 0, 200, 200), 8, HINT_TITLE, os.getpid()),
        window(3, (10, 10, 20, 20), layer=101),
        window(4, (50, 10, 20, 20), 8, "Panel", os.getpid()),
        window(5, (0, 0, 400, 300), title="FreeCell"),
    ]
    with open_macos() as desktop:
        places = (desktop.projection().pixel(Point(x, 15)) for x in (15, 55, 100))
        assert [desktop.windows.at(place).handle for place in places] == [3, 4, 5]
        assert [each.handle for each in desktop.windows.listed()] == [5, 4]


def test_a_hotkey_is_taken_once_and_other_keys_pass(quartz):
    calls, hotkeys = [], import_module(f"{PACKAGE}.hotkeys")
    with hotkeys.open_macos_hotkeys({Chord.parse("Ctrl+Alt+P"): lambda: calls.append(1)}, print):
        assert quartz.type(KEY_P, 0)
        assert not quartz.type(KEY_P, CTRL_ALT | CAPS_LOCK)
        assert not quartz.type(KEY_P, CTRL_ALT, is_repeat=True)
    assert calls == [1]


def test_hotkeys_without_permission_are_a_warning(quartz):
    quartz.may_post, warnings, hotkeys = False, [], import_module(f"{PACKAGE}.hotkeys")
    with hotkeys.open_macos_hotkeys({Chord.parse("F5"): print}, warnings.append):
        assert "Accessibility" in warnings[0]


def test_every_key_of_a_mac_has_a_code_of_its_own(quartz):
    codes = import_module(f"{PACKAGE}.keys").CODES
    assert set(KEYS) - set(codes) == {"Insert", "Pause"}
    assert len(set(codes.values())) == len(codes)
    assert [codes[key] for key in "AHCWPNM0"] == [0, 4, 8, 13, 35, 45, 46, 29]
