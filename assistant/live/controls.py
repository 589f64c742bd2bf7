"""What the player has chosen, and keeps from one evening to the next."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from assistant.game import Card
from assistant.geometry import Point
from assistant.hints.hint import Level
from assistant.profiles.overrides import Overrides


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


# Desktops leave these letters alone, unlike the L, T and D beside them.
USUAL_HOTKEYS = {
    Action.PAUSE: "Ctrl+Alt+P",
    Action.LEVEL: "Ctrl+Alt+H",
    Action.PLAY: "Ctrl+Alt+N",
    Action.FINISH: "Ctrl+Alt+W",
    Action.FOLD: "Ctrl+Alt+C",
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


Request = Play | Correction | Overrides


class Controls:
    """Any thread may use them. Listeners are called on the thread that made the change."""

    def __init__(self, settings: Settings, stop: threading.Event) -> None:
        self.settings = settings
        self.is_paused = False
        self.is_view_blocked = False  # the player has opened the panel over the cards
        self.requests: deque[Request] = deque()
        self._stop = stop
        self._listeners: list[Callable[[], None]] = []
        self._changing = threading.Lock()

    def listen(self, listener: Callable[[], None]) -> None:
        """For changes of `settings` and `is_paused`."""
        self._listeners.append(listener)

    def change(self, **fields: Any) -> None:
        with self._changing:
            self.settings = replace(self.settings, **fields)
        self._announce()

    def ask(self, request: Request) -> None:
        self.requests.append(request)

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

    def quit(self) -> None:
        self._stop.set()

    def _announce(self) -> None:
        for listener in self._listeners:
            listener()
