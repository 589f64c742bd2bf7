"""Every game, goal, limit and proof must agree with a search that knows only the plain rules."""

import itertools
import random
from dataclasses import replace

import pytest

from assistant.game import DECK, Auto, Board, Card, Goal, Pile, Rank, Rules, Runs, Suit, Variant
from assistant.solver import Budget, Solved, Unsolvable, solve, solve_shortest
from assistant.solver.kernel.search import Status
from assistant.solver.problem import Problem
from tests.rigs.boards import SAVED_BY_TAKING_BACK
from tests.rigs.naive_search import TooLargeError, fewest_moves, quick_fewest_moves

NO_THOUGHT = Budget(think=0)  # so that the proofs, and not the beams, find the shortest lines
CASES = list(itertools.product(Variant, Auto, (False, True)))


def endgame(chance, rules, cards_left):
    """With its low cards mostly buried, and its foundations uneven."""
    heights = [13] * 4
    for _ in range(cards_left):
        heights[chance.choice([suit for suit in (0, 0, 1, 1, 2, 3) if heights[suit]])] -= 1
    cards = [card for card in DECK if card.rank > heights[card.suit]]
    cards.sort(key=lambda card: chance.gauss(card.rank, 3))
    held = chance.randint(max(rules.cells - 1, 0), rules.cells)
    cells = [cards.pop() for _ in range(held)] + [None] * (4 - held)
    used = chance.randint(2, 4) if cards_left < 15 else 8
    columns = [tuple(cards[pile::used]) for pile in range(used)] + [()] * (8 - used)
    return Board(tuple(columns), tuple(cells), tuple(heights))


def question(chance, game, auto, take_back, cards_left):
    cells = 4 if game is Variant.FORECELL else chance.randint(0, 2)
    rules = Rules(chance.choice(list(Runs)), cells, auto, game=game, take_back=take_back)
    board = endgame(chance, rules, cards_left)
    suit = chance.choice([suit for suit in Suit if board.height(suit) < 13])
    rank = Rank(min(board.height(suit) + chance.randint(1, 3), 13))
    goals = [Goal.of(Card(rank, suit)), Goal(rank, chance.randint(2, 4)), Goal()]
    return board, replace(rules, goal=chance.choice([g for g in goals if not g.is_met(board)]))


def length(board, rules, verdict):
    assert isinstance(verdict, Solved), (board, rules)
    end = board
    for move in verdict.moves:
        assert not rules.goal.is_met(end), "the line ends at its goal"
        end = rules.play(end, move)
    assert rules.goal.is_met(end)
    return rules.moves_counted(board, verdict.moves)


def agree(board, rules, fewest):
    if fewest is None:
        assert isinstance(solve(board, rules, NO_THOUGHT), Unsolvable), (board, rules)
        return
    best = solve_shortest(board, rules, NO_THOUGHT)
    assert (length(board, rules, best), best.at_least) == (fewest, fewest), (board, rules)
    assert best.is_shortest
    just_enough = replace(rules, within=fewest)
    assert length(board, rules, solve(board, just_enough, NO_THOUGHT)) == fewest
    assert isinstance(solve(board, replace(rules, within=fewest - 1), NO_THOUGHT), Unsolvable)


def compare(seed, case, wanted, sizes, most):
    chance, compared = random.Random(f"{seed} {case}"), 0
    while compared < wanted:
        board, rules = question(chance, *case, chance.choice(sizes))
        try:
            agree(board, rules, quick_fewest_moves(board, rules, most))
        except TooLargeError:
            continue
        compared += 1


def name(case):
    return "-".join(map(str, case))


@pytest.mark.parametrize("case", CASES, ids=name)
def test_lengths_and_losses_are_those_of_an_exhaustive_search(case):
    compare("quick", case, wanted=3, sizes=(6, 8, 24), most=200)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=name)
def test_the_same_on_more_and_larger_boards(case):
    compare("slow", case, wanted=10, sizes=(7, 9, 11, 20, 24, 28), most=3000)


@pytest.mark.parametrize("case", CASES, ids=name)
def test_the_quick_exhaustive_search_plays_by_the_plain_rules(case):
    chance = random.Random(name(case))
    board, rules = question(chance, *case, cards_left=5)
    rules = replace(rules, goal=Goal(Rank(min(board.foundations) + 1), 4))
    assert quick_fewest_moves(board, rules, 1000) == fewest_moves(board, rules)


def test_two_suits_that_wait_for_each_other_cost_a_move():
    board = Board.parse("Foundations: H-J C-K D-K S-J\n: QS KH\n: QH KS\n" + ":\n" * 6)
    problem = Problem(board, Rules(), NO_THOUGHT, wanted=Goal().cards)
    [outcome] = problem.depth_first(under=1, visits=2)
    assert (outcome.status, outcome.expanded) == (Status.EXHAUSTED, 1)
    assert solve_shortest(board).at_least == 5


def test_a_card_that_is_taken_back_can_save_a_game():
    board, rules = SAVED_BY_TAKING_BACK, Rules(take_back=True)
    assert isinstance(solve(board), Unsolvable)
    verdict = solve(board, rules, NO_THOUGHT)
    assert length(board, rules, verdict)
    assert any(move.source is Pile.HOME for move in verdict.moves)
