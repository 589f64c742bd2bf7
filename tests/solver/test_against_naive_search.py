"""The kernel must agree with a search that knows nothing but the plain rules."""

import itertools
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.game import DECK, Auto, Board, Move, Rules, Runs
from assistant.solver import Budget, Solved, Unsolvable, solve
from assistant.solver.searches import Style, search_best_first
from assistant.solver.weights import QUICK

EVERY_RULE_SET = [Rules(*choice) for choice in itertools.product(Runs, range(5), Auto)]
MOST_POSITIONS = 100  # the naive search is slow, so a board that takes more is passed over


class TooLargeError(Exception):
    pass


def crowded_board(chance: random.Random, rules: Rules) -> Board:
    """A late position with little room, its low cards mostly buried, so that it is often lost."""
    held = chance.randint(max(rules.cells - 1, 0), rules.cells)
    level = chance.randint(3, 7)
    heights = tuple(level + chance.randint(-1, 1) for _ in range(4))
    cards = [card for card in DECK if card.rank > heights[card.suit]]
    disorder = chance.uniform(1, 6)
    cards.sort(key=lambda card: chance.gauss(card.rank, disorder))
    cells = [cards.pop() for _ in range(held)] + [None] * (4 - held)
    used = chance.choice([7, 8, 8])
    columns = [tuple(cards[pile::used]) for pile in range(used)] + [()] * (8 - used)
    chance.shuffle(columns)
    return Board(tuple(columns), tuple(cells), heights)


def turn(board: Board, rules: Rules, move: Move) -> Board:
    board = rules.play(board, move)
    for automatic in rules.automatic_moves(board):
        board = rules.play(board, automatic)
    return board


def identity(board: Board):
    return frozenset(board.columns), frozenset(board.cells)


def reachable(board: Board, rules: Rules) -> list[Board]:
    """Every position that play can reach, or the first few of them with a won one last."""
    seen, stack, found = {identity(board)}, [board], [board]
    while stack:
        board = stack.pop()
        children = [turn(board, rules, move) for move in rules.moves(board)]
        for child in sorted(children, key=lambda child: sum(child.foundations)):
            if child.is_won:
                return [*found, child]
            if identity(child) not in seen:
                seen.add(identity(child))
                stack.append(child)
                found.append(child)
        if len(found) > MOST_POSITIONS:
            raise TooLargeError
    return found


def wins(board: Board, rules: Rules, moves: tuple[Move, ...]) -> bool:
    """Does the line win, with the app's own moves listed wherever the app would make them?"""
    owed: tuple[Move, ...] = ()
    for move in moves:
        if owed and move != owed[0]:
            return False
        board = rules.play(board, move)
        owed = rules.automatic_moves(board)
    return board.is_won


def name(rules: Rules) -> str:
    return f"{rules.runs}-{rules.cells}-{rules.auto}"


@pytest.mark.parametrize("rules", EVERY_RULE_SET, ids=name)
@settings(derandomize=True, deadline=None, max_examples=8)
@given(seed=st.integers(0, 2**32))
def test_a_win_replays_and_a_loss_is_lost_to_the_naive_search_too(rules, seed):
    board = crowded_board(random.Random(f"{seed} {name(rules)}"), rules)
    verdict = solve(board, rules, Budget(think=0.001))
    if isinstance(verdict, Solved):
        assert wins(board, rules, verdict.moves)
        return
    assert isinstance(verdict, Unsolvable)
    with suppress(TooLargeError):
        assert not reachable(board, rules)[-1].is_won


@pytest.mark.parametrize("runs", Runs)
def test_a_proof_visits_exactly_the_positions_that_play_can_reach(runs):
    """Under greedy rules the kernel takes no short cut, so even the counts must agree."""
    chance, compared = random.Random(runs.value), 0
    style = Style(QUICK, greedy=True, opens_freely=True)
    for _ in range(100):
        rules = Rules(runs, chance.randint(0, 4), Auto.GREEDY)
        board = crowded_board(chance, rules)
        outcome = search_best_first(board, rules, style, capacity=2**16)
        if not outcome.line and 10 < outcome.expanded <= MOST_POSITIONS:
            assert len(reachable(board, rules)) == outcome.expanded, board
            compared += 1
    assert compared >= 10
