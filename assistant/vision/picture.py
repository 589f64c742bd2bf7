"""Pictures: rows, columns, and blue, green, red, one byte each."""

from __future__ import annotations

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from assistant.geometry import Rect

Picture = NDArray[np.uint8]
Levels = NDArray[np.float32]  # pixels, or what is reckoned from them

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
BACKDROP = "white"  # as viewers show a picture with clear parts
MOST_PIXELS = 100_000_000  # three 8K screens; a small file can claim far more than fits in memory
INK = 14  # a row whose greys spread this widely has something printed on it
SAME_PRINT = 0.8  # correlation: a card that is dimmed or tinted keeps more, and another card less
TOO_LARGE = "the picture is over 100 megapixels; crop it to the game."
NO_MEMORY = "there is not enough memory for this picture; crop it to the game, or make it smaller."
NO_PICTURE = "not a picture; give a PNG, JPEG, HEIC, AVIF, WebP, GIF, TIFF or BMP screenshot."
NO_DECODER = "this HEIC or AVIF is damaged, or this system cannot decode it; save it as a JPEG."

_decoding = threading.Lock()  # two threads in `catch_warnings` would leave warnings off for good


class PictureError(ValueError):
    """This is no picture that we can use. The message gives the cause and the remedy."""


def crop(picture: Picture, area: Rect, fill: int = 0) -> Picture:
    """A copy of this part of the picture, with `fill` wherever it reaches outside."""
    part = np.full((area.height, area.width, *picture.shape[2:]), fill, np.uint8)
    inside, down, across = picture[area.slices], max(-area.top, 0), max(-area.left, 0)
    part[down : down + inside.shape[0], across : across + inside.shape[1]] = inside
    return part


def resized(picture: Picture, width: int, height: int) -> Picture:
    """Averages when it shrinks, so that thin lines fade instead of vanishing."""
    shrinks = width < picture.shape[1] or height < picture.shape[0]
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    size = max(width, 1), max(height, 1)
    return np.asarray(cv2.resize(picture, size, interpolation=method), np.uint8)


def from_array(pixels: object) -> Picture:
    """A copy, from bytes in one, three or four channels.

    A fourth is dropped, and not taken for opacity: screen grabbers leave any value in it.
    """
    if not isinstance(pixels, np.ndarray):
        raise PictureError(f"{type(pixels).__name__} is no picture; give a path or a NumPy array.")
    if pixels.dtype != np.uint8:
        raise PictureError(f"the array holds {pixels.dtype}; give uint8, from 0 to 255.")
    planes = pixels[..., None] if pixels.ndim == 2 else pixels
    if planes.ndim != 3 or planes.shape[2] not in (1, 3, 4) or not planes.size:
        raise PictureError(
            f"the array's shape is {pixels.shape}; give rows, columns, and 1, 3 or 4 channels."
        )
    if planes.shape[0] * planes.shape[1] > MOST_PIXELS:
        raise PictureError(TOO_LARGE)
    return np.array(np.broadcast_to(planes[..., :3], (*planes.shape[:2], 3)), order="C")


def load(path: str | PathLike[str]) -> Picture:
    with Path(path).open("rb") as file:
        return _decoded(file)


def decode(data: bytes) -> Picture:
    return _decoded(io.BytesIO(data))


def _decoded(file: BinaryIO) -> Picture:
    """Of several frames or pages, the first."""
    try:
        with (
            _decoding,
            within_memory(),
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=_formats()) as image,
        ):
            if image.width * image.height <= MOST_PIXELS:
                ImageOps.exif_transpose(image, in_place=True)
                return _pixels(image)
    except PictureError:
        raise
    except Image.DecompressionBombError:
        raise PictureError(TOO_LARGE) from None
    except UnidentifiedImageError:
        file.seek(0)
        raise PictureError(NO_DECODER if file.read(8).endswith(b"ftyp") else NO_PICTURE) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as fault:
        if "memory" in str(fault).lower():  # the decoders have no type for it
            raise PictureError(NO_MEMORY) from None
        raise PictureError("the picture is damaged or cut short; save it again.") from None
    raise PictureError(TOO_LARGE)


def _formats() -> tuple[str, ...]:
    try:
        import pi_heif
    except ImportError:  # it has no wheel for some systems
        return FORMATS
    pi_heif.register_heif_opener()
    return (*FORMATS, "HEIF")


@contextmanager
def within_memory() -> Iterator[None]:
    """Turns a want of memory, which OpenCV reports in its own ways, into a `PictureError`."""
    try:
        yield
    except (MemoryError, cv2.error) as fault:
        if isinstance(fault, MemoryError) or re.search("Insufficient memory|bad.alloc", str(fault)):
            raise PictureError(NO_MEMORY) from None
        raise


def encode_png(picture: Picture) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture[..., ::-1]).save(file, "PNG")
    return file.getvalue()


def grey(picture: Picture) -> Picture:
    """The green plane, in which red and black ink are both dark."""
    return np.ascontiguousarray(picture[..., 1])


def _pixels(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:  # what lies under a clear pixel is arbitrary, and no one saw it
        image = Image.alpha_composite(
            Image.new("RGBA", image.size, BACKDROP), image.convert("RGBA")
        )
    colours = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2BGR), np.uint8)
