import pytest

from assistant.analysis.history import History
from assistant.analysis.plan import Step
from assistant.game import Auto, Board, Move, Pile, Rules, Runs, deal
from assistant.geometry import Side
from assistant.profiles.learning import Outcome, learned, ways_to_save
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import Profile, Source
from assistant.profiles.refusals import Attempt, TopRow, next_way

BARE_TOP_ROW = TopRow(Side.RIGHT, False, (None,) * 4)
DRAGS = Profile().believing(Overrides(gesture=Gesture.DRAG), Source.PROFILE_FILE)
RUN_FIRST = Board.parse("""
    Foundations: H-6 C-7 D-7 S-7
    : KC KD KH KS 7H TS 9H 8S
    : QC 8H JH
    : QD 8D JC
    : QH 8C JS
    : QS 9C TC
    : 9D JD
    : TD 9S
    : TH
""")


RUN = Step(RUN_FIRST, Move(Pile.COLUMN_1, Pile.COLUMN_2, 3))


def after_moves(profile, board, moves, app):
    history = History(board)
    for move in moves:
        board = app.play(board, move)
        for automatic in app.automatic_moves(board):
            board = app.play(board, automatic)
        history, went_on = history.after(board, (), Rules(), by_hand=True, at_once=False)
        assert went_on
        profile = learned(profile, Outcome(None, board, history.turns, BARE_TOP_ROW))
    return profile


def refused(profile, step, times=1, **how):
    earlier = []
    for _ in range(times):
        attempt = Attempt(step, next_way(profile, step, BARE_TOP_ROW, earlier), None, **how)
        profile = learned(profile, Outcome(attempt, None, (), BARE_TOP_ROW, refused=tuple(earlier)))
        earlier.append(attempt)
    return profile


@pytest.mark.parametrize("app", Auto)
@pytest.mark.parametrize("believed", Auto)
def test_learns_what_the_app_sends_home(app, believed):
    profile = Profile().believing(Overrides(auto=believed), Source.SETTINGS)
    moves = [RUN.move, *(Move(Pile(a), Pile(b)) for a, b in ("3a", "4b", "5c"))]
    profile = after_moves(profile, RUN_FIRST, moves, Rules(auto=app))
    # No card of this game could go home rashly, so nothing tells greedy from safe.
    assert (profile.auto.value is Auto.NONE) == (app is Auto.NONE)


def test_a_card_that_only_some_safe_rules_send_says_nothing():
    """Aisleriot leaves the 7♣ here, since the spades lag behind."""
    board = Board.parse("""
        Foundations: H-6 C-6 D-6 S-2
        : KC KD KH KS QC QD QH QS JC JD JH JS 3S 4S 5S 6S 7S 7D 7H 8C
        : TC TD TH TS 9C 9D 9H 9S 8D 8H 8S
        : 7C
        :
        :
        :
        :
        :
    """)
    safe = Profile().believing(Overrides(auto=Auto.SAFE), Source.PROFILE_FILE)
    moves = [Move(Pile.COLUMN_2, cell) for cell in (Pile.CELL_A, Pile.CELL_B)]
    assert after_moves(safe, board, moves, Rules()).auto.value is Auto.SAFE


def test_the_players_refusal_counts_at_once_and_the_mouses_at_the_second_try():
    assert refused(DRAGS, RUN, by_player=True).runs.value is Runs.SINGLE
    assert refused(DRAGS, RUN, by_player=False).runs.value is Runs.DOUBLING
    twice = refused(DRAGS, RUN, times=2)
    assert ways_to_save(twice) == Overrides(runs=Runs.SINGLE)


def test_nothing_is_learned_against_a_flag():
    flagged = DRAGS.believing(Overrides(runs=Runs.CLASSIC, foundations=Side.RIGHT), Source.FLAG)
    to_a_cell = Step(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A))
    assert refused(flagged, RUN, by_player=True).runs.value is Runs.CLASSIC
    assert refused(flagged, to_a_cell, by_player=True) == flagged
