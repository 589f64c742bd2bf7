import os
import re
import subprocess
import sys

import numpy as np
import pytest

from assistant.game import Board, Move, Pile, Rules, Runs, deal
from assistant.vision.picture import encode_png
from tests.rigs.command import COMMAND, assistant, records
from tests.rigs.labels import picture_in, table_picture


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = table_picture(deal(1))
    (tmp_path / "game.png").write_bytes(encode_png(picture))
    (tmp_path / "cut.png").write_bytes(encode_png(picture)[:3000])
    (tmp_path / "blank.png").write_bytes(encode_png(picture * 0))
    (tmp_path / "words.png").write_text("no picture")
    (tmp_path / "empty.png").touch()
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    (tmp_path / "board.txt").write_text(str(deal(2)))
    (tmp_path / "twice.txt").write_text(str(deal(2)).replace("QC", "QS"))
    return tmp_path


def test_read_prints_the_board_and_draws_what_it_saw(files):
    done = assistant("read", "game.png", "--explain", "seen.png")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{deal(1)}\n", "")
    seen, game = picture_in(files / "seen.png"), picture_in(files / "game.png")
    assert (seen[: len(game)] != game).any()


def test_the_player_chooses_between_two_games_with_a_region_from_the_message(files):
    both = np.hstack([table_picture(deal(n), 800, 640) for n in (1, 2)])
    (files / "two.png").write_bytes(encode_png(both))
    done = assistant("read", "two.png")
    assert (done.returncode, "two games" in done.stderr) == (3, True)
    first, second = re.findall(r"--region ([\d,]+)", done.stderr)
    assert assistant("read", "two.png", "--region", second).stdout == f"{deal(2)}\n"
    assert assistant("solve", "two.png", "--region", first).returncode == 0


def test_every_input_is_tried_and_the_highest_code_returned(files):
    sources = "missing", "blank.png", "game.png", "-"
    done = assistant("read", "--json", *sources, input=str(deal(2)))
    assert [(line["status"], line["board"], line["doubts"]) for line in records(done)] == [
        ("error", None, []),
        ("none", None, []),
        ("read", str(deal(1)), []),
        ("read", str(deal(2)), []),
    ]
    assert done.returncode == 3


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("read missing.png", 2, "no such file"),
        ("read \x1b[2J\nx", 2, r"\x1b[2J\nx: "),
        ("read empty.png", 2, "is empty"),
        ("read words.png", 2, "not a picture"),
        ("read binary", 2, "not a picture"),
        ("read cut.png", 2, "cut short"),
        ("read .", 2, "cannot be read"),
        ("read twice.txt", 2, "QS appears twice"),
        ("read blank.png", 3, "No FreeCell board"),
        ("read game.png --explain game.png", 2, "the source itself"),
        ("read game.png --explain nowhere/seen.png", 2, "Cannot write"),
        ("read game.png --region 5000,0,10,10", 2, "off the picture"),
        ("read game.png --region 1,2", 2, "left, top, width and height"),
        ("solve --deals 1-2 --draw out.png", 2, "one board"),
        ("solve board.txt --deal 1", 2, "only one of"),
        ("solve --deals 5-1", 2, "such as 1-1000"),
        ("solve --deal 1 --think nan", 2, "0 or more"),
        *(
            pytest.param(words, 6, "no display", marks=pytest.mark.linux)
            for words in ("read", "solve", "watch", "--json", "play")
        ),
    ],
)
def test_bad_input_gets_one_clear_line(files, words, code, cause):
    done = assistant(*words.split(" "))
    assert (done.returncode, done.stdout) == (code, "")
    assert len(done.stderr.splitlines()) == 1
    assert cause in done.stderr


def test_solve_lists_every_move_under_the_rules_asked_for(files):
    (line,) = records(assistant("solve", "game.png", "--runs", "single", "--json"))
    board = deal(1)
    for move in line["moves"]:
        step = Move(Pile(move["from"]), Pile(move["to"]), move["cards"])
        board = Rules(runs=Runs.SINGLE).play(board, step)
    assert (line["verdict"], board.is_won) == ("solved", True)


def test_solve_names_the_cards_and_folds_the_moves_home():
    board = Board.parse("Foundations: H-K C-K D-K S-J\n: QS KS\n" + ":\n" * 7)
    first, rest = assistant("solve", "-", input=str(board)).stdout.splitlines()
    assert first.startswith("1. K♠ from column 1 to ")
    assert rest == "2-3. Q♠ K♠ to their foundations"


def test_giving_up_is_not_losing():
    done = assistant("solve", "--deal", 11982, "--limit", 0, "--json")
    assert (done.returncode, records(done)[0]["verdict"]) == (5, "gave-up")


@pytest.mark.parametrize("flag", ["--limit 0", "--memory 1"])
def test_giving_up_says_what_would_help(flag):
    done = assistant("solve", "--deal", 11982, *flag.split())
    assert "may be winnable" in done.stdout
    assert done.stdout.endswith(f"Allow more with {flag.split()[0]}.\n")


@pytest.mark.parametrize(
    ("encoding", "card"), [("ascii", "KS"), ("cp1252", "KS"), ("cp437", "KS"), ("utf-8", "K♠")]
)
def test_a_terminal_without_suit_signs_gets_letters(encoding, card):
    board = Board.parse("Foundations: H-K C-K D-K S-J\n: QS KS\n" + ":\n" * 7)
    done = assistant(
        "solve", "-", input=str(board), env=os.environ | {"PYTHONIOENCODING": encoding}
    )
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["1.", card])


@pytest.mark.linux
def test_demo_without_a_display_draws_a_hint_and_overwrites_nothing(files):
    (files / "freecell-demo.png").write_text("mine")
    done = assistant("demo")
    assert (done.returncode, done.stdout[:3]) == (0, "1. ")
    assert (files / "freecell-demo.png").read_text() == "mine"
    assert picture_in(files / "freecell-demo-2.png").size


def test_the_commands_are_known_without_importing_a_heavy_room():
    heavy = "{'numba', 'numpy', 'cv2', 'PySide6'}"
    script = f"import sys, assistant.cli; print(*{heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_reader_that_leaves_early_is_no_bug():
    command = [*COMMAND, "solve", "--deals", "1-5000", "--think", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as solver:
        solver.stdout.readline()
        solver.stdout.close()
        assert b"Error" not in solver.stderr.read()
    assert solver.returncode == 5
