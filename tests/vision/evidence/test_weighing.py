"""The evidence that a picture holds against itself, given doubts that the tests make up."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from assistant.game import DECK, Card, Suit, deal
from assistant.vision import read
from assistant.vision.evidence.analogy import by_analogy
from assistant.vision.evidence.deals import by_deal
from assistant.vision.evidence.inks import by_ink
from tests.rigs.labels import FIXTURES, picture_in, unnumbered, with_swapped
from tests.rigs.layouts import App, practice_face

BLACK, RED, GREEN, BLUE = (0, 0, 0), (30, 20, 200), (40, 130, 10), (200, 50, 20)
BOARD = deal(3)


@cache
def plain():
    return read(App().picture(BOARD))


def cards(names):
    return tuple(map(Card.parse, names.split()))


def doubting(names, face=practice_face, *, swapped=False):
    """With these cards in doubt, and if asked in each other's places."""
    board = with_swapped(BOARD, *names.split()) if swapped else BOARD
    reading = replace(plain(), doubts=(cards(names),), picture=App(face=face).picture(board))
    return reading, reading.shown()


def analogy(names, **looks):
    return by_analogy(*doubting(names, **looks), [cards(names)])


def against(evidence, name):
    return {DECK[n] for n in np.flatnonzero(evidence.get(Card.parse(name), 0))}


def ranks_only(inks):
    def face(card, width, height):
        pixels = practice_face(card, width, height)
        pixels[3:-3, width // 4 : -3] = pixels[width // 4 + 2 : -3, 3:-3] = 255
        inked = 1 - pixels.min(axis=2, keepdims=True) / 255
        return (255 * (1 - inked) + inked * inks[card.suit]).astype(np.uint8)

    return face


@pytest.mark.parametrize(
    ("inks", "ruled_out"),
    [
        ((BLACK, RED, RED, BLACK), {Suit.DIAMONDS, Suit.HEARTS}),
        ((GREEN, BLUE, RED, BLACK), {Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES}),
        ((RED, RED, BLACK, BLACK), {Suit.HEARTS, Suit.SPADES}),
        ((BLACK,) * 4, set()),
    ],
)
def test_ink_rules_out_the_suits_that_this_deck_prints_otherwise(inks, ruled_out):
    evidence = by_ink(*doubting("JC JD JH JS", ranks_only(inks)))
    assert {card.suit for card in against(evidence, "JC")} == ruled_out


def test_covered_suits_keep_their_colours():
    seen = read(picture_in(FIXTURES / "screens/aisleriot-ornamental-mid.png"))
    assert seen.doubts
    assert all(len({card.suit.is_red for card in group}) == 1 for group in seen.doubts)


@pytest.mark.parametrize("names", ["QC QS", "AD AH", "5H 6H"])
def test_analogy_tells_two_cards_apart_either_way_round(names):
    one, other = names.split()
    assert against(analogy(names), one) == set(cards(other))
    assert against(analogy(names, swapped=True), one) == set(cards(one))


def test_analogy_is_silent_on_cards_that_look_the_same():
    assert not against(analogy("QC QS", face=ranks_only((BLACK, RED, RED, BLACK))), "QC")


@pytest.mark.parametrize("number", [1, 617, 7_776_669, 2**31 - 1])
def test_a_numbered_deal_names_a_buried_card(number):
    board = deal(number)
    one, other = (str(column[0]) for column in board.columns[:2])
    guess = replace(
        plain(), board=with_swapped(board, one, other), doubts=(cards(f"{one} {other}"),)
    )
    assert set(DECK) - against(by_deal(guess), other) == set(cards(one))


def test_a_shuffle_that_is_no_numbered_deal_settles_nothing():
    assert not by_deal(replace(plain(), board=unnumbered(3), doubts=(cards("AC AS"),)))


def test_a_card_that_may_have_been_moved_is_not_named_by_its_deal():
    """In deal 1 the five of clubs is buried. Here a black five lies on a red six, as by a move."""
    columns = [[card for card in column if str(card) != "5S"] for column in deal(1).columns]
    next(column for column in columns if str(column[-1]) == "6H").append(Card.parse("5S"))
    board = replace(deal(1), columns=tuple(map(tuple, columns)))
    reading = replace(plain(), board=board, doubts=(cards("5C 5S"),))
    assert not against(by_deal(reading), "5S")
