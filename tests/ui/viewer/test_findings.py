import threading

from assistant.analysis.study import Study
from assistant.game import Card, Goal, Rules, deal
from assistant.ui.viewer import findings
from tests.rigs.boards import SAVED_BY_TAKING_BACK


def thought_about(study):
    found = findings.Findings()
    while job := found.next_job(study):
        job(threading.Event())
    return found


def said_of(study):
    found = thought_about(study)
    return " ".join(findings.sentences(study, found, shows_answers=True, has_moved=True))


def test_a_goal_says_nothing_of_whether_the_game_can_be_won():
    in_reach, missed = (Study(deal(1), Rules(goal=Goal.parse("AC"), within=n)) for n in (3, 2))
    assert "keeps the win" not in said_of(in_reach)
    assert "leads to the goal" in said_of(in_reach)
    assert said_of(missed).strip() == "No line of play meets the goal from here."


def test_a_loss_says_that_taking_a_card_back_would_save_it():
    assert "would save it" in said_of(Study(SAVED_BY_TAKING_BACK, Rules()))


def test_no_arrow_shows_a_move_of_another_order_of_the_cards():
    aces = (Card.parse("AS"), Card.parse("6S"))
    study = Study(deal(1), Rules(goal=Goal.parse("AS"), within=1), (aces,))
    assert "in another order" in said_of(study)
    assert findings.scene(study, thought_about(study), None, shows_answers=True).move is None
