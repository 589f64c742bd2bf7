from functools import partial

from assistant.analysis import adviser
from assistant.analysis.adviser import Adviser, Effort
from assistant.analysis.doubts import Undecided, WhyUnproved
from assistant.analysis.review import Lost
from assistant.game import Auto, Board, Goal, Rules, deal
from assistant.solver import Unsolvable


def test_a_guessed_rule_never_makes_a_game_lost(monkeypatch):
    def decide(board, doubts, rules, *others, decide=adviser.decide):
        return Unsolvable(1) if rules.auto is Auto.GREEDY else decide(board, doubts, rules, *others)

    monkeypatch.setattr(adviser, "decide", decide)
    question = deal(1), (), Rules(auto=Auto.GREEDY), Effort.THOROUGH
    assert Adviser().advise(*question) == Lost(deal(1))
    assert Adviser().advise(*question, is_auto_sure=False) == Undecided(WhyUnproved.GUESSED_AUTO)


def test_a_plan_is_kept_except_for_an_app_that_turns_out_to_be_greedy(monkeypatch):
    plan = Adviser().advise(deal(1), (), Rules(), Effort.THOROUGH)
    monkeypatch.setattr(adviser, "decide", lambda *_: Unsolvable(1))
    advise = Adviser().keeping(plan).advise
    assert advise(deal(1), (), Rules(auto=Auto.SAFE), Effort.PROMPT).moves == plan.moves
    assert advise(deal(1), (), Rules(auto=Auto.GREEDY), Effort.PROMPT) == Lost(deal(1))


def test_a_limit_is_not_out_of_reach_if_an_app_that_sends_every_card_home_would_meet_it():
    board = Board.parse("Foundations: H-7 C-K D-K S-J\n: QS KS\n: 8H 9H TH JH QH KH" + "\n:" * 6)
    rules = Rules(goal=Goal.parse("QS"), within=1)
    advise = partial(Adviser().advise, board, (), rules, Effort.THOROUGH)
    assert isinstance(advise(), Lost)
    assert advise(is_auto_sure=False).cause is WhyUnproved.GUESSED_AUTO
