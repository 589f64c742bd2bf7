"""Where learned decks come from, and where what is seen of them goes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from assistant.vision import LearnedDeck


class Shelf(Protocol):
    def decks(self) -> Sequence[LearnedDeck]: ...

    def keep(self, seen: LearnedDeck) -> None:
        """Takes all that has been seen of the deck on screen. It neither waits nor fails."""
