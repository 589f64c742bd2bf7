"""What a page is made from, and the elements that it is made of. Lengths are pixels at 96 dpi."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.hints.hint import Level
from assistant.live.controls import Action, Challenge, Request, Settings
from assistant.live.events import Status

WIDTH, HEIGHT = 300, 386  # of every page, so that turning one never moves the panel
MARGIN = 12
INNER_WIDTH = WIDTH - 2 * MARGIN
HEADER_HEIGHT = 32
RADIUS = 8

SMALL, PLAIN, LARGE, HEADLINE = 11, 12, 14, 17  # type sizes


class Colour(StrEnum):
    BACKGROUND = "#1c2027"
    HEADER = "#272c35"
    INSET = "#13161b"
    EDGE = "#4a5361"
    BUTTON = "#353c48"
    TEXT = "#edf0f4"
    MUTED = "#a3adbb"
    FAINT = "#636c7a"
    GOLD = "#ffd43b"  # next to the hint's own yellow, which the overlay looks for on the screen
    GREEN = "#5fd68f"
    RED = "#ff8585"
    BLUE = "#8adbff"
    DEEP_BLUE = "#193648"
    CARD_FACE = "#f1efe9"
    DEEP_RED = "#c0162c"

    @property
    def for_red_suits(self) -> Colour:
        """The red that is as light or as dark as this colour."""
        return Colour.DEEP_RED if self is Colour.INSET else Colour.RED


class Page(Enum):
    MAIN = auto()
    RULES = auto()
    CARDS = auto()
    GOAL = auto()


class WindowCommand(Enum):
    FOLD = auto()
    UNFOLD = auto()
    QUIT = auto()


Command = (
    Request | Action | Level | Page | WindowCommand | Card
)  # a card is picked, to be corrected


@dataclass(frozen=True, slots=True)
class PanelState:
    """All that the panel's looks depend on."""

    status: Status
    settings: Settings
    is_paused: bool = False
    is_blocking: bool = False  # it has been opened over the cards
    page: Page = Page.MAIN
    picked: Card | None = None
    challenge: Challenge = Challenge()  # noqa: RUF009 (frozen)
    asked: Level | None = None  # for this board alone
    has_buttons: bool = True

    @property
    def level(self) -> Level:
        return self.asked or self.settings.level


class Align(Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


@dataclass(frozen=True, slots=True)
class Box:
    place: Rect
    colour: Colour
    radius: int = 6


@dataclass(frozen=True, slots=True)
class Text:
    """Plain words, wrapped to the place, centred in its height, and cut short if they must be."""

    place: Rect
    words: str
    colour: Colour = Colour.TEXT
    size: int = PLAIN
    is_bold: bool = False
    align: Align = Align.LEFT


@dataclass(frozen=True, slots=True)
class Icon:
    place: Rect
    name: str
    colour: Colour = Colour.TEXT


@dataclass(frozen=True, slots=True)
class Button:
    """A place that can be clicked. Other elements give it its looks."""

    place: Rect
    name: str
    command: Command


Element = Box | Text | Icon | Button


@dataclass(frozen=True, slots=True)
class PanelLayout:
    width: int
    height: int
    elements: tuple[Element, ...]  # from back to front
    focused: Button | None = None  # while the keys work the panel

    @property
    def buttons(self) -> list[Button]:
        return [element for element in self.elements if isinstance(element, Button)]

    def button_at(self, point: Point) -> Button | None:
        return next((button for button in self.buttons if point in button.place), None)
