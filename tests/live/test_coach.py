import re

import pytest

from assistant.analysis.history import History, steps_between
from assistant.analysis.plan import Plan
from assistant.game import Auto, Board, Card, Move, Pile, Rules, deal
from assistant.hints.wording import reason_for
from tests.rigs.boards import verdict

BOARD = Board.parse("""
    Foundations: H-8 C-8 D-8 S-8
    Freecells: KC - - -
    : KD 9S JH TC
    : QS
    : KH TS JD
    : KS JC TD
    : 9H 9D 9C QH
    : JS QD
    : TH QC
    :
""")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1b 12 1h", "uncovers the 9♠ in 2 moves"),
        ("5b 5h", "uncovers the 9♣"),
        ("2b 1c", "empties column 2"),
        ("6b 6c 1d", "empties column 6 in 2 moves"),
        ("a8 1b", "frees a cell"),
        ("32 12", "makes a place for the 10♣"),
        ("6b 7c 76", "uncovers the J♠, to take the 10♥"),
        ("3b 1c", "uncovers the 10♠"),
    ],
)
def test_a_reason_comes_from_the_line(line, reason):
    moves = tuple(Move(Pile(source), Pile(target)) for source, target in line.split())
    assert reason_for(Plan(BOARD, moves)) == reason


@pytest.mark.parametrize("number", range(1, 6))
def test_every_promise_comes_true(number):
    steps = Plan(deal(number), verdict(deal(number)).moves).steps
    for made, step in enumerate(steps[:-1]):
        reason = reason_for(Plan(step.board, tuple(later.move for later in steps[made:])))
        moves = int(found[1]) if (found := re.search(r"in (\d) moves", reason)) else 1
        pile = Rules().play(*steps[made + moves - 1]).cards(step.move.source)
        if reason.startswith("uncovers"):
            assert reason.startswith(f"uncovers the {pile[-1].name}")
        elif not reason.startswith("makes a place"):
            assert not pile


@pytest.mark.parametrize("number", range(1, 4))
def test_the_history_has_a_turn_for_each_move_of_the_players(number):
    app, history, board, made = Rules(auto=Auto.SAFE), History(), deal(number), 0
    plan = Plan(board, verdict(board).moves)
    history.note(board, (), by_hand=False, at_once=False)
    while plan.moves and made < 25:
        board, made = app.play(board, plan.moves[0]), made + 1
        assert history.note(board, (), by_hand=True, at_once=False)
        for move in app.automatic_moves(board):
            board = app.play(board, move)
            assert history.note(board, (), by_hand=False, at_once=True)
        plan = plan.adapted(board, Rules())
    assert len(history.turns) == made
    assert not history.note(history.turns[3].step.board, (), by_hand=False, at_once=False)
    assert len(history.turns) == 3
    assert not history.note(deal(9), (), by_hand=False, at_once=False)
    assert not history.turns


def test_a_card_moved_back_by_hand_is_no_undo():
    there, history = Rules().play(BOARD, Move(Pile.COLUMN_4, Pile.CELL_B)), History()
    for board in (BOARD, there, BOARD):
        history.note(board, (), by_hand=True, at_once=False)
    assert [turn.step.cards for turn in history.turns] == [(Card.parse("TD"),)] * 2


def test_two_quick_moves_are_both_found():
    moves = Move(Pile.COLUMN_1, Pile.CELL_B), Move(Pile.COLUMN_1, Pile.COLUMN_2)
    after = Rules().play(Rules().play(BOARD, moves[0]), moves[1])
    assert tuple(step.move for step in steps_between(BOARD, after)) == moves
