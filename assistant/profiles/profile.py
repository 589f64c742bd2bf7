"""An app's ways: how it is played, never where its pixels are."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeVar

from assistant.analysis.plan import Step
from assistant.desktop.protocols import Button, Window
from assistant.game import Auto, Rules, Runs, Suit
from assistant.geometry import Side
from assistant.profiles.auto_moves import AutoMoves
from assistant.profiles.overrides import Gesture, Overrides


@dataclass(frozen=True, slots=True)
class Profile:
    """The defaults are those of most apps, and serve for one that we do not know."""

    program: str = ""  # its windows' class
    title: str = ""  # a part of its window's title
    gesture: Gesture = Gesture.DRAG
    button: Button = Button.LEFT
    runs: Runs = Runs.DOUBLING
    cells: int = Rules().cells
    auto: Auto = Auto.NONE
    foundations: Side | None = None
    suits: tuple[Suit, ...] = ()  # from left to right, where each foundation is bound to one
    peek: bool = False  # holding the right button on a covered card shows it, and does no more
    shows_selection: bool = False  # so a click that changes nothing was lost
    dialog: str = ""  # a part of the title of one that asks about a move to an empty column
    dialog_button: int = 1  # the one that moves a single card, counted in reading order

    name: str = field(default="", compare=False)  # of the app, in the settings
    # What only watching and playing tell:
    refused_runs: tuple[Step, ...] = ()
    binds_suits: bool = False  # it has refused an ace
    sending: AutoMoves = AutoMoves()  # noqa: RUF009 (frozen)
    is_auto_guessed: bool = False
    is_side_guessed: bool = False
    is_gesture_sure: bool = False  # if not, `gesture` is only the first to be tried

    @property
    def are_sides_sure(self) -> bool:
        return self.foundations is not None and not self.is_side_guessed

    def describes(self, window: Window) -> bool:
        is_program = self.program.casefold() in ("", window.program.casefold())
        return is_program and self.title.casefold() in window.title.casefold()


ProfileFinder = Callable[[Window | None], Profile]
Overruled = TypeVar("Overruled", Profile, Overrides)


def overruled(known: Overruled, ways: Overrides) -> Overruled:
    return replace(known, **_said(ways))


def unsaid(known: Overrides, ways: Overrides) -> Overrides:
    """Without whatever `ways` speaks of."""
    return replace(known, **dict.fromkeys(_said(ways)))


def profile_for(
    window: Window | None,
    profiles: Iterable[Profile],
    apps: Mapping[str, Overrides],
    flags: Overrides = Overrides(),  # noqa: B008 (frozen)
) -> Profile:
    """The first that describes the window, under the settings for its app, under the flags."""
    profile = next((known for known in profiles if window and known.describes(window)), Profile())
    if window:
        name = f"{profile.program} {profile.title}".strip().casefold() or _stranger_name(window)
        saved = apps.get(name, Overrides())
        # An app's options may have changed since, so what was saved is where to begin, and no more.
        profile = replace(
            overruled(profile, saved),
            name=name,
            is_auto_guessed=saved.auto is not None,
            is_side_guessed=saved.foundations not in (None, profile.foundations),
        )
    if flags.gesture:
        profile = replace(profile, is_gesture_sure=True)
    if flags.foundations:
        profile = replace(profile, is_side_guessed=False)
    return overruled(profile, replace(flags, runs=None, cells=None, auto=None))


def _stranger_name(window: Window) -> str:
    """A browser's games differ only by title, which is no business of a file on disk."""
    words = re.sub(r"[\W\d]", "", window.title)  # without the deal's number, or a clock
    return f"{window.program} {hashlib.sha256(words.encode()).hexdigest()[:6]}"


def _said(ways: Overrides) -> dict[str, Any]:
    return {name: value for name, value in asdict(ways).items() if value is not None}
