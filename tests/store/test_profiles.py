import pytest

from assistant.desktop.protocols import Button, Window
from assistant.game import Runs
from assistant.geometry import Rect
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import Profile, profile_for
from assistant.store import ProfileError, load_profiles


def profile_of(program, title="", **flags):
    return profile_for(
        Window(1, program, title, Rect(0, 0, 1, 1)), load_profiles(), {}, Overrides(**flags)
    )


def write(home, text):
    (home / "profiles").mkdir()
    (home / "profiles" / "mine.toml").write_text(text, encoding="utf-8")


def test_xpat2_is_never_given_a_left_press():
    assert (profile_of("xpat").gesture.value, profile_of("xpat").button.value) == (
        Gesture.CLICK,
        Button.MIDDLE,
    )


def test_a_namesake_of_the_classic_windows_game_is_never_right_clicked():
    assert profile_of("freecell.exe", "FreeCell Game #617").peek.value
    windows_7 = profile_of("freecell.exe", "FreeCell")
    assert (windows_7.peek_button, windows_7.app.dialog) == (None, "Empty Stack")


def test_pysol_is_peeked_at_with_the_middle_button_since_the_right_one_plays():
    assert profile_of("PySol", "PySolFC - FreeCell").peek_button is Button.MIDDLE


@pytest.mark.parametrize("title", ["Solitaire & Casual Games", "Microsoft Solitaire Collection"])
def test_microsofts_collection_is_known_by_its_frame_and_its_title(title):
    profile = profile_of("applicationframehost.exe", title)
    assert "".join(suit.letter for suit in profile.suits.value) == "HCDS"
    assert profile_of("chrome.exe", title) == Profile()
    assert profile_of("applicationframehost.exe", "FreeCell Solitaire") == Profile()


def test_an_unknown_app_gets_the_usual_ways():
    assert profile_of("browser", "FreeCell") == Profile()


def test_flags_outrank_the_players_profile_which_outranks_ours(assistant_home):
    write(assistant_home, 'version = 1\nprogram = "sol"\nruns = "classic"')
    assert profile_of("sol").rules.runs is Runs.CLASSIC
    assert profile_of("sol", runs=Runs.SINGLE).rules.runs is Runs.SINGLE
    flagged = profile_of("xpat", gesture=Gesture.DRAG, peek=False)
    assert (flagged.gesture.value, flagged.peek.value) == (Gesture.DRAG, False)
    assert profile_of("xpat").peek.value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('version = 2\ntitle = "x"', "version = 1"),
        ("version = 1", "a program or a title"),
        ('version = 1\ntitle = "x"\ngesture = "wave"', 'cannot be .wave.; write "drag", "click", '),
        ('version = 1\ntitel = "x"', "'titel' is no setting"),
        ('version = 1\ntitle = "x"\nsuits = "CCDH"', "each of C, D, H and S"),
        ("version = 1\ntitle = 7", "text in quotes"),
        ('version = 1\ntitle = "x"\npeek = "yes"', "true or false"),
        ('version = 1\ntitle = "x"\ndialog_button = 0', "counted from 1"),
        ("version =", "line 1|end of document"),
    ],
)
def test_a_bad_profile_is_named_with_its_fault(assistant_home, text, cause):
    write(assistant_home, text)
    with pytest.raises(ProfileError, match=rf"mine\.toml.*({cause})"):
        load_profiles()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_is_read_as_editors_and_macs_leave_it(assistant_home, encoding):
    write(assistant_home, "")
    folder = assistant_home / "profiles"
    (folder / "mine.toml").write_text('version = 1\ntitle = "Réussite"', encoding=encoding)
    (folder / "._mine.toml").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    assert load_profiles()[0].title == "Réussite"
