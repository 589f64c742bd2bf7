"""Positions that several tests play from."""

from functools import cache

from assistant.game import Board, Pile, Rules, deal
from assistant.solver import Budget, Solved, Unsolvable, solve

LATE = Board.parse("""
    Foundations: H-7 C-K D-K S-5
    Freecells: - - - -
    : 6S KS QS KH QH JH JS 9H 8S 9S 8H 7S
    : TS TH
    :
    :
    :
    :
    :
    :
""")
RASH_EIGHT = Board.parse("""
    Foundations: H-5 C-7 D-5 S-7
    : 6H 6D KS 8S
    : 7H 7D KC
    : 8H 8D KH
    : 8C 9C KD
    : 9H 9D 9S QC
    : TH TD TS TC QS
    : JH JD JS JC QH
    : QD
""")
SAVED_BY_TAKING_BACK = Board.parse("""
    Foundations: H-3 C-A D-4 S-4
    Freecells: 8H 6H 9D 3C
    : QC JD
    : 8S 7C 4H 6S KH
    : 5S 5D 2C JC KD QS JH
    : 7S TH 9S TC 4C TS 9H 8C 7H 6C 5H
    : KC QD JS TD 9C 8D
    : 6D 5C
    : KS QH
    : 7D
""")


def verdict(board):
    return solve(board, Rules(), Budget(think=0))


@cache
def on_the_brink():
    """A winnable board with one cell free and no card that could go home, and a move that loses."""
    for number in range(1, 200):
        board = deal(number)
        for source, cell in zip("123", "abc", strict=True):
            board = Rules().play(
                board, next(m for m in Rules().moves(board) if _is(m, source, cell))
            )
        for move in Rules().moves(board):
            after = Rules().play(board, move)
            if (
                move.target.is_cell
                and not any(m.target is Pile.HOME for b in (board, after) for m in Rules().moves(b))
                and any(m.target.is_column for m in Rules().moves(after))
                and isinstance(verdict(after), Unsolvable)
                and isinstance(verdict(board), Solved)
            ):
                return number, board, move
    raise AssertionError("no such board")


def _is(move, source, target):
    return (move.source.value, move.target.value) == (source, target)
