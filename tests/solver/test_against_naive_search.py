"""The kernel must agree with a search that knows nothing but the plain rules."""

import itertools
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.game import DECK, Auto, Board, Card, Move, Rules, Runs, Suit
from assistant.solver import Budget, Solved, Unsolvable, solve
from assistant.solver.kernel.entry import Task
from assistant.solver.kernel.moves import MOST_MOVES
from assistant.solver.kernel.search import Status
from assistant.solver.searches import best_first_sizes, search_best_first
from assistant.solver.terms import Style
from assistant.solver.weights import TUNED
from assistant.solver.workspace import Workspace

QUICK = TUNED["quick-1"]
EVERY_RULE_SET = [Rules(*choice) for choice in itertools.product(Runs, range(5), Auto)]
MOST_POSITIONS = 100  # the naive search is slow, so a board that takes more is passed over
NO_SHORT_CUTS = Style(QUICK, greedy=True, opens_freely=True)


class TooLargeError(Exception):
    pass


def crowded_board(chance: random.Random, rules: Rules) -> Board:
    """A late position with little room, its low cards mostly buried, so that it is often lost."""
    held = chance.randint(max(rules.cells - 1, 0), rules.cells)
    level = chance.randint(1, 6)
    heights = tuple(level + chance.randint(-1, 1) for _ in range(4))
    cards = [card for card in DECK if card.rank > heights[card.suit]]
    disorder = chance.uniform(1, 6)
    cards.sort(key=lambda card: chance.gauss(card.rank, disorder))
    cells = [cards.pop() for _ in range(held)] + [None] * (4 - held)
    used = chance.choice([7, 8, 8, 8])
    columns = [tuple(cards[pile::used]) for pile in range(used)] + [()] * (8 - used)
    chance.shuffle(columns)
    return Board(tuple(columns), tuple(cells), heights)


def board_of_runs(chance: random.Random) -> Board:
    """One column of odd cards, and runs of any length in the others, some of which stay empty."""
    cards = chance.sample(DECK[4:], len(DECK) - 4)
    cells = tuple(cards.pop() if chance.random() < 0.4 else None for _ in range(4))
    columns = []
    for _ in range(7):
        column = [cards.pop() for _ in range(chance.randint(0, 2))]
        while column and chance.random() < 0.8:
            column += [card for card in cards if card.stacks_on(column[-1])][:1]
            cards = [card for card in cards if card not in column]
        columns.append(tuple(column))
    return Board((*columns, tuple(cards)), cells, (1, 1, 1, 1))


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


def searched(board: Board, rules: Rules, style: Style, capacity: int) -> Workspace:
    """With the first few positions that a best-first search stores."""
    workspace = Workspace(rules, style, best_first_sizes(capacity))
    workspace.lay_out(board)
    workspace.advance(Task.BEST_FIRST)
    return workspace


def name(rules: Rules) -> str:
    return f"{rules.runs}-{rules.cells}-{rules.auto}"


@pytest.mark.parametrize("rules", EVERY_RULE_SET, ids=name)
@settings(derandomize=True, deadline=None, max_examples=5)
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
@pytest.mark.parametrize("blind", [False, True])
def test_a_proof_visits_exactly_the_positions_that_play_can_reach(runs, blind):
    """Under greedy rules the kernel takes no short cut, so even the counts must agree."""
    chance, compared = random.Random(f"{runs} {blind}"), 0
    for _ in range(500):
        rules = Rules(runs, chance.randint(0, 2), Auto.GREEDY)
        board = crowded_board(chance, rules)
        outcome = search_best_first(board, rules, NO_SHORT_CUTS, capacity=2**10, blind=blind)
        if outcome.status is Status.EXHAUSTED and 10 < outcome.expanded <= MOST_POSITIONS:
            assert len(reachable(board, rules)) == outcome.expanded, board
            compared += 1
        if compared == 8:
            return
    pytest.fail("too few small proofs to compare")


@pytest.mark.parametrize("runs", Runs)
@pytest.mark.parametrize("cells", range(5))
@settings(derandomize=True, deadline=None, max_examples=10)
@given(seed=st.integers(0, 2**32))
def test_the_kernel_tries_every_move_that_leads_somewhere_new(runs, cells, seed):
    """Small proofs have no room for long runs or empty columns, so look one move ahead here."""
    rules, board = Rules(runs, cells, Auto.GREEDY), board_of_runs(random.Random(seed))
    workspace = searched(board, rules, NO_SHORT_CUTS, MOST_MOVES)
    if workspace.search.winner and workspace.search.expanded == 1:
        return
    stored = map(workspace.line_to, range(workspace.search.stored))
    lines = (line for line in stored if len(line.steps) == 2)
    tried = [identity(turn(board, rules, line.steps[-1].move)) for line in lines]
    possible = {
        identity(turn(board, rules, move))
        for move in rules.moves(board)
        if identity(rules.play(board, move)) != identity(board)
    }
    assert len(tried) == len(possible)
    assert set(tried) == possible


@pytest.mark.parametrize("runs", [Runs.DOUBLING, Runs.SINGLE])
@settings(derandomize=True, deadline=None, max_examples=15)
@given(seed=st.integers(0, 2**32))
def test_the_sums_that_moves_keep_are_those_of_the_board_they_reach(runs, seed):
    def sums(position):
        totals = position.card_score, position.cover_score, position.forced_moves
        return *totals, position.used_columns, position.used_cells, list(position.urgency)

    rules, start = Rules(runs, auto=Auto.GREEDY), board_of_runs(random.Random(seed))
    workspace = searched(start, rules, NO_SHORT_CUTS, 300)
    for index in range(0, workspace.search.stored, 20):
        board = start
        for move, _ in workspace.line_to(index).steps[1:]:
            board = turn(board, rules, move)
        anew = searched(board, rules, NO_SHORT_CUTS, 1)
        assert sums(workspace.search.positions[index]) == sums(anew.search.positions[0])


@pytest.mark.parametrize(
    ("clubs", "diamonds", "spades", "is_safe"),
    [(5, 0, 5, True), (4, 3, 4, True), (4, 2, 4, False), (5, 2, 4, False), (3, 5, 5, False)],
)
def test_a_card_goes_home_unasked_only_if_no_card_can_need_it(clubs, diamonds, spades, is_safe):
    """The six of hearts could hold a black five, which could hold the four of diamonds."""
    six, heights = Card.parse("6H"), (clubs, diamonds, 5, spades)
    rest = tuple(card for card in DECK if card.rank > heights[card.suit] and card != six)
    board = Board((rest, *[()] * 7), (six, None, None, None), heights)
    (opening,) = searched(board, Rules(), Style(QUICK, greedy=False), 1).line_to(0).steps
    assert opening.foundations[Suit.HEARTS] == (6 if is_safe else 5)
