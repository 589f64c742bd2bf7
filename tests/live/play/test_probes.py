from assistant.analysis.outlook import quick_plan
from assistant.analysis.plan import Step
from assistant.game import Rules, deal
from assistant.live.play.probes import is_harmless, with_probe
from assistant.profiles.profile import Profile
from assistant.solver import Solved
from tests.rigs.boards import on_the_brink, verdict


def test_a_probe_cannot_lose_the_game_wherever_the_app_puts_the_card():
    _, board, blunder = on_the_brink()
    assert not is_harmless(Step(board, blunder), Rules())
    for number in range(1, 6):
        plan = with_probe(quick_plan(deal(number), Rules()), Profile())
        assert plan.steps[-1].cards[0].rank == 13
        for move in Rules().moves(plan.board):
            if move.source is plan.moves[0].source:
                assert isinstance(verdict(Rules().play(plan.board, move)), Solved)
