from contextlib import closing

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter
from Xlib.display import Display as Connection

from assistant.art.position import Position
from assistant.game import Board, Move, Pile, deal
from assistant.geometry import Point, Rect
from tests.rigs.awkward import awkward_table, dialog, looks
from tests.rigs.awkward.quirks import Quirks
from tests.rigs.practice_table import as_array
from tests.rigs.programs import wait_until

ENDS_IN_A_RUN = Board.parse(
    "Foundations: H-8 C-K D-K S-8\nFreecells: - - - -\n"
    ": 9S 9H TS TH QH KH JS KS QS JH\n" + ":\n" * 7
)


def to_and_fro(count):
    """Moves of deal 1 that send nothing home."""
    cells = (Pile.CELL_A, Pile.CELL_B) * count
    return list(map(Move, (Pile.COLUMN_1, *cells), cells[:count]))


def test_the_classic_table_swallows_a_click_and_asks_about_an_empty_column(display):
    move = Move(Pile.COLUMN_1, Pile.COLUMN_3, 2)
    with awkward_table(display, ENDS_IN_A_RUN, "classic") as app:
        with closing(Connection(display.name)) as connection:
            window = connection.create_resource_object("window", app.window)
            assert window.get_wm_class()[1] == "freecell.exe"
        source, target = app.ends_of(move)
        for point in (source, source, target):
            display.click(point)
        box = display.area_of(wait_until(lambda: display.find_window(dialog.TITLE), "the dialog"))
        display.click(source)
        button = Rect(*dialog.BUTTONS[0]).centre
        display.click(Point(box.left + button.x, box.top + button.y))
        assert wait_until(app.moves, "the run to move") == [move]
        assert [(press.under, press.heeded) for press in app.presses()] == [
            ("pile", False),
            ("pile", True),
            ("pile", True),
            ("pile", False),
            ("dialog", True),
        ]


def test_every_fifth_press_is_dropped(display):
    *taken, dropped = to_and_fro(5)
    with awkward_table(display, deal(1), "drops") as app:
        for move in taken:
            play(display, app, move)
        display.drag(*app.ends_of(dropped))
        play(display, app, dropped)
        assert [press.heeded for press in app.presses()] == [True] * 4 + [False, True]


def test_the_pop_up_takes_the_presses_after_the_eighth_move(display):
    with awkward_table(display, deal(1), "pop-up=stays") as app:
        for move in to_and_fro(8):
            play(display, app, move)
        display.click(Point(app.area.centre.x, app.area.top + 300))
        display.click(Point(app.area.left + 5, app.area.top + 5))
        wait_until(lambda: len(app.presses()) == 10, "both presses")
        assert [press[2:] for press in app.presses()[8:]] == [("pop-up", False), ("felt", False)]


@pytest.mark.parametrize(
    ("one", "other", "is_hidden"),
    [("AC", "AS", True), ("KD", "KH", True), ("JC", "JS", True), ("5D", "5H", False)],
)
def test_covered_aces_and_courts_of_one_colour_look_alike(one, other, is_hidden):
    swapped = str(deal(1)).replace(one, "??").replace(other, one).replace("??", other)
    assert (hidden_look(deal(1)) == hidden_look(Board.parse(swapped))).all() == is_hidden


def play(display, app, move):
    before = app.board()
    display.drag(*app.ends_of(move))
    wait_until(lambda: app.board() != before, move)


def hidden_look(board):
    quirks = Quirks.named(["hidden-suits"])
    layout = looks.layout_for(QSize(800, 760), quirks)
    image = looks.felt(layout, quirks)
    with QPainter(image) as painter:
        looks.paint_scene(painter, layout, looks.Scene(Position.of(board)), quirks)
    return as_array(image)
