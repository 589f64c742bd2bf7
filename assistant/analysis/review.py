"""Finds the move that lost a game, and the way back."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

from assistant.analysis.doubts import Doubts, Undecided, decide
from assistant.analysis.history import Gap, History, Turn
from assistant.analysis.plan import Plan
from assistant.game import CELLS, Board, Card, Goal, Rules, Variant, deal, describe
from assistant.solver import Budget, Unsolvable

EACH_BOARD = Budget(think=0, limit=0.25)  # nearly all take a few milliseconds
MOST_UNDECIDED = 2  # boards, before the news of the loss has waited long enough


@dataclass(frozen=True, slots=True)
class WayBack:
    undos: int | None  # that lead to a winnable board, unless some moves since were not seen
    blunder: str = ""  # the move that lost, unless a board after it could not be proved lost
    card: Card | None = field(default=None, compare=False)  # the last that it moved

    def in_words(self, *, is_challenge: bool) -> str:
        """A goal that is out of reach may leave the game winnable."""
        harm, cure, place = (
            ("put it out of reach", "it is in reach", "where it is in reach")
            if is_challenge
            else ("lost the game", "the game is winnable", "a winnable board")
        )
        blame = f"{self.blunder} {harm}. " if self.blunder else ""
        if self.undos is None:
            return f"{blame}Undo until {cure} again."
        undos = "1 undo leads" if self.undos == 1 else f"{self.undos} undos lead"
        return f"{blame}{undos} back to {place}."


class TakingBack(StrEnum):
    """What would come of a lost game, if the app let a card come off its foundation."""

    NO_HELP = ""
    SAVES = "Taking a card back from a foundation would save it, if this app allows that."
    MAY_SAVE = "Taking a card back from a foundation might save it, if this app allows that."


@dataclass(frozen=True, slots=True)
class Lost:
    """Proved, whichever way the cards in doubt lie."""

    board: Board
    way_back: WayBack | None = None  # if a winnable board has been seen in this game
    cells: int = len(CELLS)  # that it was played with
    goal: Goal = Goal()  # noqa: RUF009 (frozen)
    within: int | None = None  # moves that were left
    taking_back: TakingBack = TakingBack.NO_HELP
    is_late: bool = False  # the goal is met, but it took more moves than `within`
    is_from_the_deal: bool = field(default=False, compare=False)  # so no undo can help

    def __str__(self) -> str:
        if self.is_late:
            return f"The goal is met, but in more than {self.within} moves. Undo, or deal again."
        missed = out_of_reach(self.goal, self.within)
        remedy = (
            "Undo, or deal again."
            if missed
            else "This game can no longer be won. Undo, or deal again."
        )
        if self.is_from_the_deal:
            remedy = "Deal again." if missed else "This deal cannot be won. Deal again."
        fewer = f"That is with only {self.cells} of the cells." * (self.cells < len(CELLS))
        if self.way_back:
            remedy = self.way_back.in_words(is_challenge=bool(missed))
        return " ".join(filter(None, (missed, remedy, fewer, self.taking_back)))


def is_lost_from_the_deal(history: History, rules: Rules) -> bool:
    """Whether the first board that was seen lies as cards are dealt, and is proved lost."""
    if not (first := history.entries[0].board if history.entries else history.board):
        return False
    if list(map(len, first.columns)) != list(map(len, deal(1, rules.game).columns)):
        return False
    return not history.entries or isinstance(
        _verdict(first, tuple(history.doubts), rules), Unsolvable
    )


def out_of_reach(goal: Goal, within: int | None) -> str:
    """What has been proved of a challenge. Nothing, if this is none."""
    task = "Winning" if goal.is_win else f"Getting {goal.name}"
    if within is None:
        return "" if goal.is_win else f"{task} cannot be done."
    return f"{task} cannot be done in {within} move{'s' * (within != 1)}."


def taking_back(board: Board, doubts: Doubts, rules: Rules) -> TakingBack:
    """Of a board that is lost under these rules."""
    if rules.take_back or rules.sends_all_home or rules.game is Variant.BAKERS:
        return TakingBack.NO_HELP
    verdict = _verdict(board, tuple(doubts), replace(rules, take_back=True))
    if isinstance(verdict, Unsolvable):
        return TakingBack.NO_HELP
    return TakingBack.SAVES if isinstance(verdict, Plan) else TakingBack.MAY_SAVE


def way_back(history: History, rules: Rules) -> WayBack | None:
    """From the lost board that this history led to. A limit counts from the history's start."""
    undecided, is_counted = 0, True
    for undos, entry in enumerate(reversed(history.entries), 1):
        is_counted &= not isinstance(entry, Gap)
        verdict = _verdict(
            entry.board, tuple(history.doubts), rules.after_moves(len(history.entries) - undos)
        )
        if isinstance(verdict, Plan):
            count = undos if is_counted else None
            if isinstance(entry, Turn) and not undecided:
                return WayBack(count, describe(*entry.step), entry.step.cards[-1])
            return WayBack(count)
        undecided = undecided + 1 if isinstance(verdict, Undecided) else 0
        if undecided > MOST_UNDECIDED:
            break
    return None


@lru_cache(maxsize=256)  # a player may play on for long in a lost game
def _verdict(
    board: Board, doubts: tuple[tuple[Card, ...], ...], rules: Rules
) -> Plan | Unsolvable | Undecided:
    return decide(board, doubts, rules, EACH_BOARD)
