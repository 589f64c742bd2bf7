"""What happens to a picture on its way to us: scaling, blur, a camera, JPEG."""

from __future__ import annotations

import cv2
import numpy as np

from assistant.vision.picture import Picture, resized
from tools.training.chance import Chance


def degraded(chance: Chance, picture: Picture, card_width: int) -> Picture:
    height, width = picture.shape[:2]
    if card_width > 70 and chance.happens(0.25):
        scale = chance.uniform(max(0.5, 60 / card_width), 0.95)
        picture = resized(
            resized(picture, round(width * scale), round(height * scale)), width, height
        )
    elif card_width > 60 and chance.happens(0.12):
        blur = chance.uniform(0.4, max(0.01 * card_width, 0.6))
        picture = np.asarray(cv2.GaussianBlur(picture, (0, 0), blur), np.uint8)
    if chance.happens(0.06):
        picture = through_a_lens(chance, picture)
    return as_jpeg(picture, chance.randint(50, 92)) if chance.happens(0.3) else picture


def as_jpeg(picture: Picture, quality: int) -> Picture:
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)


def through_a_lens(chance: Chance, picture: Picture) -> Picture:
    """Uneven light, a colour cast, moiré and grain."""
    (height, width), arrays = picture.shape[:2], chance.arrays()
    light = arrays.normal(0.8, 0.1, (3, 3, 1)) * arrays.normal(1, 0.06, 3)
    across, down = (chance.uniform(-1, 1) * np.arange(n, dtype=np.float32) for n in (width, height))
    moire = 1 + chance.uniform(0, 0.08) * np.sin(across + down[:, None])
    lit = picture * cv2.resize(light.astype(np.float32), (width, height)) * moire[..., None]
    grain = chance.uniform(1, 6) * arrays.standard_normal((height, width, 1), np.float32)
    return np.asarray((lit + grain + chance.uniform(0, 35)).clip(0, 255), np.uint8)
