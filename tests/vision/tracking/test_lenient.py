from dataclasses import replace

import numpy as np
import pytest

from assistant.game import Card, Move, Pile, Rules, deal
from assistant.solver import Budget, solve
from assistant.vision import read
from assistant.vision.tracking.changes import is_only_restyled
from assistant.vision.tracking.lenient import track_leniently
from assistant.vision.tracking.templates import CardTemplates
from tests.rigs.boards import LATE
from tests.rigs.labels import table_picture, with_swapped

TO_A_CELL = Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A))
EXPOSED = Card.parse("9C")


@pytest.fixture(scope="module")
def first():
    return read(table_picture(deal(1)))


def tracked(picture, reading):
    return track_leniently(picture, reading, CardTemplates.cut_from(reading))


def tint(picture, card):
    picture[card.slices] = picture[card.slices] * (0.55, 0.85, 1)


def invert(picture, card):
    picture[card.slices] = 255 - picture[card.slices]


def lift(picture, card):
    picture[card.moved(0, -6).slices] = picture[card.slices].copy()


def clip(picture, card):
    picture[card.top + card.width // 2 :, card.left : card.right] = 40


@pytest.mark.parametrize("disturb", [tint, invert, lift, clip])
@pytest.mark.parametrize("board", [deal(1), TO_A_CELL], ids=["still", "moved"])
def test_a_card_that_is_drawn_otherwise_does_not_lose_the_board(first, board, disturb):
    disturb(picture := table_picture(board), first.cards[EXPOSED])
    seen = tracked(picture, first)
    assert (seen.board, seen.doubts) == (board, ())


def test_follows_a_game_to_its_end_on_a_table_that_changes_colour_at_each_move():
    reading = read(table_picture(board := LATE))
    deck = CardTemplates.cut_from(reading)
    for number, move in enumerate(solve(board, budget=Budget(think=0)).moves):
        board = Rules().play(board, move)
        picture = (table_picture(board) * np.roll((0.7, 1, 1), number)).astype(np.uint8)
        previous, reading = reading, track_leniently(picture, reading, deck)
        assert (reading.board, reading.doubts) == (board, ())
        deck = deck.improved(reading, previous)


def test_a_tint_is_no_change_and_a_move_is(first):
    tint(picture := first.picture.copy(), first.cards[EXPOSED])
    assert is_only_restyled(picture, first)
    assert not is_only_restyled(table_picture(TO_A_CELL), first)


def test_a_card_that_is_nowhere_to_be_seen_is_not_assumed(first):
    picture, cell = table_picture(TO_A_CELL), first.layout.cells[0].grown(4)
    picture[cell.slices] = first.picture[cell.slices]
    assert tracked(picture, first) is None


def test_a_card_in_the_air_is_on_no_pile(first):
    picture, cell = table_picture(TO_A_CELL), first.layout.cells[0]
    picture[cell.grown(4).slices] = first.picture[cell.grown(4).slices]
    aloft = replace(cell, left=cell.left + cell.width // 2)
    picture[aloft.slices] = table_picture(TO_A_CELL)[cell.slices]
    assert tracked(picture, first) is None


@pytest.mark.parametrize("swap", [("6S", "6H"), ("6S", "6C"), ("9C", "2H"), ("KD", "KH")])
def test_cards_that_have_changed_places_are_never_taken_to_have_stayed(first, swap):
    seen = tracked(table_picture(swapped := with_swapped(deal(1), *swap)), first)
    assert seen is None or seen.board == swapped


def test_two_cards_of_one_rank_that_both_moved_are_told_apart_by_their_faces(first):
    board = Rules().play(TO_A_CELL, Move(Pile.COLUMN_4, Pile.CELL_B))
    board = Rules().play(board, Move(Pile.COLUMN_5, Pile.CELL_C))
    assert tracked(table_picture(board), first).board == board
