"""Where a board comes from: a picture, a board file, standard input or the screen."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from assistant.cli.output import CommandError, Exit, remark
from assistant.game import Board, BoardError
from assistant.game.text import LARGEST_TEXT, TOO_LARGE, other_format
from assistant.runtime.encoding import as_text

if TYPE_CHECKING:
    from assistant.vision.picture import Picture

LARGEST_FILE = 500 * 2**20  # bytes: more than the largest picture that we read, uncompressed
PIECE = 2**20  # bytes read at a time: a read reserves all that it asks for
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".heic", ".avif", ".gif", ".tiff")


@dataclass(frozen=True, slots=True)
class Source:
    name: str | None  # as it was typed, or None for the screen
    pasted: bytes | None = field(default=None, repr=False)  # in place of a file of that name

    def __str__(self) -> str:
        return {None: "the screen", "-": "standard input"}.get(self.name, f"{self.name}")

    def about(self, message: str) -> str:
        return message if self.name is None else f"{self}: {message}"

    def load(self) -> Board | Picture:
        if self.name is None:
            return _screenshot()
        with self._file(self.name, "a screenshot or a board file") as file:
            return self._content(self.name, file)

    def text(self) -> str:
        with self._file(self.name or "-", "a text file") as file:
            if len(data := file.read(LARGEST_TEXT + 1)) > LARGEST_TEXT:
                raise self.fault("it is over 1 MB; give a file with just one game's moves.")
            return as_text(data)

    @contextmanager
    def _file(self, name: str, wanted: str) -> Iterator[BinaryIO]:
        try:
            with _opened(name) if self.pasted is None else io.BytesIO(self.pasted) as file:
                yield file
        except FileNotFoundError:
            raise self.fault("there is no such file; check its name.") from None
        except BoardError as error:
            raise self.fault(str(error)) from None
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.fault(f"cannot be read ({cause}); give {wanted}.") from None

    def fault(self, message: str) -> CommandError:
        return CommandError(Exit.BAD_INPUT, self.about(message))

    @contextmanager
    def within_memory(self) -> Iterator[None]:
        """For work on its picture: running out of memory, or any `PictureError`, is its fault."""
        from assistant.vision.picture import PictureError, within_memory

        try:
            with within_memory():
                yield
        except PictureError as error:
            raise self.fault(str(error)) from None

    def _content(self, name: str, file: BinaryIO) -> Board | Picture:
        """Only a picture is read past the limit for text."""
        from assistant.game import forms

        start = file.read(LARGEST_TEXT + 2)  # an even number, so that UTF-16 is not cut in two
        text = as_text(start)
        if not text.strip():
            raise self.fault("it is empty; give a screenshot or a board.")
        if refusal := other_format(text):
            raise self.fault(refusal)
        if "\0" in text or name.lower().endswith(PICTURE_ENDINGS):
            return self._picture(start, file)
        if len(start) > LARGEST_TEXT:
            raise self.fault(TOO_LARGE)
        return forms.read(text, lambda assumption: remark(self.about(assumption)))

    def _picture(self, start: bytes, rest: BinaryIO) -> Picture:
        from assistant.vision.picture import decode

        with self.within_memory():
            data = io.BytesIO()
            size = os.fstat(rest.fileno()).st_size if self.pasted is None else len(self.pasted)
            for piece in chain([start], iter(lambda: rest.read(PIECE), b"")):
                data.write(piece)
                if max(data.tell(), size) > LARGEST_FILE:
                    raise self.fault("it is far too large; give a screenshot or a board file.")
            return decode(data.getvalue())


def sources_named(names: Sequence[str], drawing: Path | None) -> list[Source]:
    """`drawing` is a picture that will be written, which must not cost the player a file."""
    if drawing and len(names) > 1:
        raise CommandError(Exit.BAD_INPUT, f"{drawing} can show one source only; give just one.")
    check_drawing(drawing)
    if (
        drawing
        and names
        and drawing.exists()
        and Path(names[0]).exists()
        and drawing.samefile(names[0])
    ):
        raise CommandError(Exit.BAD_INPUT, f"{drawing} is the source itself; choose another name.")
    return [Source(name) for name in names] or [Source(None)]


def check_drawing(drawing: Path | None) -> None:
    if drawing and drawing.suffix.lower() != ".png":
        raise CommandError(Exit.BAD_INPUT, f"{drawing} would hold a PNG; end its name with .png.")


def _opened(name: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")


def _screenshot() -> Picture:
    from assistant.desktop import DesktopError, open_desktop
    from assistant.store import ConsentFile

    try:
        with open_desktop(ConsentFile(remark).consent()) as desktop:
            return desktop.screen.capture()
    except DesktopError as error:
        raise CommandError(Exit.NO_DESKTOP, str(error)) from None
