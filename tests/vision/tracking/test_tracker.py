from dataclasses import replace

import numpy as np
import pytest

from assistant.game import Card, Move, Pile, Rules, deal
from assistant.solver import Budget, solve
from assistant.vision import read
from assistant.vision.tracking import tracker
from assistant.vision.tracking.changes import is_unchanged
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track
from tests.rigs.labels import table_picture, with_swapped


@pytest.fixture(scope="module")
def first():
    return read(table_picture(deal(1)))


def tracked(picture, reading):
    return track(picture, reading, CardTemplates.cut_from(reading))


def test_follows_a_whole_game_and_its_undoing_by_templates_alone(first):
    boards = [deal(1)]
    for move in solve(deal(1), budget=Budget(think=0)).moves:
        boards.append(Rules().play(boards[-1], move))
    reading, deck = first, CardTemplates.cut_from(first)
    for board in boards[1:] + boards[::-4]:
        previous, reading = reading, track(table_picture(board), reading, deck)
        assert (reading.board, reading.doubts) == (board, ())
        deck = deck.improved(reading, previous)


def test_a_mark_over_a_card_is_a_change_unless_it_is_ignored(first):
    picture, mark = first.picture.copy(), first.cards[Card.parse("9H")].grown(5)
    picture[mark.top : mark.bottom, mark.left : mark.right] = (0, 215, 255)
    assert tracked(picture, first) is None
    assert not is_unchanged(picture, first)
    assert is_unchanged(picture, first, [mark])


def test_a_clock_beside_the_piles_is_no_change(first):
    picture = first.picture.copy()
    picture[first.area.bottom + 2 :] = 255
    assert is_unchanged(picture, first)


def test_a_moved_window_calls_for_first_sight(first):
    assert tracked(np.roll(first.picture, 40, axis=1), first) is None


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


def test_the_old_game_does_not_name_the_look_alikes_of_a_new_deal(first):
    """Here the covered black aces look the same, and the new deal has them the other way round."""
    clubs, spades = (first.shown()[Card.parse(name)] for name in ("AC", "AS"))
    rows = min(clubs.height, spades.height)

    def with_aces_alike(board):
        picture = table_picture(board)
        for place in (clubs, spades):
            picture[replace(place, height=rows).slices] = first.picture[
                replace(clubs, height=rows).slices
            ]
        return picture

    board = with_swapped(deal(1), "AC", "AS")
    for one, other in (("JD", "2D"), ("9H", "JC"), ("5D", "7H"), ("7C", "5H")):
        board = with_swapped(board, one, other)
    known = replace(first, picture=with_aces_alike(deal(1)))
    assert tracked(with_aces_alike(board), known) is None


def test_a_change_deep_in_a_column_that_a_move_touched_is_not_missed(first):
    after = Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A))
    swapped = with_swapped(after, "KD", "4C")
    assert tracked(table_picture(swapped), first).board == swapped


def test_a_false_match_just_above_a_covered_card_does_not_hide_it(monkeypatch):
    """In a tight column, a card's first ink is little enough to be found where it is not."""
    before = read(table_picture(board := with_swapped(deal(1), "8D", "6S")))
    nine, eight, search = Card.parse("9C"), Card.parse("8D"), tracker._search
    false = tracker._Match(before.cards[nine].moved(0, -7).corner, eight)

    def with_a_false_match(picture, place, *others):
        return search(picture, place, *others) + [false] * (place.left == false.corner.x)

    monkeypatch.setattr(tracker, "_search", with_a_false_match)
    after = Rules().play(board, Move(Pile.COLUMN_1, Pile.COLUMN_2))
    picture = table_picture(after)
    picture[replace(read(picture).cards[eight], height=3).slices] = 0  # a deck with dark edges
    assert tracked(picture, before).board == after
