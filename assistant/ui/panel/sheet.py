"""What a page is made from, and what it is made of."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.hints.hint import Level
from assistant.live.controls import Action, Request, Settings
from assistant.live.events import Status
from assistant.ui.panel.theme import PLAIN, Ink


class Page(Enum):
    MAIN = auto()
    RULES = auto()
    CARDS = auto()


class Order(Enum):
    FOLD = auto()
    UNFOLD = auto()
    QUIT = auto()


Command = Request | Action | Level | Page | Order | Card  # a card is picked, to be corrected


@dataclass(frozen=True, slots=True)
class View:
    """All that the panel's looks depend on."""

    status: Status
    settings: Settings
    is_paused: bool = False
    is_blocking: bool = False  # it has been opened over the cards
    page: Page = Page.MAIN
    picked: Card | None = None


class Align(Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


@dataclass(frozen=True, slots=True)
class Box:
    place: Rect
    ink: Ink
    radius: int = 6


@dataclass(frozen=True, slots=True)
class Text:
    """Plain words, wrapped to the place, centred in its height, and cut short if they must be."""

    place: Rect
    words: str
    ink: Ink = Ink.TEXT
    size: int = PLAIN
    is_bold: bool = False
    align: Align = Align.LEFT


@dataclass(frozen=True, slots=True)
class Icon:
    place: Rect
    name: str
    ink: Ink = Ink.TEXT


@dataclass(frozen=True, slots=True)
class Button:
    """A place that can be clicked. Other parts give it its looks."""

    place: Rect
    name: str
    command: Command


Part = Box | Text | Icon | Button


@dataclass(frozen=True, slots=True)
class Sheet:
    width: int
    height: int
    parts: tuple[Part, ...]  # from back to front

    @property
    def buttons(self) -> list[Button]:
        return [part for part in self.parts if isinstance(part, Button)]

    def button_at(self, point: Point) -> Button | None:
        return next((button for button in self.buttons if point in button.place), None)
