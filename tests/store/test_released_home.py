"""A home folder that release 0.1.0 wrote opens whole."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from assistant.desktop.protocols import Button, Window
from assistant.game import DECK, Auto, Board, Rules, Runs, deal
from assistant.geometry import Point, Rect, Side
from assistant.hints.hint import Level
from assistant.live.controls import USUAL_HOTKEYS, Action, Settings
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import KnownApp, profile_for
from assistant.store import ConsentFile, SettingsFile, load_profiles
from tests.rigs.command import assistant, records

RELEASE = Path(__file__).parents[2] / "fixtures" / "releases" / "0.1.0"
PROGRAM = "freecell-practice-table"
SAVED_WAYS = Overrides(Runs.SINGLE, cells=3, auto=Auto.SAFE, gesture=Gesture.DRAG)


@pytest.fixture(autouse=True)
def home(assistant_home):
    return shutil.copytree(RELEASE / "home", assistant_home, dirs_exist_ok=True)


def profile_of_deal(number):
    window = Window(1, PROGRAM, f"Practice table – deal {number}", Rect(0, 0, 1, 1))
    return profile_for(window, load_profiles(), SettingsFile(pytest.fail).load().apps, Overrides())


def test_the_settings():
    assert SettingsFile(pytest.fail).load() == Settings(
        level=Level.THREE,
        is_folded=True,
        corner=Point(3, 104),
        hotkeys=USUAL_HOTKEYS | {Action.PAUSE: "Ctrl+Shift+F9", Action.FINISH: ""},
        apps={f"{PROGRAM} 9a9b91": SAVED_WAYS},
    )


def test_a_write_changes_one_value_and_keeps_the_players_comment():
    file = SettingsFile(pytest.fail)
    before = file.file.read_text(encoding="utf-8")
    file.save(replace(file.load(), level=Level.CARD))
    assert "# My own note, which must stay: Überraschung ♠" in before
    assert file.file.read_text(encoding="utf-8") == before.replace('= "three"', '= "card"')


def test_an_app_is_still_known_by_the_digest_of_its_title():
    profile = profile_of_deal(1)
    assert (profile.name, profile.rules) == (f"{PROGRAM} 9a9b91", Rules(Runs.SINGLE, 3, Auto.SAFE))


def test_the_players_profile():
    ways = Overrides(
        Runs.ADDITIVE, None, Auto.SAFE, Side.RIGHT, None, Gesture.DRAG, Button.LEFT, False
    )
    assert profile_of_deal(7777).app == KnownApp(PROGRAM, "deal 7777", ways)
    assert profile_of_deal(7777).rules == Rules(Runs.ADDITIVE, auto=Auto.SAFE)


def test_pysol_keeps_the_name_under_which_it_was_saved_before_it_had_a_profile():
    window = Window(1, "Pysol", "PySolFC - FreeCell", Rect(0, 0, 1, 1))
    before, now = (profile_for(window, apps, {}, Overrides()) for apps in ((), load_profiles()))
    assert (now.name, now.rules.take_back) == (before.name, True)


def test_the_decks():
    listed = records(assistant("decks", "--json"))
    assert {Path(d["file"]).stem: (d["name"], d["origin"], d["cards"]) for d in listed} == {
        "4cc130f6aca3e602": (PROGRAM, "watched", len(DECK)),
        "58f0c1b678b0da98": ("Mirror ♠ é", "taught", len(DECK)),
    }


def test_the_taught_deck_reads_a_picture_that_cannot_be_read_without_it(home):
    def reading():
        return records(assistant("read", "--json", RELEASE / "mirrored-deal-1.png"))[0]

    with_it = reading()
    assert with_it["status"] == "read"
    assert Board.parse(with_it["board"]).columns == deal(1).columns[::-1]
    (home / "decks" / "58f0c1b678b0da98.json").unlink()
    assert reading()["status"] != "read"


def test_the_consents():
    assert list(map(ConsentFile(pytest.fail).recall, ("screen", "mouse"))) == [
        "3b241101-e2bb-4255-8caf-4136c566a962",
        "9f1c2d7e-5a40-4c6b-9e3d-2b8a71c0d455",
    ]
