"""A move as it lies on the screen, and how much of it each level gives away."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from assistant.analysis.plan import Plan, Step
from assistant.game import Board, Card, Move, Pile
from assistant.geometry import Point, Rect


class Level(StrEnum):
    """How much a hint gives away."""

    STATUS = "status"  # only whether the game can be won
    LOSING = "losing"  # and which moves lose it
    CARD = "card"  # which card to move
    MOVE = "move"
    THREE = "three"  # the next three moves

    @property
    def names_a_card(self) -> bool:
        return self not in (Level.STATUS, Level.LOSING)

    @property
    def next(self) -> Level:
        levels = list(Level)
        return levels[(levels.index(self) + 1) % len(levels)]


class Leg(NamedTuple):
    """One move on the screen."""

    cards: Rect  # around the card or run to move
    target: Rect | None  # the card or empty place that it goes onto, unless that is kept back


class Label(NamedTuple):
    """A pile's number or letter, as the words of a hint name it."""

    place: Rect  # of its first card
    pile: Pile


@dataclass(frozen=True, slots=True)
class Marking:
    legs: tuple[Leg, ...] = ()  # in order; the later ones are where the cards will lie by then
    doubts: tuple[Rect, ...] = ()  # the part that shows of each card in doubt
    losing: tuple[Leg, ...] = ()  # moves that throw the win away
    loss: Rect | None = None  # the card or place on which a lost game is marked
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True, slots=True)
class Advice:
    """A hint in words."""

    cards: str  # "7♥ 6♠ in column 3"
    moves: tuple[str, ...]  # up to three: "7♥ 6♠ from column 3 onto 8♣"
    reason: str  # for the first: "digs out the A♠, which goes home in 3 moves"
    warning: str = ""  # a sentence on what to mind

    def moves_at(self, level: Level) -> tuple[str, ...]:
        """As much as this level gives away."""
        told = {Level.CARD: (f"Move {self.cards}",), Level.MOVE: self.moves[:1]}
        return self.moves if level is Level.THREE else told.get(level, ())

    def reason_at(self, level: Level) -> str:
        """A reason can name the target, which the lower levels keep back."""
        return self.reason if level in (Level.MOVE, Level.THREE) else ""

    def warning_at(self, level: Level) -> str:
        return self.warning if self.reason_at(level) else ""


@dataclass(frozen=True, slots=True)
class Hint:
    plan: Plan  # whose first move it is
    grab: Point
    drop: Point
    legs: tuple[Leg, ...]  # this move, and the player's next two
    advice: Advice
    doubts: tuple[tuple[Card, ...], ...] = ()

    @property
    def board(self) -> Board:
        return self.plan.board

    @property
    def move(self) -> Move:
        return self.plan.moves[0]

    @property
    def step(self) -> Step:
        return Step(self.board, self.move)

    @property
    def moves_left(self) -> int:
        """For the player to make."""
        return self.plan.length

    def legs_at(self, level: Level) -> tuple[Leg, ...]:
        """As much as this level gives away."""
        first = self.legs[0]
        drawn = {Level.CARD: (Leg(first.cards, None),), Level.MOVE: (first,)}
        return self.legs if level is Level.THREE else drawn.get(level, ())
