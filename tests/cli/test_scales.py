"""The hint and the mouse keep to the cards on a scaled screen, and on a second monitor."""

import signal
import subprocess
from contextlib import contextmanager

import pytest

from assistant.game import deal
from assistant.vision import Reading, read
from tests.rigs import practice_table
from tests.rigs.command import COMMAND, GAME_SECONDS
from tests.rigs.display import two_monitors, virtual_display
from tests.rigs.outlines import is_outlined
from tests.rigs.programs import wait_until
from tests.rigs.watching import watching

SECOND = "second monitor"
CASES = pytest.mark.parametrize("case", ["1.5", "2", SECOND])
ON_THE_SECOND = 1150, 150


@contextmanager
def desktop_for(case):
    """The display, and the variables of its programs."""
    if case == SECOND:
        with two_monitors() as display:
            yield display, {}
    else:
        with virtual_display((2400, 1700)) as display:
            yield display, {"QT_SCALE_FACTOR": case}


def place_the_table(display, case):
    window = wait_until(lambda: display.find_window("^Practice table"), "the table's window")
    if case == SECOND:
        display.xdotool("windowmove", "--sync", window, *ON_THE_SECOND)
        assert display.area_of(window).left >= ON_THE_SECOND[0]


def has_paused(program, display):
    """Not while it holds the X server, as it does to claim the mouse: all else would hang."""
    program.send_signal(signal.SIGSTOP)
    try:
        subprocess.run(["xdotool", "getmouselocation"], env=display.env, timeout=3, check=True)
    except subprocess.TimeoutExpired:
        program.send_signal(signal.SIGCONT)
        return False
    return True


@CASES
def test_the_hint_is_on_the_right_card(case):
    with (
        desktop_for(case) as (display, scaling),
        display.start(*practice_table.COMMAND, "--deal", 1, "--size", "800x640", env=scaling),
    ):
        place_the_table(display, case)
        wait_until(lambda: isinstance(read(display.screenshot()), Reading), "the cards")
        bare = display.screenshot()
        with watching(display, env=scaling) as watch:
            assert is_outlined(watch.hint_for(deal(1)), bare, display.screenshot())


@pytest.mark.slow
@CASES
def test_the_demo_wins(case):
    with (
        desktop_for(case) as (display, scaling),
        display.start(*COMMAND, "demo", "--play", env=scaling, stdout=subprocess.PIPE) as demo,
    ):
        wait_until(lambda: display.find_window("^Practice table"), "the table's window")
        wait_until(lambda: has_paused(demo, display), "a pause")  # or the table moves in mid-drag
        place_the_table(display, case)
        demo.send_signal(signal.SIGCONT)
        assert demo.communicate(timeout=GAME_SECONDS)[0].splitlines()[-1] == "Won!"
        assert demo.returncode == 0
