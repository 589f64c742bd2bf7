"""What the player says of an app."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from assistant.desktop.protocols import Button
from assistant.game import Auto, Runs, Suit
from assistant.geometry import Side


class Gesture(StrEnum):
    DRAG = "drag"
    CLICK = "click"  # the cards, and then their target

    @property
    def other(self) -> Gesture:
        return Gesture.CLICK if self is Gesture.DRAG else Gesture.DRAG


@dataclass(frozen=True, slots=True)
class Overrides:
    """What is said of one app, over its profile. None says nothing."""

    runs: Runs | None = None
    cells: int | None = None
    auto: Auto | None = None
    foundations: Side | None = None
    suits: tuple[Suit, ...] | None = None
    gesture: Gesture | None = None
    button: Button | None = None
    peek: bool | None = None


def suits_named(letters: str) -> tuple[Suit, ...]:
    """The foundations' suits from left to right, as in "CSHD"."""
    by_letter = {suit.letter: suit for suit in Suit}
    if sorted(letters) != sorted(by_letter):
        raise ValueError("suits must hold each of C, D, H and S once")
    return tuple(by_letter[letter] for letter in letters)
