"""What `watch` learns of an app, and what the player tells it."""

from dataclasses import replace

import pytest

from assistant.analysis.history import History
from assistant.game import Auto, Board, Move, Pile, Rules, Runs, Suit, deal
from assistant.geometry import Side
from assistant.live import adviser
from assistant.live.adviser import ONLY_IF_GREEDY, Adviser
from assistant.live.controls import Action, Settings
from assistant.live.events import Lost
from assistant.live.habits import after_turns
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import Profile, profile_for
from assistant.solver import Unsolvable
from tests.rigs.labels import with_swapped
from tests.rigs.paper_desktop import GAME, PaperClock, PaperDesktop, paper_lookout
from tests.rigs.paper_watch import PaperWatch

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


def test_a_run_that_snaps_back_brings_single_cards_until_one_is_taken():
    paper = PaperDesktop(deal(5), Rules(runs=Runs.SINGLE))
    it = PaperWatch(paper)

    def player():
        while it.hint.move.count == 1:
            yield from it.follow()
        run = it.hint
        yield from it.follow()
        assert (it.hint.move.count, it.status.rules.runs) == (1, Runs.SINGLE)
        assert "snapped back" in it.status.note
        paper.rules = Rules()
        yield from it.drag(run.grab, run.drop)
        assert it.status.rules.runs is not Runs.SINGLE

    it.run(player())


def test_a_run_that_is_put_down_elsewhere_teaches_nothing():
    it = PaperWatch(PaperDesktop(deal(5)))

    def player():
        while it.hint.move.count == 1:
            yield from it.follow()
        run = it.hint
        yield from it.drag(run.grab, run.grab)
        assert (it.hint, it.status.rules) == (run, Rules())

    it.run(player())


def test_two_clicks_in_an_app_that_drags_are_no_refusal():
    it = PaperWatch(PaperDesktop(deal(5)))

    def player():
        while it.hint.move.count == 1:
            yield from it.follow()
        yield from it.click(it.hint.grab)
        yield from it.click(it.hint.drop)
        it.controls.act(Action.LEVEL)
        yield
        assert it.status.rules.runs is Runs.DOUBLING

    it.run(player())


def test_a_refused_cell_swaps_the_sides_and_a_refused_ace_tries_another_foundation():
    paper = PaperDesktop(deal(1))
    paper.release = lambda button: None
    it = PaperWatch(paper)

    def player():
        while not it.hint.move.target.is_cell:
            paper.make(it.hint.move)
            yield
        drop = it.hint.drop
        yield from it.follow()
        assert (it.status.foundations, it.hint.drop.x > drop.x) == (Side.LEFT, True)
        paper.lay(with_swapped(deal(1), "AC", "6S"))
        yield
        drop = it.hint.drop
        yield from it.follow()
        assert (it.hint.move.target, it.hint.drop.x > drop.x) == (Pile.HOME, True)

    it.run(player())


@pytest.mark.parametrize("app", Auto)
@pytest.mark.parametrize("believed", Auto)
def test_learns_what_the_app_sends_home(app, believed):
    rules, history, profile = Rules(auto=app), History(), Profile(auto=believed)
    board, reading = RUN_FIRST, paper_lookout(PaperDesktop(RUN_FIRST), PaperClock()).look()
    history.note(board, (), by_hand=False, at_once=False)
    for source, target, count in [("1", "2", 3), ("3", "a", 1), ("4", "b", 1), ("5", "c", 1)]:
        board = rules.play(board, Move(Pile(source), Pile(target), count))
        for move in rules.automatic_moves(board):
            board = rules.play(board, move)
        assert history.note(board, (), by_hand=True, at_once=False)
        profile = after_turns(profile, history.turns, reading)
    # No card of this game could go home rashly, so nothing tells greedy from safe.
    assert (profile.auto is Auto.NONE) == (app is Auto.NONE)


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
    history, safe = History(), Profile(auto=Auto.SAFE)
    history.note(board, (), by_hand=True, at_once=False)
    for cell in (Pile.CELL_A, Pile.CELL_B):
        board = Rules().play(board, Move(Pile.COLUMN_2, cell))
        history.note(board, (), by_hand=True, at_once=False)
    reading = paper_lookout(PaperDesktop(RUN_FIRST), PaperClock()).look()
    assert after_turns(safe, history.turns, reading).auto is Auto.SAFE


def test_a_rash_card_sent_home_means_greedy():
    paper = PaperDesktop(deal(3), Rules(auto=Auto.GREEDY))
    it = PaperWatch(paper)

    def player():
        while max(paper.board.foundations) - min(paper.board.foundations) < 5:
            yield from it.follow()
        assert it.status.rules.auto is Auto.GREEDY

    it.run(player())


def test_the_panels_rules_outrank_flags_and_are_kept_for_that_app():
    it = PaperWatch(PaperDesktop(deal(1)), flags=Overrides(runs=Runs.CLASSIC, cells=3))

    def player():
        drop = it.hint.legs[0].target
        it.controls.ask(Overrides(runs=Runs.SINGLE))
        it.controls.ask(Overrides(foundations=Side.LEFT))
        yield
        assert (it.status.rules, it.status.foundations) == (Rules(Runs.SINGLE, 3), Side.LEFT)
        assert not it.hint.move.target.is_cell or it.hint.legs[0].target != drop

    it.run(player())
    apps = it.controls.settings.apps
    assert "FreeCell" not in "".join(apps)
    again = profile_for(replace(GAME, title="FreeCell #12"), (), apps)
    assert (again.runs, again.cells, again.foundations) == (Runs.SINGLE, 4, Side.LEFT)
    assert profile_for(replace(GAME, title="Another game"), (), apps) == Profile()


def test_the_cards_outrank_a_saved_side():
    board = Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A))
    name = profile_for(GAME, (), {}).name
    it = PaperWatch(PaperDesktop(board), Settings(apps={name: Overrides(foundations=Side.LEFT)}))
    it.run(iter(()))
    assert it.hint.board == board
    assert it.controls.settings.apps == {name: Overrides(foundations=Side.RIGHT)}


def test_a_guessed_rule_never_makes_a_game_lost(monkeypatch):
    def decide(board, doubts, rules, *others, decide=adviser.decide):
        return Unsolvable(1) if rules.auto is Auto.GREEDY else decide(board, doubts, rules, *others)

    monkeypatch.setattr(adviser, "decide", decide)
    clock, greedy = PaperClock(), Profile(auto=Auto.GREEDY, suits=tuple(Suit))
    reading, advise = (
        paper_lookout(PaperDesktop(deal(1)), clock).look(),
        Adviser(Overrides(), clock.stop).advise,
    )
    assert advise(reading, greedy) == Lost(deal(1))
    assert advise(reading, replace(greedy, is_auto_guessed=True)) == ONLY_IF_GREEDY
