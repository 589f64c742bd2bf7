import doctest
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import assistant.solver
from assistant.game import Auto, Board, IllegalMoveError, Move, Pile, Rules, Runs, deal
from assistant.solver import Budget, GaveUp, Reason, Solved, Unsolvable, searches, solve
from assistant.solver.deadline import Deadline
from assistant.solver.kernel.search import SLICE
from assistant.solver.line import Line, Step
from assistant.solver.terms import Style
from assistant.solver.verdicts import MEGABYTE
from assistant.solver.weights import TUNED

FIRST_ANSWER = Budget(think=0)
UNTIL_MEMORY_ENDS = Budget(think=float("inf"), memory=MEGABYTE)  # so the clock decides nothing
LOST = deal(11982)
WON = Board(((),) * 8, (None,) * 4, (13,) * 4)

# With no cells, this is lost once the seven of hearts has gone home.
SAVED_BY_THE_FIRST_MOVE = Board.parse("""
    Foundations: H-6 C-4 D-4 S-6
    : 8C 7C KS 9S
    : 8S TD 9C KC
    : JS TH 6D KD
    : 5D QC JD KH
    : 9D 8D TC 6C
    : 5C QS JH QD
    : TS 7D QH 7H
    : 7S 8H 9H JC
""")


def line(board: Board, rules: Rules, budget: Budget) -> tuple[Move, ...]:
    verdict = solve(board, rules, budget)
    assert isinstance(verdict, Solved)
    return verdict.moves


@pytest.mark.parametrize("runs", Runs)
def test_a_line_wins_by_the_plain_rules(runs):
    rules = Rules(runs)
    for number in range(1, 21):
        board = deal(number)
        for move in line(board, rules, FIRST_ANSWER):
            board = rules.play(board, move)
        assert board.is_won


def test_a_line_sends_safe_cards_home_before_anything_else():
    rules = Rules(auto=Auto.SAFE)
    for number in range(1, 11):
        board = deal(number)
        for move in line(board, Rules(), FIRST_ANSWER):
            assert move.target is Pile.HOME or not rules.automatic_moves(board)
            board = rules.play(board, move)


def test_deal_11982_is_lost():
    # Freecell Solver's complete scan (--method a-star -to 01ABCDE -sp r:tf) counts as many.
    assert solve(LOST) == Unsolvable(positions_exhausted=61_643)


def test_a_won_board_needs_no_move():
    assert solve(WON) == Solved(())


def test_thinking_comes_near_the_shortest_lines_known():
    shortest_known = [81, 73, 70, 79, 85, 75, 76, 74, 81, 80]
    lengths = [len(line(deal(number), Rules(), UNTIL_MEMORY_ENDS)) for number in range(1, 11)]
    assert statistics.mean(lengths) <= statistics.mean(shortest_known) + 1


def test_deal_1941_is_lost_only_to_a_greedy_app():
    assert isinstance(solve(deal(1941), Rules(auto=Auto.GREEDY)), Unsolvable)
    first, thought = (line(deal(1941), Rules(), each) for each in (FIRST_ANSWER, UNTIL_MEMORY_ENDS))
    assert len(thought) <= len(first)


def test_a_greedy_app_still_leaves_the_first_move_to_the_player():
    board, rules = SAVED_BY_THE_FIRST_MOVE, Rules(cells=0, auto=Auto.GREEDY)
    assert line(board, rules, UNTIL_MEMORY_ENDS)[0].target is not Pile.HOME
    for move in rules.automatic_moves(board):
        board = rules.play(board, move)
    assert isinstance(solve(board, rules), Unsolvable)


@pytest.mark.parametrize(
    ("budget", "reason"), [(Budget(limit=0), Reason.TIME), (Budget(memory=MEGABYTE), Reason.MEMORY)]
)
def test_running_out_is_not_a_proof(budget, reason):
    assert solve(LOST, budget=budget) == GaveUp(reason, budget)


def test_the_deadline_is_seen_in_the_middle_of_a_search():
    style, past = Style(TUNED["short"], greedy=False), Deadline.after(0)
    proof = searches.search_best_first(LOST, Rules(), style, past, capacity=2**17)
    beam = searches.search_beam(deal(1), Rules(), style, past, width=4096, under=50)
    assert proof.expanded == beam.expanded == SLICE


def test_a_beam_narrows_to_end_in_time(monkeypatch):
    """The clock here moves a millisecond at each look, so that the machine decides nothing."""
    monkeypatch.setattr(time, "perf_counter", count(step=0.001).__next__)
    style, deadline = Style(TUNED["short"], greedy=True), Deadline.after(0.05)
    beam = searches.search_beam(deal(1), Rules(), style, deadline, width=10_000, under=35)
    assert beam.line
    assert deadline.seconds_left


@pytest.mark.parametrize("memory", [MEGABYTE, 3 * MEGABYTE + 1, 512 * MEGABYTE])
def test_the_largest_searches_fit_their_memory(memory):
    width = searches.largest_width(memory, 40, greedy=False)
    assert memory / 2 < searches.beam_sizes(width, 40, greedy=False).bytes <= memory
    assert memory / 2 < searches.best_first_sizes(searches.largest_capacity(memory)).bytes <= memory


def test_a_system_that_has_no_memory_left_makes_it_give_up(monkeypatch):
    def refuse(*_, **__):
        raise OSError("no memory")

    monkeypatch.setattr("mmap.mmap", refuse)
    assert solve(deal(1)) == GaveUp(Reason.MEMORY, Budget())


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(assistant.solver) == (0, 2)


def test_cancelling_stops_the_search_and_the_shortening():
    cancel = threading.Event()
    cancel.set()
    assert solve(LOST, cancel=cancel) == GaveUp(Reason.CANCELLED, Budget())
    easy = deal(2)
    assert solve(easy, budget=UNTIL_MEMORY_ENDS, cancel=cancel) == solve(easy, budget=FIRST_ANSWER)


def test_threads_do_not_disturb_each_other():
    def verdict(number: int):
        return solve(deal(number), budget=FIRST_ANSWER)

    numbers = range(11970, 12000)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(verdict, numbers)) == list(map(verdict, numbers))


@pytest.mark.parametrize("verdict", [Solved(()), Unsolvable(1), GaveUp(Reason.TIME, Budget())])
def test_a_verdict_has_no_truth_value(verdict):
    with pytest.raises(TypeError, match="match on Solved"):
        bool(verdict)


@pytest.mark.parametrize("wrong", [{"think": -1}, {"limit": float("nan")}, {"memory": 0}])
def test_a_senseless_budget_is_refused(wrong):
    with pytest.raises(ValueError, match=r"seconds|megabyte"):
        Budget(**wrong)


def test_a_faulty_line_never_reaches_a_player():
    nothing_home = (0, 0, 0, 0)
    with pytest.raises(IllegalMoveError):
        Line((Step(Move(Pile("1"), Pile("2")), nothing_home),)).replay(deal(1), Rules())
    with pytest.raises(RuntimeError, match="short of a win"):
        Line((Step(None, nothing_home),)).replay(deal(1), Rules())
    with pytest.raises(RuntimeError, match="built the foundations"):
        Line((Step(None, WON.foundations),)).replay(deal(1), Rules())
