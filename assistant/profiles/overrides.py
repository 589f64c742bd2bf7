"""What a flag, the settings or a profile's file says of an app."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from assistant.desktop.protocols import Button
from assistant.game import Auto, Runs, Suit, Variant
from assistant.geometry import Side


class Gesture(StrEnum):
    """How a card is moved."""

    DRAG = "drag"
    CLICK = "click"  # the cards, and then their target
    ONE_CLICK = "one-click"
    DOUBLE_CLICK = "double-click"
    RIGHT_CLICK = "right-click"

    @property
    def app_chooses(self) -> bool:
        """Whether it names only the cards, and leaves their target to the app."""
        return self not in (Gesture.DRAG, Gesture.CLICK)


@dataclass(frozen=True, slots=True)
class Overrides:
    """None says nothing."""

    runs: Runs | None = None
    cells: int | None = None
    auto: Auto | None = None
    foundations: Side | None = None
    suits: tuple[Suit, ...] | None = None  # from left to right, if each foundation takes only one
    gesture: Gesture | None = None
    button: Button | None = None
    peek: bool | None = None  # holding a button on a covered card shows it, and does no more
    game: Variant | None = None
    take_back: bool | None = None  # a card may come off its foundation
    home: Gesture | None = None  # for a move home, if the gesture for the others does not do

    def given(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    def __or__(self, newer: Overrides) -> Overrides:
        return replace(self, **newer.given())

    def __sub__(self, other: Overrides) -> Overrides:
        """What this says, and the other does not say too."""
        return Overrides(**dict(self.given().items() - other.given().items()))

    def without(self, other: Overrides) -> Overrides:
        return replace(self, **dict.fromkeys(other.given()))


def suits_named(letters: str) -> tuple[Suit, ...]:
    """The foundations' suits from left to right, as in "CSHD"."""
    by_letter = {suit.letter: suit for suit in Suit}
    if sorted(letters) != sorted(by_letter):
        raise ValueError("suits must hold each of C, D, H and S once")
    return tuple(by_letter[letter] for letter in letters)
