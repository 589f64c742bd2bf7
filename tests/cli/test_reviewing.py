"""`analyse`, `review` and `games`, and what `solve` shows of a board."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from assistant.analysis import game_review
from assistant.analysis.plan import Plan
from assistant.cli.commands import app
from assistant.cli.drawing import _laid_out
from assistant.cli.output import CommandError, Exit
from assistant.game import Move, Pile, Rules, deal
from assistant.hints.placing import legs_in_view
from assistant.solver import Budget
from tests.rigs.boards import on_the_brink
from tests.rigs.labels import picture_in

KEPT = Path(__file__).parents[2] / "fixtures" / "games" / "version-1.json"


def run(words):
    return CliRunner().invoke(app, words.split())


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(game_review, "BEST_LINE", Budget(think=0))
    Path("brink.txt").write_text(str(on_the_brink()[1]))
    Path("moves.txt").write_text("1a 2b 3c 3d 63", encoding="utf-16")
    Path("empty.txt").touch()


def test_analyse_judges_each_move():
    line = json.loads(run("analyze brink.txt --json").stdout)
    blunder = {"from": "3", "to": "d", "cards": 1, "verdict": "loses", "left": None}
    assert (line["verdict"], blunder in line["moves"]) == ("solved", True)
    assert (
        "x loses   3d   8♦ from column 3 to cell d: it fills the last"
        in run("analyse brink.txt").stdout
    )
    assert run("analyse --deal 1 --within 9").exit_code == Exit.LOST


def test_review_blames_the_move_that_lost_and_not_those_after_it():
    line = json.loads(run("review --deal 1 --moves moves.txt --json").stdout)
    assert (line["blunder"], line["blunders"], line["result"], line["cells"]) == (4, [4], "lost", 3)
    assert [move["verdict"] for move in line["moves"]] == ["wins"] * 3 + ["loses"] * 2


def test_a_game_that_was_lost_from_the_start_has_no_blunder():
    done = run("review --deal 1 --moves moves.txt --within 9")
    assert "No move is to blame" in done.stdout


def test_only_a_deal_of_freecell_is_graded():
    Path("first.txt").write_text("1a")
    said = run("review --deal 2 --moves first.txt --game relaxed").stdout
    assert ("free cell" in said, "Difficulty" in said) == (True, False)


def test_a_watched_game_is_reviewed_listed_and_forgotten(assistant_home):
    (assistant_home / "games").mkdir()
    shutil.copy(KEPT, assistant_home / "games")
    said = run("review").stdout
    assert "Unfinished after 5 moves (1 undone), with 1 losing move." in said
    assert "Help that was shown: 1 hint and 1 move played for you." in said
    assert "Move 4, 8♦ from column 3 to cell d, loses." in said
    assert "1 game: 0 won" in run("games").stdout
    assert run("games --forget 1").stdout == "Forgot 1 game.\n"
    assert run("games --json").stdout == ""


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("review", "No game is kept"),
        ("review --deal 1", "--moves FILE"),
        ("review --moves moves.txt", "SOURCE or --deal"),
        ("review --deal 1 --moves empty.txt", "holds no moves"),
        ("review --deal 1 --moves missing.txt", "no such file"),
        ("review brink.txt --moves moves.txt", "move 1, '1a'"),
        ("review --cells 2", "its own board"),
        ("view brink.txt --deal 1", "only one of"),
        ("demo brink.txt --deal 1", "only one of"),
        ("solve --deal 1 --draw out.jpg", ".png"),
    ],
)
def test_bad_input_is_explained(words, cause):
    error = run(words).exception
    assert isinstance(error, CommandError)
    assert (error.code, cause in str(error)) == (Exit.BAD_INPUT, True)


def test_solve_leads_with_its_verdict_and_the_board_and_draws_a_deal():
    done = run("solve --deal 1 --think 0 --draw out.png")
    assert done.output.startswith("Winnable in ")
    assert done.output.index("J♦   2♦   9♥") < done.output.index("1. ")
    assert done.stdout.startswith("1. ")
    assert picture_in(Path("out.png")).any()


def test_no_arrow_is_drawn_to_a_card_that_is_still_covered():
    moves = tuple(Move(Pile(a), Pile(b)) for a, b in ("1a", "7b", "87"))
    assert len(legs_in_view(_laid_out(deal(1)), Plan(deal(1), moves, Rules()))) == 2
