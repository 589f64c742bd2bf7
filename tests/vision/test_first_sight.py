import numpy as np
import pytest

from assistant.game import Board, deal
from assistant.geometry import Side
from assistant.vision import NoBoard
from assistant.vision.first_sight import read_picture
from tests.rigs.labels import table_picture

ENDGAME = Board.parse(
    "Foundations: H-Q C-J D-K S-K\nFreecells: - KC - -\n:\n:\n: KH QC\n" + ":\n" * 5
)
ACE_HOME = Board.parse(str(deal(2)).replace("C-0", "C-A").replace(" AC", ""))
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


def test_a_lone_column_keeps_its_place():
    assert read_picture(table_picture(ENDGAME)).board == ENDGAME


def test_the_deck_says_which_side_is_home():
    picture = table_picture(ENDGAME)
    reading = read_picture(with_groups_swapped(picture, read_picture(picture).layout))
    assert (reading.board, reading.layout.foundations_side) == (ENDGAME, Side.LEFT)


def test_a_lone_ace_on_the_left_is_not_guessed_at():
    picture = table_picture(ACE_HOME)
    swapped = with_groups_swapped(picture, read_picture(picture).layout)
    assert "cannot yet be told" in read_picture(swapped).detail
    assert read_picture(swapped, foundations=Side.LEFT).board == ACE_HOME


@pytest.mark.parametrize("column", range(8))
def test_one_card_out_of_sight_is_no_board(column):
    picture = table_picture(deal(3))
    reading = read_picture(picture)
    last = reading.cards[deal(3).columns[column][-1]]
    picture[last.top - 1 : last.bottom + 4, last.left - 4 : last.right + 4] = 236
    assert isinstance(read_picture(picture), NoBoard)


@pytest.mark.parametrize(
    "inks", [(BLACK, BLACK, RED, RED), (RED, BLACK, BLACK, RED), (GREEN, BLUE, BLACK, RED)]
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
