"""Saves what a running game learns of its deck, without ever holding the game up."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from assistant.store.decks import DeckError, DeckStore
from assistant.vision.decks.learned import LearnedDeck

REST = 10.0  # seconds between saves: a crash loses no more, and a game writes a few times only
LAST_SAVE = 3.0  # seconds for which a stuck disk may delay the end


class DeckSaver:
    """Writes on a thread of its own, from `with` to the end of it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._store, self._warn = DeckStore(warn), warn
        self._lent: dict[Path, LearnedDeck] = {}
        self._latest: LearnedDeck | None = None
        self._waiting: deque[LearnedDeck] = deque()
        self._news = threading.Condition()
        self._is_ending = False
        self._warned: set[type[Exception]] = set()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._news:
            self._is_ending = True
            self._news.notify()
        self._thread.join(LAST_SAVE)

    def decks(self) -> Sequence[LearnedDeck]:
        saved = {each.file: each.deck for each in self._store.saved()}
        self._lent = self._lent | saved
        return list(saved.values())

    def keep(self, seen: LearnedDeck) -> None:
        """It takes the place of one that still waits, unless the player taught only that one."""
        with self._news:
            if seen is not self._latest:
                if self._waiting and (seen.taught or not self._waiting[-1].taught):
                    self._waiting.pop()
                self._latest = seen
                self._waiting.append(seen)
                self._news.notify()

    def _work(self) -> None:
        rest = 0.0
        while seen := self._next(rest):
            self._save(seen)
            rest = REST

    def _next(self, rest: float) -> LearnedDeck | None:
        """None at the end. A taught deck cuts the rest short: the next first sight needs it."""
        with self._news:
            self._news.wait_for(
                lambda: self._is_ending or any(deck.taught for deck in self._waiting), rest
            )
            self._news.wait_for(lambda: self._is_ending or self._waiting)
            return self._waiting.popleft() if self._waiting else None

    def _save(self, seen: LearnedDeck) -> None:
        try:
            # A deck that is forgotten in mid-game may have misnamed these very cards.
            forgotten = (deck for file, deck in self._lent.items() if not file.exists())
            if not any(deck.resembles(seen) for deck in forgotten):
                self._store.add(seen)
                self.decks()
        except DeckError as fault:
            self._warn_once(DeckError, f"This deck is not saved: {fault}")
        except OSError as fault:
            self._warn_once(
                OSError,
                f"Cannot save this deck in {self._store.folder}: {fault.strerror}. The game"
                " goes on; make room there, or set FREECELL_ASSISTANT_HOME to another folder.",
            )

    def _warn_once(self, kind: type[Exception], warning: str) -> None:
        if kind not in self._warned:
            self._warned.add(kind)
            self._warn(warning)
