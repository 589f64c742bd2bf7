"""Pictures to and from the bytes of a file."""

from __future__ import annotations

import io
import warnings

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from assistant.vision.picture import Picture

FORMATS = ("PNG", "JPEG", "WEBP", "BMP")
BEHIND = "white"  # as viewers show a picture with clear parts
MOST_PIXELS = 100_000_000  # three 8K screens; a small file can claim far more than fits in memory


class PictureError(ValueError):
    """These bytes are no picture that we can use. The message gives the cause and the remedy."""


def decode(data: bytes) -> Picture:
    too_large = PictureError("the picture is over 100 megapixels; crop it to the game.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=FORMATS) as image,
        ):
            if image.width * image.height <= MOST_PIXELS:
                ImageOps.exif_transpose(image, in_place=True)
                return _pixels(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise PictureError("not a picture; give a PNG, JPEG, WebP or BMP screenshot.") from None
    except (OSError, SyntaxError, ValueError):
        raise PictureError("the picture is damaged or cut short; save it again.") from None
    raise too_large


def encode_png(picture: Picture) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture[..., ::-1]).save(file, "PNG")
    return file.getvalue()


def _pixels(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:  # what lies under a clear pixel is arbitrary, and no one saw it
        image = Image.alpha_composite(Image.new("RGBA", image.size, BEHIND), image.convert("RGBA"))
    colours = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2BGR), np.uint8)
