import re
from itertools import pairwise

import pytest

from assistant.analysis.plan import Plan
from assistant.game import Auto, Board, Move, Pile, Rules, Variant, deal
from assistant.hints.wording import danger_of, reason_for, warning_for
from assistant.solver import Budget, solve

BOARD = Board.parse("""
    Foundations: H-8 C-8 D-8 S-8
    Freecells: KC - - -
    : KD 9S JH TC
    : QS
    : KH TS JD
    : KS JC TD
    : 9H 9D 9C QH
    : JS QD
    : TH QC
    :
""")


def plan_of(line, board=BOARD):
    moves = tuple(Move(Pile(source), Pile(target)) for source, target in line.split())
    return Plan(board, moves, Rules())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1b 12 1h", "digs out the 9♠, which goes home in 3 moves"),
        ("2b 1c", "empties column 2"),
        ("2b a2", "empties column 2, to take the K♣ in 2 moves"),
        ("6b 6c 1d", "empties column 6 in 2 moves"),
        ("a8 1b", "frees a cell"),
        ("a8 68", "frees a cell, and makes a place for the Q♦ in 2 moves"),
        ("32 12", "makes a place for the 10♣ in 2 moves"),
        ("6b 7c 76", "digs out the J♠, to take the 10♥ in 3 moves"),
        ("4b 46", "digs out the J♣, which goes onto the Q♦ in 2 moves"),
    ],
)
def test_a_reason_comes_from_the_line(line, reason):
    assert reason_for(plan_of(line)) == reason


def test_a_warning_names_the_last_cell_a_buried_card_or_one_that_is_still_needed():
    crowded = Rules().play(*plan_of("1b 2c").steps[-1])
    assert warning_for(plan_of("1b 2c")) == ""
    assert warning_for(plan_of("6d a8", crowded)) == (
        "This fills the last free cell; one is free again in 2 moves."
    )
    low = Board.parse(
        "Foundations: H-K C-K D-K\n: AS QS\n: KS TS 9S 8S 7S 6S 5S 4S 3S 2S JS" + "\n:" * 6
    )
    by_suit = plan_of("21 1a 1b 1h", low).moves
    bakers = Rules(game=Variant.BAKERS)
    assert warning_for(Plan(low, by_suit, bakers)) == "This buries the A♠; it goes home in 4 moves."
    assert warning_for(Plan(low, by_suit[:3], bakers)) == "", "a line to a goal may leave it there"
    needed = Board.parse("Foundations: H-J C-T D-K S-K\n: KH QH\n: QC KC JC" + "\n:" * 6)
    assert warning_for(plan_of("21", needed)) == "Keep the Q♥ from home: it takes the J♣ now."


def test_a_danger_that_the_winning_move_shares_is_not_blamed():
    board = Rules().play(*plan_of("1a 2b 3c", deal(1)).steps[-1])
    blunder, winner = (Move(Pile(source), Pile.CELL_D) for source in "37")
    assert "none can ever be freed" in danger_of(board, blunder, Rules(), [winner])
    assert danger_of(board, winner, Rules()) == "fills the last free cell"
    assert danger_of(board, winner, Rules(), [winner]) == ""


@pytest.mark.parametrize(("number", "auto"), [(1, Auto.NONE), (2, Auto.SAFE), (3, Auto.GREEDY)])
def test_every_promise_comes_true(number, auto):
    rules = Rules(auto=auto)
    steps = Plan(deal(number), solve(deal(number), rules, Budget(think=0)).moves, rules).steps
    starts = [n for n, step in enumerate(steps) if not (n and rules.is_automatic(*step))]
    turns = [steps[start:end] for start, end in pairwise([*starts, None])]
    checked = 0
    for made, start in enumerate(starts):
        plan = Plan.of(steps[start:], rules)
        for words in (reason_for(plan), warning_for(plan)):
            if promise := re.search(
                r"the (\w+[♣♦♥♠])(?!.*the \w+[♣♦♥♠])(.*) in (\d+) moves", words
            ):
                name, deed, moves = promise.groups()
                if "onto" not in words:
                    [step] = [s for s in turns[made + int(moves) - 1] if s.cards[0].name == name]
                    assert ("home" in deed) == (step.move.target is Pile.HOME), words
                    checked += 1
    assert checked > 5
