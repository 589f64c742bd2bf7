"""Finds the move that lost a game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from assistant.analysis.doubts import Undecided, decide
from assistant.analysis.history import Turn
from assistant.analysis.plan import Plan
from assistant.game import Board, Card, Rules, describe
from assistant.solver import Budget, Unsolvable

HINDSIGHT = Budget(think=0, limit=0.25)  # for each board; nearly all take a few milliseconds
MOST_UNDECIDED = 2  # boards, before the news of the loss has waited long enough


@dataclass(frozen=True, slots=True)
class WayBack:
    undos: int  # that lead to a winnable board
    blunder: str = ""  # the move that lost, unless a board after it could not be proved lost

    def __str__(self) -> str:
        undos = "1 undo leads" if self.undos == 1 else f"{self.undos} undos lead"
        blame = f"{self.blunder} lost the game. " if self.blunder else ""
        return f"{blame}{undos} back to a winnable board."


def way_back(turns: Sequence[Turn], rules: Rules) -> WayBack | None:
    """From the lost board that these turns led to."""
    undecided = 0
    for undos, turn in enumerate(reversed(turns), 1):
        outcome = _outcome(turn.step.board, tuple(turn.doubts), rules)
        if isinstance(outcome, Plan):
            return WayBack(undos, "" if undecided else describe(*turn.step))
        undecided = undecided + 1 if isinstance(outcome, Undecided) else 0
        if undecided > MOST_UNDECIDED:
            break
    return None


@lru_cache(maxsize=256)  # a player may play on for long in a lost game
def _outcome(
    board: Board, doubts: tuple[tuple[Card, ...], ...], rules: Rules
) -> Plan | Unsolvable | Undecided:
    return decide(board, doubts, rules, HINDSIGHT)
