"""In this process, since starting one costs more than any of these commands."""

import json
import sys

import pytest

from assistant.cli import main, read
from assistant.game import deal
from assistant.vision.picture import encode_png
from tests.rigs.decks import marked_picture
from tests.rigs.labels import table_picture


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    for name, picture in {
        "dots": marked_picture(deal(1)),
        "later": marked_picture(deal(2), (1100, 850)),
        "plain": table_picture(deal(1)),
        "blank": table_picture(deal(1)) * 0,
    }.items():
        (folder / f"{name}.png").write_bytes(encode_png(picture))
    (folder / "board.txt").write_text(str(deal(1)))
    return folder


@pytest.fixture
def run(folder, monkeypatch, capsys):
    def run(words):
        monkeypatch.setattr(sys, "argv", ["freecell-assistant", *words.split(" ")])
        with pytest.raises(SystemExit) as ending:
            main()
        read._saved_decks.cache_clear()
        return ending.value.code, *capsys.readouterr()

    monkeypatch.chdir(folder)
    return run


def test_a_deck_is_learned_used_listed_and_forgotten(run):
    code, out, err = run("learn dots.png --deal 1")
    assert (code, out) == (0, "Learned dots: 52 of 52 cards.\n")
    assert err == "To undo this: freecell-assistant decks --forget dots\n"
    assert run("read later.png") == (0, f"{deal(2)}\n", "")
    assert run("decks")[1].startswith("dots  52 cards  taught ")
    listed = json.loads(run("decks --json")[1])
    assert (listed["name"], listed["cards"], listed["origin"]) == ("dots", 52, "taught")
    assert run("decks --forget dots") == (0, "Forgot dots.\n", "")
    assert run("decks --json") == (0, "", "")


def test_all_decks_can_be_forgotten_at_once(run):
    assert run("learn plain.png --board board.txt --name ../mine")[0] == 0
    assert run("decks --forget-all --json") == (0, '{"forgotten": "../mine"}\n', "")
    assert run("decks")[:2] == (0, "")


def test_reading_a_file_learns_nothing(run, assistant_home):
    assert run("read plain.png")[0] == 0
    assert not list(assistant_home.iterdir())


def test_learn_says_so_if_it_cannot_save(run, assistant_home):
    (assistant_home / "decks").touch()
    code, out, err = run("learn plain.png --deal 1")
    assert (code, out, err.startswith("Cannot write in")) == (2, "", True)


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("learn plain.png", 2, "either --board FILE or --deal N"),
        ("learn plain.png --deal 1 --board board.txt", 2, "either --board FILE or --deal N"),
        ("learn - --board -", 2, "cannot be both"),
        ("learn board.txt --deal 1", 2, "this is a board"),
        ("learn plain.png --board plain.png", 2, "this is a picture"),
        ("learn plain.png --board missing", 2, "no such file"),
        ("learn plain.png --deal 1 --name \x1b[2J", 2, "plain characters"),
        ("learn plain.png --deal 2", 2, "does not fit the picture"),
        ("learn blank.png --deal 1", 3, "No FreeCell board"),
        pytest.param("learn --deal 1", 6, "no display", marks=pytest.mark.linux),
        ("decks --forget \x1b[2J", 2, r"No deck is called \x1b[2J"),
        ("decks --forget a --forget-all", 2, "only one of"),
    ],
)
def test_bad_input_gets_one_clear_line_and_saves_nothing(run, assistant_home, words, code, cause):
    ended, out, err = run(words)
    assert (ended, out, len(err.splitlines())) == (code, "", 1)
    assert cause in err
    assert not list(assistant_home.iterdir())
