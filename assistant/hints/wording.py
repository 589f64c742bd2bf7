"""Puts a plan into words: what its first move is for, and what to mind.

All of it follows from the line itself, so it comes true if the line is followed. "In 3 moves"
counts the player's own, this one included.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from assistant.analysis.plan import Plan, Step
from assistant.game import CELLS, COLUMNS, Board, Card, Move, Pile, Rank, Rules, describe
from assistant.hints.hint import Advice

HORIZON = 10  # moves: a purpose that lies further off explains little
MOST_BOARDS = 40  # that are tried to see whether a cell can be freed: each takes a millisecond
NEAR_HOME = 2  # ranks above its foundation, up to which a card is soon wanted there


class _Later(NamedTuple):
    """A step of the line after the first."""

    number: int  # of the player's move that makes it, or sets it off
    step: Step

    @property
    def card(self) -> Card:
        return self.step.cards[0]

    @property
    def onto(self) -> Card | None:
        board, move = self.step
        return next(reversed(board.cards(move.target)), None) if move.target.is_column else None

    @property
    def when(self) -> str:
        return f"in {self.number} moves" if self.number > 1 else "at once"


def advice_for(plan: Plan, coming: Sequence[Step]) -> Advice:
    first = plan.steps[0]
    cards = " ".join(card.name for card in first.cards)
    moves = tuple(describe(step.board, step.move) for step in coming)
    place = "at home" if first.move.source is Pile.HOME else f"in {first.move.source}"
    return Advice(f"{cards} {place}", moves, reason_for(plan), warning_for(plan))


def reason_for(plan: Plan) -> str:
    first, soon = plan.steps[0], _soon(plan)
    source, target = first.move.source, first.move.target
    if plan.length == 1:
        return "wins the game" if plan.rules.goal.is_win else "meets the goal"
    sequel = _sequel(first, soon)
    if source is Pile.HOME:
        return sequel or "puts it back in play"
    if source.is_cell:
        return _aim_of_freeing(first, soon, plan.rules, sequel)
    if not (left := _left_behind(first)):
        filler = next((later for later in soon if later.step.move.target is source), None)
        if filler:
            return f"empties {source}, to take the {filler.card.name} {filler.when}"
        return f"empties {source}" if target.is_cell or not sequel else sequel
    if target is Pile.HOME:
        return sequel or _aim_of_digging(source, soon) or "builds up its foundation"
    return _aim_of_digging(source, soon) or sequel or _use_of(left[-1], plan)


def warning_for(plan: Plan) -> str:
    """Of a move home that would spoil the line, or else of the price of its first move."""
    (board, move), rules, soon = plan.steps[0], plan.rules, _soon(plan)
    exposed = {card for pile in COLUMNS for card in board.cards(pile)[-1:]} | set(board.cells)
    for later in (_Later(1, plan.steps[0]), *soon):
        if (card := later.onto) and card in exposed and board.height(card.suit) + 1 == card.rank:
            when = later.when if later.number > 1 else "now"
            return f"Keep the {card.name} from home: it takes the {later.card.name} {when}."
    if _fills_the_last_cell(board, move, rules):
        freeing = next((later for later in soon if later.step.move.source.is_cell), None)
        until = f"; one is free again {freeing.when}" if freeing else ""
        return f"This fills the last free cell{until}."
    if buried := _buried(board, move):
        goes_home = (e for e in _later(plan) if e.step.move.target is Pile.HOME)
        if leaving := next((later for later in goes_home if later.card == buried), None):
            return f"This buries the {buried.name}; it goes home {leaving.when}."
    return ""


def danger_of(board: Board, move: Move, rules: Rules, winners: Sequence[Move] = ()) -> str:
    """What can be seen to be risky in a move, unless all the moves that win take that risk too."""
    theirs = [set(_dangers(board, winner, rules)) for winner in winners]
    shared = set.intersection(*theirs) if theirs else set()
    return next((each for each in _dangers(board, move, rules) if each not in shared), "")


def _dangers(board: Board, move: Move, rules: Rules) -> Iterator[str]:
    """The gravest first."""
    if _fills_the_last_cell(board, move, rules):
        if _cells_stay_full(rules.play(board, move), rules):
            yield "fills the last free cell, and none can ever be freed again"
        yield "fills the last free cell"
    if move.target is Pile.HOME:
        [card] = board.moved_cards(move)
        in_play = (other for pile in COLUMNS + CELLS for other in board.cards(pile))
        if needy := [c.name for c in in_play if c.rank > Rank.ACE and rules.game.stacks(c, card)]:
            yield f"sends home a card that the {' and the '.join(needy)} may need"
    if buried := _buried(board, move):
        yield f"buries the {buried.name}"
    if move.target.is_column and not board.cards(move.target) and board.columns.count(()) == 1:
        yield "fills the last empty column"


def _cells_stay_full(start: Board, rules: Rules) -> bool:
    """Whatever is played. With no cell free, there is mostly little to try."""
    boards = [start]
    for board in boards:
        moves = rules.moves(board)
        if len(boards) > MOST_BOARDS or any(move.source.is_cell for move in moves):
            return False
        boards += {rules.play(board, move) for move in moves}.difference(boards)
    return True


def _later(plan: Plan) -> Iterator[_Later]:
    count = 1
    for step in islice(plan.steps, 1, None):
        count += not plan.rules.is_automatic(*step)
        yield _Later(count, step)


def _soon(plan: Plan) -> list[_Later]:
    return list(takewhile(lambda later: later.number <= HORIZON, _later(plan)))


def _sequel(first: Step, soon: Sequence[_Later]) -> str:
    """What is next put on the cards that move."""
    card, goes_home = first.cards[-1], first.move.target is Pile.HOME
    for later in soon:
        is_next_home = later.step.move.target is Pile.HOME and later.card.suit is card.suit
        if card in later.step.cards:
            break
        if goes_home and is_next_home:
            return f"lets the {later.card.name} follow it home {later.when}"
        if later.onto == card:
            return f"makes a place for the {later.card.name} {later.when}"
    return ""


def _aim_of_freeing(first: Step, soon: Sequence[_Later], rules: Rules, sequel: str) -> str:
    if sequel:
        return f"frees a cell, and {sequel}"
    taker = next((later for later in soon if later.step.move.target.is_cell), None)
    if taker and _free_cells(taker.step.board, rules) == 1:
        return f"frees a cell, which the {taker.card.name} needs {taker.when}"
    return "frees a cell"


def _aim_of_digging(column: Pile, soon: Sequence[_Later]) -> str:
    """What the column is dug down to: a card that goes home or takes another, or the table."""
    for later in soon:
        move = later.step.move
        if move.target is column and later.onto:
            return f"digs out the {later.onto.name}, to take the {later.card.name} {later.when}"
        if move.source is column and move.target is Pile.HOME:
            return f"digs out the {later.card.name}, which goes home {later.when}"
        if move.source is column and not _left_behind(later.step):
            return f"empties {column} {later.when}"
    return ""


def _use_of(uncovered: Card, plan: Plan) -> str:
    """The first thing that the line does with it, however far off."""
    for later in _later(plan):
        if later.onto == uncovered:
            return f"digs out the {uncovered.name}, to take the {later.card.name} {later.when}"
        if uncovered in later.step.cards:
            target = later.step.move.target
            place = "a cell" if target.is_cell else "an empty column"
            way = f"onto the {later.onto.name}" if later.onto else f"to {place}"
            way = "home" if target is Pile.HOME else way
            run = "the run of " * (len(later.step.cards) > 1)
            return f"digs out {run}the {later.card.name}, which goes {way} {later.when}"
    return f"uncovers the {uncovered.name}"


def _buried(board: Board, move: Move) -> Card | None:
    """The lowest card under the target that is soon wanted at home."""
    under = board.cards(move.target) if move.target.is_column else ()
    low = (c for c in under if c.rank <= min(board.height(c.suit) + NEAR_HOME, Rank.FOUR))
    return min((card for card in low if card.rank < board.moved_cards(move)[-1].rank), default=None)


def _fills_the_last_cell(board: Board, move: Move, rules: Rules) -> bool:
    return move.target.is_cell and not move.source.is_cell and _free_cells(board, rules) == 1


def _free_cells(board: Board, rules: Rules) -> int:
    return rules.cells - sum(map(bool, board.cells))


def _left_behind(step: Step) -> tuple[Card, ...]:
    return step.board.cards(step.move.source)[: -step.move.count]
