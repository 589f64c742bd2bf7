from assistant.game import Auto, Card, Move, Pile, Rules, deal
from assistant.profiles.auto_moves import AutoMoves, Safety
from tests.rigs.boards import RASH_EIGHT
from tests.rigs.labels import with_swapped

ACE_FREE = with_swapped(deal(1), "AC", "6S")
ACE = frozenset([Safety.of(Card.parse("AC"), ACE_FREE)])


def test_an_unknown_app_is_likely_to_send_an_ace_and_merely_could_send_a_rash_card():
    unknown = AutoMoves()
    assert (unknown.is_likely(ACE_FREE, Auto.NONE), unknown.may_follow(ACE_FREE)) == (True, True)
    assert (unknown.is_likely(RASH_EIGHT, Auto.SAFE), unknown.may_follow(RASH_EIGHT)) == (
        False,
        True,
    )
    assert unknown.is_likely(RASH_EIGHT, Auto.GREEDY)


def test_an_app_that_has_left_a_card_sends_neither_its_like_nor_a_rash_one():
    assert not any(map(AutoMoves(not_sent=ACE).may_follow, (ACE_FREE, RASH_EIGHT)))


def test_a_card_that_was_just_left_stays_though_its_like_has_been_sent():
    next_board = Rules().play(ACE_FREE, Move(Pile.COLUMN_2, Pile.CELL_A))
    assert AutoMoves(ACE, ACE).may_follow(next_board)
    assert not AutoMoves(ACE, ACE, ACE_FREE).may_follow(next_board)
