"""The learned decks on disk, one file for each. A deck's name is never part of a path."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from assistant.store import deck_format
from assistant.store.deck_format import LARGEST_FILE, DamagedDeckError, NewerDeckError
from assistant.store.files import locked, write_whole
from assistant.store.folders import decks_folder
from assistant.vision.decks.learned import LearnedDeck

MOST_DECKS = 12  # watched, and as many taught: each adds to the time of every first sight
MOST_DAMAGED = 3  # files kept for a bug report
FEWEST_CARDS = 20  # to begin a watched deck: any two sightings this full share enough cards
LONGEST_NAME = 40


class DeckError(ValueError):
    """The store refuses this. The message gives the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class SavedDeck:
    deck: LearnedDeck
    file: Path
    used: float  # when it was last learned from, in seconds since 1970


class DeckStore:
    """Reading never fails: it warns, once for each file. A change may raise `OSError`."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.folder, self._warn = decks_folder(), warn
        self._opened: dict[Path, tuple[tuple[int, ...], LearnedDeck | None]] = {}

    def saved(self) -> list[SavedDeck]:
        """As they are on disk now, the latest first."""
        found = []
        for file in self._files("*.json"):
            with suppress(OSError):  # another process has just forgotten it
                status = file.stat()
                if deck := self._deck_in(file, status):
                    found.append(SavedDeck(deck, file, status.st_mtime))
        return sorted(found, key=lambda saved: -saved.used)

    def decks(self) -> list[LearnedDeck]:
        return [saved.deck for saved in self.saved()]

    def add(self, seen: LearnedDeck, *, renames: bool = False) -> LearnedDeck | None:
        """Joins it to the saved deck that it resembles, or begins one if it has enough cards.

        Its name is only a suggestion for a new deck, unless it `renames`.
        """
        with locked(self.folder):
            others = sorted(self.saved(), key=lambda saved: not saved.deck.taught)  # taught first
            joined = ((old, deck) for old in others if (deck := old.deck.joined(seen)))
            old, deck = next(joined, (None, seen))
            if not (old or seen.taught or len(seen.patches) >= FEWEST_CARDS):
                return None
            others = [saved for saved in others if saved is not old]
            if renames or not old:
                deck = replace(deck, name=_free_name(seen.name, others, exactly=renames))
            surplus = [s for s in others if s.deck.taught == deck.taught][MOST_DECKS - 1 :]
            if surplus and seen.taught and not (old and old.deck.taught):
                raise DeckError(
                    f"{MOST_DECKS} decks have been taught already; forget one with decks --forget."
                )
            if old and deck is old.deck:
                old.file.touch()
            else:
                file = old.file if old else self.folder / f"{secrets.token_hex(8)}.json"
                write_whole(file, deck_format.encode(deck))
            for saved in () if deck.taught else surplus:
                saved.file.unlink(missing_ok=True)
            return deck

    def forget(self, name: str) -> list[str]:
        """Returns the names of the decks that went."""
        return self._forget(lambda deck: _is_same_name(deck.name, name))

    def forget_all(self) -> list[str]:
        """Damaged files go too. A later release's decks are not ours to remove."""
        names = self._forget(lambda _: True)
        for file in self._files("*.damaged"):
            file.unlink(missing_ok=True)
        return names

    def _forget(self, is_chosen: Callable[[LearnedDeck], bool]) -> list[str]:
        if not any(map(is_chosen, self.decks())):
            return []
        with locked(self.folder):
            chosen = [saved for saved in self.saved() if is_chosen(saved.deck)]
            for saved in chosen:
                saved.file.unlink(missing_ok=True)
            return [saved.deck.name for saved in chosen]

    def _files(self, pattern: str) -> list[Path]:
        try:
            return sorted(file for file in self.folder.glob(pattern) if file.is_file())
        except OSError:
            return []

    def _deck_in(self, file: Path, status: os.stat_result) -> LearnedDeck | None:
        stamp = status.st_ino, status.st_mtime_ns, status.st_size
        opened = self._opened.get(file)
        if not opened or opened[0] != stamp:
            opened = self._opened[file] = stamp, self._open(file)
        return opened[1]

    def _open(self, file: Path) -> LearnedDeck | None:
        try:
            with file.open("rb") as stream:
                data = stream.read(LARGEST_FILE + 1)
            if len(data) <= LARGEST_FILE:
                return deck_format.decode(data)
            self._warn(f"{file} is too large for a deck of this release, and is left alone.")
        except FileNotFoundError:
            pass
        except OSError as fault:
            self._warn(f"Cannot read the deck {file}: {fault.strerror}. Check who may read it.")
        except NewerDeckError as fault:
            self._warn(
                f"The deck {file} is from a later release ({fault}), and is left alone."
                " Upgrade to use it."
            )
        except DamagedDeckError:
            self._set_aside(file)
        return None

    def _set_aside(self, file: Path) -> None:
        aside = file.with_suffix(".damaged")
        try:
            file.replace(aside)
        except FileNotFoundError:  # another process was quicker
            return
        except OSError as fault:
            self._warn(f"The deck {file} is damaged, and stays ({fault.strerror}). Remove it.")
            return
        self._warn(f"A damaged deck was set aside as {aside}. Watch or learn that deck again.")
        with suppress(OSError):
            older = sorted(set(self._files("*.damaged")) - {aside}, key=os.path.getmtime)
            for old in older[::-1][MOST_DAMAGED - 1 :]:
                old.unlink()


def tidy_name(name: str) -> str:
    """One short line of plain text, which may be empty."""
    words = "".join(c if c.isprintable() else " " for c in name).split()
    return " ".join(words)[:LONGEST_NAME].strip()


def _free_name(wanted: str, others: list[SavedDeck], *, exactly: bool) -> str:
    stem = tidy_name(wanted) or "deck"
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    name = next(n for n in names if not any(_is_same_name(n, s.deck.name) for s in others))
    if exactly and name != stem:
        raise DeckError(f"Another deck is called {stem}; choose another name, or forget that deck.")
    return name


def _is_same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
