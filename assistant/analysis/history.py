"""The moves of a game, worked out from the boards that were seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from assistant.analysis.doubts import Doubts, Names, possible_names, renamed
from assistant.analysis.plan import Step
from assistant.game import CELLS, COLUMNS, Board, Card, Move, Pile, Rules, Runs, Variant

MOST_MOVES = 2  # between two boards, besides those home; more would be guesswork
MOST_ENTRIES = 1000  # far more than any game takes


class Turn(NamedTuple):
    """A move of the player's, which one undo takes back."""

    board: Board  # before it
    move: Move
    sent_home: tuple[Step, ...]  # straight after it
    end: Board

    @property
    def step(self) -> Step:
        return Step(self.board, self.move)


class Gap(NamedTuple):
    """Moves that could not be told, as too many were made unseen."""

    board: Board  # before them


class Pressed(Enum):
    """Where the button was seen to go down since the last board."""

    NOTHING = auto()
    TABLE = auto()
    FOUNDATION = auto()


@dataclass(frozen=True, slots=True)
class History:
    board: Board | None = None  # the latest
    doubts: Doubts = ()  # its own. Every earlier board has the same guesses for those cards
    entries: tuple[Turn | Gap, ...] = ()

    @property
    def turns(self) -> list[Turn]:
        """Since the last gap."""
        turns: list[Turn] = []
        for entry in self.entries:
            turns = [*turns, entry] if isinstance(entry, Turn) else []
        return turns

    def after(
        self,
        board: Board,
        doubts: Doubts,
        rules: Rules,
        *,
        by_hand: bool,
        at_once: bool,
        pressed: Pressed = Pressed.NOTHING,
    ) -> tuple[History, bool]:
        """With the next board; and whether known moves led on to it, unlike an undo or a new deal.

        `by_hand`: a pile was pressed since the last board. `at_once`: too soon for the player.
        """
        if self.board in (None, board):
            return History(board, doubts, self.entries), False
        from_home = pressed is Pressed.FOUNDATION
        # A card in doubt may have turned out not to be the one that was guessed.
        for past in map(self.renamed, possible_names(self.doubts)):
            before = past.board or board
            steps = steps_between(before, board, rules)
            # An undo may look like any move at all, and so may a card that is named wrongly.
            if steps is None and pressed is not Pressed.NOTHING:
                games = [] if doubts or self.doubts else list(Variant)
                steps = _unusual_move(before, board, rules, games, from_home)
            undone = past._undone_to(board)
            # Moving a card back looks just like an undo.
            if undone is not None and not (
                by_hand and steps and _is_no_undo(steps[0], rules, from_home)
            ):
                return History(board, doubts, undone), False
            if steps is not None:
                entries = _with_steps(past.entries, steps, board, at_once and not by_hand)
                return History(board, doubts, entries[-MOST_ENTRIES:]), bool(steps)
        with_gaps = (
            self.renamed(n)._with_gap_to(board, rules) for n in possible_names(self.doubts)
        )
        return History(board, doubts, next(filter(None, with_gaps), ())), False

    def renamed(self, names: Names) -> History:
        """As it would be had these cards been read rightly. None of them is home."""
        if not (names and self.board):
            return self

        def right(entry: Turn | Gap) -> Turn | Gap:
            if isinstance(entry, Gap):
                return Gap(renamed(entry.board, names))
            sent = tuple(Step(renamed(board, names), move) for board, move in entry.sent_home)
            return Turn(renamed(entry.board, names), entry.move, sent, renamed(entry.end, names))

        return History(renamed(self.board, names), self.doubts, tuple(map(right, self.entries)))

    def _undone_to(self, board: Board) -> tuple[Turn | Gap, ...] | None:
        for count, entry in reversed(list(enumerate(self.entries))):
            if entry.board == board:
                return self.entries[:count]
            # Some apps take back the cards that they sent home one at a time.
            if isinstance(entry, Turn) and board in (sent := [s.board for s in entry.sent_home]):
                kept = entry._replace(sent_home=entry.sent_home[: sent.index(board)], end=board)
                return (*self.entries[:count], kept)
        return None

    def _with_gap_to(self, board: Board, rules: Rules) -> tuple[Turn | Gap, ...]:
        """From the latest board that could have led to this one. Nothing, for a new deal."""
        boards = [*(entry.board for entry in self.entries), self.board]
        for count, earlier in reversed(list(enumerate(boards))):
            if earlier and _could_lead_to(earlier, board, rules):
                return (*self.entries[:count], Gap(earlier))
        return ()


def steps_between(before: Board, after: Board, rules: Rules) -> tuple[Step, ...] | None:
    """The simplest way from one board to the other, if there is a short one."""
    if _has_lost_cards_from_home(before, after):
        return None
    # The app may allow more than is believed, and its moves are how that is found out.
    rules = replace(rules, runs=Runs.DOUBLING, cells=len(CELLS), take_back=False)
    ways = [_going_home(before, (), after, rules)]
    for made in range(MOST_MOVES + 1):
        if (found := next((steps for board, steps in ways if board == after), None)) is not None:
            return found
        if made < MOST_MOVES:
            ways = [way for each in ways for way in _one_move_on(*each, after, rules)]
    return None


def _unusual_move(
    before: Board, after: Board, rules: Rules, other_games: Sequence[Variant], from_home: bool
) -> tuple[Step, ...] | None:
    """One move that only another game allows, or that takes a card back from home."""
    for game in dict.fromkeys((rules.game, *other_games)):
        looser = Rules(game=game, take_back=from_home and game is rules.game)
        for board, steps in _one_move_on(before, (), after, looser):
            if board == after:
                return steps
    return None


def _with_steps(
    entries: tuple[Turn | Gap, ...], steps: Sequence[Step], board: Board, is_the_apps: bool
) -> tuple[Turn | Gap, ...]:
    ends = [*(step.board for step in steps), board][1:]
    for index, (step, end) in enumerate(zip(steps, ends, strict=True)):
        last = entries[-1] if entries else None
        if step.move.target is Pile.HOME and isinstance(last, Turn) and (index or is_the_apps):
            entries = (*entries[:-1], last._replace(sent_home=(*last.sent_home, step), end=end))
        else:
            entries = (*entries, Turn(*step, (), end))
    return entries


def _is_no_undo(step: Step, rules: Rules, from_home: bool) -> bool:
    """Of a move by hand to an earlier board. An undo button may lie among the piles."""
    return Rules(game=rules.game, take_back=from_home).allows(*step)


def _could_lead_to(before: Board, after: Board, rules: Rules) -> bool:
    """A card that does not stack on the one under it has never moved, and nor have those."""

    def unmoved(column: tuple[Card, ...]) -> tuple[Card, ...]:
        pairs = enumerate(pairwise(column), 2)
        return column[: max((n for n, (a, b) in pairs if not rules.game.stacks(b, a)), default=0)]

    pairs = zip(before.columns, map(unmoved, after.columns), strict=True)
    is_same_deal = all(old[: len(kept)] == kept for old, kept in pairs)
    return is_same_deal and (rules.take_back or not _has_lost_cards_from_home(before, after))


def _has_lost_cards_from_home(before: Board, after: Board) -> bool:
    return any(was > now for was, now in zip(before.foundations, after.foundations, strict=True))


_Way = tuple[Board, tuple[Step, ...]]


def _one_move_on(board: Board, steps: Sequence[Step], goal: Board, rules: Rules) -> Iterator[_Way]:
    changed = {pile for pile in COLUMNS + CELLS if board.cards(pile) != goal.cards(pile)}
    changed |= {Pile.HOME} if _has_lost_cards_from_home(board, goal) else set()
    for move in rules.moves(board):
        card = board.moved_cards(move)[0]
        went_on = card.rank <= goal.height(card.suit)  # and so left its target as it was
        if move.source in changed and (move.target in changed or went_on):
            yield _going_home(rules.play(board, move), (*steps, Step(board, move)), goal, rules)


def _going_home(board: Board, steps: tuple[Step, ...], goal: Board, rules: Rules) -> _Way:
    """With every exposed card sent home that is home in the goal."""

    def is_due(card: Card) -> bool:
        return board.height(card.suit) + 1 == card.rank <= goal.height(card.suit)

    while pile := next((p for p in COLUMNS + CELLS if any(map(is_due, board.cards(p)[-1:]))), None):
        step = Step(board, Move(pile, Pile.HOME))
        board, steps = rules.play(*step), (*steps, step)
    return board, steps
