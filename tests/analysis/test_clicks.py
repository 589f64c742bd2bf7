import threading

import pytest

from assistant.analysis.clicks import CHOICES, Choice, Kind, Scan, by_clicks, choices_after
from assistant.analysis.doubts import Undecided
from assistant.analysis.plan import Plan, Step
from assistant.game import Move, Pile, Rules, deal
from assistant.solver import Budget, solve
from tests.rigs.boards import LATE

CELLS_FIRST = Choice((Kind.HOME, Kind.CARD, Kind.CELL, Kind.EMPTY_COLUMN), Scan.FROM_THE_RIGHT)


def plan_for(board):
    return Plan(board, solve(board, budget=Budget(think=0)).moves, Rules())


@pytest.mark.parametrize("choice", [CHOICES[0], CELLS_FIRST])
def test_each_move_of_the_win_is_what_a_click_would_do(choice):
    plan = by_clicks(plan_for(deal(5)), choice, 60, threading.Event())
    assert all(choice.explains(step, plan.rules) for step in plan.steps)
    assert plan.rules.play(*plan.steps[-1]).is_won


def test_a_click_rules_out_the_choices_that_would_have_gone_elsewhere():
    left = choices_after(Step(LATE, Move(Pile.COLUMN_2, Pile.CELL_A)), CHOICES, Rules())
    assert CELLS_FIRST in left
    assert all(c.kinds.index(Kind.CELL) < c.kinds.index(Kind.EMPTY_COLUMN) for c in left)


def test_a_search_that_is_called_off_is_no_loss():
    (cancel := threading.Event()).set()
    assert isinstance(by_clicks(plan_for(deal(5)), CELLS_FIRST, 60, cancel), Undecided)
