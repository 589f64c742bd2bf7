"""Moves on which to try an app out, chosen so that no answer of the app can lose the game."""

from __future__ import annotations

from assistant.analysis.outlook import beginning_with, keeps_winnable
from assistant.analysis.plan import Plan, Step
from assistant.game import Board, Move, Pile, Rank, Rules
from assistant.profiles.profile import Profile


def with_probe(plan: Plan, profile: Profile) -> Plan:
    """The plan itself, unless its first move is a poor way to learn what is not yet known."""
    board, first, rules = plan.board, plan.moves[0], plan.rules
    if not profile.gesture.is_sure:
        # A move that could be refused for another reason would say nothing about the gesture.
        moves = [move for move in (first, *rules.moves(board)) if _is_plain(move, board)]
        moves.sort(key=lambda move: not (profile.foundations.is_sure or move.target.is_column))
    elif not profile.foundations.is_sure and _is_ace_to_top_row(first, board):
        # An ace fits either side, and would look the same in a cell as at home.
        moves = [m for m in rules.moves(board) if m.target.is_cell and _is_plain(m, board)]
    else:
        return plan
    probes = (beginning_with(m, plan) for m in moves if is_harmless(Step(board, m), rules))
    return next(filter(None, probes), plan)


def is_harmless(step: Step, rules: Rules) -> bool:
    """Some apps move a card that is merely clicked, to a place of their own choosing."""
    outcomes = {
        (each.source, each.target if not each.target.is_cell else None, each.count): each
        for each in rules.moves(step.board)
        if each.source in (step.move.source, step.move.target)
    }
    return all(keeps_winnable(each, step.board, rules) for each in outcomes.values())


def _is_plain(move: Move, board: Board) -> bool:
    return (
        move.count == 1
        and move.source is not Pile.HOME
        and not _is_ace_to_top_row(move, board)
        and not (move.source.is_cell and move.target.is_cell)
    )


def _is_ace_to_top_row(move: Move, board: Board) -> bool:
    is_upwards = move.target is Pile.HOME or move.target.is_cell
    return is_upwards and board.moved_cards(move)[0].rank is Rank.ACE
