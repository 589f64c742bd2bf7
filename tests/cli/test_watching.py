"""`watch`, end to end, over the practice table on a display of our own."""

import signal
import subprocess
import tomllib
from pathlib import Path

import cv2
import pytest

from assistant.game import Move, Pile, deal, describe
from assistant.geometry import Point, Rect
from assistant.hints.marks import CORE
from assistant.table.state import Game
from tests.rigs.boards import on_the_brink
from tests.rigs.command import COMMAND, assistant
from tests.rigs.display import virtual_display
from tests.rigs.plain_window import plain_window
from tests.rigs.practice_table import practice_table
from tests.rigs.programs import require, wait_until
from tests.rigs.watching import watching

YELLOW = CORE


def marked_points(display, area):
    found = cv2.findNonZero(cv2.inRange(display.screenshot()[area.slices], YELLOW, YELLOW))
    points = () if found is None else found.reshape(-1, 2).tolist()
    return [Point(area.left + x, area.top + y) for x, y in points]


def make(move, table, game):
    table.display.drag(*table.ends_of(move, game.position))
    game.play(move)
    return game.position.board


def move_in(hint):
    return Move(Pile(hint["move"]["from"]), Pile(hint["move"]["to"]), hint["move"]["cards"])


def test_follows_a_click_through_the_hint_a_stray_move_an_undo_and_a_new_deal(display):
    game = Game(deal(1))
    with practice_table(display) as table, watching(display) as watch:
        first = watch.hint_for(deal(1))
        card = table.layout.place_of(deal(1).moved_cards(move_in(first))[0], game.position)
        face = Rect(
            table.area.left + card.x(), table.area.top + card.y(), card.width(), card.height()
        )
        display.drag(marked_points(display, face.grown(-10))[0], first["drop"])
        game.play(move_in(first))
        second = watch.hint_for(game.position.board)
        assert second["left"] < first["left"]

        stray = Move(Pile.COLUMN_3 if second["move"]["from"] != "3" else Pile.COLUMN_8, Pile.CELL_D)
        assert game.allows(move_in(watch.hint_for(make(stray, table, game))))

        display.xdotool("key", "ctrl+z")
        game.undo()
        assert watch.hint_for(game.position.board)["left"] <= second["left"]

        display.click((table.area.right - 30, table.area.bottom - 24))
        display.xdotool("key", "6", "1", "7", "Return")
        watch.hint_for(deal(617))
        assert watch.stop(signal.SIGINT) == 5
    assert watch.events[-1] == {"event": "stopped"}


def test_follows_a_resize_a_covering_window_and_minimising(display):
    with practice_table(display) as table, watching(display) as watch:
        first = watch.hint_for(deal(1))
        display.run(require("wmctrl", "wmctrl"), "-ir", table.window, "-e", "0,20,30,640,560")
        area = Rect(20, 30, 650, 600)
        watch.hint_for(deal(1), lambda hint: hint["grab"] != first["grab"])
        assert Point(*watch.events[-1]["grab"]) in area
        assert marked_points(display, area)

        with plain_window(display, Rect(150, 200, 300, 200), colour=0xE0E0E0):
            watch.wait_for("searching")
            assert not marked_points(display, area)
        assert watch.hint_for(deal(1))["left"] == first["left"]

        display.xdotool("windowminimize", table.window)
        watch.wait_for("searching")
        display.xdotool("windowactivate", table.window)
        watch.hint_for(deal(1))


def test_names_the_losing_move(display):
    number, board, blunder = on_the_brink()
    game = Game(deal(number))
    with practice_table(display, number) as table, watching(display) as watch:
        watch.hint_for(deal(number))
        for source, cell in zip("123", "abc", strict=True):
            watch.hint_for(make(Move(Pile(source), Pile(cell)), table, game))
        make(blunder, table, game)
        lost = watch.wait_for("lost")
        assert (lost["blunder"], lost["undos"]) == (describe(board, blunder), 1)
        assert not marked_points(display, table.area)
        display.xdotool("key", "ctrl+z")
        watch.hint_for(board)


def test_hotkeys_play_a_move_and_set_a_level_that_lasts(display, assistant_home):
    game, settings = Game(deal(1)), assistant_home / "settings.toml"
    with practice_table(display) as table, watching(display) as watch:
        game.play(move_in(watch.hint_for(deal(1))))
        display.xdotool("key", "ctrl+alt+n")
        watch.hint_for(game.position.board)
        display.xdotool("key", "--delay", 100, "ctrl+alt+h", "ctrl+alt+h")
        wait_until(
            lambda: settings.exists() and tomllib.loads(settings.read_text())["level"] == "status",
            "the level to be saved",
        )
        table.wait_for(game.position)  # with nothing drawn over it


@pytest.mark.parametrize("flag", ["--window", "--region"])
def test_a_flag_chooses_among_games_and_the_terminal_gets_the_hints(flag):
    with (
        virtual_display(size=(2400, 800)) as display,
        practice_table(display, 1, (700, 600)) as chosen,
    ):
        display.xdotool("windowmove", chosen.window, 0, 30)
        with display.start(*COMMAND[:2], "assistant.table", "--deal", 2, "--size", "900x700"):
            wait_until(lambda: display.find_window("deal 2$"), "the larger table")
            choice = "DEAL 1" if flag == "--window" else "0,0,740,800"
            words = "watch", "--no-overlay", "--level", "three", flag, choice
            with display.start(*COMMAND, *words, stdout=subprocess.PIPE) as watch:
                lines = [watch.stdout.readline() for _ in range(3)]
                assert not marked_points(display, Rect(0, 0, *display.size))
    card, _, _, column, *_ = lines[0].split()
    assert deal(1).columns[int(column) - 1][-1].name == card
    assert lines[0].endswith(" to go)\n")
    assert [line[:7] for line in lines[1:]] == ["  then "] * 2


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        (["--region", "1,2,3"], "left, top, width and height"),
        (["--region", "0,0,0,5"], "left, top, width and height"),
        (["--region", "5000,0,9,9"], "1600 by 1000"),
        (["--window", " "], "title"),
    ],
)
def test_a_bad_choice_is_explained(bare_display, words, remedy):
    done = assistant("watch", "--no-overlay", *words, env=bare_display.env)
    assert (done.returncode, remedy in done.stderr) == (2, True)


def test_ctrl_z_suspends_it_while_it_does_not_have_the_mouse(display):
    with practice_table(display), watching(display) as watch:
        watch.hint_for(deal(1))
        watch.process.send_signal(signal.SIGTSTP)
        state = Path("/proc", str(watch.process.pid), "status")
        wait_until(lambda: "(stopped)" in state.read_text(), "it to be suspended")
        watch.process.send_signal(signal.SIGCONT)
        assert watch.stop(signal.SIGINT) == 5
