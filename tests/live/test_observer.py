from dataclasses import replace

import numpy as np
import pytest

from assistant.analysis.plan import Plan
from assistant.game import Card, Move, Pile, Rules, Runs, deal
from assistant.hints.placing import place_move
from assistant.live import observer
from assistant.live.game_state import with_correction
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import KnownApp, Profile
from assistant.vision import Cause, read
from assistant.vision.tracking.changes import PLACE_ERROR
from tests.rigs.decks import deck_of, marked_picture, marks, with_twins
from tests.rigs.labels import unnumbered, with_swapped
from tests.rigs.paper_desktop import GAME, SIZE, PaperDecks, PaperDesktop, paper_session


def test_nothing_is_read_while_the_player_holds_a_card():
    paper = PaperDesktop(deal(1))
    session, paper.is_held = paper_session(paper), True

    def let_go():
        if paper.is_held and session.clock.now() > 2:
            paper.is_held = False
            paper.lay(deal(2))

    session.clock.on_sleep = let_go
    assert session.observer.look(None).board == deal(2)


def hinting_a_move_to_a_cell():
    paper, move = PaperDesktop(deal(1)), Move(Pile.COLUMN_1, Pile.CELL_A)
    session = paper_session(paper)
    game = session.observer.look(None)
    paper.make(move)
    return paper, session, game, place_move(game.reading, Plan(deal(1), (move,), Rules()))


@pytest.mark.parametrize(("down", "right"), [(0, 5), (6, 0)])
def test_a_card_that_lies_where_it_was_let_go_is_not_yet_believed(down, right):
    """It is on its target for two frames, and then the app puts it back."""
    paper, session, game, hint = hinting_a_move_to_a_cell()
    cell, let_go_at = game.reading.layout.cells[0].grown(6), session.clock.now()
    paper.picture[cell.moved(right, down).slices] = paper.picture[cell.slices].copy()

    def snap_back():
        if paper.board != deal(1) and session.clock.now() > let_go_at + 0.033:
            paper.lay(deal(1))

    session.clock.on_sleep = snap_back
    assert session.observer.look(game, hint).board == deal(1)


def test_the_mouse_lets_go_of_a_card_where_it_cannot_be_taken_for_laid():
    *_, game, hint = hinting_a_move_to_a_cell()
    card, cell = hint.legs[0]
    let_go = card.left + hint.drop.x - hint.grab.x
    assert abs(let_go - cell.left) > PLACE_ERROR * game.reading.layout.card_width
    assert hint.drop in cell


def test_the_hinted_move_is_believed_as_soon_as_the_app_has_laid_it():
    paper, session, game, hint = hinting_a_move_to_a_cell()
    began = session.clock.now()
    assert session.observer.look(game, hint).board == paper.board
    assert session.clock.now() - began == pytest.approx(observer.SHORT_REST)


def test_a_veil_that_fades_in_is_noticed():
    paper = PaperDesktop(deal(1))
    look, bright = paper_session(paper).observer.look, paper.picture
    game = look(None)
    paper.picture = (bright * 0.86).astype("uint8")
    game = look(game)
    paper.picture = (bright * 0.72).astype("uint8")
    assert (game.board, look(game)) == (deal(1), observer.DIMMED)


def test_another_app_in_the_same_window_gets_its_own_profile():
    paper = PaperDesktop(deal(1))
    classic = KnownApp(title="Classic", overrides=Overrides(runs=Runs.CLASSIC))
    look = paper_session(paper, apps=[classic]).observer.look
    game = look(None)
    assert game.profile == Profile()
    paper.picture = np.roll(paper.picture, 12, axis=1)
    paper.window_at = lambda point: replace(GAME, title="Classic FreeCell")
    assert look(game).profile.rules == Rules(Runs.CLASSIC)


def test_a_wrong_answer_about_a_doubt_is_put_right_when_the_card_is_uncovered():
    board, pair = with_swapped(deal(1), "6H", "8D"), (Card.parse("6D"), Card.parse("6H"))
    paper = PaperDesktop(board)
    look = paper_session(paper).observer.look
    game = look(None)
    game = with_correction(replace(game, reading=replace(game.reading, doubts=(pair,))), *pair)
    assert look(game).board == with_swapped(board, "6D", "6H")
    paper.make(Move(Pile.COLUMN_1, Pile.CELL_A))
    assert look(game).board == paper.board


def test_a_game_learns_more_of_a_card_that_is_uncovered():
    paper, decks = PaperDesktop(deal(1)), PaperDecks()
    look = paper_session(paper, decks=decks).observer.look
    game = look(None)
    paper.lay(Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A)))
    look(game)
    before, after = decks.kept
    assert (before.name, len(before.patches)) == ("paper", 52)
    assert [c for c, new in after.patches.items() if new is not before.patches[c]] == [
        Card.parse("6D")
    ]


def test_a_taught_deck_is_followed_and_the_nets_do_not_settle_its_doubts():
    faces = with_twins(marks(0), "6D", "8S")
    deck = deck_of(marked_picture(deal(2), faces=faces), deal(2), taught=True)
    paper, decks, game = PaperDesktop(deal(1)), PaperDecks(deck), None
    look = paper_session(paper, decks=decks).observer.look
    twins = (Card.parse("6D"), Card.parse("8S"))
    for board in (unnumbered(1), Rules().play(unnumbered(1), Move(Pile.COLUMN_1, Pile.CELL_A))):
        paper.picture = marked_picture(board, SIZE, faces)
        game = look(game)
        assert (game.board.cells, game.reading.doubts) == (board.cells, (twins,))
        assert not decks.kept[-1].patches.keys() & twins


def test_a_game_with_a_card_beyond_the_windows_edge_is_not_followed():
    """It can be read, but a press on that card would land on whatever lies below the window."""
    first, second, *others = deal(3).columns
    paper = PaperDesktop(replace(deal(3), columns=(first + second[-5:], second[:-5], *others)))
    before, last = read(paper.picture), second[-1]
    paper.picture[before.cards[last].top - 2 :] = 0
    assert read(paper.picture).out_of_sight == {last}
    assert paper_session(paper).observer.look(None).cause is Cause.CUT_OFF


def test_a_card_that_hangs_in_the_air_for_a_second_costs_no_first_sight(monkeypatch):
    paper = PaperDesktop(deal(1))
    session = paper_session(paper)
    known = session.observer.look(None)
    moved = Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A))
    paper.lay(moved)
    landed, cell = paper.picture.copy(), known.reading.layout.cells[0]
    paper.picture[cell.grown(4).slices] = known.reading.picture[cell.grown(4).slices]
    paper.picture[cell.moved(cell.width // 2, 0).slices] = landed[cell.slices]
    lands_at = session.clock.now() + 1
    session.clock.on_sleep = lambda: (
        session.clock.now() > lands_at and np.copyto(paper.picture, landed)
    )
    monkeypatch.setattr("assistant.live.observer.read_picture", pytest.fail)
    assert session.observer.look(known).board == moved
