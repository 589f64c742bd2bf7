import pytest

from assistant.analysis.plan import Plan
from assistant.game import Auto, Rules, deal, standard_notation
from assistant.game.written_moves import moves_in
from assistant.solver import Budget, solve
from tests.rigs.boards import SAVED_BY_TAKING_BACK


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (deal(1), Rules()),
        (deal(2), Rules(auto=Auto.SAFE)),
        (SAVED_BY_TAKING_BACK, Rules(take_back=True)),
    ],
)
def test_a_line_reads_back_with_or_without_the_apps_own_moves(board, rules):
    steps = Plan(board, solve(board, rules, Budget(think=0)).moves, rules).steps
    own = [step for n, step in enumerate(steps) if not (n and rules.is_automatic(*step))]
    for listed in (steps, own):
        text = " ".join(standard_notation(*step) for step in listed)
        assert list(moves_in(text, board, rules)) == own


def test_moves_may_be_numbered_in_capitals_with_commas_and_comments():
    clean, typed = "1a 2b 6c", "# deal 1\r\n1. 1A, 2. 2B;\r\n3) 6c  # hmm"
    assert list(moves_in(typed, deal(1), Rules())) == list(moves_in(clean, deal(1), Rules()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1a 2a", "move 2, '2a'.*not free"), ("1a 9z", "as in 3a"), ("1a " * 1001, "over 1000")],
    ids=["illegal", "no move", "too many"],
)
def test_a_bad_move_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        list(moves_in(text, deal(1), Rules()))
