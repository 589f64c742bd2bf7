import pytest

from assistant.analysis.history import Gap, History, steps_between
from assistant.analysis.plan import Plan
from assistant.analysis.review import WayBack, way_back
from assistant.game import Auto, Card, Move, Pile, Rules, deal, describe
from tests.rigs.boards import LATE, on_the_brink, verdict
from tests.rigs.labels import with_swapped

RULES = Rules()


def seeing(history, *boards, by_hand=True, at_once=False):
    for board in boards:
        history, _ = history.after(board, (), RULES, by_hand=by_hand, at_once=at_once)
    return history


def played(board, moves):
    for source, target in moves.split():
        board = RULES.play(board, Move(Pile(source), Pile(target)))
    return board


@pytest.mark.parametrize("number", range(1, 4))
def test_there_is_a_turn_for_each_move_of_the_players(number):
    app, board, made = Rules(auto=Auto.SAFE), deal(number), 0
    plan, history = Plan(board, verdict(board).moves, RULES), History(board)
    while plan.moves and made < 25:
        board, made = app.play(board, plan.moves[0]), made + 1
        history = seeing(history, board)
        for move in app.automatic_moves(board):
            board = app.play(board, move)
            history = seeing(history, board, by_hand=False, at_once=True)
        plan = plan.adapted(board, RULES)
    assert len(history.turns) == made
    history, went_on = history.after(
        history.turns[3].board, (), RULES, by_hand=False, at_once=False
    )
    assert (len(history.turns), went_on) == (3, False)
    assert not seeing(history, deal(9)).entries


def test_a_card_moved_back_by_hand_is_no_undo():
    boards = LATE, played(LATE, "1a"), LATE
    assert [turn.step.cards for turn in seeing(History(), *boards).turns] == [
        (Card.parse("7S"),)
    ] * 2
    assert not seeing(History(), *boards, by_hand=False).turns


def test_two_quick_moves_are_both_found():
    steps = steps_between(deal(1), played(deal(1), "1a 1b"), RULES)
    assert [step.cards for step in steps] == [(Card.parse("6S"),), (Card.parse("6D"),)]


def test_unseen_moves_leave_a_gap_that_an_undo_can_cross():
    first, far = played(deal(1), "1a"), played(deal(1), "1a 2b 3c 4d")
    history = seeing(History(), deal(1), first, far)
    assert (history.entries[1:], history.turns) == ((Gap(first),), [])
    assert len(seeing(history, first).turns) == 1


def test_a_guess_that_proves_wrong_is_put_right_in_the_past_too():
    guess, doubts = with_swapped(deal(1), "6D", "9C"), [(Card.parse("6D"), Card.parse("9C"))]
    history, _ = History(guess, doubts).after(
        played(guess, "3a"), doubts, RULES, by_hand=True, at_once=False
    )
    history = seeing(history, played(deal(1), "3a 1b"))
    assert [turn.board for turn in history.turns] == [deal(1), played(deal(1), "3a")]


def test_the_losing_move_is_named_from_beyond_a_gap_though_the_undos_are_unknown():
    _, board, blunder = on_the_brink()
    lost = RULES.play(board, blunder)
    history = seeing(History(), board, lost)
    assert way_back(history, RULES) == WayBack(1, describe(board, blunder))
    with_gap = History(lost, (), (*history.entries, Gap(lost)))
    assert way_back(with_gap, RULES) == WayBack(None, describe(board, blunder))
