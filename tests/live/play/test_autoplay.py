from dataclasses import replace

import numpy as np
import pytest

from assistant.analysis import adviser
from assistant.analysis.doubts import Undecided
from assistant.analysis.review import Lost
from assistant.art.picture import felt
from assistant.art.position import Position
from assistant.game import Auto, Card, Move, Pile, Rules, Runs, deal, describe
from assistant.geometry import Point, Rect, Side
from assistant.hints.hint import Hint
from assistant.live.controls import Settings, Speed
from assistant.live.endings import LOOK_EVERY
from assistant.live.events import StopCause, Won
from assistant.live.play.autoplay import FOR_FLYING_CARDS, MOST_TRIES, Autoplay, DryRun, Orders
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import KnownApp
from assistant.solver import Reason
from tests.rigs.boards import LATE, RASH_EIGHT, on_the_brink
from tests.rigs.labels import with_swapped
from tests.rigs.paper_desktop import GAME, PaperDesktop, paper_session
from tests.rigs.practice_table import as_array

DRAGS = Overrides(gesture=Gesture.DRAG)


class Run:
    def __init__(
        self, paper, apps=(), on_hint=lambda hint: None, flags=DRAGS, settings=None, **orders
    ):
        self.hints, self._on_hint = [], on_hint
        self.session = paper_session(paper, self._tell, apps, settings=settings, flags=flags)
        self.clock, self._driver = (
            self.session.clock,
            Autoplay(self.session, paper.claim, Orders(**orders)),
        )

    @property
    def saved(self):
        (ways,) = self.session.controls.settings.apps.values()
        return ways

    def play(self):
        return self.session.run(self._driver)

    def _tell(self, event):
        if isinstance(event, Hint):
            self.hints.append(event)
            self._on_hint(event)


def played(paper, *others, **named):
    return Run(paper, *others, **named).play()


def click_only(paper):
    """It shows no selection, and a drag does nothing."""
    selected = []

    def release(button):
        if paper.pointer == paper.presses[-1]:
            selected.append(paper.pointer)
        if len(selected) == 2:
            paper.carry(*selected)
            selected.clear()

    paper.release = release


@pytest.mark.parametrize("speed", Speed)
def test_wins(speed):
    paper = PaperDesktop(LATE)
    assert played(paper, speed=speed) == Won()
    assert paper.board.is_won


def test_falls_back_to_single_cards_when_runs_are_refused():
    run = Run(PaperDesktop(deal(5), Rules(runs=Runs.SINGLE)))
    assert run.play() == Won()
    assert sum(hint.move.count > 1 for hint in run.hints) == 2
    assert run.saved.runs is Runs.SINGLE


def test_a_profile_gives_the_rules():
    run = Run(PaperDesktop(LATE), [KnownApp("Paper", overrides=Overrides(runs=Runs.SINGLE))])
    assert run.play() == Won()
    assert all(hint.move.count == 1 for hint in run.hints)


def test_finds_out_that_an_app_is_played_by_clicks():
    paper = PaperDesktop(LATE)
    click_only(paper)
    run = Run(paper, flags=Overrides())
    assert (run.play(), run.saved.gesture) == (Won(), Gesture.CLICK)


def test_a_flag_forbids_trying_the_other_gesture():
    paper = PaperDesktop(LATE)
    click_only(paper)
    assert "did not take" in played(paper, flags=DRAGS).reason


def test_makes_as_many_moves_as_ordered_and_each_only_when_allowed():
    paper, asked = PaperDesktop(deal(1)), []

    def may_move():
        asked.append(len(paper.presses))
        return len(asked) % 3 == 0

    assert played(paper, moves=2, may_move=may_move).cause is StopCause.DONE
    assert (asked, len(paper.presses)) == ([0, 0, 0, 1, 1, 1], 2)


@pytest.mark.parametrize(
    ("flags", "tries"), [(DRAGS, 3), (Overrides(), 5)], ids=["known", "unknown"]
)
def test_an_app_that_takes_no_move_ends_the_run(flags, tries):
    paper = PaperDesktop(deal(1))
    paper.release = lambda button: None
    run = Run(paper, flags=replace(flags, foundations=Side.RIGHT))
    assert "did not take" in run.play().reason
    assert len(run.hints) == tries
    assert len({hint.grab for hint in run.hints[:3]}) == 3, "a retry presses other pixels"


def test_a_lost_game_is_not_touched():
    paper = PaperDesktop(deal(11982))
    assert played(paper) == Lost(deal(11982))
    assert not paper.presses


def test_an_undecided_game_is_not_touched(monkeypatch):
    monkeypatch.setattr(adviser, "decide", lambda *_: Undecided(Reason.TIME))
    paper = PaperDesktop(deal(1))
    assert "may be winnable" in played(paper).reason
    assert not paper.presses


def test_no_game_no_press():
    paper = PaperDesktop(deal(1))
    paper.picture[:] = 90
    assert played(paper).cause is StopCause.NO_BOARD
    assert not paper.presses


def test_a_window_over_the_target_is_not_pressed():
    paper = PaperDesktop(deal(1))

    def cover(hint):
        paper.window_at = lambda point: replace(GAME, handle=2) if point == hint.drop else GAME

    assert "would not reach the game" in played(paper, on_hint=cover).reason
    assert not paper.presses


def test_a_board_that_changes_at_the_last_moment_is_not_pressed():
    paper = PaperDesktop(deal(1))
    assert played(paper, on_hint=lambda hint: paper.picture.fill(90)).cause is StopCause.NO_BOARD
    assert not paper.presses


def test_a_pop_up_between_two_clicks_is_not_pressed():
    paper = PaperDesktop(deal(1))

    def pop_up(button):
        paper.picture[Rect(100, 100, 560, 400).slices] = 230

    paper.release = pop_up
    assert played(paper, flags=Overrides(gesture=Gesture.CLICK)).cause is StopCause.NO_BOARD
    assert len(paper.presses) == 1


def test_a_board_on_the_wallpaper_is_not_pressed():
    paper = PaperDesktop(deal(1))
    paper.window_at = lambda point: None
    assert played(paper).cause is StopCause.OUT_OF_REACH
    assert not paper.presses


@pytest.mark.parametrize("speed", Speed)
@pytest.mark.parametrize("after", [0.3, 0.72, 0.9, 1.4])
@pytest.mark.parametrize("means", ["mouse", "escape"])
def test_it_stops_within_a_fifth_of_a_second_with_the_button_up(speed, after, means):
    paper, asked_at = PaperDesktop(deal(1)), []
    run, release, releases = Run(paper, speed=speed), paper.release, []
    paper.release = lambda button: (releases.append(button), release(button))

    def interrupt():
        if run.clock.now() >= after and paper.presses and not asked_at:
            asked_at.append(run.clock.now())
            paper.move(Point(3, 3)) if means == "mouse" else paper.escape.set()

    run.clock.on_sleep = interrupt
    assert run.play().reason.startswith("Stopped")
    assert run.clock.now() - asked_at[0] < 0.2
    assert len(releases) == len(paper.presses)


def test_a_flick_of_the_mouse_in_mid_drag_stops_it_once_the_card_has_landed():
    paper = PaperDesktop(deal(1))
    run, press = Run(paper), paper.press

    def press_and_flick(button):
        press(button)
        paper.move(Point(3, 3))

    paper.press = press_and_flick
    assert "mouse was moved" in run.play().reason
    assert paper.board == Rules().play(deal(1), run.hints[0].move)


def test_a_shadow_under_the_hint_does_not_hold_it_up():
    paper = PaperDesktop(LATE)
    paper.shadow = 6
    assert played(paper) == Won()


def test_an_ace_tries_all_four_foundations():
    paper = PaperDesktop(with_swapped(deal(1), "AC", "6S"))
    run, drops = Run(paper, flags=replace(DRAGS, foundations=Side.RIGHT)), []
    paper.release = lambda button: drops.append(paper.pointer)
    assert "did not take A♣" in run.play().reason
    places = run.session.game.reading.layout.foundations
    assert all(drop in place for drop, place in zip(drops, places, strict=False))
    assert len(drops) >= len(places)


def test_no_ace_goes_up_before_the_sides_are_known():
    run = Run(PaperDesktop(with_swapped(deal(1), "AC", "6S")), moves=2)
    run.play()
    assert [hint.move.target.is_cell for hint in run.hints] == [True, False]
    assert run.hints[1].board.moved_cards(run.hints[1].move) == (Card.parse("AC"),)


def vanishing(paper, home, change):
    release = paper.release

    def release_and_vanish(button):
        release(button)
        if sum(paper.board.foundations) == home:
            change()

    paper.release = release_and_vanish


@pytest.mark.parametrize(("home", "is_won"), [(52, True), (51, False)])
def test_a_table_that_vanishes_is_a_win_only_after_the_last_move(home, is_won):
    paper = PaperDesktop(LATE)
    vanishing(paper, home, lambda: paper.picture.fill(240))
    assert (played(paper) == Won()) is is_won


@pytest.mark.parametrize(("left", "is_won"), [(80, True), (300, False)])
def test_a_large_window_after_the_last_move_tells_of_a_win_only_if_it_is_centred(left, is_won):
    paper = PaperDesktop(LATE)
    box = replace(GAME, handle=2, program="toplevel", area=Rect(left, 10, 600, 640))

    def cover():
        paper.picture.fill(240)
        paper.window_at = lambda point: box

    vanishing(paper, 52, cover)
    assert (played(paper) == Won()) is is_won


def test_fireworks_after_the_last_card_are_not_watched_to_their_end():
    paper, won_at = PaperDesktop(LATE), []
    run = Run(paper)
    vanishing(paper, 52, lambda: won_at.append(run.clock.now()))
    run.clock.on_sleep = lambda: won_at and paper.picture.fill(int(run.clock.now() * 999) % 256)
    assert run.play() == Won()
    assert run.clock.now() - won_at[0] < FOR_FLYING_CARDS / 2


def test_a_table_that_is_only_dimmed_is_no_win():
    paper = PaperDesktop(LATE)

    def dim_and_cover():
        paper.picture //= 3
        paper.picture[: paper.layout.columns[0].top()] = 230

    vanishing(paper, 48, dim_and_cover)
    assert played(paper, flags=replace(DRAGS, auto=Auto.SAFE)).cause is StopCause.NO_BOARD


def test_an_advertisement_over_a_game_that_is_as_good_as_won_is_no_win():
    paper = PaperDesktop(LATE)
    vanishing(paper, 48, lambda: paper.picture.fill(240))
    guessed = Settings(apps={"paper": Overrides(auto=Auto.SAFE)})
    assert played(paper, [KnownApp("paper")], settings=guessed).cause is StopCause.NO_BOARD


def test_a_game_that_finishes_itself_and_is_then_covered_is_a_win():
    paper, flights = PaperDesktop(LATE), []
    run = Run(paper)
    vanishing(
        paper, 48, lambda: flights.extend(Rules(auto=Auto.GREEDY).automatic_moves(paper.board))
    )

    def fly():
        if flights:
            paper.make(flights.pop(0))
            paper.picture[200:300, 300:400] = len(flights) * 50
            run.clock.seconds += LOOK_EVERY
        elif paper.board.is_won:
            paper.picture.fill(240)

    run.clock.on_sleep = fly
    assert run.play() == Won()


def test_a_pause_among_the_last_cards_does_not_hide_the_win():
    paper = PaperDesktop(LATE)

    def clear_the_table(hint):
        if hint.moves_left == 3:
            paper.picture = as_array(felt(paper.layout))

    assert played(paper, on_hint=clear_the_table) == Won()


def test_a_dimmed_game_is_not_pressed():
    paper = PaperDesktop(deal(1))
    release = paper.release

    def release_and_dim(button):
        release(button)
        paper.picture = (paper.picture * 0.6).astype("uint8")

    paper.release = release_and_dim
    assert "dimmed" in played(paper).reason
    assert len(paper.presses) == 1


def test_a_closed_window_ends_the_run_at_once():
    paper = PaperDesktop(deal(1))
    run = Run(paper, on_hint=lambda hint: paper.picture.fill(90))
    paper.listed = list
    assert ("closed" in run.play().reason, run.clock.now() < 3) == (True, True)


def test_the_next_game_is_not_played():
    paper = PaperDesktop(LATE)
    vanishing(paper, 52, lambda: paper.lay(deal(1)))
    assert (played(paper), paper.board) == (Won(), deal(1))


def test_cards_that_never_hold_still_end_the_run():
    paper = PaperDesktop(deal(1))
    capture, chance = paper.pixels, np.random.default_rng(1)
    face = paper.layout.place_of(Card.parse("6S"), Position.of(deal(1))).center()

    def sparkling():
        picture = capture()
        spark = Rect(face.x(), face.y(), 0, 0).grown(20).slices
        picture[spark] = chance.integers(256, size=picture[spark].shape)
        return picture

    paper.pixels = sparkling
    assert "never hold still" in played(paper).reason
    assert not paper.presses


def test_a_card_that_clings_to_the_pointer_is_shaken_off():
    paper = PaperDesktop(deal(1))
    run, pixels = Run(paper, moves=1), paper.pixels

    def with_a_card_over_the_columns():
        picture = pixels()
        if paper.board != deal(1) and paper.pointer.y > GAME.area.top:
            picture[Rect(300, 160, 160, 160).slices] = 250
        return picture

    paper.pixels = with_a_card_over_the_columns
    assert (run.play().cause, len(paper.presses)) == (StopCause.DONE, 1)


def test_a_stuck_button_is_named():
    paper = PaperDesktop(deal(1))
    paper.is_held = True
    assert "button is held" in played(paper).reason


def test_a_game_that_goes_astray_and_is_lost_has_its_way_back():
    _, board, blunder = on_the_brink()
    paper = PaperDesktop(board)
    paper.release = lambda button: paper.make(blunder)
    way_back = played(paper).way_back
    assert (way_back.undos, way_back.blunder) == (1, describe(board, blunder))


def test_a_move_that_the_app_keeps_taking_back_ends_the_run():
    paper = PaperDesktop(deal(1))

    def take_back(hint):
        if paper.board != deal(1):
            paper.lay(deal(1))

    flags = replace(DRAGS, foundations=Side.RIGHT)
    assert played(paper, on_hint=take_back, flags=flags).cause is StopCause.REFUSED
    assert len(paper.presses) == MOST_TRIES


def test_it_does_not_press_while_the_app_could_yet_send_a_card_home():
    """No safe rule sends the 8♠ here, so a hint does not wait for that. A press must."""
    paper = PaperDesktop(RASH_EIGHT)
    run, sent_at = Run(paper, moves=1, speed=Speed.FASTEST), []
    rash = Move(Pile.COLUMN_1, Pile.HOME)

    def send_late():
        if run.clock.now() > 0.2 and not sent_at:
            sent_at.append(len(paper.presses))
            paper.make(rash)

    run.clock.on_sleep = send_late
    run.play()
    assert sent_at == [0]


def test_a_dry_run_shows_one_hint_and_presses_nothing():
    paper = PaperDesktop(deal(1))
    run = Run(paper)
    assert run.session.run(DryRun(run.session)).cause is StopCause.DONE
    assert ([hint.board for hint in run.hints], paper.shown, paper.presses) == ([deal(1)], 1, [])


def test_a_card_that_snaps_back_under_a_veil_does_not_lift_it():
    paper = PaperDesktop(deal(1))
    run, release = Run(paper), paper.release

    def dim():
        paper.picture = (paper.picture * 0.6).astype("uint8")

    def snap_back():
        if run.clock.now() > 3 and paper.board != deal(1):
            paper.lay(deal(1))
            dim()

    paper.release, run.clock.on_sleep = lambda button: (release(button), dim()), snap_back
    assert ("dimmed" in run.play().reason, len(paper.presses)) == (True, 1)
