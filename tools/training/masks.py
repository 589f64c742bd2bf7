"""Things done to the mask of a letter or a sign."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image, ImageChops, ImageFilter

from tools.training.chance import Chance


def faded(mask: Image.Image, strength: float) -> Image.Image:
    return Image.fromarray((np.asarray(mask) * min(strength, 1)).astype(np.uint8))


def shaken(chance: Chance, mask: Image.Image, reach: float) -> Image.Image:
    """As if drawn by hand: each part moves by about `reach` of the mask's height."""
    pixels = np.pad(np.asarray(mask), mask.height // 5)
    (height, width), arrays = pixels.shape, chance.arrays()
    drift = arrays.normal(0, reach * mask.height, (4, 4, 2)).astype(np.float32)
    grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    grid += cv2.resize(drift, (width, height), interpolation=cv2.INTER_CUBIC)
    image = Image.fromarray(cv2.remap(pixels, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR))
    return image.crop(image.getbbox())


def pixelated(mask: Image.Image, rows: int) -> Image.Image:
    coarse = mask.resize((round(rows * mask.width / mask.height) | 1, rows), Image.Resampling.BOX)
    return coarse.point([0] * 110 + [255] * 146).resize(mask.size, Image.Resampling.NEAREST)


def glossy(mask: Image.Image, centre: tuple[float, float], strength: float) -> Image.Image:
    """With a highlight at this share of its width and height."""
    across = np.linspace(0, 1, mask.width) - centre[0]
    down = np.linspace(0, 1, mask.height)[:, None] - centre[1]
    light = 1 - strength * np.exp(-8 * (across**2 + down**2))
    return Image.fromarray((np.asarray(mask) * light).astype(np.uint8))


def hollow(mask: Image.Image, strength: float) -> Image.Image:
    """With a rim around a paler middle."""
    padded = mask.crop((-4, -4, mask.width + 4, mask.height + 4))
    middle = padded.filter(ImageFilter.BoxBlur(mask.height / 12)).point([0] * 245 + [255] * 11)
    return ImageChops.subtract(padded, faded(middle, strength)).crop(padded.getbbox())
