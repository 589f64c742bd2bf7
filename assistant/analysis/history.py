"""The moves of a game, worked out from the boards that were seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.analysis.doubts import Doubts, possible_boards
from assistant.analysis.plan import Step
from assistant.game import CELLS, COLUMNS, Board, Card, Move, Pile, Rules

MOST_MOVES = 2  # between two boards, besides those home; more would be guesswork
MOST_TURNS = 1000  # far more than any game takes


@dataclass(frozen=True, slots=True)
class Turn:
    """A move of the player's, which one undo takes back."""

    step: Step
    doubts: Doubts  # as they were before it
    sent_home: tuple[Step, ...] = ()  # straight after it


class History:
    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self.board: Board | None = None
        self._doubts: Doubts = ()

    def note(self, board: Board, doubts: Doubts, *, by_hand: bool, at_once: bool) -> bool:
        """Takes in the next board, and says whether the game went on to it, and not back.

        `by_hand`: a pile was pressed since the last board. `at_once`: too soon for the player.
        """
        before, earlier_doubts = self.board, self._doubts
        self.board, self._doubts = board, doubts
        if before is None or before == board:
            return False
        earlier = [turn.step.board for turn in self.turns]
        steps = steps_between(before, board)
        # Moving a card back looks just like an undo.
        if board in earlier and not (by_hand and steps):
            del self.turns[len(earlier) - 1 - earlier[::-1].index(board) :]
            return False
        if steps is None and self._is_partly_undone(board):
            return False
        if steps is None:
            # Either another game, or a card in doubt was not the one guessed: the past was not so.
            self.turns.clear()
            ways = (steps_between(b, board) for b in possible_boards(before, earlier_doubts))
            steps = next(filter(None, ways), None)
        is_apps = at_once and not by_hand
        for index, step in enumerate(steps or ()):
            if step.move.target is Pile.HOME and self.turns and (index or is_apps):
                last = self.turns[-1]
                self.turns[-1] = replace(last, sent_home=(*last.sent_home, step))
            else:
                self.turns.append(Turn(step, earlier_doubts))
        del self.turns[:-MOST_TURNS]
        return bool(steps)

    def _is_partly_undone(self, board: Board) -> bool:
        """Some apps take back the cards that they sent home one at a time."""
        return bool(self.turns) and board in (step.board for step in self.turns[-1].sent_home)


def steps_between(before: Board, after: Board) -> tuple[Step, ...] | None:
    """The simplest way from one board to the other, if there is a short one."""
    if any(was > now for was, now in zip(before.foundations, after.foundations, strict=True)):
        return None
    ways = [_going_home(before, (), after)]
    for made in range(MOST_MOVES + 1):
        if (found := next((steps for board, steps in ways if board == after), None)) is not None:
            return found
        if made < MOST_MOVES:
            ways = [way for board, steps in ways for way in _one_move_on(board, steps, after)]
    return None


_Way = tuple[Board, tuple[Step, ...]]


def _one_move_on(board: Board, steps: Sequence[Step], goal: Board) -> Iterator[_Way]:
    changed = {pile for pile in COLUMNS + CELLS if board.cards(pile) != goal.cards(pile)}
    for move in Rules().moves(board):
        card = board.moved_cards(move)[0]
        went_on = card.rank <= goal.height(card.suit)  # and so left its target as it was
        if move.source in changed and (move.target in changed or went_on):
            yield _going_home(Rules().play(board, move), (*steps, Step(board, move)), goal)


def _going_home(board: Board, steps: tuple[Step, ...], goal: Board) -> _Way:
    """With every exposed card sent home that is home in the goal."""

    def is_due(card: Card) -> bool:
        return board.height(card.suit) + 1 == card.rank <= goal.height(card.suit)

    while pile := next((p for p in COLUMNS + CELLS if any(map(is_due, board.cards(p)[-1:]))), None):
        step = Step(board, Move(pile, Pile.HOME))
        board, steps = Rules().play(*step), (*steps, step)
    return board, steps
