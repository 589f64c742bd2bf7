"""How an app is played, never where its pixels are; and which source of that outranks which."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from typing import Generic, NamedTuple, TypeVar

from assistant.analysis.clicks import CHOICES, Choice
from assistant.analysis.plan import Step
from assistant.desktop.protocols import Button, Window
from assistant.game import CELLS, Auto, Rules, Runs, Suit, Variant
from assistant.geometry import Side
from assistant.profiles.auto_moves import AutoMoves
from assistant.profiles.overrides import Gesture, Overrides
from assistant.profiles.variants import named_in

T = TypeVar("T", covariant=True)


class Source(IntEnum):
    """Where a belief comes from. Each outranks those before it."""

    USUAL = auto()  # as in most apps
    PROFILE_FILE = auto()
    SETTINGS = auto()
    LEARNED = auto()
    FLAG = auto()
    CARDS = auto()  # the top row shows which side is which


class Belief(NamedTuple, Generic[T]):
    value: T
    source: Source = Source.USUAL
    is_sure: bool = False  # if not, it is only the first to be tried


@dataclass(frozen=True, slots=True)
class KnownApp:
    """What a profile's file says."""

    program: str = ""  # its windows' class
    title: str = ""  # a part of its window's title
    overrides: Overrides = field(default_factory=Overrides)
    shows_selection: bool = False  # so a click that changes nothing was lost
    dialog: str = ""  # a part of the title of one that asks about a move to an empty column
    dialog_button: int = 1  # the one that moves a single card, counted in reading order
    peek_button: Button = Button.RIGHT
    saved_by_title: bool = False  # as an unknown app is, so that what was saved before still holds

    def describes(self, window: Window) -> bool:
        is_program = self.program.casefold() in ("", window.program.casefold())
        return is_program and self.title.casefold() in window.title.casefold()


@dataclass(frozen=True, slots=True)
class Profile:
    """A belief for each field of `Overrides`, and the evidence that has been gathered so far."""

    name: str = field(default="", compare=False)  # of the app, in the settings
    app: KnownApp = field(default_factory=KnownApp)

    runs: Belief[Runs] = Belief(Runs.DOUBLING)
    cells: Belief[int] = Belief(len(CELLS))
    auto: Belief[Auto] = Belief(Auto.NONE)
    foundations: Belief[Side | None] = Belief(None)
    suits: Belief[tuple[Suit, ...]] = Belief(())
    gesture: Belief[Gesture] = Belief(Gesture.DRAG)
    button: Belief[Button] = Belief(Button.LEFT)
    peek: Belief[bool] = Belief(False)
    game: Belief[Variant] = Belief(Variant.FREECELL)
    take_back: Belief[bool] = Belief(False)
    home: Belief[Gesture | None] = Belief(None)

    aim: int = 0  # which points of the cards are pressed, as `place_move` counts them
    longest_pause: float = 0  # seconds for which a refused card has lain on its target
    choices: tuple[Choice, ...] = CHOICES  # of where a clicked card goes, the likeliest first
    has_taken_a_run: bool = False
    refusals_of_a_card: int = 0  # by the player, that another game would explain
    refused_runs: tuple[Step, ...] = ()
    has_refused_an_ace: bool = False
    ruled_out: frozenset[Variant] = frozenset()  # by the moves that the app has taken
    suspect: Variant | None = None  # a game that this may be instead: the player has to say
    auto_moves: AutoMoves = field(default_factory=AutoMoves)

    @property
    def rules(self) -> Rules:
        game, take_back = self.game.value, self.take_back.value
        cells = len(CELLS) if game is Variant.FORECELL else self.cells.value
        return Rules(self.runs.value, cells, self.auto.value, game=game, take_back=take_back)

    @property
    def auto_in_effect(self) -> Auto:
        return Auto.GREEDY if self.rules.sends_all_home else self.auto.value

    @property
    def rules_for_the_mouse(self) -> Rules:
        """A dialog offers all of a run or one card, and nothing in between."""
        return replace(self.rules, runs=Runs.SINGLE) if self.app.dialog else self.rules

    @property
    def peek_button(self) -> Button | None:
        """The one that shows a covered card, if that is known to do no harm."""
        return self.app.peek_button if self.peek.value else None

    def believing(self, said: Overrides, source: Source, *, is_sure: bool = True) -> Profile:
        """Except where a higher source has spoken."""
        beliefs = {
            name: Belief(value, source, is_sure)
            for name, value in said.given().items()
            if source >= getattr(self, name).source
        }
        return replace(self, **beliefs)  # type: ignore[arg-type]

    def as_chosen(self, said: Overrides) -> Profile:
        """The player's choice on the panel replaces any belief, and counts as a setting."""
        forgotten = replace(self, **{name: getattr(Profile(), name) for name in said.given()})
        if said.auto:  # what was seen before would overrule it at the next move
            forgotten = replace(forgotten, auto_moves=AutoMoves())
        if said.game:
            forgotten = replace(forgotten, suspect=None)
        return forgotten.believing(said, Source.SETTINGS)


def profile_for(
    window: Window | None,
    known_apps: Iterable[KnownApp],
    settings: Mapping[str, Overrides],
    flags: Overrides,
) -> Profile:
    """From the first app that describes the window, the settings for that app, and the flags."""
    profile = Profile()
    if window:
        app = next((known for known in known_apps if known.describes(window)), KnownApp())
        name, game = _name_of(app, window), named_in(window.title)
        # An app's options may have changed since, so what was saved is where to begin, and no more.
        saved = settings.get(name, Overrides()) - app.overrides
        profile = Profile(name, app).believing(app.overrides, Source.PROFILE_FILE)
        profile = profile.believing(Overrides(game=game), Source.PROFILE_FILE)
        profile = profile.believing(saved, Source.SETTINGS, is_sure=False)
        if app.overrides.gesture:  # in such an app, trying another could move a card
            profile = replace(profile, gesture=profile.gesture._replace(is_sure=True))
    return profile.believing(flags, Source.FLAG)


def _name_of(app: KnownApp, window: Window) -> str:
    name = f"{app.program} {app.title}".strip().casefold()
    if not name or app.saved_by_title:
        return _name_of_unknown_app(window)
    game = named_in(window.title)  # what is learned of one game may not hold for the app's others
    return f"{name} {game}" if game else name


def _name_of_unknown_app(window: Window) -> str:
    """A browser's games differ only by title, which is no business of a file on disk."""
    words = re.sub(r"[\W\d]", "", window.title)  # without the deal's number, or a clock
    return f"{window.program} {hashlib.sha256(words.encode()).hexdigest()[:6]}"
