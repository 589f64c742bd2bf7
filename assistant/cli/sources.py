"""Where a board comes from: a picture, a board file, standard input or the screen."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.cli.output import CommandError, Exit, remark
from assistant.game import Board, BoardError
from assistant.game.text import LARGEST_TEXT, TOO_LARGE, is_pysol_save

if TYPE_CHECKING:
    from assistant.vision.picture import Picture

LARGEST_FILE = 500 * 2**20  # bytes: more than the largest picture that we read, uncompressed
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
        content = self._content(self.name)
        if not content.strip():
            raise self.fault("it is empty; give a screenshot or a board.")
        if isinstance(content, bytes):
            return self._picture(content)
        try:
            return Board.parse(content)
        except BoardError as error:
            raise self.fault(str(error)) from None

    def fault(self, message: str) -> CommandError:
        return CommandError(Exit.BAD_INPUT, self.about(message))

    def _content(self, name: str) -> str | bytes:
        """Text, or the bytes of a picture. Only a picture is read past the limit for text."""
        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                data = file.read(LARGEST_TEXT + 1)
                text = None if name.lower().endswith(PICTURE_ENDINGS) else _as_text(data)
                if text is None:
                    data += file.read(LARGEST_FILE + 1 - len(data))
        except FileNotFoundError:
            raise self.fault("there is no such file; check its name.") from None
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.fault(
                f"cannot be read ({cause}); give a screenshot or a board file."
            ) from None
        if text is not None and len(data) > LARGEST_TEXT:
            raise self.fault(TOO_LARGE)
        if len(data) > LARGEST_FILE:
            raise self.fault("it is far too large; give a screenshot or a board file.")
        return data if text is None else text

    def _picture(self, data: bytes) -> Picture:
        from assistant.vision.picture import PictureError, decode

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
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    return None if "\0" in text and not is_pysol_save(text) else text


def _screenshot() -> Picture:
    from assistant.desktop import DesktopError, open_desktop
    from assistant.store import ConsentFile

    try:
        with open_desktop(ConsentFile(remark).consent()) as desktop:
            return desktop.screen.capture()
    except DesktopError as error:
        raise CommandError(Exit.NO_DESKTOP, str(error)) from None
