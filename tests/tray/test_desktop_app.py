"""The desktop app, end to end, on a display of our own."""

import json
import os
import shutil
import signal
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from assistant.game import deal
from tests.rigs.awkward.rig import awkward_table
from tests.rigs.boards import LATE
from tests.rigs.command import assistant
from tests.rigs.desktop_app import (
    SCRIPT,
    TRAY,
    WELCOME,
    WINDOW,
    choose_in_the_menu,
    desktop_app,
    press_the_gold_button,
    shows_a_hint,
    tray,
    type_in,
    window,
)
from tests.rigs.practice_table import practice_table
from tests.rigs.programs import PATIENCE_SECONDS, require, wait_until
from tests.rigs.watching import watching
from tests.ui.panel_rig import press

FIXTURES = Path(__file__).parents[2] / "fixtures"
PANEL = "FreeCell Assistant panel"
PRACTICE, HINTS_ON_OR_OFF, QUIT, ENTRIES = 2, 3, 9, 9


@pytest.fixture
def welcomed(assistant_home):
    shutil.copy(FIXTURES / "welcome" / "version-1.json", assistant_home / "welcome.json")


def close_the_table(display):
    """It outlasts the app, and would outlast the test."""
    with suppress(ProcessLookupError):
        table = window(display, "^Practice table")
        os.kill(int(display.xdotool("getwindowpid", table)), signal.SIGTERM)


def test_with_no_tray_a_new_player_gets_a_hint_by_mouse_alone(display, assistant_home):
    with desktop_app(display) as app:
        press_the_gold_button(display, WELCOME)
        window(display, WINDOW)
        assert not display.find_window(PANEL), "it is only for games"
        press_the_gold_button(display, WINDOW)
        wait_until(lambda: shows_a_hint(display), "a hint")
        window(display, PANEL)

        display.run(require("wmctrl", "wmctrl"), "-ic", window(display, WINDOW))
        assert app.wait(PATIENCE_SECONDS) == 0
        assert not shows_a_hint(display)
        close_the_table(display)
    assert json.loads((assistant_home / "welcome.json").read_text()) == {"version": 1, "seen": True}


def test_with_a_tray_a_new_player_gets_a_hint_by_mouse_alone(display):
    with tray(display), desktop_app(display) as app:
        press_the_gold_button(display, WELCOME)
        display.run(require("wmctrl", "wmctrl"), "-ic", window(display, WINDOW))
        wait_until(lambda: not display.find_window(WINDOW), "the window to close")
        choose_in_the_menu(display, PRACTICE, of=ENTRIES)
        wait_until(lambda: shows_a_hint(display), "a hint")
        assert not display.find_window(WINDOW)

        choose_in_the_menu(display, HINTS_ON_OR_OFF, of=ENTRIES)
        wait_until(lambda: not (shows_a_hint(display) or display.find_window(PANEL)), "no hint")
        choose_in_the_menu(display, HINTS_ON_OR_OFF, of=ENTRIES)
        wait_until(lambda: shows_a_hint(display), "the hint again")

        display.click(TRAY.centre)
        type_in(display, WINDOW, "Escape")
        wait_until(lambda: not display.find_window(WINDOW), "the window to close")
        display.run(SCRIPT)
        window(display, WINDOW)  # a second start has raised the first, and ended

        choose_in_the_menu(display, QUIT, of=ENTRIES)
        assert app.wait(PATIENCE_SECONDS) == 0
        close_the_table(display)


def test_by_keyboard_it_saves_settings_and_starts_at_login(
    display, welcomed, assistant_home, tmp_path
):
    settings, entry = assistant_home / "settings.toml", tmp_path / "autostart"
    with desktop_app(display, env={"XDG_CONFIG_HOME": str(tmp_path)}):
        type_in(display, WINDOW, "alt+s")
        type_in(display, "^Settings", "Down", "Tab", "space", "Tab", "F", "1", "3", "Return")
        wait_until(lambda: list(entry.glob("*.desktop")), "the login entry")
        assert not settings.exists(), "there is no F13"
        type_in(display, "^Settings", "BackSpace", "Return")
        wait_until(settings.exists, "the settings")
    saved = tomllib.loads(settings.read_text())
    assert (saved["level"], saved["hotkeys"]["hint"]) == ("three", "F1")
    assert f'Exec="{SCRIPT}" "--at-login"' in next(entry.iterdir()).read_text()


def test_the_panel_says_for_a_while_why_two_games_get_no_hint(display, welcomed):
    size = 600, 560
    with practice_table(display, size=size) as one:
        display.xdotool("windowmove", one.window, 0, 50)
        with awkward_table(display, deal(2), size=size) as other:
            display.xdotool("windowmove", other.window, 700, 50)
            with tray(display), desktop_app(display, "--at-login"):
                window(display, PANEL)
                assert not shows_a_hint(display)
                wait_until(lambda: not display.find_window(PANEL), "the panel to go")


def test_an_error_is_a_dialog_whose_remedy_works(display, welcomed, assistant_home):
    (assistant_home / "settings.toml").write_text("level = ")
    with practice_table(display), desktop_app(display):
        window(display, "^The hints have stopped")
        (assistant_home / "settings.toml").unlink()
        type_in(display, "^The hints have stopped", "Return")
        wait_until(lambda: shows_a_hint(display), "a hint")


def test_closing_the_panel_shows_how_to_turn_the_hints_on_again(display, welcomed):
    with tray(display), practice_table(display), desktop_app(display, "--at-login"):
        wait_until(lambda: shows_a_hint(display), "a hint")
        assert not display.find_window(WINDOW)
        press(display, "Close")
        window(display, WINDOW)
        assert not shows_a_hint(display)
        type_in(display, WINDOW, "alt+h", "Escape")
        wait_until(lambda: shows_a_hint(display), "the hint again")


def test_it_finishes_a_game_that_its_own_window_lies_over(display, welcomed):
    with awkward_table(display, LATE) as table, desktop_app(display):
        wait_until(lambda: shows_a_hint(display), "a hint")
        display.xdotool("windowmove", window(display, WINDOW), *table.area.corner)
        wait_until(lambda: not shows_a_hint(display), "the cards to be covered")
        type_in(display, WINDOW, "alt+f")
        wait_until(lambda: table.board().is_won, "the win", 4 * PATIENCE_SECONDS)


@pytest.mark.slow
def test_the_doctors_report_can_be_copied(display, welcomed):
    def copied():
        display.xdotool("key", "alt+c")
        paste = require("xclip", "xclip")
        return display.run("sh", "-c", f"{paste} -o -selection clipboard || true")

    with desktop_app(display):
        type_in(display, WINDOW, "alt+d")
        type_in(display, "^Doctor", "Return")
        report = wait_until(copied, "the report", 4 * PATIENCE_SECONDS)
    assert "ok   hotkeys" in report
    assert report.endswith("Nothing failed.")


def test_a_second_assistant_on_one_display_says_so(display, bare_display, welcomed, tmp_path):
    with practice_table(display), watching(display) as first:
        first.hint_for(deal(1))
        elsewhere = {"FREECELL_ASSISTANT_HOME": str(tmp_path), "DISPLAY": f"{display.name}.0"}
        for command in ("watch", "demo"):
            second = assistant(command, env=display.env | elsewhere, cwd=tmp_path)
            assert (second.returncode, "already running" in second.stderr) == (6, True)
        with desktop_app(display):
            window(display, "^The hints have stopped")
        other = assistant("watch", "--region", "5000,0,9,9", env=bare_display.env)
        assert "off the screen" in other.stderr, "on another display it gets as far as that"
