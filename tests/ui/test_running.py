"""Each script has a process to itself, since a process keeps its Qt display for life."""

import subprocess
import sys
import textwrap

import pytest

from tests.rigs.programs import PATIENCE_SECONDS

pytestmark = pytest.mark.linux

PRELUDE = """
import ctypes, os, signal, threading
from assistant.desktop import DesktopError, open_desktop
from assistant.geometry import Rect
from assistant.hints.hint import Leg, Marking
from assistant.ui import run_with_overlay
HINT = Marking((Leg(Rect(100, 300, 80, 110), Rect(400, 50, 80, 110)),))
stop = threading.Event()

def run(job):
    with open_desktop() as desktop:
        return run_with_overlay(job, desktop, stop)
"""

PRINT_THE_REFUSAL = """
try:
    run_with_overlay(print, None, stop)
except DesktopError as error:
    print(error)
"""


@pytest.fixture
def printed_by(pytestconfig):
    def run(script, env=None):
        command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
        done = subprocess.run(
            command,
            env=env,
            cwd=pytestconfig.rootpath,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    return run


def test_a_job_runs_beside_the_main_thread_and_its_outcome_comes_back(printed_by, bare_display):
    script = """
        worker = run(lambda _: threading.current_thread())
        print(worker is not threading.main_thread())
        try:
            run(lambda overlay: (overlay.show(HINT), 1 / 0))
        except ZeroDivisionError:
            print("raised")
        print(os.environ["QT_SCALE_FACTOR"])
    """
    assert printed_by(script, bare_display.env | {"QT_SCALE_FACTOR": "2"}) == [
        "True",
        "raised",
        "2",
    ]


def test_signal_handlers_run_and_a_stopped_overlay_draws_nothing(printed_by, bare_display):
    script = """
        def job(overlay):
            print(bool(overlay.show(HINT)))
            os.kill(os.getpid(), signal.SIGTERM)
            stop.wait()
            print(bool(overlay.show(HINT)))
            overlay.hide()
            print(bool(overlay.show(HINT)))

        signal.signal(signal.SIGTERM, lambda *_: stop.set())
        run(job)
    """
    assert printed_by(script, bare_display.env) == ["True", "False", "False"]


def test_ctrl_c_with_no_handler_stops_the_job(printed_by, bare_display):
    script = """
        def job(overlay):
            os.kill(os.getpid(), signal.SIGINT)
            stop.wait()
            overlay.show(HINT)
            print("job ended")

        signal.signal(signal.SIGINT, signal.default_int_handler)
        run(job)
        print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)
    """
    assert printed_by(script, bare_display.env) == ["job ended", "True"]


def test_a_display_that_goes_away_is_explained_once(printed_by, bare_display):
    script = f"""
        def job(overlay):
            overlay.show(HINT)  # Qt makes a window through Xlib, which exits if the display goes
            os.kill({bare_display.server.pid}, signal.SIGTERM)
            while True:
                overlay.show(HINT)
                overlay.hide()

        try:
            run(job)
        except DesktopError as error:
            print(error)
    """
    [line] = printed_by(script, bare_display.env)
    assert "has gone away" in line


def test_no_display_is_explained(printed_by):
    [line] = printed_by(PRINT_THE_REFUSAL)
    assert "DISPLAY is not set" in line


def test_wayland_without_xwayland_is_explained(printed_by, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    [line] = printed_by(PRINT_THE_REFUSAL)
    assert "install the package xwayland" in line


def test_a_display_that_does_not_answer_is_explained(printed_by, dead_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", dead_display)
    [line] = printed_by(PRINT_THE_REFUSAL)
    assert f"Cannot connect to display {dead_display}" in line


@pytest.mark.parametrize(
    ("library", "package"),
    [("libxcb-cursor.so.99", "libxcb-cursor99"), ("libxkbcommon-x11.so.99", "libxkbcommon-x11-99")],
)
def test_a_missing_library_is_explained_with_its_package(printed_by, library, package):
    lose_the_library = f"load = ctypes.CDLL; ctypes.CDLL = lambda _: load({library!r})"
    [line] = printed_by(lose_the_library + PRINT_THE_REFUSAL)
    assert line.endswith(f"{library} is missing; install the package {package}.")


def test_the_panel_too_explains_a_missing_library(printed_by):
    script = """
        from assistant.ui import run_with_panel
        load = ctypes.CDLL
        ctypes.CDLL = lambda _: load("libxcb-cursor.so.99")
        try:
            run_with_panel(print, None, None, stop)
        except DesktopError as error:
            print(error)
    """
    [line] = printed_by(script)
    assert line.endswith("install the package libxcb-cursor99.")


def test_a_signal_wakes_an_idle_main_thread(printed_by, bare_display):
    script = """
        def job(overlay):
            overlay.show(HINT)
            signal.pthread_kill(threading.get_ident(), signal.SIGTERM)
            print(stop.wait())

        signal.signal(signal.SIGTERM, lambda *_: stop.set())
        run(job)
    """
    assert printed_by(script, bare_display.env) == ["True"]
