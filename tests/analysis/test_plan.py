import pytest

from assistant.analysis.doubts import decide
from assistant.game import Auto, Move, Pile, Rules, Runs, deal
from assistant.solver import Budget

RULES, QUICK = Rules(), Budget(think=0)


def plan_for(number):
    return decide(deal(number), (), RULES, QUICK)


@pytest.mark.parametrize("number", range(1, 9))
@pytest.mark.parametrize("app", [Rules(), Rules(auto=Auto.SAFE)], ids=["manual", "safe"])
def test_following_a_plan_only_shortens_it(number, app):
    plan = plan_for(number)
    while plan.moves:
        board = app.play(plan.board, plan.moves[0])
        for move in app.automatic_moves(board):
            board = app.play(board, move)
        before, plan = len(plan.moves), plan.adapted(board, RULES)
        assert len(plan.moves) < before
    assert plan.board.is_won


def test_another_cell_does_as_well():
    plan = next(plan for plan in map(plan_for, range(1, 50)) if plan.moves[0].target.is_cell)
    other = Pile.CELL_D if plan.moves[0].target is not Pile.CELL_D else Pile.CELL_A
    board = RULES.play(plan.board, Move(plan.moves[0].source, other))
    assert len(plan.adapted(board, RULES).moves) < len(plan.moves)


def test_a_plan_does_not_outlive_its_deal_or_its_rules():
    plan = plan_for(1)
    assert any(move.count > 1 for move in plan.moves)
    assert plan.adapted(deal(2), RULES) is None
    assert plan.adapted(deal(1), Rules(runs=Runs.SINGLE)) is None
