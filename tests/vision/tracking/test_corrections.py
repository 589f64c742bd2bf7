from dataclasses import replace

import numpy as np
import pytest

from assistant.game import Card, Rules, deal
from assistant.solver import Budget, solve
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.first_sight import read_picture
from assistant.vision.tracking.corrections import corrected
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track
from tests.rigs.labels import FIXTURES, differences, picture_in, table_picture, with_swapped


def cards(names):
    return tuple(map(Card.parse, names.split()))


def moved(picture):
    return np.pad(picture, ((16, 0), (32, 0), (0, 0)))


@pytest.fixture(scope="module")
def plain():
    return read_picture(table_picture(deal(1)))


@pytest.fixture(scope="module")
def doubtful():
    """Its deck shows no suit on a covered card."""
    return read_picture(picture_in(FIXTURES / "screens/aisleriot-ornamental-mid.png"))


def test_the_two_cards_change_names(plain):
    seen, truth = cards("JD 6S")
    reading = corrected(plain, seen, truth)
    assert reading.board == with_swapped(deal(1), "JD", "6S")
    assert (reading.cards[truth], reading.leads[truth]) == (plain.cards[seen], plain.leads[seen])
    assert corrected(reading, seen, truth) == plain


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("5C 5C", ["9C 9S", "JC JD JH"]),
        ("5C 5S", ["9C 9S", "JC JD JH"]),
        ("JC JC", ["5C 5S", "9C 9S", "JD JH"]),
        ("JC JH", ["5C 5S", "9C 9S", "JC JD"]),
        ("2D 5S", ["2D 5C", "9C 9S", "JC JD JH"]),
        ("5C 2D", ["5C 5S", "9C 9S", "JC JD JH"]),
        ("5C 9S", ["5C 5S 9C", "JC JD JH"]),
    ],
)
def test_the_card_is_certain_and_all_that_could_still_be_swapped_is_in_doubt(plain, said, left):
    reading = replace(plain, doubts=tuple(map(cards, ["5C 5S", "9C 9S", "JC JD JH"])))
    assert corrected(reading, *cards(said)).doubts == tuple(map(cards, left))


@pytest.mark.parametrize("said", ["AC KS", "KS AC"])
def test_a_card_at_home_cannot_be_corrected(plain, said):
    columns = tuple(tuple(c for c in column if str(c) != "AC") for column in deal(1).columns)
    reading = replace(plain, board=replace(deal(1), columns=columns, foundations=(1, 0, 0, 0)))
    with pytest.raises(ValueError, match="AC is at home"):
        corrected(reading, *cards(said))


def test_a_correction_is_tracked_through_a_whole_game():
    """The kings are drawn with each other's faces, so the naming net is sure and wrong."""

    def picture_of(board):
        return table_picture(with_swapped(board, "KC", "KS"))

    board = deal(1)
    reading = corrected(read_picture(picture_of(board)), *cards("KC KS"))
    deck = CardTemplates.cut_from(reading)
    for move in solve(board, budget=Budget(think=0)).moves:
        if max((board := Rules().play(board, move)).foundations) == 13:
            break
        previous, reading = reading, track(picture_of(board), reading, deck)
        assert (reading.board, reading.doubts) == (board, ())
        deck = deck.improved(reading, previous)


def test_a_settled_doubt_stays_settled_when_the_window_moves(doubtful):
    seen, truth = cards("4D 4H")
    told = corrected(doubtful, seen, truth)
    again = read_picture(moved(told.picture), previous=told)
    assert again.alike(truth) == (truth,)
    assert all(ours in again.alike(true) for ours, true in differences(again, told.board))


@pytest.mark.parametrize("said", ["KC KS", "7D 8D", "6S 9H"])
def test_a_deck_taught_by_a_correction_outranks_the_namer(plain, said):
    told = corrected(plain, *cards(said))
    deck = replace(LearnedDeck({}).seeing(told), taught=True)
    again = read_picture(moved(told.picture), decks=[deck])
    assert (again.board, again.doubts) == (told.board, ())
