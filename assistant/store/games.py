"""The games that were watched: a file for each, named for when it began."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path
from typing import NamedTuple, TypeVar

from assistant.analysis.played import PlayedGame
from assistant.store.files import locked, write_whole
from assistant.store.folders import games_folder
from assistant.store.game_format import GameError, Heading, decode, encode, heading_of

T = TypeVar("T")


class KeptGame(NamedTuple):
    file: Path
    heading: Heading

    def load(self) -> PlayedGame:
        return _read(self.file, decode)


class GameStore:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.folder, self._warn = games_folder(), warn
        self._has_warned = False

    def kept(self) -> Iterator[KeptGame]:
        """The latest first. A file that cannot be used is told of, and left as it is."""
        for file in self.files():
            try:
                yield KeptGame(file, _read(file, heading_of))
            except GameError as fault:
                self._warn(str(fault))

    def files(self) -> list[Path]:
        return sorted(self.folder.glob("*.json"), reverse=True)

    def save(self, game: PlayedGame) -> None:
        """In place of the same game as it stood earlier. If that fails it warns, once."""
        assert game.began, "only a watched game is kept"
        file = self.folder / f"{game.began.astimezone(UTC):%Y%m%d-%H%M%S-%f}.json"
        try:
            with locked(self.folder):
                write_whole(file, encode(game))
        except OSError as fault:
            if not self._has_warned:
                self._has_warned = True
                self._warn(
                    f"Cannot keep this game in {self.folder}: {fault.strerror}. Make room there,"
                    " or set FREECELL_ASSISTANT_HOME to another folder."
                )

    @contextmanager
    def saving(self) -> Iterator[Callable[[PlayedGame], None]]:
        """Gives a `save` that does not wait. All is written by the end of the block."""
        with ThreadPoolExecutor(1) as writer:

            def keep(game: PlayedGame) -> None:
                writer.submit(self.save, game)

            yield keep


def _read(file: Path, decoder: Callable[[bytes], T]) -> T:
    try:
        return decoder(file.read_bytes())
    except GameError as fault:
        raise GameError(f"{file}: {fault}.") from None
    except OSError as fault:
        raise GameError(f"{file}: {fault.strerror}; make it a file that you may read.") from None
