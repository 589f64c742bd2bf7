"""What `watch` and `play` have to say, besides a `Hint`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from assistant.analysis.review import WayBack
from assistant.game import CELLS, Board, Card, Rules
from assistant.geometry import Rect, Side
from assistant.hints.hint import Advice, Hint, Marking


class Overlay(Protocol):
    """Both calls return once the screen shows the change."""

    def show(self, marking: Marking) -> Sequence[Rect]:
        """Draw this in place of any other, and return all the pixels that it covers."""

    def hide(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Searching:
    """The last hint no longer holds."""

    reason: str = ""  # a sentence for the player; empty while cards are merely moving


@dataclass(frozen=True, slots=True)
class Won:
    pass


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


@dataclass(frozen=True, slots=True)
class Stopped:
    reason: str
    no_board: bool = False  # because there was no game to play


Event = Hint | Searching | Won | Lost | Stopped
Listener = Callable[[Event], None]
Ending = Won | Lost | Stopped


class Outlook(StrEnum):
    WAITING = "Looking for a game"
    THINKING = "Still thinking"
    WINNABLE = "Winnable"
    UNKNOWN = "No win found"  # and no proof of loss
    LOST = "Lost"
    WON = "Won"


@dataclass(frozen=True, slots=True)
class KeepClear:
    """What the panel should keep off, the most important first."""

    piles: tuple[Rect, ...] = ()  # as they lie, with room for a card or two more
    lanes: tuple[Rect, ...] = ()  # all that they could grow to
    window: Rect | None = None  # the game's


@dataclass(frozen=True, slots=True)
class Status:
    outlook: Outlook = Outlook.WAITING
    moves_left: int = 0
    advice: Advice | None = None  # none while cards are moving
    note: str = ""  # a sentence or two: why there is no board, which move lost, what was learned
    board: Board | None = None
    doubts: tuple[tuple[Card, ...], ...] = ()
    rules: Rules = Rules()  # noqa: RUF009 (frozen)
    foundations: Side = Side.RIGHT
    is_playing: bool = False  # the assistant has the mouse
    ground: KeepClear = KeepClear()


class Panel(Protocol):
    def show(self, status: Status) -> None:
        """Returns at once. Nothing is on screen before the first call."""

    def covered(self) -> Rect | None:
        """Where it lies now. Its words name cards, so it is left out of every picture."""
