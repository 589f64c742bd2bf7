"""Keeps every test away from the user's display and settings, and offers a display of its own."""

import os
import signal
import sys
import tempfile
from dataclasses import replace

import pytest
from hypothesis import settings

from assistant.analysis import review
from tests.rigs.display import refusing_display, virtual_display

USERS_DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Runs before collection, so imports and fixtures of every scope are covered too."""
    for name in USERS_DESKTOP:
        os.environ.pop(name, None)
    # A background job ignores Ctrl-C, and so would the programs that the tests start and stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    home = tempfile.TemporaryDirectory(prefix="freecell-assistant-")
    config.add_cleanup(home.cleanup)
    os.environ["FREECELL_ASSISTANT_HOME"] = home.name


def pytest_runtest_setup(item):
    """On Windows and macOS, a test that counts on finding no desktop would get the user's."""
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")


@pytest.fixture(autouse=True)
def assistant_home(tmp_path_factory, monkeypatch):
    """Each test starts with no settings and no learned decks."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FREECELL_ASSISTANT_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def unhurried_look_back(monkeypatch):
    """What is said of a lost game must not depend on how busy the machine is."""
    monkeypatch.setattr(review, "EACH_BOARD", replace(review.EACH_BOARD, limit=10))


@pytest.fixture
def display():
    """An empty 1600 × 1000 screen with a window manager."""
    with virtual_display() as display:
        yield display


@pytest.fixture
def bare_display():
    """The same with no window manager."""
    with virtual_display(window_manager=False) as display:
        yield display


@pytest.fixture
def dead_display():
    """The name of a display that refuses every connection."""
    with refusing_display() as name:
        yield name
