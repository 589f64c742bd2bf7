"""Saves what a running game learns of its deck, without ever holding the game up."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from assistant.store.decks import DeckStore
from assistant.vision import LearnedDeck

REST = 10.0  # seconds between saves: a crash loses no more, and a game writes a few times only
LAST_SAVE = 3.0  # seconds for which a stuck disk may delay the end


class DeckKeeper:
    """Writes on a thread of its own, from `with` to the end of it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._store, self._warn = DeckStore(warn), warn
        self._lent: dict[Path, LearnedDeck] = {}
        self._latest: LearnedDeck | None = None
        self._news, self._ending = threading.Event(), threading.Event()
        self._has_warned = False
        self._thread = threading.Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.set()
        self._news.set()
        self._thread.join(LAST_SAVE)

    def decks(self) -> Sequence[LearnedDeck]:
        saved = {each.file: each.deck for each in self._store.saved()}
        self._lent = self._lent | saved
        return list(saved.values())

    def keep(self, seen: LearnedDeck) -> None:
        if seen is not self._latest:
            self._latest = seen
            self._news.set()

    def _work(self) -> None:
        done = None
        while not (self._ending.is_set() and self._latest is done):
            self._news.wait()
            if (seen := self._latest) and seen is not done:
                self._save(done := seen)
                self._ending.wait(REST)
            self._news.clear()
            if self._latest is not done:
                self._news.set()

    def _save(self, seen: LearnedDeck) -> None:
        try:
            # A deck that is forgotten in mid-game may have misnamed these very cards.
            forgotten = (deck for file, deck in self._lent.items() if not file.exists())
            if not any(deck.resembles(seen) for deck in forgotten):
                self._store.add(seen)
                self.decks()
        except OSError as fault:
            if not self._has_warned:
                self._has_warned = True
                self._warn(
                    f"Cannot save this deck in {self._store.folder}: {fault.strerror}. The game"
                    " goes on; make room there, or set FREECELL_ASSISTANT_HOME to another folder."
                )
