import signal
import subprocess

import pytest

from assistant.art.position import Position
from assistant.game import Move, Pile, Variant, deal
from assistant.geometry import Rect
from assistant.table.state import Game
from assistant.table.window import BAR_HEIGHT
from tests.rigs.display import virtual_display
from tests.rigs.practice_table import COMMAND, practice_table
from tests.rigs.programs import PATIENCE_SECONDS, require, wait_until

EASY_DEAL = 25904
# Source, target and, for a run, its length. The table sends the other cards home by itself.
SOLUTION = "75 74 1a 74 473 48 5h 1a 12 812 8h 3h 61 282 2b 52 53 5h 5c 25 3h b2 36 38 642 68 412"
TO_A_CELL = Move(Pile.COLUMN_2, Pile.CELL_C)


@pytest.fixture
def game():
    """The same game as the table's, played alongside it."""
    return Game(deal(EASY_DEAL))


@pytest.fixture
def table(display):
    with practice_table(display, EASY_DEAL) as table:
        yield table


def drag(table, game, move):
    table.display.drag(*table.ends_of(move, game.position))
    game.play(move, foundation=0)


def in_the_bar(table, x):
    """A negative x counts from the right."""
    return table.area.left + x % table.area.width, table.area.bottom - BAR_HEIGHT // 2


def test_a_game_dragged_with_no_pauses_is_won_and_the_kings_stay_in_view(display, game):
    with practice_table(display, EASY_DEAL, size=(700, 900)) as table:
        for source, target, *count in SOLUTION.split():
            drag(table, game, Move(Pile(source), Pile(target), *map(int, count)))
        assert game.is_won
        top_row = table.layout.columns[0].top()

        def only_the_banner_differs():
            differences = table.differences_from(game.position)
            return differences.any() and not differences[:top_row].any()

        wait_until(only_the_banner_differs, "the banner under the four kings")


def test_an_illegal_drop_changes_nothing(table, game):
    table.display.drag(*table.ends_of(Move(Pile.COLUMN_3, Pile.COLUMN_4), game.position))
    drag(table, game, TO_A_CELL)
    table.wait_for(game.position)


def test_a_double_click_sends_a_card_to_a_cell(table, game):
    move = Move(Pile.COLUMN_2, Pile.CELL_A)
    grab, _ = table.ends_of(move, game.position)
    table.display.click(grab, times=2)
    game.play(move)
    table.wait_for(game.position)


def test_a_click_and_then_a_quick_drag_is_a_drag(table, game):
    grab, drop = table.ends_of(TO_A_CELL, game.position)
    table.display.click(grab)
    table.display.drag(grab, drop)
    game.play(TO_A_CELL)
    table.wait_for(game.position)


def test_undo_and_restart(table, game):
    for source, target in ("2a", "3b", "4c"):
        drag(table, game, Move(Pile(source), Pile(target)))
    for keys, same_here in (("ctrl+z", game.undo), ("ctrl+r", game.restart)):
        table.display.xdotool("key", keys)
        same_here()
        table.wait_for(game.position)


def test_a_deal_is_chosen_by_its_number(table):
    table.display.click(in_the_bar(table, -60))
    table.display.xdotool("key", *"617", "Return")
    table.wait_for(Position.of(deal(617)))
    assert table.display.xdotool("getwindowname", table.window) == "Practice table – deal 617\n"


def test_a_game_and_a_deal_are_chosen_by_keys(table):
    def title():
        return table.display.xdotool("getwindowname", table.window)

    table.display.xdotool("key", "--delay", 100, "ctrl+g", "Down", "Down", "Return")
    wait_until(lambda: "ForeCell" in title(), "the other game")
    table.display.xdotool("key", "ctrl+d", "2", "Return")
    table.wait_for(Position.of(deal(2, Variant.FORECELL)))


def test_it_fits_a_small_screen_and_plays_with_no_window_manager(game):
    with (
        virtual_display(size=(640, 480), window_manager=False) as display,
        practice_table(display, EASY_DEAL) as table,
    ):
        assert table.area & Rect(0, 0, 640, 480) == table.area
        drag(table, game, TO_A_CELL)
        table.wait_for(game.position)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_cleanly(table, number):
    table.process.send_signal(number)
    assert table.process.wait(PATIENCE_SECONDS) == 0
    assert table.process.stderr.read() == ""


def test_closing_its_window_ends_it_cleanly(table):
    wmctrl = require("wmctrl", "wmctrl")
    assert "freecell-practice-table.freecell-practice-table" in table.display.run(wmctrl, "-lx")
    table.display.run(wmctrl, "-ic", table.window)
    assert table.process.wait(PATIENCE_SECONDS) == 0


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--deal", "0"], "deals run from 1"),
        (["--size", "big"], "1000x760"),
        pytest.param([], "no display", marks=pytest.mark.linux),
    ],
)
def test_a_bad_start_is_explained(options, complaint):
    done = subprocess.run([*COMMAND, *options], capture_output=True, text=True)
    assert done.returncode > 0
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr
