import re

import pytest

from assistant.analysis.plan import Plan
from assistant.game import Board, Move, Pile, Rules, deal
from assistant.hints.wording import reason_for
from tests.rigs.boards import verdict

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


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1b 12 1h", "uncovers the 9♠ in 2 moves"),
        ("5b 5h", "uncovers the 9♣"),
        ("2b 1c", "empties column 2"),
        ("6b 6c 1d", "empties column 6 in 2 moves"),
        ("a8 1b", "frees a cell"),
        ("32 12", "makes a place for the 10♣"),
        ("6b 7c 76", "uncovers the J♠, to take the 10♥"),
        ("3b 1c", "uncovers the 10♠"),
    ],
)
def test_a_reason_comes_from_the_line(line, reason):
    moves = tuple(Move(Pile(source), Pile(target)) for source, target in line.split())
    assert reason_for(Plan(BOARD, moves, Rules())) == reason


@pytest.mark.parametrize("number", range(1, 6))
def test_every_promise_comes_true(number):
    steps = Plan(deal(number), verdict(deal(number)).moves, Rules()).steps
    for made, step in enumerate(steps[:-1]):
        reason = reason_for(Plan(step.board, tuple(later.move for later in steps[made:]), Rules()))
        moves = int(found[1]) if (found := re.search(r"in (\d) moves", reason)) else 1
        pile = Rules().play(*steps[made + moves - 1]).cards(step.move.source)
        if reason.startswith("uncovers"):
            assert reason.startswith(f"uncovers the {pile[-1].name}")
        elif not reason.startswith("makes a place"):
            assert not pile
