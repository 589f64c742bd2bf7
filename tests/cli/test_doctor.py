"""`doctor` passes a sound desktop, and fails one in which each part in turn is broken."""

import subprocess
import sys

import pytest

from assistant.geometry import Rect
from tests.rigs.command import GAME_SECONDS, assistant
from tests.rigs.display import two_monitors
from tests.rigs.plain_window import plain_window

BROKEN = """
from assistant.cli import main
from assistant.cli.doctor import rig, installation
from assistant.desktop.x11.pointer import X11Pointer
from assistant.desktop.x11.screen import X11Screen
from assistant.geometry import Point
import numpy as np
rig.TIMEOUT = 1
installation.check_reader = installation.check_solver = lambda *_: None
capture, move = X11Screen.capture, X11Pointer.move
{}
main()
"""


def lines_of(done, mark):
    return [line for line in done.stdout.splitlines() if line.startswith(mark)]


def test_it_proves_each_monitor_never_clicks_and_puts_the_pointer_back():
    with (
        two_monitors() as display,
        plain_window(display, Rect(0, 0, 2400, 900), pop_up=True) as below,
    ):
        display.xdotool("mousemove", 7, 9)
        done = assistant("doctor", env=display.env | {"QT_SCALE_FACTOR": "2"})
        assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Nothing failed."), (
            done.stdout
        )
        for check in ("overlay", "mouse", "clicks"):
            assert len(lines_of(done, f"ok   {check}")) == 2
        assert below.buttons() == []
        assert display.xdotool("getmouselocation").startswith("x:7 y:9 ")


@pytest.mark.parametrize(
    ("fault", "failure"),
    [
        ("X11Screen.capture = lambda s: capture(s) * 0", "the capture is all black; "),
        ("X11Screen.capture = lambda s: np.roll(capture(s), 30, 1)", "was captured at"),
        ("X11Pointer.move = lambda s, p: move(s, Point(p.x + 20, p.y))", "px away; "),
        (
            "from assistant.desktop.x11.windows import *\n"
            "X11Windows.at = lambda s, p: Window(1, '', '', Rect(p.x - 135, p.y - 9, 270, 190))",
            "would catch a click; ",
        ),
    ],
    ids=["black", "shifted", "astray", "solid"],
)
def test_a_fault_is_named_with_its_remedy(display, fault, failure):
    command = [sys.executable, "-c", BROKEN.format(fault), "doctor"]
    done = subprocess.run(
        command, env=display.env, capture_output=True, text=True, timeout=GAME_SECONDS
    )
    assert (done.returncode, failure in lines_of(done, "FAIL")[0]) == (6, True), done.stdout


@pytest.mark.linux
def test_with_no_desktop_and_bad_settings_the_rest_is_still_tried(assistant_home):
    (assistant_home / "settings.toml").write_text("level = ")
    done = assistant("doctor")
    assert done.returncode == 6
    assert done.stdout.endswith("Mend what failed: settings, desktop.\n")
    assert lines_of(done, "ok   reader")
    assert lines_of(done, "ok   solver")
