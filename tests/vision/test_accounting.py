import numpy as np

from assistant.game import DECK, Board, Card, deal
from assistant.geometry import Rect
from assistant.vision.assignment import NOTHING, SURE, Sighting, account
from assistant.vision.evidence.memory import remembering
from assistant.vision.reading import Layout

PLACES = tuple(Rect(10 * n, 0, 9, 12) for n in range(16))
LAYOUT = Layout(PLACES[:8], PLACES[8:])
BOARD = deal(1)
ACE_HOME = Board.parse(str(BOARD).replace("H-0", "H-A").replace(" AH", ""))


def sighting(place, *looks_like):
    costs = np.full(NOTHING + 1, 20.0)
    for name in looks_like:
        costs[NOTHING if name == "-" else DECK.index(Card.parse(name))] = 0
    return Sighting(place, PLACES[place], costs)


def columns_of(board, **looks_like):
    return [
        sighting(8 + n, *looks_like.get(str(card), str(card)).split())
        for n, column in enumerate(board.columns)
        for card in column
    ]


def accounted(sightings):
    return account(sightings, LAYOUT, picture=None)


def doubts(found):
    return [" ".join(map(str, group)) for group in found.reading.doubts]


def test_one_hidden_suit_is_settled_by_elimination():
    found = accounted(columns_of(BOARD, AC="AC AS"))
    assert (found.reading.board, doubts(found)) == (BOARD, [])


def test_two_hidden_suits_are_a_doubt():
    assert doubts(accounted(columns_of(BOARD, AC="AC AS", AS="AC AS"))) == ["AC AS"]


def test_a_ring_of_three_is_a_doubt_though_no_two_could_swap():
    assert doubts(accounted(columns_of(BOARD, JC="JC QC", QC="QC KC", KC="KC JC"))) == ["JC QC KC"]


def test_a_missing_card_is_no_board():
    assert accounted(columns_of(BOARD)[1:]) is None


def test_the_rest_of_the_deck_tells_a_ghost_ace_from_a_real_one():
    ghostly = sighting(4, "AH", "-")
    assert accounted([ghostly, *columns_of(BOARD)]).reading.board == BOARD
    assert accounted([ghostly, *columns_of(ACE_HOME)]).reading.board == ACE_HOME


def test_a_card_that_could_be_in_either_of_two_piles_has_no_lead():
    assert accounted(columns_of(BOARD)).shape_lead > SURE
    assert accounted([sighting(0, "AH", "-"), *columns_of(BOARD, AH="AH -")]).shape_lead < SURE


def test_a_card_once_known_stays_known_when_its_suit_is_covered():
    known = accounted(columns_of(BOARD)).reading
    found = accounted(remembering(columns_of(BOARD, AC="AC AS", AS="AC AS"), known))
    assert (found.reading.board, doubts(found)) == (BOARD, [])


def test_memory_does_not_settle_an_old_doubt():
    hidden = columns_of(BOARD, AC="AC AS", AS="AC AS")
    assert doubts(accounted(remembering(hidden, accounted(hidden).reading))) == ["AC AS"]
