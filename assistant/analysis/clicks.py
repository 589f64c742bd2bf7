"""Apps in which a click moves a card to a target of the app's choosing: how, and a win by that."""

from __future__ import annotations

import heapq
import threading
import time
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import count, permutations
from typing import NamedTuple

from assistant.analysis.doubts import Undecided, WhyUnproved
from assistant.analysis.plan import Plan, Step
from assistant.game import CELLS, COLUMNS, Board, Move, Pile, Rank, Rules
from assistant.solver import Reason

# What each of these adds to the guess at how far a board is from a win, in moves.
IN_PLAY, ON_A_LOWER_CARD, IN_A_CELL, OVER_THE_NEXT_HOME, FILLED_COLUMN = 4, 4, 3, 1, 2
MOST_BOARDS = 200_000  # that one search keeps: about 100 MB


class Kind(Enum):
    """Of a target. Most apps prefer them in this order."""

    HOME = auto()
    CARD = auto()
    EMPTY_COLUMN = auto()
    CELL = auto()


class Scan(Enum):
    """How an app goes through the columns."""

    FROM_THE_LEFT = auto()
    FROM_THE_CARD = auto()  # to the right, and round
    FROM_THE_RIGHT = auto()


class Choice(NamedTuple):
    """One way in which an app could choose."""

    kinds: tuple[Kind, ...]
    scan: Scan

    def move(self, board: Board, source: Pile, cards: int, rules: Rules) -> Move | None:
        """What a click on the deepest of these cards does."""
        targets = (target for kind in self.kinds for target in self._piles(kind, board, source))
        moves = (Move(source, target, cards) for target in targets)
        return next((move for move in moves if rules.allows(board, move)), None)

    def explains(self, step: Step, rules: Rules) -> bool:
        """Whichever cell it was."""
        board, move = step
        if not (ours := self.move(board, move.source, move.count, rules)):
            return False
        return ours == move or (ours.target.is_cell and move.target.is_cell)

    def _piles(self, kind: Kind, board: Board, source: Pile) -> Sequence[Pile]:
        if kind is Kind.HOME:
            return (Pile.HOME,)
        if kind is Kind.CELL:
            return CELLS if source.is_column else ()
        start = source.index if self.scan is Scan.FROM_THE_CARD and source.is_column else 0
        columns = (*COLUMNS[start:], *COLUMNS[:start])
        columns = columns[::-1] if self.scan is Scan.FROM_THE_RIGHT else columns
        return [pile for pile in columns if bool(board.columns[pile.index]) is (kind is Kind.CARD)]


CHOICES = tuple(Choice(kinds, scan) for kinds in permutations(Kind) for scan in Scan)


def choices_after(click: Step, choices: Sequence[Choice], rules: Rules) -> tuple[Choice, ...]:
    """Those that explain this click too. If none does, the earlier clicks are forgotten."""
    fitting = (tuple(c for c in each if c.explains(click, rules)) for each in (choices, CHOICES))
    return next(filter(None, fitting), tuple(choices))


def by_clicks(
    plan: Plan, choice: Choice, seconds: float, cancel: threading.Event
) -> Plan | Undecided:
    """The plan itself if clicks would make it, or else another for its board."""
    rules = plan.rules
    if all(rules.is_automatic(*step) or choice.explains(step, rules) for step in plan.steps):
        return plan
    deadline, order = time.monotonic() + seconds, count()
    seen = {_key(plan.board)}
    waiting: list[tuple[int, int, int, Board, tuple[Move, ...]]] = [(0, 0, 0, plan.board, ())]
    while waiting and len(seen) < MOST_BOARDS:
        if cancel.is_set() or time.monotonic() > deadline:
            return Undecided(Reason.TIME, rules.is_challenge)
        _, _, clicks, board, line = heapq.heappop(waiting)
        if rules.goal.is_met(board):
            return Plan(plan.board, line, rules)
        for click in _clicks(board, choice, rules) if clicks != rules.within else ():
            after = rules.play(board, click)
            for automatic in (sent := rules.automatic_moves(after)):
                after = rules.play(after, automatic)
            if (key := _key(after)) not in seen:
                seen.add(key)
                guess = clicks + _distance(after)
                longer = (*line, click, *sent)
                heapq.heappush(waiting, (guess, -next(order), clicks + 1, after, longer))
    return Undecided(WhyUnproved.CLICKS, rules.is_challenge)


def _clicks(board: Board, choice: Choice, rules: Rules) -> Iterator[Move]:
    for source in COLUMNS + CELLS:
        cards = board.cards(source)
        for size in range(1, len(cards) + 1):
            if not rules.game.is_run(cards[-size:]):
                break
            if move := choice.move(board, source, size, rules):
                yield move


def _key(board: Board) -> int:
    return hash((board.columns, frozenset(board.cells)))


def _distance(board: Board) -> int:
    in_cells = len(CELLS) - board.cells.count(None)
    distance, heights = (IN_PLAY + IN_A_CELL) * in_cells, board.foundations
    for column in filter(None, board.columns):
        distance += FILLED_COLUMN + IN_PLAY * len(column)
        lowest: int = Rank.KING
        for depth, card in enumerate(column, 1):
            distance += ON_A_LOWER_CARD * (card.rank > lowest)
            lowest = min(lowest, card.rank)
            if card.rank == heights[card.suit] + 1:
                distance += OVER_THE_NEXT_HOME * (len(column) - depth)
    return distance
