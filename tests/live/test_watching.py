from dataclasses import replace

import numpy as np
import pytest

from assistant.analysis.adviser import BUDGETS, Effort
from assistant.analysis.review import Lost
from assistant.game import Auto, Card, Move, Pile, Rules, deal, describe
from assistant.geometry import Point, Rect
from assistant.hints.hint import Hint, Level
from assistant.live import observer
from assistant.live.controls import Action, Correction, Play
from assistant.live.endings import lets_all_cards_go_home
from assistant.live.events import Outlook, Searching, Won
from assistant.profiles.overrides import Overrides
from assistant.solver import Budget
from tests.rigs.boards import LATE, RASH_EIGHT, on_the_brink
from tests.rigs.decks import deck_of, marked_picture, marks, with_twins
from tests.rigs.labels import unnumbered, with_swapped
from tests.rigs.paper_desktop import GAME, SIZE, PaperDecks, PaperDesktop
from tests.rigs.paper_watch import PaperWatch


def watching(board, **options):
    paper = PaperDesktop(board)
    return paper, PaperWatch(paper, **options)


def test_follows_moves_an_undo_and_a_new_deal():
    paper, it = watching(deal(1))

    def player():
        first = it.hint
        paper.make(first.move)
        yield
        assert it.events == [first, Searching(), it.hint]
        assert (it.hint.board, it.hint.moves_left) == (paper.board, first.moves_left - 1)
        paper.lay(deal(1))
        yield
        assert it.hint == first
        paper.lay(deal(2))
        yield
        assert it.hint.board == it.status.board == deal(2)

    it.run(player())
    assert not paper.presses


def test_a_stray_move_gets_a_new_plan_and_its_undo_no_longer_a_one():
    paper, it = watching(deal(1))

    def player():
        first = it.hint
        paper.make(Move(Pile.COLUMN_3, Pile.CELL_D))
        yield
        assert it.hint.board == paper.board
        assert Rules().allows(paper.board, it.hint.move)
        paper.lay(deal(1))
        yield
        assert it.hint.moves_left <= first.moves_left

    it.run(player())


def test_the_count_only_falls_and_the_end_is_a_win():
    paper, it = watching(LATE)

    def player():
        while not paper.board.is_won:
            yield from it.follow()

    it.run(player())
    counts = [event.moves_left for event in it.events if isinstance(event, Hint)]
    assert counts == list(range(counts[0], 0, -1))
    assert (it.events[-1], it.status.outlook) == (Won(), Outlook.WON)


def test_no_hint_stands_over_a_hidden_or_lost_game():
    paper, it = watching(deal(1))

    def player():
        paper.picture[200:400, 100:500] = 230
        yield 0.2
        assert (paper.marking, it.status.advice) == (None, None)
        yield 2
        assert "No FreeCell board" in it.events[-1].reason
        assert (it.status.outlook, it.status.board) == (Outlook.WAITING, None)
        paper.lay(deal(11982))
        yield
        assert (paper.marking.legs, it.events[-1]) == ((), Lost(deal(11982)))
        assert it.status.note == "This deal cannot be won. Deal again."
        paper.make(Move(Pile.COLUMN_1, Pile.CELL_A))
        yield
        assert "Undo" not in it.status.note

    it.run(player())


def test_a_move_home_is_not_hinted_if_the_app_makes_it_first():
    start = with_swapped(deal(1), "AC", "6D")
    paper, it = watching(start)

    def player():
        paper.make(Move(Pile.COLUMN_1, Pile.CELL_A))
        yield 0.2
        paper.make(Move(Pile.COLUMN_1, Pile.HOME))
        yield

    it.run(player())
    assert [e.board for e in it.events if isinstance(e, Hint)] == [start, paper.board]


def test_a_losing_move_is_named_with_the_way_back():
    _, board, blunder = on_the_brink()
    paper, it = watching(board)

    def player():
        paper.make(blunder)
        yield
        blame = f"{describe(board, blunder)} lost the game."
        assert it.status.outlook is Outlook.LOST
        assert it.status.note == f"{blame} 1 undo leads back to a winnable board."
        lost = paper.board
        paper.make(next(m for m in Rules().moves(lost) if m.target.is_column))
        yield
        assert it.status.note == f"{blame} 2 undos lead back to a winnable board."
        paper.lay(lost)
        yield
        assert it.events[-1].way_back.undos == 1
        paper.lay(board)
        yield
        assert (it.status.outlook, it.status.note) == (Outlook.WINNABLE, "")

    it.run(player())


def test_a_long_think_is_told_and_is_never_called_lost(monkeypatch):
    monkeypatch.setitem(BUDGETS, Effort.PROMPT, Budget(limit=0))
    monkeypatch.setitem(BUDGETS, Effort.PATIENT, Budget(limit=0))
    _, it = watching(deal(11982))

    def player():
        while it.status.outlook is Outlook.THINKING:
            yield

    it.run(player())
    assert [status.outlook for status in it.statuses] == [Outlook.THINKING, Outlook.UNKNOWN]


def test_each_level_gives_away_its_share():
    paper, it = watching(deal(1))

    def drawn():
        return [leg.target is not None for leg in paper.marking.legs] if paper.marking else []

    def player():
        for level, targets, lines in [
            (Level.THREE, [True] * 3, 3),
            (Level.STATUS, [], 0),
            (Level.LOSING, [], 0),
            (Level.CARD, [False], 1),
            (Level.MOVE, [True], 1),
        ]:
            it.controls.act(Action.LEVEL)
            yield
            assert (drawn(), len(it.status.advice.moves_at(level))) == (targets, lines)

    it.run(player())


def test_a_shadow_under_the_hint_does_not_make_it_flicker():
    paper, it = watching(deal(1))
    paper.shadow = 6

    def player():
        shown = paper.shown
        yield 3
        assert paper.shown == shown
        yield from it.follow()
        assert (it.hint.board, paper.shown) == (paper.board, shown + 1)

    it.run(player())


def test_nothing_is_drawn_or_played_while_paused():
    paper, it = watching(deal(1))

    def player():
        it.controls.act(Action.PAUSE)
        it.controls.act(Action.PLAY)
        paper.lay(deal(2))
        yield
        assert (paper.marking, it.events[-1]) == (None, Searching("Paused."))
        it.controls.act(Action.PAUSE)
        yield
        assert it.hint.board == deal(2)

    it.run(player())
    assert not paper.presses


def test_plays_one_move_and_then_the_rest_when_asked():
    paper, it = watching(LATE)

    def player():
        first, pointer = it.hint, paper.pointer
        it.controls.ask(Play())
        yield 2
        assert (paper.board, paper.pointer) == (Rules().play(LATE, first.move), pointer)
        it.controls.ask(Play(to_the_end=True))
        yield 30
        assert paper.board.is_won
        assert (it.status.outlook, it.status.is_playing) == (Outlook.WON, False)

    it.run(player())


@pytest.mark.parametrize(
    ("is_made", "is_covered", "outlook"),
    [(True, False, Outlook.WON), (True, True, Outlook.WAITING), (False, False, Outlook.WAITING)],
    ids=["cleared", "another window", "another tab"],
)
def test_a_table_that_is_cleared_after_the_last_move_is_a_win(is_made, is_covered, outlook):
    paper, it = watching(LATE)

    def vanish(button=None):
        paper.picture.fill(90)
        paper.window_at = lambda point: replace(GAME, handle=1 + is_covered)

    def player():
        while it.hint.moves_left > 1:
            yield from it.follow()
        paper.release = vanish
        yield from it.follow() if is_made else [vanish()]
        yield 3
        assert it.status.outlook is outlook

    it.run(player())


def test_a_doubt_is_marked_until_the_player_settles_it():
    faces = with_twins(marks(0), "6D", "8S")
    decks = PaperDecks(deck_of(marked_picture(deal(2), faces=faces), deal(2), taught=True))
    paper, it = watching(deal(1), decks=decks)
    paper.picture = marked_picture(unnumbered(1), SIZE, faces)
    six = Card.parse("6D")

    def player():
        assert (len(paper.marking.doubts), len(paper.marking.legs)) == (2, 1)
        it.controls.ask(Correction(it.status.board.columns[0][-2], six))
        yield
        assert (it.status.board, it.status.doubts) == (unnumbered(1), ())
        assert (it.hint.board, paper.marking.doubts) == (unnumbered(1), ())

    it.run(player())


def test_a_card_that_was_picked_up_and_put_back_does_not_make_an_undo_a_move():
    _, board, blunder = on_the_brink()
    paper, it = watching(board)

    def player():
        paper.make(blunder)
        yield
        grab = Point(*paper.layout.columns[0].center().toTuple())
        yield from it.drag(grab, grab)
        assert not it.session.observer.presses.pressed_on(Rect(0, 0, *SIZE))

    it.run(player())


def test_a_window_over_a_nearly_won_game_is_no_win():
    paper, it = watching(LATE, flags=Overrides(auto=Auto.SAFE))

    def player():
        while not lets_all_cards_go_home(it.hint):
            yield from it.follow()
        paper.picture[:, :200] = 230
        yield 3
        assert it.status.outlook is Outlook.WAITING

    it.run(player())


def test_a_correction_outlasts_moves_and_teaches_the_deck():
    decks = PaperDecks()
    paper, it = watching(deal(1), decks=decks)
    move = Move(Pile.COLUMN_1, Pile.CELL_A)

    def player():
        it.controls.ask(Correction(Card.parse("KD"), Card.parse("KH")))
        yield
        paper.make(move)
        yield
        assert it.hint.board == with_swapped(Rules().play(deal(1), move), "KD", "KH")
        assert decks.kept[-1].taught

    it.run(player())


def test_a_busy_screen_with_no_game_is_seldom_searched(monkeypatch):
    sights = []
    monkeypatch.setattr(
        observer, "first_sight", lambda *_: sights.append(1) or observer.NEVER_STILL
    )
    paper, it = watching(deal(1))

    def player():
        yield 30
        assert len(sights) == 1
        for shade in range(60):
            paper.picture.fill(shade % 3 * 100)
            paper.picture[:, np.arange(paper.picture.shape[1]) % 80 < 8] = 255  # as a spreadsheet
            yield
        assert 3 < len(sights) < 12

    it.run(player())


def test_a_dimmed_game_gets_no_hint_until_the_player_plays_on():
    paper, it = watching(with_swapped(deal(1), "AC", "6S"))

    def dim():
        paper.picture = (paper.picture * 0.6).astype("uint8")

    def player():
        dim()
        yield 2
        assert (paper.marking, "dimmed" in it.status.note) == (None, True)
        for move, is_the_players in [
            (Move(Pile.COLUMN_1, Pile.HOME), False),
            (Move(Pile.COLUMN_1, Pile.CELL_A), True),
        ]:
            paper.make(move)
            dim()
            yield 3
            assert (paper.marking is not None) == is_the_players

    it.run(player())


@pytest.mark.parametrize("makes_the_last_move", [True, False])
def test_a_new_deal_is_a_win_only_after_the_last_move(makes_the_last_move):
    paper, it = watching(LATE)

    def player():
        while it.hint.moves_left > 1:
            yield from it.follow()
        paper.release = lambda button: paper.lay(deal(1))
        yield from it.follow() if makes_the_last_move else [paper.lay(deal(1))]
        assert (Won() in it.events, it.hint.board) == (makes_the_last_move, deal(1))

    it.run(player())


def test_waiting_takes_no_whole_pictures():
    """The ace that is uncovered could go home, so the hint waits for the app."""
    paper, it = watching(with_swapped(deal(1), "AC", "6D"))

    def player():
        before = paper.captures
        yield 5
        assert paper.captures == before
        paper.make(Move(Pile.COLUMN_1, Pile.CELL_A))
        yield
        assert it.hint.board == paper.board
        assert paper.captures - before == 3  # to see the change, to read it, and with the hint up

    it.run(player())


def test_a_hint_does_not_wait_for_a_card_that_no_safe_rule_sends_home():
    paper, it = watching(RASH_EIGHT)

    def player():
        paper.make(Move(Pile.COLUMN_8, Pile.CELL_A))
        yield observer.REST_BEFORE_AUTO
        assert it.hint.board == paper.board

    it.run(player())


def test_a_win_is_told_once_whatever_the_app_shows_next():
    paper, it = watching(LATE)

    def player():
        while not paper.board.is_won:
            yield from it.follow()
        paper.picture.fill(90)
        yield 5
        assert (it.events.count(Won()), it.status.outlook) == (1, Outlook.WON)

    it.run(player())


def test_a_flick_home_that_was_too_quick_to_see_is_not_taken_for_the_apps_move():
    paper, it = watching(with_swapped(deal(1), "AC", "6D"))

    def player():
        paper.make(Move(Pile.COLUMN_1, Pile.CELL_A))
        while not (isinstance(it.events[-1], Hint) and it.hint.board == paper.board):
            yield 0.05
        assert it.hint.move.target is Pile.HOME
        paper.move(it.hint.drop)
        paper.make(it.hint.move)
        yield
        assert it.status.rules.auto is Auto.NONE

    it.run(player())


def test_a_new_deal_during_a_pause_is_no_win():
    paper, it = watching(LATE)

    def player():
        while not lets_all_cards_go_home(it.hint):
            yield from it.follow()
        yield from it.follow()
        it.controls.act(Action.PAUSE)
        yield
        paper.lay(deal(1))
        it.controls.act(Action.PAUSE)
        yield
        assert (it.hint.board, Won() in it.events) == (deal(1), False)

    it.run(player())


def test_a_move_home_during_a_pause_is_not_taken_for_the_apps():
    paper, it = watching(RASH_EIGHT)

    def player():
        paper.make(Move(Pile.COLUMN_8, Pile.CELL_A))
        yield 0.3
        it.controls.act(Action.PAUSE)
        yield
        paper.make(Move(Pile.COLUMN_1, Pile.HOME))
        it.controls.act(Action.PAUSE)
        yield
        assert (it.hint.board, it.status.rules.auto) == (paper.board, Auto.NONE)

    it.run(player())
