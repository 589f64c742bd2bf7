"""What `watch` learns of an app, and what the player tells it."""

from dataclasses import replace

from assistant.game import Auto, Move, Pile, Rules, Runs, deal
from assistant.geometry import Side
from assistant.live.controls import Action, Settings
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import Profile, profile_for
from tests.rigs.labels import with_swapped
from tests.rigs.paper_desktop import GAME, PaperDesktop
from tests.rigs.paper_watch import PaperWatch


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
    again = profile_for(replace(GAME, title="FreeCell #12"), (), apps, Overrides())
    assert (again.rules, again.foundations.value) == (Rules(Runs.SINGLE, 4), Side.LEFT)
    assert profile_for(replace(GAME, title="Another game"), (), apps, Overrides()) == Profile()


def test_the_cards_outrank_a_saved_side():
    board = Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A))
    name = profile_for(GAME, (), {}, Overrides()).name
    it = PaperWatch(
        PaperDesktop(board), settings=Settings(apps={name: Overrides(foundations=Side.LEFT)})
    )
    it.run(iter(()))
    assert it.hint.board == board
    assert it.controls.settings.apps == {name: Overrides(foundations=Side.RIGHT)}


def test_the_play_button_does_not_save_what_a_slip_of_the_players_has_taught():
    it = PaperWatch(PaperDesktop(deal(5), Rules(runs=Runs.SINGLE)))

    def player():
        while it.status.rules.runs is not Runs.SINGLE:
            yield from it.follow()
        it.controls.act(Action.PLAY)
        yield 3

    it.run(player())
    assert list(it.controls.settings.apps.values()) == [Overrides(gesture=Gesture.DRAG)]
