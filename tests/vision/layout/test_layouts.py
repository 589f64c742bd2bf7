from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from assistant.game import Board, Card, Move, Pile, Rules, deal
from assistant.vision import Cause, NoBoard, read
from assistant.vision.layout import candidates
from assistant.vision.layout.places import Fit
from assistant.vision.picture import resized
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track
from tests.rigs.labels import FIXTURES, picture_in, table_picture
from tests.rigs.layouts import FELT, App, line, practice_face
from tools.try_reading import outcome

LATE = Board.parse(
    "Foundations: H-9 C-8 D-T S-9\nFreecells: QD - 9C -\n"
    ": KH QS JD\n:\n: TC KS\n: JH\n:\n: KD QC\n: KC QH JS TH\n: JC TS\n"
)
SPARSE = Board.parse(
    "Foundations: H-Q C-J D-K S-Q\nFreecells: - KC - -\n:\n:\n: KH QC\n:\n:\n: KS\n:\n:\n"
)
LONG = Board.parse(
    "Foundations: H-9 C-8 D-T S-9\nFreecells: QD - 9C -\n"
    ": KH QS JD TC KS JH KD QC KC QH\n:\n: JS TH\n:\n:\n:\n:\n: JC TS\n"
)
APPS = {
    "foundations on the left": App(cells=line(5.1, 0.4, 1.1), foundations=line(0.3, 0.4, 1.1)),
    "top row pushed outwards": App(
        cells=line(0.2, 0.4, 1.2),
        foundations=line(7.0, 0.4, 1.2),
        columns=line(1, 2.2, 1.286, 0, 8),
    ),
    "top row on two levels": App(
        cells=line(0.3, 2.1, 1.3),
        foundations=line(4.5, 0.3, 1.3),
        columns=line(0.3, 4, 1.157, 0, 8),
    ),
    "piles at the sides": App(
        cells=line(0.3, 0.3, 0, 1.6),
        foundations=line(11.5, 0.3, 0, 1.6),
        columns=line(1.9, 0.3, 1.143, 0, 8),
    ),
    "piles in squares": App(
        cells=line(0.3, 0.3, 1.1, 0, 2) + line(0.3, 1.9, 1.1, 0, 2),
        foundations=line(0.3, 4.0, 1.1, 0, 2) + line(0.3, 5.6, 1.1, 0, 2),
        columns=line(3, 0.3, 1.143, 0, 8),
    ),
    "piles below the columns": App(
        cells=line(0.3, 4, 1.1), foundations=line(5.1, 4, 1.1), columns=line(0.3, 0.3, 1.157, 0, 8)
    ),
    "columns that lean": App(lean=0.05, columns=line(0.3, 2.1, 1.3, 0, 8)),
    "square cards": App(
        height=1, face=lambda card, w, h: resized(practice_face(card, w, w * 7 // 5), w, h)
    ),
    "cards fanned far apart": App(step=1.0),
    "the smallest cards": App(width=45),
    "the largest cards": App(width=400, step=0.3),
}


@pytest.mark.parametrize("app", APPS)
def test_a_board_is_read_in_any_layout(app):
    seen = read(APPS[app].picture(LATE))
    assert (seen.board, seen.doubts) == (LATE, ())


def test_a_top_row_of_half_the_height_is_read_and_clicked_inside():
    picture = App().picture(LATE)
    seen = read(np.vstack([picture[:95], picture[155:]]))
    assert (seen.board, seen.doubts) == (LATE, ())
    assert all(place.centre.y < 95 for place in seen.layout.top_row)


def test_an_empty_end_column_is_found_between_piles_at_the_sides():
    app = replace(APPS["piles at the sides"], marks_columns=False)
    board = replace(LATE, columns=(*LATE.columns[:4], LATE.columns[7], *LATE.columns[5:7], ()))
    assert read(app.picture(board)).board == board


def test_the_apps_own_pictures_of_cards_are_left_out():
    app = App(
        *(line(2.5 + x, y, 1.15, 0, n) for x, y, n in ((0, 0.4, 4), (4.6, 0.4, 4), (0, 2.1, 8)))
    )
    picture = app.picture(LATE)
    for top, name in (40, "KS"), (170, "AH"):
        picture[top : top + 112, 20:100] = practice_face(Card.parse(name), 80, 112)
    assert read(picture).board == LATE


def cut_off(hidden, board=LONG):
    """With the window's edge across its longest column, so that this many cards are beyond it."""
    picture, last = App().picture(board), max(map(len, board.columns)) - hidden - 1
    picture[round(80 * (2.1 + 0.42 * (last + 0.9))) :] = 200
    return picture


@pytest.mark.parametrize("hidden", [0, 1, 2])
def test_cards_beyond_the_windows_edge_follow_by_elimination(hidden):
    seen, lost = read(cut_off(hidden)), LONG.columns[0][10 - hidden :]
    assert outcome(seen, LONG) == ("doubts named" if hidden > 1 else "right")
    assert seen.out_of_sight == set(lost)


def test_a_card_that_is_hidden_in_a_cell_is_not_put_beyond_the_edge():
    picture = cut_off(0)
    picture[20:155, 15:110] = 235
    assert isinstance(read(picture), NoBoard)


def test_an_empty_top_row_of_a_smaller_size_is_found_where_it_is():
    app = App()
    picture = app.picture(deal(5))
    top, width = picture[:160].copy(), picture.shape[1]
    picture[:160] = FELT
    picture[30:150, 90 : 90 + width * 3 // 4] = resized(top, width * 3 // 4, 120)
    drawn = [90 + 0.75 * 80 * (x + 0.5) for x, _ in (*app.cells, *app.foundations)]
    found = [place.centre.x for place in read(picture).layout.top_row]
    assert np.abs(np.subtract(found, drawn)).max() < 6


def test_cards_beyond_the_edge_in_two_columns_cannot_be_shared_out():
    assert read(cut_off(2, deal(5))).cause is Cause.CUT_OFF


def test_unmarked_columns_keep_their_numbers():
    assert read(App(marks_columns=False).picture(SPARSE)).board == SPARSE


def test_a_whole_deck_in_the_columns_needs_no_top_row():
    seen = read(App().picture(deal(5))[155:])
    assert (seen.board, seen.layout.is_top_row_seen) == (deal(5), False)


def test_a_game_under_way_needs_its_top_row():
    assert isinstance(read(App().picture(LATE)[155:]), NoBoard)


def test_a_lone_ace_is_not_guessed_at_in_an_unusual_layout():
    board = Board.parse(str(deal(2)).replace("C-0", "C-A").replace(" AC", ""))
    assert "cannot yet be told" in read(APPS["top row on two levels"].picture(board)).detail


@pytest.mark.parametrize(
    "place",
    [(2.1, 3.4), (1.75, 0.7), (1.6, 2.3), (7.24, 4.1), (8.62, 2.94), (3.58, 0.77), (1.44, 2.4)],
)
def test_a_card_in_mid_drag_is_no_board(place):
    assert isinstance(read(App().picture(LATE, aloft=[(Card.parse("JD"), place)])), NoBoard)


def test_a_dialog_is_named_with_the_columns_that_it_covers():
    picture = App().picture(deal(5))
    picture[250:560, 295:480] = 235
    assert "dialog, covers columns 4 and 5" in read(picture).detail


@pytest.mark.parametrize(
    ("name", "cause", "words"),
    [
        ("klondike", Cause.OTHER_GAME, "7 columns, as in Klondike"),
        ("seahaven", Cause.OTHER_GAME, "10 columns"),
        ("eight-off", Cause.OTHER_GAME, "as in Eight Off"),
        ("mid-drag", Cause.CARD_IN_THE_AIR, "in the air"),
    ],
)
def test_a_refusal_says_what_was_seen(name, cause, words):
    seen = read(picture_in(FIXTURES / f"screens/aisleriot-{name}.png"))
    assert seen.cause is cause
    assert words in seen.detail
    assert seen.marks


@pytest.mark.parametrize("app", ["top row on two levels", "piles at the sides", "piles in squares"])
def test_the_empty_places_of_a_new_deal_are_found_where_they_are(app):
    layout = read(APPS[app].picture(deal(2))).layout
    found = [(place.left, place.top) for place in layout.cells + layout.foundations]
    drawn = np.multiply([*APPS[app].cells, *APPS[app].foundations], APPS[app].width)
    assert np.abs(found - drawn).max() < 6


@pytest.mark.parametrize("missing", ["JD", "QD", "9C"])
def test_a_missing_card_is_not_made_up(missing):
    card, app = Card.parse(missing), APPS["cards fanned far apart"]
    board = SimpleNamespace(
        columns=[[other for other in column if other != card] for column in LATE.columns],
        cells=[None if other == card else other for other in LATE.cells],
        height=LATE.height,
    )
    assert isinstance(read(app.picture(board)), NoBoard)


def test_columns_are_not_numbered_on_the_guess_that_rows_are_centred():
    app = App(
        marks_columns=False, foundations=line(6.5, 0.4, 1.1), columns=line(0.3, 2.1, 1.1, 0, 8)
    )
    seen = read(app.picture(SPARSE))
    assert isinstance(seen, NoBoard) or seen.board == SPARSE


def test_cards_fanned_far_apart_are_tracked():
    app, after = App(step=1.1), Rules().play(LATE, Move(Pile.COLUMN_8, Pile.COLUMN_4))
    first = read(app.picture(LATE))
    assert track(app.picture(after), first, CardTemplates.cut_from(first)).board == after


@pytest.mark.parametrize("scale", [0.7, 1.25, 1.5, 2])
def test_eight_off_is_not_freecell_at_any_size(scale):
    picture = picture_in(FIXTURES / "screens/aisleriot-eight-off.png")
    assert isinstance(read(cv2.resize(picture, None, fx=scale, fy=scale)), NoBoard)


def test_a_layout_with_two_piles_in_one_place_is_passed_over(monkeypatch):
    picture = table_picture(deal(1))
    layout = read(picture).layout
    folded = replace(layout, top_row=(*layout.columns[:4], *layout.top_row[4:]))
    monkeypatch.setattr(candidates, "find_layouts", lambda *_: [Fit(folded, 0)])
    assert read(picture).cause is Cause.NO_LAYOUT
