"""The analysis board's real window, on a display of our own."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QSize

from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.game import deal
from assistant.geometry import Rect
from assistant.hints.marks import LOSING_CORE
from assistant.ui.viewer.marking import as_rect
from assistant.vision import read
from assistant.vision.picture import encode_png
from tests.rigs.aisleriot import aisleriot
from tests.rigs.boards import on_the_brink
from tests.rigs.command import COMMAND, GAME_SECONDS, assistant, records
from tests.rigs.labels import table_picture
from tests.rigs.programs import wait_until
from tests.rigs.watching import watching
from tests.ui.panel_rig import panel_area, press

pytestmark = pytest.mark.slow

COPYING = """
import sys
from PySide6.QtGui import QGuiApplication, QImage
application = QGuiApplication([])
application.clipboard().setImage(QImage(sys.argv[1]))
print(flush=True)
application.exec()
"""


def board_says(display, pattern):
    """Its title tells the game, the place in the line, and the verdict."""
    title = f"^FreeCell analysis board.*{pattern}$"
    return wait_until(lambda: display.find_window(title), title, GAME_SECONDS / 4)


def felt_in(picture):
    """The one large patch of dark green."""
    blue, green, red = picture.transpose(2, 0, 1).astype(int)
    is_felt = (green > blue + 10) & (green > red + 40) & (green < 130)
    columns, rows = (np.flatnonzero(is_felt.sum(axis) > 20).tolist() for axis in (0, 1))
    return rows and columns and Rect.between(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)


def focus(display, window):
    display.xdotool("windowactivate", "--sync", window)


def test_a_game_that_is_lost_in_aisleriot_is_reviewed_tried_again_and_won(display):
    _, board, blunder = on_the_brink()
    with aisleriot(display, board) as app:
        seen = read(display.screenshot())
        with watching(display, "--level", "losing") as watch:
            losing = watch.wait_for("verdicts")["losing"]
            assert {"from": blunder.source.value, "to": "d", "cards": 1} in losing
            assert (display.screenshot()[app.area.slices] == LOSING_CORE).all(axis=2).any()
            card = seen.cards[board.moved_cards(blunder)[0]]
            display.drag(card.centre, seen.layout.place(blunder.target).centre)
            assert watch.wait_for("lost")["undos"] == 1

            press(display, "Review")
            window = board_says(display, "move 0: Winnable")
            display.xdotool("windowmove", window, *app.area.corner)
            wait_until(lambda: not panel_area(display), "the panel to leave")
            focus(display, window)
            display.xdotool("key", "ctrl+t", blunder.source.value, blunder.target.value)
            board_says(display, "move 1: Lost")
            display.xdotool("key", "ctrl+t")
            board_says(display, "move 0: Winnable")
            display.xdotool("key", "Right")
            board_says(display, "move 1: Winnable")
            display.xdotool("key", "--repeat", 110, "Right")
            board_says(display, ": Won")
            display.xdotool("key", "ctrl+w")

            watch.wait_for("lost")
            assert watch.stop(signal.SIGINT) == 5
    assert {e["board"] for e in watch.events if e["event"] == "hint"} == {str(board)}
    [review] = records(assistant("review", "--json"))
    assert (review["blunder"], review["result"], len(review["moves"])) == (1, "lost", 1)


def test_cards_are_dragged_a_screenshot_is_pasted_a_card_is_corrected_and_a_goal_set(
    display, tmp_path
):
    (tmp_path / "shot.png").write_bytes(encode_png(table_picture(deal(11982))))
    copying = sys.executable, "-c", COPYING, tmp_path / "shot.png"
    with (
        display.start(*COMMAND, "view", "--deal", 1) as view,
        display.start(*copying, stdout=subprocess.PIPE) as clipboard,
    ):
        window = board_says(display, "deal 1.*move 0: Winnable")
        focus(display, window)
        felt = wait_until(lambda: felt_in(display.screenshot()), "the table")
        layout = Layout(QSize(felt.width, felt.height))
        ends = layout.place_of(deal(1).columns[0][-1], Position.of(deal(1))), layout.cells[1]
        display.drag(*(as_rect(end).moved(*felt.corner).centre for end in ends))
        board_says(display, "move 1: Winnable")

        clipboard.stdout.readline()
        display.xdotool("key", "ctrl+v")
        board_says(display, "pasted.*move 0: Lost")
        display.xdotool("key", "ctrl+e")
        focus(display, wait_until(lambda: display.find_window("^Correct a card"), "the question"))
        display.xdotool("key", "Tab", "End", "Return")
        focus(display, board_says(display, "pasted.*move 0: Winnable"))
        display.xdotool("key", "ctrl+u")
        focus(display, wait_until(lambda: display.find_window("^Goal and rules"), "the question"))
        display.xdotool("key", "k", "s", "Tab", "5", "Return")
        focus(display, board_says(display, "pasted.*move 0: Out of reach"))
        display.xdotool("key", "ctrl+w")
        assert view.wait(GAME_SECONDS) == 0
