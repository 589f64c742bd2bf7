from dataclasses import replace

import numpy as np
import pytest

from assistant.game import Auto, Card, Move, Pile, Rules, Runs, deal, describe
from assistant.geometry import Point, Rect
from assistant.hints.hint import Hint, Level
from assistant.live import observer
from assistant.live import watching as watch
from assistant.live.controls import Action, Correction, Play
from assistant.live.endings import finishes
from assistant.live.events import Lost, Outlook, Searching, Won
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import Profile
from assistant.solver import Budget
from tests.rigs.boards import LATE, on_the_brink
from tests.rigs.decks import deck_of, marked_picture, marks, with_twins
from tests.rigs.labels import unnumbered, with_swapped
from tests.rigs.paper_desktop import GAME, SIZE, PaperClock, PaperDesktop, PaperShelf, paper_lookout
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
        assert (paper.marking, it.events[-1]) == (None, Lost(deal(11982)))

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
    monkeypatch.setattr(watch, "PROMPT", Budget(limit=0))
    monkeypatch.setattr(watch, "PATIENT", Budget(limit=0))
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


@pytest.mark.parametrize(("is_covered", "outlook"), [(False, Outlook.WON), (True, Outlook.WAITING)])
def test_a_table_that_is_cleared_after_the_last_move_is_a_win(is_covered, outlook):
    paper, it = watching(LATE)

    def player():
        while it.hint.moves_left > 1:
            yield from it.follow()
        paper.picture.fill(90)
        paper.window_at = lambda point: replace(GAME, handle=1 + is_covered)
        yield 3
        assert it.status.outlook is outlook

    it.run(player())


def test_a_doubt_is_marked_until_the_player_settles_it():
    faces = with_twins(marks(0), "6D", "8S")
    shelf = PaperShelf(deck_of(marked_picture(deal(2), faces=faces), deal(2), taught=True))
    paper, it = watching(deal(1), shelf=shelf)
    paper.picture = marked_picture(unnumbered(1), SIZE, faces)
    six = Card.parse("6D")

    def player():
        assert (len(paper.marking.doubts), len(paper.marking.legs)) == (2, 1)
        it.controls.ask(Correction(it.status.board.columns[0][-2], six))
        yield
        assert (it.status.board, it.status.doubts) == (unnumbered(1), ())
        assert (it.hint.board, paper.marking.doubts) == (unnumbered(1), ())

    it.run(player())


def test_a_wrong_answer_about_a_doubt_is_put_right_when_the_card_is_uncovered():
    paper = PaperDesktop(deal(1))
    lookout, pair = paper_lookout(paper, PaperClock()), (Card.parse("6D"), Card.parse("6H"))
    board = with_swapped(deal(1), "6H", "8D")
    paper.lay(board)
    reading = lookout.look()
    lookout.game = replace(lookout.game, reading=replace(reading, doubts=(pair,)))
    lookout.correct(*pair)
    assert lookout.look().board == with_swapped(board, "6D", "6H")
    paper.make(Move(Pile.COLUMN_1, Pile.CELL_A))
    assert lookout.look().board == paper.board


def test_a_card_that_was_picked_up_and_put_back_does_not_make_an_undo_a_move():
    _, board, blunder = on_the_brink()
    paper, it = watching(board)

    def player():
        paper.make(blunder)
        yield
        grab = Point(*paper.layout.columns[0].center().toTuple())
        yield from it.drag(grab, grab)
        assert not it.lookout.touches.pressed_on(Rect(0, 0, *SIZE))

    it.run(player())


def test_a_window_over_a_nearly_won_game_is_no_win():
    paper, it = watching(LATE, flags=Overrides(auto=Auto.SAFE))

    def player():
        while not finishes(it.hint):
            yield from it.follow()
        paper.picture[:, :200] = 230
        yield 3
        assert it.status.outlook is Outlook.WAITING

    it.run(player())


def test_a_correction_outlasts_moves_and_teaches_the_deck():
    shelf = PaperShelf()
    paper, it = watching(deal(1), shelf=shelf)
    move = Move(Pile.COLUMN_1, Pile.CELL_A)

    def player():
        it.controls.ask(Correction(Card.parse("KD"), Card.parse("KH")))
        yield
        paper.make(move)
        yield
        assert it.hint.board == with_swapped(Rules().play(deal(1), move), "KD", "KH")
        assert shelf.kept[-1].taught

    it.run(player())


def test_a_busy_screen_with_no_game_is_seldom_searched(monkeypatch):
    sights = []
    monkeypatch.setattr(
        observer, "first_sight", lambda *_, **__: sights.append(1) or observer.NEVER_STILL
    )
    paper, it = watching(deal(1))

    def player():
        yield 30
        assert len(sights) == 1
        for shade in range(60):
            paper.picture.fill(shade % 3 * 100)
            yield
        assert 3 < len(sights) < 12

    it.run(player())


def test_nothing_is_read_while_the_player_holds_a_card():
    paper, clock = PaperDesktop(deal(1)), PaperClock()
    paper.is_held = True

    def let_go():
        if paper.is_held and clock.now() > 2:
            paper.is_held = False
            paper.lay(deal(2))

    clock.on_sleep = let_go
    assert paper_lookout(paper, clock).look().board == deal(2)


def test_another_app_in_the_same_window_gets_its_own_profile():
    paper, classic = PaperDesktop(deal(1)), Profile(title="Classic", runs=Runs.CLASSIC)
    lookout = paper_lookout(paper, PaperClock(), [classic])
    lookout.look()
    assert lookout.profile == Profile()
    paper.picture = np.roll(paper.picture, 12, axis=1)
    paper.window_at = lambda point: replace(GAME, title="Classic FreeCell")
    lookout.look()
    assert lookout.profile == classic
