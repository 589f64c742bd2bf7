"""The player's settings, and what the player can ask for from the panel or with a hotkey."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from assistant.game import Card, Goal
from assistant.geometry import Point, Side
from assistant.hints.hint import Level
from assistant.profiles.overrides import Overrides

MOST_MOVES = 999  # in a limit: many times what any game takes


class Speed(StrEnum):
    WATCHABLE = "watchable"
    BRISK = "brisk"
    FASTEST = "fastest"


class Action(StrEnum):
    """What a hotkey can do."""

    PAUSE = "pause"
    LEVEL = "level"
    PLAY = "play"
    FINISH = "finish"
    FOLD = "fold"
    HINT = "hint"
    BOARD = "board"
    REVIEW = "review"
    PANEL = "panel"


# Desktops leave these letters alone, unlike the L, T and D beside them.
USUAL_HOTKEYS = {
    Action.PAUSE: "Ctrl+Alt+P",
    Action.LEVEL: "Ctrl+Alt+H",
    Action.PLAY: "Ctrl+Alt+N",
    Action.FINISH: "Ctrl+Alt+W",
    Action.FOLD: "Ctrl+Alt+C",
    Action.HINT: "Ctrl+Alt+I",
    Action.BOARD: "Ctrl+Alt+B",
    Action.REVIEW: "Ctrl+Alt+R",
    Action.PANEL: "Ctrl+Alt+G",
}


@dataclass(frozen=True, slots=True)
class Settings:
    level: Level = Level.MOVE
    is_folded: bool = False
    corner: Point | None = None  # the panel's top left, if the player has ever moved it
    hotkeys: Mapping[Action, str] = field(default_factory=USUAL_HOTKEYS.copy)  # "" for none
    apps: Mapping[str, Overrides] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Play:
    to_the_end: bool = False


@dataclass(frozen=True, slots=True)
class Correction:
    """The card that was read as `seen` is `truth`. If they are the same, that settles a doubt."""

    seen: Card
    truth: Card


@dataclass(frozen=True, slots=True)
class Challenge:
    """What each game is played for, until the player says otherwise. It is never saved."""

    goal: Goal = Goal()  # noqa: RUF009 (frozen)
    within: int | None = None  # moves from the deal


@dataclass(frozen=True, slots=True)
class OpenBoard:
    """The analysis board, with the game on screen."""

    reviews: bool = False


Request = Play | Correction | Overrides | Challenge | OpenBoard


class Controls:
    """Any thread may use them. Listeners are called on the thread that made the change."""

    def __init__(
        self, settings: Settings, stop: threading.Event, flags: Overrides | None = None
    ) -> None:
        self.settings, self.flags = settings, flags or Overrides()
        self.challenge = Challenge()
        self.is_paused = False
        self.asked: Level | None = None  # a hint that the player wants for this board alone
        self.has_buttons = True  # unless moving the mouse ends the run
        self.is_view_blocked = False  # the player has opened the panel over the cards
        self.is_in_panel = False  # the arrow keys work the panel, and not the game
        self.requests: deque[Request] = deque()
        self._stop = stop
        self._listeners: list[Callable[[], None]] = []
        self._changing = threading.Lock()

    @property
    def is_suspended(self) -> bool:
        return self.is_paused or self.is_view_blocked

    @property
    def level(self) -> Level:
        return self.asked or self.settings.level

    def forget_the_hint(self) -> None:
        if self.asked:
            self.asked = None
            self._announce()

    def listen(self, listener: Callable[[], None]) -> None:
        """For changes of `settings`, `challenge`, `asked`, `is_paused` and `is_in_panel`."""
        self._listeners.append(listener)

    def change(self, **fields: Any) -> None:
        with self._changing:
            self.settings = replace(self.settings, **fields)
            self.asked = None if "level" in fields else self.asked
        self._announce()

    def remember(self, app: str, ways: Overrides) -> None:
        """In the settings, for the next time."""
        saved = self.settings.apps.get(app, Overrides())
        if app and saved | ways != saved:
            self.change(apps={**self.settings.apps, app: saved | ways})

    def remember_side(self, app: str, side: Side) -> None:
        """A new deal does not show where the foundations are, so an unusual side is kept."""
        if side is not (self.settings.apps.get(app, Overrides()).foundations or Side.RIGHT):
            self.remember(app, Overrides(foundations=side))

    def ask(self, request: Request) -> None:
        self.requests.append(request)
        if isinstance(request, Play | OpenBoard):  # each has its own use for those keys
            self.is_in_panel = False
            self._announce()
        if isinstance(request, Challenge):  # at once, so that the panel's next click builds on it
            self.challenge = request
            self._announce()

    def act(self, action: Action) -> None:
        match action:
            case Action.PAUSE:
                self.is_paused = not self.is_paused
                self._announce()
            case Action.LEVEL:
                self.change(level=self.settings.level.next)
            case Action.PLAY | Action.FINISH:
                self.ask(Play(to_the_end=action is Action.FINISH))
            case Action.FOLD:
                self.change(is_folded=not self.settings.is_folded)
            case Action.HINT if self.level is not Level.THREE:
                self.asked = Level.MOVE if self.level.names_a_card else Level.CARD
                self._announce()
            case Action.BOARD | Action.REVIEW:
                self.ask(OpenBoard(reviews=action is Action.REVIEW))
            case Action.PANEL:
                self.is_in_panel = not self.is_in_panel
                self._announce()

    def quit(self) -> None:
        self._stop.set()

    def _announce(self) -> None:
        for listener in self._listeners:
            listener()
