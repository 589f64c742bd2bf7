from assistant.analysis.outlook import hedged, keeps_winnable, quick_plan
from assistant.analysis.plan import Plan
from assistant.game import Rules
from tests.rigs.boards import on_the_brink
from tests.rigs.labels import with_swapped


def test_a_hedge_passes_over_a_move_that_loses_another_possible_board():
    _, other, blunder = on_the_brink()
    covered = [card for column in other.columns for card in column[:-2]]
    for pair in ((a, b) for a in covered for b in covered if a < b):
        guess = with_swapped(other, *map(str, pair))
        if rest := quick_plan(Rules().play(guess, blunder), Rules()):
            move = hedged(Plan(guess, (blunder, *rest.moves), Rules()), [pair], ()).moves[0]
            if move != blunder:
                break
    assert all(keeps_winnable(move, board, Rules()) for board in (guess, other))
