"""Goals, look-alike games, take-back and `--shortest` on the command line."""

import json

import pytest
from typer.testing import CliRunner

from assistant.cli.commands import app
from assistant.cli.output import CommandError, Exit
from tests.rigs.boards import SAVED_BY_TAKING_BACK


def run(words):
    return CliRunner().invoke(app, words.split())


@pytest.fixture
def _lost_board(tmp_path, monkeypatch):
    (tmp_path / "lost.txt").write_text(str(SAVED_BY_TAKING_BACK))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ("--deal 1 --goal AC --within 3", 0, "3. A♣ from column 6 to its foundation"),
        ("--deal 1 --goal AC --within 2", 4, "Getting the A♣ home cannot be done in 2 moves"),
        ("--deal 1 --goal AC --shortest --auto safe", 0, "No line is shorter: 2 moves, besides"),
        ("--deal 1 --auto safe --think 0", 0, "moves, besides those that the app makes.\n"),
        ("--deal 1 --within 51", 4, "Winning cannot be done in 51 moves"),
        ("--deal 1 --within 80 --limit 0", 5, "there may be one: out of time"),
        ("--deal 1 --shortest --limit 0 --think 0", 0, "None takes fewer than"),
        ("--deal 11982 --game relaxed --think 0", 0, "to their foundations"),
        ("--deals 1-4 --game forecell", 4, "Lost: 1"),
        ("--deals 1-2 --goal AC --within 2", 4, "Out of reach: 1 2"),
        ("lost.txt --goal 2x4", 0, "The goal is met already: two 4s home."),
        ("lost.txt", 4, "would save it, if this app allows that. Give --take-back"),
        ("lost.txt --take-back --think 0 --json", 0, '{"from": "h", "to": '),
    ],
)
@pytest.mark.usefixtures("_lost_board")
def test_each_question_gets_its_answer(words, code, said):
    done = run(f"solve {words}")
    assert (done.exit_code, said in done.output) == (code, True), done.output


@pytest.mark.usefixtures("_lost_board")
def test_analyse_too_says_that_taking_a_card_back_would_save_the_game():
    assert "would save it" in run("analyse lost.txt").output
    assert json.loads(run("analyse lost.txt --json").stdout)["take_back_saves"]
    assert "would save it" not in run("analyse lost.txt --no-take-back").output


@pytest.mark.usefixtures("_lost_board")
def test_a_missed_goal_is_not_called_a_lost_game(tmp_path):
    (tmp_path / "moves.txt").write_text("1a")
    said = run("review --deal 1 --goal AC --within 3 --moves moves.txt").stdout
    assert said.startswith("Goal missed after 1 move")
    assert "to cell a, puts the goal out of reach." in said


@pytest.mark.usefixtures("_lost_board")
def test_moves_that_follow_a_goal_do_not_undo_it(tmp_path):
    (tmp_path / "moves.txt").write_text("6a 6b 6h 1c")
    said = run("review --deal 1 --goal AC --within 3 --moves moves.txt").stdout
    assert said.startswith("Goal met")


@pytest.mark.parametrize("written", ["h6", "h6(3D)"])
@pytest.mark.usefixtures("_lost_board")
def test_a_card_that_is_taken_back_must_be_named_rightly(tmp_path, written):
    (tmp_path / "moves.txt").write_text(written)
    assert "as in h3(5H)" in str(run("review lost.txt --take-back --moves moves.txt").exception)


def test_a_shortest_line_has_the_published_length():
    line = json.loads(run("solve --deal 3 --shortest --think 0 --limit 100 --json").stdout)
    assert (len(line["moves"]), line["at_least"], line["shortest"]) == (70, 70, True)


@pytest.mark.parametrize("command", ["solve --deal 1", "watch", "play"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [("--goal 5x6", "1 to 4"), ("--goal six", "8D"), ("--game forecell --cells 0", "four cells")],
)
def test_an_odd_request_is_refused(command, words, cause):
    error = run(f"{command} {words}").exception
    assert isinstance(error, CommandError)
    assert (error.code, cause in str(error)) == (Exit.BAD_INPUT, True)


@pytest.mark.parametrize("command", ["watch", "read", "solve", "learn"])
def test_help_shows_no_python(command):
    shown = run(f"{command} --help").output
    assert "Usage" in shown
    assert not any(litter in shown for litter in ("str>", "str]", " / --no-overlay"))
