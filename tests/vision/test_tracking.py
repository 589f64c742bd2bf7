from dataclasses import replace

import numpy as np
import pytest

from assistant.game import Board, Card, Move, Pile, Rules, deal
from assistant.solver import Budget, solve
from assistant.vision import Deck, NoBoard, is_unchanged, read, track
from tests.rigs.labels import table_picture


@pytest.fixture(scope="module")
def first():
    return read(table_picture(deal(1)))


def tracked(picture, reading, ignore=()):
    return track(picture, reading, Deck.cut_from(reading), ignore)


def test_follows_a_whole_game_and_its_undoing_by_templates_alone(first):
    boards = [deal(1)]
    for move in solve(deal(1), budget=Budget(think=0)).moves:
        boards.append(Rules().play(boards[-1], move))
    reading, deck = first, Deck.cut_from(first)
    for board in boards[1:] + boards[::-4]:
        previous, reading = reading, track(table_picture(board), reading, deck)
        assert (reading.board, reading.doubts) == (board, ())
        deck = deck.improved(reading, previous)


def test_the_overlay_is_ignored(first):
    picture, mark = first.picture.copy(), first.cards[Card.parse("9H")].grown(5)
    picture[mark.top : mark.bottom, mark.left : mark.right] = (0, 215, 255)
    assert isinstance(tracked(picture, first), NoBoard)
    assert not is_unchanged(picture, first)
    assert tracked(picture, first, [mark]).board == deal(1)
    assert is_unchanged(picture, first, [mark])


def test_a_clock_beside_the_piles_is_no_change(first):
    picture = first.picture.copy()
    picture[-30:] = 255
    assert is_unchanged(picture, first)


def test_a_moved_window_calls_for_first_sight(first):
    assert isinstance(tracked(np.roll(first.picture, 40, axis=1), first), NoBoard)


def with_swapped(board, one, other):
    return Board.parse(str(board).replace(one, "?").replace(other, one).replace("?", other))


def test_uncovering_a_card_corrects_a_wrong_guess():
    truth = with_swapped(deal(1), "3D", "8S")  # so that the 3♦ is next to last in column 2
    diamond, heart = Card.parse("3D"), Card.parse("3H")
    seen = read(table_picture(truth))
    guess = replace(
        seen,
        board=with_swapped(truth, "3D", "3H"),
        cards={**seen.cards, diamond: seen.cards[heart], heart: seen.cards[diamond]},
        doubts=((diamond, heart),),
    )
    after = Rules().play(truth, Move(Pile.COLUMN_2, Pile.CELL_A))
    reading = tracked(table_picture(after), guess)
    assert (reading.board, reading.doubts) == (after, ())
