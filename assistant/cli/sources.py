"""Where a board comes from: a picture, a board file, standard input or the screen."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.cli.output import CommandError, Exit
from assistant.game import Board, BoardError

if TYPE_CHECKING:
    from assistant.vision import Picture

LARGEST_FILE = 500 * 2**20  # bytes: more than the largest picture that we read, uncompressed
LARGEST_TEXT = 2**20  # a board takes 200 bytes
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".bmp")


@dataclass(frozen=True, slots=True)
class Source:
    name: str | None  # as it was typed, or None for the screen

    def __str__(self) -> str:
        return {None: "the screen", "-": "standard input"}.get(self.name, f"{self.name}")

    def about(self, message: str) -> str:
        return message if self.name is None else f"{self}: {message}"

    def load(self) -> Board | Picture:
        if self.name is None:
            return _screenshot()
        data = self._bytes(self.name)
        if not data.strip():
            raise self.fault("it is empty; give a screenshot or a board.")
        text = None if self.name.lower().endswith(PICTURE_ENDINGS) else _as_text(data)
        if text is None:
            return self._picture(data)
        try:
            return Board.parse(text)
        except BoardError as error:
            raise self.fault(str(error)) from None

    def fault(self, message: str) -> CommandError:
        return CommandError(Exit.BAD_INPUT, self.about(message))

    def _bytes(self, name: str) -> bytes:
        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
        except FileNotFoundError:
            raise self.fault("there is no such file; check its name.") from None
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.fault(
                f"cannot be read ({cause}); give a screenshot or a board file."
            ) from None
        if len(data) > LARGEST_FILE:
            raise self.fault("it is far too large; give a screenshot or a board file.")
        return data

    def _picture(self, data: bytes) -> Picture:
        from assistant.vision.files import PictureError, decode

        try:
            return decode(data)
        except PictureError as error:
            raise self.fault(str(error)) from None


def sources_named(names: Sequence[str], drawing: Path | None) -> list[Source]:
    """`drawing` is a picture that will be written, which must not cost the player a file."""
    if drawing and len(names) > 1:
        raise CommandError(Exit.BAD_INPUT, f"{drawing} can show one source only; give just one.")
    if drawing and drawing.suffix.lower() != ".png":
        raise CommandError(Exit.BAD_INPUT, f"{drawing} would hold a PNG; end its name with .png.")
    if (
        drawing
        and names
        and drawing.exists()
        and Path(names[0]).exists()
        and drawing.samefile(names[0])
    ):
        raise CommandError(Exit.BAD_INPUT, f"{drawing} is the source itself; choose another name.")
    return [Source(name) for name in names] or [Source(None)]


def _as_text(data: bytes) -> str | None:
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if len(data) > LARGEST_TEXT:
        return None
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    return None if "\0" in text else text


def _screenshot() -> Picture:
    from assistant.desktop import DesktopError, open_desktop

    try:
        with open_desktop() as desktop:
            return desktop.screen.capture()
    except DesktopError as error:
        raise CommandError(Exit.NO_DESKTOP, str(error)) from None
