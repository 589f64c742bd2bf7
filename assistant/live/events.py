"""What a session has to say: events for its listener, and a status for the panel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Protocol

from assistant.analysis.doubts import Undecided
from assistant.analysis.review import Lost
from assistant.analysis.verdicts import Verdicts
from assistant.desktop.protocols import Button
from assistant.game import Board, Card, Goal, Rules, Variant
from assistant.geometry import Rect, Side
from assistant.hints.hint import Advice, Hint, Marking


@dataclass(frozen=True, slots=True)
class Searching:
    """The last hint no longer holds."""

    reason: str = ""  # a sentence for the player; empty while cards are merely moving


@dataclass(frozen=True, slots=True)
class Won:
    goal: Goal = Goal()  # noqa: RUF009 (frozen)


class StopCause(Enum):
    ASKED = auto()  # by a key, a signal or the panel
    DONE = auto()  # with what was ordered, though not with the game
    NO_BOARD = auto()
    UNDECIDED = auto()
    REFUSED = auto()  # the app does not take the move
    OUT_OF_REACH = auto()
    MOUSE_MOVED = auto()
    MOUSE_TAKEN = auto()
    KEY_HELD = auto()


@dataclass(frozen=True, slots=True)
class Stopped:
    cause: StopCause
    reason: str = "Stopped."

    def __str__(self) -> str:
        return self.reason


class Halt(Exception):  # noqa: N818 (asked for, so no error)
    """Ends a driver's run from wherever it is waiting."""

    def __init__(self, cause: StopCause, reason: str = "Stopped.") -> None:
        self.stopped = Stopped(cause, reason)


Answer = Hint | Won | Lost | Undecided
Ending = Won | Lost | Stopped
Event = Hint | Verdicts | Searching | Ending
Listener = Callable[[Event], None]


class Outlook(StrEnum):
    WAITING = "Looking for a game"
    THINKING = "Still thinking"
    WINNABLE = "Winnable"
    UNKNOWN = "No win found"  # and no proof of loss
    ASKING = "Which game?"
    LOST = "Lost"
    WON = "Won"


class Sight(Enum):
    """What is in view, while no board is."""

    NO_GAME = auto()
    SOME_CARDS = auto()  # as of another game, or of one that is partly covered
    UNREAD_GAME = auto()  # which stays so until the player does something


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
    keep_clear: KeepClear = KeepClear()
    sight: Sight | None = None
    moves_used: int = 0  # in this game, as far as they were seen
    suspect: Variant | None = None  # the game that is being asked about
    comment: str = ""  # on the move that was just made, or on the game that was won
    choice: str = ""  # on the moves to choose from: how many lose
    undos: int | None = None  # that lead back from a lost game
    is_covered: bool = False  # the player is at other work, in a window over the game
    peek_button: Button | None = None  # shows a covered card, and is known to do no harm


class Overlay(Protocol):
    """Both calls return once the screen shows the change."""

    def show(self, marking: Marking) -> Sequence[Rect]:
        """Draw this in place of any other, and return all the pixels that it covers."""

    def hide(self) -> None: ...


class Panel(Protocol):
    def show(self, status: Status) -> None:
        """Returns at once. Nothing is on screen before the first call."""

    def covered(self) -> Rect | None:
        """Where it lies now. Its words name cards, so it is left out of every picture."""


class NoOverlay:
    def show(self, marking: Marking) -> Sequence[Rect]:
        return ()

    def hide(self) -> None:
        pass


class NoPanel:
    def show(self, status: Status) -> None:
        pass

    def covered(self) -> None:
        pass
