import shlex
import sys

import pytest

from assistant.art.icon import png
from assistant.cli import gui
from assistant.live.controls import USUAL_HOTKEYS, Action
from assistant.store import login
from assistant.store.instance import Instance
from assistant.store.welcome import has_been_welcomed, remember_the_welcome
from assistant.tray.errors import paragraphs
from assistant.tray.settings import first_mistake
from assistant.vision.picture import decode


@pytest.mark.parametrize("size", [16, 256])
def test_the_icon_is_a_png_of_any_size(size):
    assert decode(png(size)).shape[:2] == (size, size)


def test_a_hotkey_that_cannot_be_saved_is_named():
    assert first_mistake(USUAL_HOTKEYS | {Action.PLAY: "", Action.FOLD: ""}) is None
    action, words = first_mistake(USUAL_HOTKEYS | {Action.FOLD: "alt+ctrl+p"})
    assert (action, "Pause or resume" in words) == (Action.FOLD, True)
    assert first_mistake({Action.HINT: "Q"})[0] is Action.HINT


def test_an_errors_remedy_stands_apart():
    assert paragraphs("It broke; mend it; then go on.") == ["It broke.", "Mend it; then go on."]


@pytest.mark.linux
def test_starting_at_login_can_be_turned_on_and_off(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ['/opt/my "apps"/100%/gui'])
    for is_wanted in (False, True, True):
        login.set_start_at_login(is_wanted)
        assert login.starts_at_login() is is_wanted
    line = next((tmp_path / "autostart").iterdir()).read_text().partition("\nExec=")[2]
    assert shlex.split(line.replace("\\\\", "\\")) == ['/opt/my "apps"/100%%/gui', gui.AT_LOGIN]
    login.set_start_at_login(False)
    assert not login.starts_at_login()


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1}'])
def test_a_damaged_file_costs_only_the_welcome(assistant_home, text):
    (assistant_home / "welcome.json").write_text(text)
    assert not has_been_welcomed()
    remember_the_welcome()
    assert has_been_welcomed()


@pytest.mark.linux
def test_a_claim_ends_with_its_block_and_needs_no_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":77")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with (one := Instance("one")).claim():
        assert (one.is_taken(), Instance("other").is_taken()) == (True, False)
    assert not one.is_taken()
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    with one.claim():
        assert not one.is_taken()
