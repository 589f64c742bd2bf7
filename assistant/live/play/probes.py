"""Moves on which to try an app out, chosen so that no answer of the app can lose the game."""

from __future__ import annotations

from assistant.analysis.outlook import beginning_with, keeps_winnable
from assistant.analysis.plan import Plan
from assistant.game import Board, Move, Pile, Rank, Rules
from assistant.profiles.profile import Profile


def with_trial(plan: Plan, rules: Rules, profile: Profile) -> Plan:
    """The plan itself, unless its first move is a poor way to learn what is not yet known."""
    board, first = plan.board, plan.moves[0]
    if not profile.is_gesture_sure:
        # A move that could be refused for another reason would say nothing about the gesture.
        moves = [move for move in (first, *rules.moves(board)) if _is_plain(move, board)]
        moves.sort(key=lambda move: not (profile.are_sides_sure or move.target.is_column))
    elif not profile.are_sides_sure and _is_ace(first, board):
        # An ace fits either side, and would look the same in a cell as at home.
        moves = [m for m in rules.moves(board) if m.target.is_cell and _is_plain(m, board)]
    else:
        return plan
    trials = (beginning_with(m, plan, rules) for m in moves if is_harmless(m, board, rules))
    return next(filter(None, trials), plan)


def is_harmless(move: Move, board: Board, rules: Rules) -> bool:
    """Some apps move a card that is merely clicked, to a place of their own choosing."""
    outcomes = {
        (each.source, each.target if not each.target.is_cell else None, each.count): each
        for each in rules.moves(board)
        if each.source in (move.source, move.target)
    }
    return all(keeps_winnable(each, board, rules) for each in outcomes.values())


def _is_plain(move: Move, board: Board) -> bool:
    return (
        move.count == 1
        and not _is_ace(move, board)
        and not (move.source.is_cell and move.target.is_cell)
    )


def _is_ace(move: Move, board: Board) -> bool:
    is_upwards = move.target is Pile.HOME or move.target.is_cell
    return is_upwards and board.moved_cards(move)[0].rank is Rank.ACE
