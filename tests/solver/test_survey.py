"""Deals that are dealt and searched in the kernel fare just as those that Python deals."""

import pytest

from assistant.game import LAST_DEAL, Auto, Rules, Runs, Variant, deal
from assistant.solver import Budget, Solved, Unsolvable, solve
from assistant.solver.first_answer import QUICK_ATTEMPTS
from assistant.solver.searches import search_best_first, sift_deals
from assistant.solver.survey import MOST_DEALS, unwon_deals
from assistant.solver.terms import Style
from assistant.solver.weights import TUNED

STYLE = Style(TUNED["quick-1"], greedy=False)


@pytest.mark.parametrize("first", [1, 2**31 - 10, 2**32 - 10, LAST_DEAL - 19])
def test_each_search_takes_the_very_same_steps(first):
    numbers = range(first, first + 20)
    one_by_one = [search_best_first(deal(n), Rules(), STYLE, capacity=512) for n in numbers]
    sifted = sift_deals(numbers, Rules(), STYLE, capacity=512)
    assert sifted.statuses == [outcome.status for outcome in one_by_one]
    assert sifted.expanded == [outcome.expanded for outcome in one_by_one]


@pytest.mark.parametrize(
    ("rules", "first"),
    [
        (Rules(), 11970),
        (Rules(cells=0), 1),
        (Rules(Runs.SINGLE, cells=1), 1),
        (Rules(cells=1, auto=Auto.GREEDY), 1),
        (Rules(auto=Auto.GREEDY), 1930),
        (Rules(game=Variant.FORECELL), 1),
        (Rules(game=Variant.BAKERS, cells=2), 1),
        (Rules(cells=0, take_back=True), 1),
    ],
)
def test_a_survey_has_the_verdicts_of_solve(rules, first):
    numbers, budget = range(first, first + 30), Budget(think=0, limit=100)
    lost = [n for n in numbers if not isinstance(solve(deal(n, rules.game), rules, budget), Solved)]
    unwon = unwon_deals(numbers, rules, budget)
    assert lost
    assert list(unwon) == lost
    assert all(isinstance(verdict, Unsolvable) for verdict in unwon.values())


def test_the_search_has_its_signature():
    """A refactoring keeps this count. New weights or a new heuristic must say what it becomes."""
    capacity = QUICK_ATTEMPTS[0].capacity
    sifted = sift_deals(range(1, MOST_DEALS + 1), Rules(), STYLE, capacity=capacity)
    assert sum(sifted.expanded) == 25_114
