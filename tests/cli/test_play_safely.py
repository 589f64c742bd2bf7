"""`play` on a real display: how it stops, and what it leaves alone."""

import signal
import subprocess
from contextlib import closing, contextmanager

import pytest
from Xlib import X
from Xlib.display import Display

from assistant.game import deal
from tests.rigs.awkward.rig import awkward_table
from tests.rigs.command import COMMAND, GAME_SECONDS, assistant
from tests.rigs.programs import wait_until

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture
def app(display):
    with awkward_table(display, deal(1)) as app:
        yield app


@contextmanager
def in_mid_drag(display):
    """Gives the process, and a way to ask whether its button is still down."""
    with (
        closing(Display(display.name)) as connection,
        display.start(*COMMAND, "play", "--speed", "watchable", **PIPES) as play,
    ):

        def is_down():
            return connection.screen().root.query_pointer().mask & X.Button1Mask

        wait_until(is_down, "a drag", GAME_SECONDS)
        yield play, is_down


@pytest.mark.parametrize("means", ["mouse", "Escape", "SIGINT", "SIGTERM", "SIGTSTP", "SIGKILL"])
def test_however_it_is_stopped_the_button_comes_up_and_no_other_goes_down(display, app, means):
    with in_mid_drag(display) as (play, is_down):
        if means == "mouse":
            display.xdotool(*("mousemove_relative", 30, 30, "sleep", 0.005) * 8)
        elif means == "Escape":
            display.xdotool("key", "Escape")
        else:
            play.send_signal(signal.Signals[means])
        assert play.wait(GAME_SECONDS) == (-signal.SIGKILL if means == "SIGKILL" else 5)
        wait_until(lambda: not is_down(), "the button to come up")
    assert len(app.presses()) == 1


def test_a_second_copy_is_refused_and_the_first_goes_step_by_step(display, app, tmp_path):
    with display.start(*COMMAND, "play", "--step", stdin=subprocess.PIPE, **PIPES) as first:
        assert "to go" in first.stdout.readline()
        second = assistant("play", env=display.env | {"FREECELL_ASSISTANT_HOME": str(tmp_path)})
        assert (second.returncode, "already running" in second.stderr) == (6, True)
        assert not app.presses()
        first.communicate("\n\n", GAME_SECONDS)
    assert (first.returncode, len(app.presses())) == (5, 2)


def test_a_dry_run_touches_nothing_and_a_count_of_moves_is_kept_to(display, app):
    dry = assistant("play", "--dry-run", "--moves", 2, env=display.env)
    assert (dry.returncode, len(dry.stdout.splitlines()), len(app.presses())) == (5, 2, 0)
    done = assistant("play", "--moves", 3, "--speed", "fastest", env=display.env)
    assert (done.returncode, len(app.presses())) == (5, 3)
