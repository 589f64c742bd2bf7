"""Puts a plan into words, and says what its first move is for."""

from __future__ import annotations

from collections.abc import Sequence

from assistant.analysis.plan import Plan, Step
from assistant.game import Board, Card, Move, Pile, describe
from assistant.hints.hint import Advice

HORIZON = 8  # moves: a purpose that lies further off explains nothing


def advice_for(plan: Plan, coming: Sequence[Step]) -> Advice:
    first = plan.steps[0]
    cards = " ".join(card.name for card in first.cards)
    moves = tuple(describe(step.board, step.move) for step in coming)
    place = "at home" if first.move.source is Pile.HOME else f"in {first.move.source}"
    return Advice(f"{cards} {place}", moves, reason_for(plan))


def reason_for(plan: Plan) -> str:
    """It follows from the line itself, so it comes true if the line is followed."""
    steps = plan.steps[:HORIZON]
    first, source = steps[0], plan.moves[0].source
    if len(plan.moves) == 1:
        return "wins the game" if plan.rules.goal.is_win else "meets the goal"
    if source is Pile.HOME:
        return _aim_of_taking_back(steps)
    if source.is_cell:
        return "frees a cell"
    if aim := _aim_of_digging(steps):
        return aim
    uncovered = _left_behind(first.board, first.move)[-1]
    for step in steps[1:]:
        if step.move.target.is_column and (there := step.board.cards(step.move.target)):
            if there[-1] == uncovered:
                return f"uncovers the {uncovered.name}, to take the {step.cards[0].name}"
            if there[-1] == first.cards[-1] and first.move.target.is_column:
                return f"makes a place for the {step.cards[0].name}"
    return f"uncovers the {uncovered.name}"


def _aim_of_taking_back(steps: Sequence[Step]) -> str:
    for step in steps[1:]:
        if step.move.target.is_column and step.board.cards(step.move.target)[-1:] == steps[0].cards:
            return f"makes a place for the {step.cards[0].name}"
    return "puts it back in play"


def _aim_of_digging(steps: Sequence[Step]) -> str | None:
    """Where the first move's column is being dug down to: the table, or a card that goes home."""
    column = steps[0].move.source
    goes_home = {step.cards[0] for step in steps if step.move.target is Pile.HOME}
    for count, step in enumerate(steps, 1):
        if step.move.target is column:
            break
        if step.move.source is column:
            when = f" in {count} moves" if count > 1 else ""
            if not (left := _left_behind(step.board, step.move)):
                return f"empties {column}{when}"
            if left[-1] in goes_home:
                return f"uncovers the {left[-1].name}{when}"
    return None


def _left_behind(board: Board, move: Move) -> tuple[Card, ...]:
    return board.cards(move.source)[: -move.count]
