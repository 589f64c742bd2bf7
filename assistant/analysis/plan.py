"""A winning line that outlives the board it was made for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from assistant.game import CELLS, COLUMNS, Board, Card, Move, Pile, Rules

MOST_UNSEEN = 3  # moves that a quick player makes between two of our looks


class Step(NamedTuple):
    board: Board  # before the move
    move: Move

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.board.moved_cards(self.move)


@dataclass(frozen=True)
class Plan:
    board: Board
    moves: tuple[Move, ...]
    rules: Rules  # under which it meets their goal
    at_least: int = 0  # moves that every line needs, as far as that has been proved

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        steps, board = [], self.board
        for move in self.moves:
            steps.append(Step(board, move))
            board = self.rules.play(board, move)
        return tuple(steps)

    @cached_property
    def length(self) -> int:
        """The player's own moves, as a limit counts them."""
        return len(self.moves) - sum(self.rules.is_automatic(*step) for step in self.steps[1:])

    @classmethod
    def of(cls, steps: Sequence[Step], rules: Rules) -> Plan:
        """From steps that have been replayed already, as that takes milliseconds."""
        plan = cls(steps[0].board, tuple(step.move for step in steps), rules)
        vars(plan)["steps"] = tuple(steps)
        return plan

    def adapted(self, board: Board, rules: Rules) -> Plan | None:
        """What is left of the plan on a later board, or None if it no longer wins.

        It is followed by cards and not by piles, so it survives cards that the app sent home,
        and a player who prefers another cell.
        """
        plans = self._adaptations(board, rules)
        return next((plan for plan in plans if plan and plan._is_within_limit()), None)

    def _adaptations(self, board: Board, rules: Rules) -> Iterator[Plan | None]:
        reached = [made for made, step in enumerate(self.steps) if step.board == board]
        if reached and rules == replace(self.rules, within=rules.within):
            yield Plan.of(self.steps[reached[-1] :], rules)
        # Following it by cards takes a card that is home to be done with.
        if all(move.source is not Pile.HOME for move in self.moves):
            steps = [step for step in self.steps if not _is_home(step.cards[0], board)]
            yield from (_replayed(steps[n:], board, rules) for n in range(MOST_UNSEEN, -1, -1))

    def _is_within_limit(self) -> bool:
        return self.rules.within is None or self.length <= self.rules.within


def _replayed(steps: Sequence[Step], start: Board, rules: Rules) -> Plan | None:
    board, made = start, list[Step]()
    for step in steps:
        if rules.goal.is_met(board):
            break
        if not (run := tuple(card for card in step.cards if not _is_home(card, board))):
            continue
        source = next((p for p in COLUMNS + CELLS if board.cards(p)[-len(run) :] == run), None)
        target = step.move.target
        targets = (target, *CELLS) if target.is_cell else (target,)
        options = (Move(source, pile, len(run)) for pile in targets if source)
        if not (move := next((m for m in options if rules.allows(board, m)), None)):
            return None
        made.append(Step(board, move))
        board = rules.play(board, move)
    if not rules.goal.is_met(board):
        return None
    return Plan.of(made, rules) if made else Plan(start, (), rules)


def _is_home(card: Card, board: Board) -> bool:
    return card.rank <= board.height(card.suit)
