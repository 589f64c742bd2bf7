from assistant.analysis.plan import Plan
from assistant.analysis.study import Study
from assistant.game import Auto, Card, Goal, Move, Pile, Rules, deal
from assistant.solver import Budget, solve
from tests.rigs.labels import with_swapped


def test_the_line_has_the_players_moves_alone_and_another_move_replaces_its_rest():
    rules = Rules(auto=Auto.SAFE)
    plan = Plan(deal(1), solve(deal(1), rules, Budget(think=0)).moves, rules)
    study = Study(deal(1), rules).continued(plan)
    assert (len(study.line), study.plan) == (plan.length, plan)
    assert study.turned_to(999).board.is_won
    assert study.playing(plan.moves[0]) == study.turned_to(1)
    strayed = study.playing(Move(Pile.COLUMN_1, Pile.CELL_D))
    assert (len(strayed.line), strayed.plan, strayed.turned_to(-1).board) == (1, None, deal(1))


def test_a_correction_settles_one_card_and_leaves_the_others_in_doubt():
    spade, club, heart = kings = tuple(map(Card.parse, ("KS", "KC", "KH")))
    study = Study(deal(1), Rules(), (kings,)).corrected(spade, club)
    assert (study.board, study.doubts) == (with_swapped(deal(1), "KS", "KC"), ((spade, heart),))


def test_a_goal_that_is_met_after_its_limit_is_late():
    def after_three_moves(limit):
        study = Study(deal(1), Rules(goal=Goal.parse("AC"), within=limit))
        for target in (Pile.CELL_A, Pile.CELL_B, Pile.HOME):
            study = study.playing(Move(Pile.COLUMN_6, target))
        return study

    assert after_three_moves(2).is_late
    assert after_three_moves(3).is_goal_met
    assert not after_three_moves(3).playing(Move(Pile.COLUMN_1, Pile.CELL_C)).is_late
