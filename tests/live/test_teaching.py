"""Verdicts, hints on request, and the record of the game, under `watch`."""

from dataclasses import replace

from assistant.analysis.played import Help, Result, Tally
from assistant.analysis.verdicts import Verdicts
from assistant.desktop.protocols import ANALYSIS_TITLE, Window
from assistant.game import Auto, Board, Card, Goal, Move, Pile, Rules, deal
from assistant.geometry import Point, Rect
from assistant.hints.comments import ONLY_ONE
from assistant.hints.hint import Hint, Level
from assistant.live.controls import Action, Challenge, Correction, Play, Settings
from assistant.live.game_state import without_analysis_boards
from assistant.live.recorder import Recorder
from assistant.profiles.overrides import Overrides
from tests.rigs.boards import LATE, on_the_brink
from tests.rigs.labels import with_swapped
from tests.rigs.paper_desktop import GAME, SIZE, PaperDesktop
from tests.rigs.paper_watch import PaperWatch, lifted


def watching(board, level=Level.MOVE, **options):
    paper, kept = PaperDesktop(board), []
    it = PaperWatch(paper, settings=Settings(level), **options)
    it.session.recorder = Recorder(kept.append)
    return paper, it, kept


def test_losing_moves_are_marked_after_the_hint_and_a_blunder_is_kept_though_undone():
    _, board, blunder = on_the_brink()
    paper, it, kept = watching(board, Level.LOSING)

    def player():
        hint, verdicts = it.events
        assert (type(hint), type(verdicts), blunder in verdicts.losing) == (Hint, Verdicts, True)
        assert (paper.marking.legs, len(paper.marking.losing)) == ((), len(verdicts.losing))
        paper.make(blunder)
        yield
        assert Point(*paper.layout.cells[3].center().toTuple()) in paper.marking.loss
        assert (it.status.undos, kept[-1].result) == (1, Result.LOST)
        paper.lay(board)
        yield
        paper.make(hint.move)
        yield
        assert f"{len(verdicts.losing)} other moves would have lost" in it.status.comment
        paper.lay(deal(2))
        yield 2
        assert it.status.comment == ""

    it.run(player())
    assert (kept[-1].start, kept[-1].result) == (board, Result.UNFINISHED)
    assert Tally.of(kept[-1].moves) == Tally(moves=2, losing=1, undone=1, marked=2)
    assert it.session.recorder.for_review is kept[-1]


def test_it_says_when_only_one_move_wins():
    _, it, _ = watching(deal(1), flags=Overrides(auto=Auto.NONE))
    it.controls.challenge = Challenge(Goal.parse("AC"), within=3)
    it.run(iter(()))
    assert it.status.choice == ONLY_ONE


def test_a_key_shows_the_card_then_the_move_and_after_it_there_is_silence():
    paper, it, _ = watching(deal(1), Level.STATUS)

    def player():
        for has_target in (False, True):
            it.controls.act(Action.HINT)
            yield
            assert [leg.target is not None for leg in paper.marking.legs] == [has_target]
            assert len(paper.marking.labels) == 1 + has_target
        for _ in range(2):
            yield from it.follow()
            assert (paper.marking, it.controls.level) == (None, Level.STATUS)

    it.run(player())
    assert [each.help for each in it.session.recorder.game.moves] == [Help.HINT, Help.NONE]


def test_the_hint_stays_while_its_card_is_carried_and_goes_with_any_other():
    paper, it, _ = watching(deal(1))

    def player():
        other = it.hint.grab._replace(y=paper.layout.columns[0].top() + 5)
        for grab, stays in ((it.hint.grab, True), (other, False)):
            before, paper.pointer, paper.is_held = paper.picture, grab, True
            paper.picture = lifted(before)
            yield 0.5
            assert (paper.marking is not None) == stays
            paper.picture, paper.is_held = before, False
            yield

    it.run(player())


def test_a_win_that_was_played_for_the_player_gets_no_praise():
    _, it, kept = watching(LATE)

    def player():
        yield from it.follow()
        it.controls.ask(Play(to_the_end=True))
        yield 30

    it.run(player())
    assert it.status.comment.startswith("Won with 1 hint and ")
    assert it.status.comment.endswith(" moves played for you.")
    assert (kept[-1].result, kept[-1].line[-1].end.is_won) == (Result.WON, True)


def test_the_moves_left_are_the_players_own():
    board = Board.parse("Foundations: H-K C-K D-K S-9\n: QS JS TS KS" + "\n:" * 7)
    _, it, _ = watching(board, flags=Overrides(auto=Auto.SAFE))
    it.run(iter(()))
    assert (it.status.moves_left, it.status.advice.reason) == (1, "wins the game")


def test_a_correction_reaches_the_moves_that_were_undone():
    paper, it, _ = watching(deal(1))

    def player():
        for board in (Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A)), deal(1)):
            paper.lay(board)
            yield
        it.controls.ask(Correction(Card.parse("KD"), Card.parse("KH")))
        yield

    it.run(player())
    game = it.session.recorder.game
    assert [game.start, *(m.board for m in game.moves)] == [with_swapped(deal(1), "KD", "KH")] * 2


def test_other_work_over_the_game_sends_the_panel_away():
    paper, it, _ = watching(deal(1))

    def player():
        paper.picture.fill(230)
        for program, is_covered in (("editor", True), (GAME.program, False)):
            over = replace(GAME, handle=2, program=program)
            paper.listed = lambda over=over: [GAME, over]
            yield 3
            assert it.status.is_covered == is_covered

    it.run(player())


def test_so_does_an_analysis_board_over_a_corner_of_it():
    paper, it, _ = watching(deal(1))

    def player():
        area = it.session.game.reading.area
        corner = area.moved(area.width // 2, area.height // 2)
        paper.picture[corner.slices] = 30
        paper.listed = lambda: [GAME, Window(2, GAME.program, ANALYSIS_TITLE, corner)]
        yield 3
        assert it.status.is_covered

    it.run(player())


def test_the_analysis_board_is_never_taken_for_the_game():
    picture = PaperDesktop(deal(1)).picture
    board = Window(2, "python", f"{ANALYSIS_TITLE} – deal 1", Rect(0, 0, *SIZE))
    assert not without_analysis_boards(picture, [GAME, board]).any()
    assert (without_analysis_boards(picture, [board, GAME]) == picture).all()
