import numpy as np

from assistant.game import DECK, Board, Card, deal
from assistant.geometry import Rect
from assistant.vision.assignment import NEVER, NO_CARD, SURE, Observation, assign
from assistant.vision.evidence.memory import with_memory
from assistant.vision.reading import Layout

PLACES = tuple(Rect(10 * n, 0, 9, 12) for n in range(16))
LAYOUT = Layout(PLACES[:8], PLACES[8:])
BOARD = deal(1)
ACE_HOME = Board.parse(str(BOARD).replace("H-0", "H-A").replace(" AH", ""))


def observation(place, *looks_like):
    costs = np.full(NO_CARD + 1, 20.0)
    for name in looks_like:
        costs[NO_CARD if name == "-" else DECK.index(Card.parse(name))] = 0
    return Observation(place, PLACES[place], costs)


def columns_of(board, **looks_like):
    return [
        observation(8 + n, *looks_like.get(str(card), str(card)).split())
        for n, column in enumerate(board.columns)
        for card in column
    ]


def assigned(observations):
    return assign(observations, LAYOUT, picture=None)


def doubts(found):
    return [" ".join(map(str, group)) for group in found.reading.doubts]


def test_one_hidden_suit_is_settled_by_elimination():
    found = assigned(columns_of(BOARD, AC="AC AS"))
    assert (found.reading.board, doubts(found)) == (BOARD, [])


def test_two_hidden_suits_are_a_doubt():
    assert doubts(assigned(columns_of(BOARD, AC="AC AS", AS="AC AS"))) == ["AC AS"]


def test_a_ring_of_three_is_a_doubt_though_no_two_could_swap():
    assert doubts(assigned(columns_of(BOARD, JC="JC QC", QC="QC KC", KC="KC JC"))) == ["JC QC KC"]


def test_a_missing_card_is_no_board():
    assert assigned(columns_of(BOARD)[1:]) is None


def test_the_rest_of_the_deck_tells_a_ghost_ace_from_a_real_one():
    ghostly = observation(4, "AH", "-")
    assert assigned([ghostly, *columns_of(BOARD)]).reading.board == BOARD
    assert assigned([ghostly, *columns_of(ACE_HOME)]).reading.board == ACE_HOME


def test_a_card_that_could_be_in_either_of_two_piles_has_no_lead():
    assert assigned(columns_of(BOARD)).count_lead > SURE
    assert assigned([observation(0, "AH", "-"), *columns_of(BOARD, AH="AH -")]).count_lead < SURE


def test_a_card_once_known_stays_known_when_its_suit_is_covered():
    known = assigned(columns_of(BOARD)).reading
    found = assigned(with_memory(columns_of(BOARD, AC="AC AS", AS="AC AS"), known))
    assert (found.reading.board, doubts(found)) == (BOARD, [])


def test_memory_does_not_settle_an_old_doubt():
    hidden = columns_of(BOARD, AC="AC AS", AS="AC AS")
    assert doubts(assigned(with_memory(hidden, assigned(hidden).reading))) == ["AC AS"]


def test_a_foundation_that_looks_like_anything_else_costs_no_legible_card():
    garbled = observation(4, "2H", "3H", "4H", "5H", "6H", "7H", "8H")
    garbled.costs[DECK.index(Card.parse("AH"))] = 8
    assert assigned([garbled, *columns_of(ACE_HOME)]).reading.board == ACE_HOME


def test_memory_does_not_outweigh_what_cannot_be():
    """As in tracking, each card can be one thing only. One is there twice, and one is missing."""
    twice = columns_of(BOARD, AC="AS")
    for each in twice:
        each.costs[each.costs > 0] = NEVER
    assert assigned(with_memory(twice, assigned(columns_of(BOARD)).reading)) is None
