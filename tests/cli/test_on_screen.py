"""The main job, end to end, on a display of our own."""

import signal
import subprocess

import pytest

from assistant.game import Board, deal
from tests.rigs.aisleriot import aisleriot
from tests.rigs.boards import LATE
from tests.rigs.command import COMMAND, GAME_SECONDS, assistant, records
from tests.rigs.display import virtual_display
from tests.rigs.practice_table import practice_table
from tests.rigs.programs import wait_until
from tests.rigs.pysol import pysol
from tests.rigs.watching import watching


def test_demo_wins_its_own_table_and_leaves_another_game_alone():
    """The other game is in full view, and its larger cards would be found first."""
    with (
        virtual_display(size=(3500, 1000)) as display,
        aisleriot(display, deal(9), size=(1200, 920), at=(0, 0)) as other,
    ):
        done = assistant("demo", "--play", env=display.env)
        assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Won!"), done.stderr
        assert other.board() == deal(9)
        assert not display.find_window("Practice table")


@pytest.mark.slow
def test_demo_begins_with_the_board_that_it_is_given(display):
    done = assistant("demo", "-", "--play", input=str(LATE), env=display.env)
    *moves, last = done.stdout.splitlines()
    assert (done.returncode, last, len(moves) < 20) == (0, "Won!", True), done.stderr


def test_play_wins_aisleriot(display):
    with aisleriot(display, deal(617)) as app:
        done = assistant("play", "--json", env=display.env)
        assert (done.returncode, records(done)[-1]) == (0, {"event": "won"}), done.stderr
        wait_until(app.won, "Aisleriot to agree")
    assert [(d["cards"], d["origin"]) for d in records(assistant("decks", "--json"))] == [
        (52, "watched")
    ]


@pytest.mark.slow
def test_play_wins_aisleriots_bakers_game_with_no_flag(display):
    with aisleriot(display, deal(2), game="bakers-game") as app:
        done = assistant("play", env=display.env)
        assert done.returncode == 0, done.stdout + done.stderr
        wait_until(app.won, "Aisleriot to agree")


@pytest.mark.slow
@pytest.mark.parametrize("deck", ["Neo", "Standard", "Dondorf"])
def test_play_wins_pysolfc(display, deck):
    with pysol(display, 40_000_000_000, deck) as says_won:
        done = assistant("play", "--json", env=display.env)
        assert (done.returncode, records(done)[-1]) == (0, {"event": "won"}), done.stderr
        wait_until(says_won, "PySolFC to agree")


def test_watch_draws_a_hint_that_aisleriot_takes(display):
    with aisleriot(display, deal(3)) as app:
        bare = display.screenshot()
        with watching(display) as watch:
            first = watch.hint_for(deal(3))
            x, y = first["grab"]
            assert (display.screenshot() != bare)[y - 80 : y + 80, x - 80 : x + 80].any()
            display.drag(first["grab"], first["drop"])
            second = watch.wait_for(
                "hint", lambda h: Board.parse(h["board"]) == app.board() != deal(3)
            )
            assert second["left"] < first["left"]


def test_a_closed_terminal_ends_the_demo_and_its_own_table_only(display):
    with (
        practice_table(display, 5, (700, 560)),
        display.start(*COMMAND, "demo", stdout=subprocess.PIPE) as demo,
    ):
        assert "to go" in demo.stdout.readline()
        demo.send_signal(signal.SIGHUP)
        assert demo.wait(GAME_SECONDS) == 5
        wait_until(lambda: not display.find_window("deal 1$"), "the demo's table to close")
        assert display.find_window("deal 5$")


def test_an_empty_screen_is_no_board(display):
    done = assistant("read", env=display.env)
    assert (done.returncode, done.stdout) == (3, "")
    assert done.stderr.startswith("No FreeCell board: no cards are in view.")
