"""A phone's photo of a monitor that shows a given picture."""

from __future__ import annotations

import cv2
import numpy as np

from assistant.vision.picture import Picture, resized
from tools.training import textures
from tools.training.chance import Chance
from tools.training.flaws import as_jpeg, through_a_lens

PHOTO_SIZE = np.array([2048, 1536])  # as a phone sends one
MOST_TURNS = np.radians([18, 25, 8])  # of the camera: up or down, sideways, and about its lens
MOST_BARREL = 0.015  # what a phone leaves uncorrected, as a share of the way to a corner


def photographed(chance: Chance, screen: Picture) -> Picture:
    """Askew, in a bezel and a room, with blur, moiré, uneven light, grain and JPEG."""
    bezel = round(len(screen) * chance.uniform(0.01, 0.05))
    monitor = cv2.copyMakeBorder(
        screen, bezel, bezel, bezel, bezel, cv2.BORDER_CONSTANT, value=chance.grey(5, 50)
    )
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * monitor.shape[1::-1]
    turn, _ = cv2.Rodrigues(MOST_TURNS * chance.arrays().uniform(-1, 1, 3))
    in_space = np.insert(corners - corners.mean(axis=0), 2, 0, axis=1) @ turn.T
    depths = in_space[:, 2:] + corners.max() * chance.uniform(1, 1.8)
    seen = in_space[:, :2] / depths
    seen *= chance.uniform(0.7, 0.98) * min(PHOTO_SIZE / np.ptp(seen, axis=0))
    seen += chance.arrays().random(2) * (PHOTO_SIZE - np.ptp(seen, axis=0)) - seen.min(axis=0)
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    size = PHOTO_SIZE.tolist()
    room = resized(textures.clutter(chance, 512, 384, chance.colour(20, 160), 40), *size)
    photo = cv2.warpPerspective(monitor, warp, size, room, borderMode=cv2.BORDER_TRANSPARENT)
    lens = np.diag([np.hypot(*size) / 2] * 2 + [1])
    lens[:2, 2] = PHOTO_SIZE / 2
    photo = cv2.undistort(photo, lens, np.array([chance.uniform(0, MOST_BARREL), 0, 0, 0]))
    blurred = np.asarray(cv2.GaussianBlur(photo, (0, 0), chance.uniform(0.6, 1.5)), np.uint8)
    return as_jpeg(through_a_lens(chance, blurred), chance.randint(70, 92))
