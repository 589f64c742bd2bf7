import threading

from assistant.analysis.verdicts import verdicts_on
from assistant.game import Auto, Card, Goal, Rules, deal
from tests.rigs.boards import on_the_brink


def test_no_move_is_said_to_lose_on_a_guess():
    _, board, blunder = on_the_brink()
    buried = tuple(map(Card.parse, ("JD", "2D", "9H", "JC")))
    assert verdicts_on(board, (), Rules(), threading.Event()).loses(blunder)
    assert not verdicts_on(board, [buried], Rules(), threading.Event()).losing


def test_a_guess_at_what_the_app_sends_home_makes_no_move_lose():
    question = deal(1), (), Rules(goal=Goal.parse("AC"), within=2), threading.Event()
    assert len(verdicts_on(*question).losing) == 8
    assert len(verdicts_on(*question, other_autos=[Auto.SAFE]).losing) == 7
