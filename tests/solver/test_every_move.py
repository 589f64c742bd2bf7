from assistant.game import Auto, Board, Goal, Move, Pile, Rules, deal
from assistant.solver import Budget, MoveVerdict, Solved, Unsolvable, analyse
from tests.rigs.boards import LATE, on_the_brink, verdict


def test_each_move_gets_the_verdict_of_the_board_after_it_and_a_win_has_its_line():
    _, board, blunder = on_the_brink()
    judged = {each.move: each for each in analyse(board).moves}
    assert judged[blunder].verdict is MoveVerdict.LOSES
    for move, each in judged.items():
        after = Rules().play(board, move)
        assert (each.verdict is MoveVerdict.WINS) == isinstance(verdict(after), Solved)
        for later in each.line:
            after = Rules().play(after, later)
        assert after.is_won == (each.verdict is MoveVerdict.WINS)


def test_moves_that_differ_only_in_an_empty_place_are_listed_once():
    def shape(board):
        return frozenset(board.cells), frozenset(board.columns), board.foundations

    board = Rules().play(LATE, Move(Pile.COLUMN_2, Pile.CELL_B))
    listed = [shape(Rules().play(board, each.move)) for each in analyse(board).moves]
    reached = {shape(Rules().play(board, move)) for move in Rules().moves(board)}
    assert (len(listed), set(listed)) == (len(set(listed)), reached - {shape(board)})


def test_running_out_of_time_is_no_loss():
    analysis = analyse(deal(11982), budget=Budget(think=0, limit=0))
    assert not isinstance(analysis.verdict, Solved | Unsolvable)
    assert MoveVerdict.UNKNOWN in {each.verdict for each in analysis.moves}


def test_a_limit_counts_the_move_itself_and_not_what_the_app_sends_home():
    rules = Rules(auto=Auto.SAFE, goal=Goal.parse("AC"), within=2)
    winning = [e.move for e in analyse(deal(1), rules).moves if e.verdict is MoveVerdict.WINS]
    assert winning == [Move(Pile.COLUMN_6, Pile.CELL_A)]


def test_a_won_game_has_no_moves():
    won = Board.parse("Foundations: H-K C-K D-K S-K" + "\n:" * 8)
    assert analyse(won, Rules(take_back=True)).moves == ()
