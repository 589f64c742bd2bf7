from assistant.analysis.doubts import Undecided, decide
from assistant.game import Card, Rules, deal
from assistant.solver import Budget, Unsolvable
from tests.rigs.labels import with_swapped

RULES, QUICK = Rules(), Budget(think=0)


def test_a_lost_guess_gives_way_to_another_possible_board():
    lost = deal(11982)
    assert isinstance(decide(lost, (), RULES, QUICK), Unsolvable)
    plan = decide(lost, [(Card.parse("AH"), Card.parse("7S"))], RULES, QUICK)
    assert plan.board == with_swapped(lost, "AH", "7S")


def test_lost_only_if_every_possible_board_was_tried():
    """With no cells, deal 1 is lost however its jacks and kings lie."""
    pairs = [tuple(map(Card.parse, pair.split())) for pair in ("JC JS", "JD JH", "KC KS", "KD KH")]
    no_cells, more = Rules(cells=0), (Card.parse("QD"), Card.parse("QH"))
    assert isinstance(decide(deal(1), pairs, no_cells, QUICK), Unsolvable)
    assert isinstance(decide(deal(1), [*pairs, more], no_cells, QUICK), Undecided)


def test_running_out_of_time_is_not_losing():
    assert isinstance(decide(deal(11982), (), RULES, Budget(limit=0)), Undecided)
