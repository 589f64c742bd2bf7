"""Which moves keep the win, on a board whose cards or rules are not quite certain."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.analysis.doubts import MOST_BOARDS, Doubts, possible_boards
from assistant.game import Auto, Board, Move, Rules
from assistant.solver import Budget
from assistant.solver.every_move import JudgedMove, MoveVerdict, choice_of, choices, judge
from assistant.solver.verdicts import MEGABYTE

__all__ = ["JudgedMove", "MoveVerdict", "Verdicts", "beyond_doubt", "verdicts_on"]

# It runs while the player thinks, so it leaves a core and the memory to the game.
EACH_MOVE = Budget(think=0, limit=1, memory=96 * MEGABYTE, threads=1)


@dataclass(frozen=True, slots=True)
class Verdicts:
    board: Board
    moves: tuple[JudgedMove, ...]
    is_whole: bool = True  # if not, it stopped once it was clear that no move is the only one

    @classmethod
    def all_losing(cls, board: Board, rules: Rules) -> Verdicts:
        return cls(board, tuple(JudgedMove(m, MoveVerdict.LOSES) for m in choices(board, rules)))

    def loses(self, move: Move) -> bool:
        """Whichever empty cell or column it takes."""
        return choice_of(self.board, move) in {choice_of(self.board, m) for m in self.losing}

    @property
    def losing(self) -> tuple[Move, ...]:
        return tuple(each.move for each in self.moves if each.verdict is MoveVerdict.LOSES)

    @property
    def winning(self) -> tuple[Move, ...]:
        return tuple(each.move for each in self.moves if each.verdict is MoveVerdict.WINS)

    @property
    def has_only_one_win(self) -> bool:
        """Every other move is proved to lose, and there is another."""
        rest = [each.verdict for each in self.moves if each.verdict is not MoveVerdict.LOSES]
        return self.is_whole and rest == [MoveVerdict.WINS] and len(self.moves) > 1


def verdicts_on(
    board: Board,
    doubts: Doubts,
    rules: Rules,
    cancel: threading.Event,
    *,
    other_autos: Sequence[Auto] = (),
    is_whole: bool = True,
) -> Verdicts:
    """`other_autos` are what else the app may do. Unless `is_whole`, it stops at a second win."""
    judged: list[JudgedMove] = []
    for move in choices(board, rules):
        is_open = sum(each.verdict is not MoveVerdict.LOSES for each in judged) > 1
        if cancel.is_set() or (is_open and not is_whole):
            return Verdicts(board, tuple(judged), is_whole=False)
        first = judge(move, board, rules, EACH_MOVE, cancel)
        judged.append(beyond_doubt(first, board, doubts, rules, cancel, other_autos))
    return Verdicts(board, tuple(judged))


def beyond_doubt(
    judged: JudgedMove,
    guess: Board,
    doubts: Doubts,
    rules: Rules,
    cancel: threading.Event | None = None,
    other_autos: Sequence[Auto] = (),
) -> JudgedMove:
    """A move that loses on the guess is unknown, unless it loses however things really are."""
    if judged.verdict is not MoveVerdict.LOSES:
        return judged
    move, all_rules = judged.move, [rules, *(replace(rules, auto=auto) for auto in other_autos)]
    _, *cases = ((board, each) for board in possible_boards(guess, doubts) for each in all_rules)
    is_proved = math.prod(math.factorial(len(group)) for group in doubts) <= MOST_BOARDS and all(
        judge(move, board, each, EACH_MOVE, cancel).verdict is MoveVerdict.LOSES
        for board, each in cases
        if each.allows(board, move)
    )
    return judged if is_proved else JudgedMove(move, MoveVerdict.UNKNOWN)
