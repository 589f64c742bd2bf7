import re
from dataclasses import replace

import numpy as np
import pytest

from assistant.game import Board, Card, deal
from assistant.geometry import Side
from assistant.vision import Cause, NoBoard
from assistant.vision.first_sight import read_picture
from assistant.vision.picture import resized
from tests.rigs.labels import table_picture
from tests.rigs.layouts import App, line
from tools.try_reading import outcome

ENDGAME = Board.parse(
    "Foundations: H-Q C-J D-K S-K\nFreecells: - KC - -\n:\n:\n: KH QC\n" + ":\n" * 5
)
ACE_HOME = Board.parse(str(deal(2)).replace("C-0", "C-A").replace(" AC", ""))
ACE_IN_A_CELL = replace(ACE_HOME, cells=(Card.parse("AC"), None, None, None), foundations=(0,) * 4)
BLACK, RED, GREEN, BLUE = (0, 0, 0), (30, 20, 200), (40, 130, 10), (200, 50, 20)


def with_groups_swapped(picture, layout):
    """The same game in an app that has its foundations on the left."""
    swapped = picture.copy()
    for here, there in zip(layout.top_row, layout.top_row[4:] + layout.top_row[:4], strict=True):
        swapped[here.top : here.bottom, here.left : here.right] = picture[
            there.top : there.bottom, there.left : there.right
        ]
    return swapped


def in_inks(board, inks):
    """The practice table with each suit in the ink given for it."""
    picture = table_picture(board)
    for card, shown in read_picture(picture).shown().items():
        inked = 1 - picture[shown.slices].min(axis=2, keepdims=True) / 255
        picture[shown.slices] = 255 * (1 - inked) + inked * inks[card.suit]
    return picture


def without_pips(picture, board):
    """Each card shows its rank and nothing else."""
    for card in read_picture(table_picture(board)).shown().values():
        rank = card.width // 4
        picture[card.top + 4 : card.bottom - 2, card.left + rank : card.right - 4] = 255
        picture[card.top + rank : card.bottom - 2, card.left + 4 : card.right - 4] = 255
    return picture


@pytest.mark.parametrize(
    ("desktop", "window", "corner"),
    [((1920, 1080), (560, 460), (1300, 560)), ((3840, 2160), (2600, 1900), (700, 100))],
)
def test_finds_the_board_anywhere_at_any_size(desktop, window, corner):
    picture = np.full((*desktop[::-1], 3), (120, 80, 60), np.uint8)
    (left, top), (width, height) = corner, window
    picture[top : top + height, left : left + width] = table_picture(deal(7), width, height)
    reading = read_picture(picture)
    assert (reading.board, reading.doubts) == (deal(7), ())
    assert left <= reading.area.left < reading.area.right <= left + width


def test_a_very_small_index_is_read():
    picture = table_picture(deal(7), 2600, 1900)
    for card in read_picture(picture).shown().values():
        face = picture[card.grown(-card.width // 30).slices]
        index = face[: card.width // 3, : card.width // 2]
        small = resized(index, index.shape[1] * 3 // 10, len(index) * 3 // 10)
        face[:] = 255
        face[4 : 4 + len(small), 4 : 4 + small.shape[1]] = small
    assert outcome(read_picture(picture), deal(7)) == "right"


def test_a_lone_column_keeps_its_place():
    assert read_picture(table_picture(ENDGAME)).board == ENDGAME


def test_the_deck_says_which_side_is_home():
    picture = table_picture(ENDGAME)
    reading = read_picture(with_groups_swapped(picture, read_picture(picture).layout))
    assert (reading.board, reading.layout.foundations_side) == (ENDGAME, Side.LEFT)


def test_a_lone_ace_on_the_left_is_not_guessed_at():
    swapped = App(cells=line(5.1, 0.4, 1.1), foundations=line(0.3, 0.4, 1.1)).picture(ACE_HOME)
    assert "cannot yet be told" in read_picture(swapped).detail
    assert read_picture(swapped, foundations=Side.LEFT).board == ACE_HOME


@pytest.mark.parametrize("side", Side)
def test_suits_on_the_empty_foundations_show_their_side(side):
    groups = {Side.LEFT: line(0.3, 0.4, 1.1), Side.RIGHT: line(5.1, 0.4, 1.1)}
    app = App(cells=groups[side.other], foundations=groups[side], marks_foundations=True)
    assert read_picture(app.picture(deal(2))).layout.foundations_side is side
    assert read_picture(app.picture(ACE_HOME)).board == ACE_HOME
    seen = read_picture(app.picture(ACE_IN_A_CELL))
    assert seen.cause is Cause.SIDES_UNKNOWN if side is Side.LEFT else seen.board == ACE_IN_A_CELL


def two_games(*boards):
    return np.hstack([table_picture(board, 800, 640) for board in boards])


def test_two_games_are_named_with_the_way_to_choose():
    seen = read_picture(two_games(deal(1), ENDGAME))
    assert (seen.cause, seen.remedy.count("--region")) == (Cause.TWO_GAMES, 2)
    regions = re.findall(r"--region \d+,(\d+),\d+,(\d+)", seen.remedy)
    assert [int(top) + int(height) for top, height in regions] == [640, 640]  # columns grow


def test_two_games_of_different_sizes_are_two_games():
    picture = np.full((800, 1700, 3), 90, np.uint8)
    picture[:, :1000] = table_picture(deal(1), 1000, 800)
    picture[100:620, 1030:1680] = table_picture(deal(2), 650, 520)
    assert read_picture(picture).cause is Cause.TWO_GAMES


def test_a_second_game_does_not_take_over_from_the_one_that_is_followed():
    both = two_games(deal(1), deal(2))
    alone = both.copy()
    alone[:, :800] = 0
    assert read_picture(both, previous=read_picture(alone)).board == deal(2)


def test_nor_when_the_followed_one_is_covered():
    both = two_games(deal(1), deal(2))
    alone = both.copy()
    alone[:, :800] = 0
    both[250:600, 1000:1400] = 236
    assert isinstance(read_picture(both, previous=read_picture(alone)), NoBoard)


def test_a_second_game_that_is_covered_is_not_taken_for_more_cells():
    both = two_games(deal(1), deal(2))
    both[250:600, 1000:1400] = 236
    seen = read_picture(both)
    assert seen.cause is Cause.COVERED if isinstance(seen, NoBoard) else seen.board == deal(1)


def test_a_small_game_that_is_followed_is_found_beside_a_large_one():
    picture = np.full((1300, 2200, 3), 90, np.uint8)
    picture[100:560, 1630:2190] = table_picture(deal(2), 560, 460)
    small = read_picture(picture)
    picture[:, :1600] = table_picture(deal(1), 1600, 1300)
    assert read_picture(picture, previous=small).board == deal(2)


def test_a_short_column_beside_a_squeezed_one_is_not_in_the_air():
    board = Board.parse(
        "Foundations: H-8 C-8 D-8 S-7\n: KC QD JC TD 9C KD QC JD TC 9D KH QS JH TS 9H 8S\n"
        ": KS QH\n: JS\n: TH\n: 9S\n:\n:\n:\n"
    )
    assert read_picture(table_picture(board)).board == board


@pytest.mark.parametrize("column", range(8))
def test_a_card_under_a_box_is_read_through_or_refused(column):
    picture = table_picture(deal(3))
    reading = read_picture(picture)
    last = reading.cards[deal(3).columns[column][-1]]
    picture[last.top - 1 : last.bottom + 4, last.left - 4 : last.right + 4] = 236
    assert outcome(read_picture(picture), deal(3)) in ("right", "no board")


@pytest.mark.parametrize(
    "inks",
    [
        (BLACK, BLACK, RED, RED),
        (RED, BLACK, BLACK, RED),
        (GREEN, BLUE, BLACK, RED),
        (GREEN, RED, RED, BLUE),
        (BLACK,) * 4,
    ],
)
def test_a_suit_is_known_by_its_shape_in_any_ink(inks):
    seen = read_picture(in_inks(deal(3), inks))
    assert (seen.board, seen.doubts) == (deal(3), ())


def test_ranks_with_no_sign_of_a_suit_are_no_board():
    picture = without_pips(in_inks(deal(3), [BLACK] * 4), deal(3))
    assert "red suits cannot be told" in read_picture(picture).detail


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (5000, 3), (700, 900)])
def test_noise_of_any_shape_is_no_board(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert isinstance(read_picture(noise), NoBoard)
