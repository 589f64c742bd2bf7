"""Goals, look-alike games and take-back, while a game is followed or played."""

from dataclasses import replace

import pytest

from assistant.analysis.review import Lost, TakingBack
from assistant.game import Auto, Goal, Move, Pile, Rules, Suit, Variant, deal
from assistant.geometry import Point
from assistant.live.controls import Challenge, Play
from assistant.live.events import Outlook, StopCause, Won
from assistant.live.play.autoplay import Autoplay, Orders
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.profile import KnownApp
from assistant.profiles.variants import named_in
from tests.rigs.boards import SAVED_BY_TAKING_BACK
from tests.rigs.paper_desktop import GAME, PaperDesktop, paper_session
from tests.rigs.paper_watch import PaperWatch

BAKERS = Rules(game=Variant.BAKERS)
AN_ACE = Goal.parse("AC")  # under two cards in deal 1
BACK_ONTO_A_FIVE = Move(Pile.HOME, Pile.COLUMN_6, suit=Suit.DIAMONDS)


def watching(board, rules=None, **options):
    paper = PaperDesktop(board, rules)
    return paper, PaperWatch(paper, **options)


def by_hand(it, move):
    reading = it.session.game.reading
    card, onto = reading.board.moved_cards(move)[0], reading.board.cards(move.target)[-1]
    yield from it.drag(Point(*reading.shown()[card].centre), Point(*reading.cards[onto].centre))


def stacking_move(board, rules):
    return next(move for move in rules.moves(board) if move.target.is_column)


def retitle(paper, title):
    window = replace(GAME, title=title)
    paper.window_at, paper.listed = lambda point: window, lambda: [window]


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("Bakers Game", Variant.BAKERS),
        ("Play Baker\N{RIGHT SINGLE QUOTATION MARK}s Game - FreeCell, ForeCell", Variant.BAKERS),
        ("PySolFC - ForeCell", Variant.FORECELL),
        ("Relaxed FreeCell", Variant.RELAXED),
        ("Baker's Dozen", None),
        ("FreeCell: a relaxed game", None),
    ],
)
def test_a_title_names_its_game(title, game):
    assert named_in(title) is game


def test_the_title_is_read_again_for_a_new_deal():
    paper, it = watching(deal(1))

    def player():
        assert it.hint.plan.rules.game is Variant.FREECELL
        retitle(paper, "Bakers Game")
        paper.lay(deal(2))
        yield
        assert it.hint.plan.rules.game is Variant.BAKERS

    it.run(player())


def test_a_move_by_suit_shows_bakers_game_but_only_if_a_hand_made_it():
    board = deal(2)
    move = stacking_move(board, BAKERS)
    paper, it = watching(board, BAKERS)

    def player():
        paper.make(move)  # as an undo might
        yield
        assert it.status.rules.game is Variant.FREECELL
        paper.lay(board)
        yield
        yield from by_hand(it, move)
        assert it.status.rules.game is Variant.BAKERS
        assert "Baker's Game" in it.status.note

    it.run(player())


def test_a_hint_that_keeps_snapping_back_raises_the_question_and_an_answer_ends_it():
    paper, it = watching(deal(2), BAKERS)

    def player():
        for _ in range(2):  # the first may be a slip
            while it.hint.move.count > 1 or BAKERS.allows(*it.hint.step):
                yield from it.follow()
            yield from it.follow()
        assert (it.status.outlook, it.status.suspect) == (Outlook.ASKING, Variant.BAKERS)
        assert "--game bakers" in it.events[-1].reason
        assert not paper.marking
        it.controls.ask(Overrides(game=Variant.BAKERS))
        yield
        assert it.status.rules.game is Variant.BAKERS
        assert it.status.suspect is None

    it.run(player())


def test_full_cells_over_even_columns_raise_the_question_unless_the_game_is_given():
    board = deal(2, Variant.FORECELL)
    session = paper_session(paper := PaperDesktop(board))
    ending = session.run(Autoplay(session, paper.claim, Orders()))
    assert "Is this ForeCell?" in ending.reason
    assert not paper.presses
    session = paper_session(paper, flags=Overrides(game=Variant.FORECELL, gesture=Gesture.DRAG))
    assert session.run(Autoplay(session, paper.claim, Orders(moves=1))).cause is StopCause.DONE


def test_play_names_the_game_that_would_explain_a_refusal():
    paper = PaperDesktop(deal(2), BAKERS)
    session = paper_session(paper, flags=Overrides(gesture=Gesture.DRAG))
    ending = session.run(Autoplay(session, paper.claim, Orders()))
    assert ending.cause is StopCause.REFUSED
    assert "--game bakers" in ending.reason


def test_lost_says_that_taking_back_would_save_it_and_the_player_shows_that_it_is_allowed():
    _, it = watching(SAVED_BY_TAKING_BACK, Rules(take_back=True))

    def player():
        assert it.events[-1].taking_back is TakingBack.SAVES
        assert "Taking a card back" in it.status.note
        yield from by_hand(it, BACK_ONTO_A_FIVE)
        yield  # the paper table shifts its foundations, which calls for first sight
        assert it.hint.plan.rules.take_back

    it.run(player())


def test_a_card_is_hinted_back_from_home_until_the_app_refuses_that():
    known = [KnownApp(program=GAME.program, overrides=Overrides(take_back=True))]
    _, it = watching(SAVED_BY_TAKING_BACK, apps=known)

    def player():
        while it.hint.move.source is not Pile.HOME:
            yield from it.follow()
        assert "from its foundation" in it.hint.advice.moves[0]
        yield from it.follow()
        assert it.events[-1] == Lost(it.status.board)

    it.run(player())


def test_a_limit_counts_down_and_a_wasted_move_is_blamed():
    paper, it = watching(deal(1), flags=Overrides(auto=Auto.NONE))

    def player():
        it.controls.ask(Challenge(AN_ACE, within=3))
        yield
        assert it.hint.moves_left == 3
        paper.make(Move(Pile.COLUMN_1, Pile.CELL_A))
        yield
        assert (it.status.outlook, it.status.moves_used) == (Outlook.LOST, 1)
        assert it.status.note.startswith("Getting the A♣ home cannot be done in 2 moves. 6♠")
        assert "lost the game" not in it.status.note
        paper.lay(deal(1))
        yield
        for _ in range(3):
            yield from it.follow()
        assert it.events[-1] == Won(AN_ACE)

    it.run(player())


def test_a_limit_is_not_called_out_of_reach_while_the_app_may_yet_send_cards_home():
    _, it = watching(deal(1))

    def player():
        it.controls.ask(Challenge(AN_ACE, within=2))
        yield
        assert it.status.outlook is Outlook.UNKNOWN

    it.run(player())


def test_play_stops_at_the_goal():
    paper = PaperDesktop(deal(1))
    session = paper_session(paper, flags=Overrides(gesture=Gesture.DRAG))
    session.controls.challenge = Challenge(AN_ACE, within=3)
    assert session.run(Autoplay(session, paper.claim, Orders())) == Won(AN_ACE)
    assert len(paper.presses) == 3


def test_a_goal_that_was_played_for_the_player_is_not_told_as_a_win():
    _, it = watching(deal(1), flags=Overrides(gesture=Gesture.DRAG))
    it.controls.challenge = Challenge(AN_ACE)

    def player():
        it.controls.ask(Play(to_the_end=True))
        yield 10

    it.run(player())
    assert [event for event in it.events if isinstance(event, Won)] == [Won(AN_ACE)]
    assert (it.status.outlook, it.status.is_playing) == (Outlook.WON, False)
