import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from assistant.game import Auto, Runs
from assistant.geometry import Point, Side
from assistant.hints.hint import Level
from assistant.live.controls import USUAL_HOTKEYS, Action, Settings
from assistant.profiles.overrides import Overrides
from assistant.store import SettingsError, SettingsFile
from tests.rigs.labels import FIXTURES

VERSION_1 = FIXTURES / "settings" / "version-1.toml"
UNUSUAL = Settings(
    Level.THREE,
    True,
    Point(-1200, 64),
    USUAL_HOTKEYS
    | dict(zip(Action, ["Super+Space", "ctrl+shift+1", "F9", "", "Alt+PageDown"], strict=False)),
    {
        "sol": Overrides(Runs.SINGLE, 3, Auto.SAFE, Side.LEFT),
        'Свободная ячейка 2.0 – "Deluxe"': Overrides(cells=0),
    },
)


@pytest.fixture
def store():
    return SettingsFile(pytest.fail)


def on_disk():
    return SettingsFile(pytest.fail).load()


def test_no_file_gives_the_usual_settings_and_no_change_writes_none(store):
    assert store.load() == Settings()
    store.save(Settings())
    assert not store.file.exists()


def test_version_1_opens_whole(store):
    store.file.write_bytes(VERSION_1.read_bytes())
    assert store.load() == UNUSUAL


def test_a_new_file_explains_itself_and_has_every_key(store):
    store.save(Settings(is_folded=True))
    text = store.file.read_text(encoding="utf-8")
    assert tomllib.loads(text)["hotkeys"].keys() == set(Action)
    assert all(word in text for word in (*Level, *Runs, *Auto, *Side, "corner", "cells"))


def test_every_setting_is_saved_and_can_be_taken_back(store):
    for chosen in (UNUSUAL, Settings(), UNUSUAL):
        store.save(chosen)
        assert on_disk() == chosen


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text())
@example('a"]\n[panel]\\ \x1b\x00\x7f.#')
@example("panel")
def test_any_text_can_name_an_app(name):
    store = SettingsFile(pytest.fail)
    store.file.unlink(missing_ok=True)
    for apps in ({name: Overrides(cells=2, auto=Auto.NONE)}, {}):
        store.save(Settings(apps=apps))
        assert on_disk().apps == apps


def test_comments_and_edits_made_meanwhile_survive(store):
    store.file.write_text('version = 1\nlevel = "card"  # mine\n')
    loaded = store.load()
    with store.file.open("a") as file:
        file.write('\n# for my left hand\n[hotkeys]\nplay = "F2"\n')
    edited = store.file.read_text()
    store.save(replace(loaded, level=Level.STATUS))
    assert store.file.read_text() == edited.replace("card", "status")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "panel = { folded = false }\napps = { sol = { cells = 1 } }",
        "[apps.sol]\ncells = 1\n[panel]\n[apps.old]\ncells = 2",
        "[apps]\r\nsol = { cells = 1 }\r\n[hotkeys]\r\n",
    ],
)
def test_a_file_in_another_style_can_be_changed(store, text):
    store.file.write_bytes(f"\ufeffversion = 1\n{text}".encode())
    store.load()
    for chosen in (UNUSUAL, Settings()):
        store.save(chosen)
        assert on_disk() == chosen


@pytest.mark.parametrize(
    "more", ["hotkeys.play = 'F1'", "apps.a.cells = 1\napps.sol.auto = 'none'"]
)
def test_dotted_keys_are_changed_rightly_or_not_at_all(more):
    store = SettingsFile((warnings := []).append)
    store.file.write_text(f"version = 1\napps.sol.cells = 1\n{more}")
    loaded = store.load()
    store.save(UNUSUAL)
    assert on_disk() == (loaded if warnings else UNUSUAL)


def test_assistants_that_save_at_once_keep_each_other_s_changes():
    apps = {f"app {n}": Overrides(cells=n) for n in range(5)}
    with ThreadPoolExecutor() as pool:
        chosen = (Settings(apps={name: ways}) for name, ways in apps.items())
        list(pool.map(lambda each: SettingsFile(pytest.fail).save(each), chosen))
    assert on_disk().apps == apps


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a special right there")
def test_a_linked_file_stays_linked(store, tmp_path):
    (tmp_path / "mine.toml").write_text("version = 1\n")
    store.file.symlink_to(tmp_path / "mine.toml")
    store.save(UNUSUAL)
    assert store.file.is_symlink()
    assert on_disk() == UNUSUAL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no known version"),
        ("version = true", "no known version"),
        ("version = 2\nnew = 1", "later release"),
        ("version = ", "not TOML"),
        ("\xff\xfev", "damaged"),
        *(
            (f"version = 1\n{lines}", cause)
            for lines, cause in [
                ("levle = 'move'", "'levle' is no setting"),
                ("level = ['all']", "level in the file cannot be"),
                ("panel = 3", "one value"),
                ("[panel]\nfolded = 'yes'", "true or false"),
                ("[panel]\nfolded = true\nfolded = true", "not TOML"),
                ("[panel]\ncorner = [1, 2.5]", "corner"),
                ("[panel]\ncorner = [1, 99999999999]", "corner"),
                ("[hotkeys]\nquit = 'F1'", "'quit' is no setting"),
                ("[hotkeys]\nplay = 'N'", "typed"),
                ("[hotkeys]\nplay = false", "for none"),
                ("[hotkeys]\nplay = 'alt+ctrl+p'", "pause and play both"),
                ("[apps.sol]\ncells = 5", "from 0 to 4"),
                ("[apps.sol]\nruns = 'long'", "doubling"),
                ("[apps]\ncells = 2", "one value"),
            ]
        ),
    ],
)
def test_a_mistake_is_named_and_its_file_left_alone(text, cause):
    store = SettingsFile((warnings := []).append)
    store.file.write_bytes(text.encode("latin-1"))
    with pytest.raises(SettingsError, match=cause) as raised:
        store.load()
    assert str(raised.value).startswith(f"{store.file}: ")
    assert "; " in str(raised.value), "a cause, then a remedy"
    store.save(UNUSUAL)
    store.save(Settings(is_folded=True))
    assert store.file.read_bytes() == text.encode("latin-1")
    assert [cause in warning for warning in warnings] == [True]


def test_a_change_that_could_not_be_saved_goes_with_the_next(tmp_path, monkeypatch):
    (obstacle := tmp_path / "home").touch()
    monkeypatch.setenv("FREECELL_ASSISTANT_HOME", str(obstacle))
    store = SettingsFile((warnings := []).append)
    store.save(Settings(Level.CARD))
    obstacle.unlink()
    store.save(Settings(Level.CARD, is_folded=True))
    assert on_disk() == Settings(Level.CARD, is_folded=True)
    assert ["Cannot save" in warning for warning in warnings] == [True]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_keeps_its_comments(store, encoding):
    store.file.write_text("version = 1\n# réglé\n", encoding=encoding)
    store.load()
    store.save(UNUSUAL)
    assert on_disk() == UNUSUAL
    assert "# réglé" in store.file.read_text(encoding="utf-8")


def test_a_key_that_the_player_has_given_to_another_action_stays_with_that(assistant_home):
    keys = USUAL_HOTKEYS[Action.REVIEW]
    (assistant_home / "settings.toml").write_text(f'version = 1\n[hotkeys]\npause = "{keys}"\n')
    hotkeys = SettingsFile(pytest.fail).load().hotkeys
    assert (hotkeys[Action.PAUSE], hotkeys[Action.REVIEW]) == (keys, "")
