"""Finds the move that lost a game, and the way back."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from assistant.analysis.doubts import Undecided, decide
from assistant.analysis.history import Gap, History, Turn
from assistant.analysis.plan import Plan
from assistant.game import CELLS, Board, Card, Rules, describe
from assistant.solver import Budget, Unsolvable

EACH_BOARD = Budget(think=0, limit=0.25)  # nearly all take a few milliseconds
MOST_UNDECIDED = 2  # boards, before the news of the loss has waited long enough


@dataclass(frozen=True, slots=True)
class WayBack:
    undos: int | None  # that lead to a winnable board, unless some moves since were not seen
    blunder: str = ""  # the move that lost, unless a board after it could not be proved lost

    def __str__(self) -> str:
        blame = f"{self.blunder} lost the game. " if self.blunder else ""
        if self.undos is None:
            return f"{blame}Undo until the game is winnable again."
        undos = "1 undo leads" if self.undos == 1 else f"{self.undos} undos lead"
        return f"{blame}{undos} back to a winnable board."


@dataclass(frozen=True, slots=True)
class Lost:
    """Proved, whichever way the cards in doubt lie."""

    board: Board
    way_back: WayBack | None = None  # if a winnable board has been seen in this game
    cells: int = len(CELLS)  # that it was played with

    def __str__(self) -> str:
        words = str(self.way_back or "This game can no longer be won. Undo, or deal again.")
        fewer = f" That is with only {self.cells} of the cells."
        return words + fewer * (self.cells < len(CELLS))


def way_back(history: History, rules: Rules) -> WayBack | None:
    """From the lost board that this history led to."""
    undecided, is_counted = 0, True
    for undos, entry in enumerate(reversed(history.entries), 1):
        is_counted &= not isinstance(entry, Gap)
        verdict = _verdict(entry.board, tuple(history.doubts), rules)
        if isinstance(verdict, Plan):
            blunder = describe(*entry.step) if isinstance(entry, Turn) and not undecided else ""
            return WayBack(undos if is_counted else None, blunder)
        undecided = undecided + 1 if isinstance(verdict, Undecided) else 0
        if undecided > MOST_UNDECIDED:
            break
    return None


@lru_cache(maxsize=256)  # a player may play on for long in a lost game
def _verdict(
    board: Board, doubts: tuple[tuple[Card, ...], ...], rules: Rules
) -> Plan | Unsolvable | Undecided:
    return decide(board, doubts, rules, EACH_BOARD)
