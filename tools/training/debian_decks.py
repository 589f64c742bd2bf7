"""The decks of Aisleriot and KPat, as Debian installs them: some to learn from, some to test on."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from assistant.vision.picture import Picture
from tools.training.artwork import Artwork, Face
from tools.training.chance import Chance

AISLERIOT, KPAT = Path("/usr/share/aisleriot/cards"), Path("/usr/share/carddecks")
CACHE = Path("build/decks")
WIDTH = 200
RANK_BOX = 0.03, 0.04, 0.17, 0.2  # in card widths: near enough for all of these decks

# Variants of one design, and a deck that both apps have, are never on both sides.
TRAINING = (
    "gnomangelo_bitmap", "gnomangelo", "anglo", "anglo_bitmap", "anglo_modern",
    "anglo_modern_4_color", "ancient_french", "atlasnye", "atlasnye_skat", "Атласные", "bonded",
    "dondorf", "lattmann", "neoclassical", "neoclassical_4_color", "orell", "plastic", "rheinland",
    "simplistic", "slavic_costumes", "tango_nuevo", "svg-oxygen-air", "svg-oxygen",
    "svg-oxygen-white", "svg-standard", "svg-jolly-royal", "svg-ancient-egyptians", "svg-penguins",
)  # fmt: skip
VALIDATION = (
    "anglo_poker", "bellot", "berlin", "ornamental", "paris", "tango", "tigullio",
    "svg-nicu-white", "svg-xskat-french",
)  # fmt: skip


def render_all() -> None:
    for name in TRAINING + VALIDATION:
        _faces(name)


def debian_deck(name: str) -> Artwork:
    faces = [Face(Image.fromarray(face), [RANK_BOX]) for face in _faces(name)]
    return Artwork(lambda card, _: faces[card], faces[0].image.size, RANK_BOX[-1])


@cache
def pips_of(name: str) -> list[Image.Image]:
    """Masks of the middle pips of a deck's threes. Empty, unless all four stand alone."""
    pips = []
    for three in _faces(name)[8:12]:
        paper = np.median(three[..., :3], axis=(0, 1))
        ink = np.abs(three[..., :3] - paper).max(axis=2)
        _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > 90).astype(np.uint8))
        height, width = ink.shape
        left, top, wide, tall, area = boxes[label := labels[height // 2, width // 2]]
        if not (label and 0.14 * width < wide < 0.45 * width and 0.4 * wide * tall < area):
            return []
        part = ink[top : top + tall, left : left + wide]
        pips.append(
            Image.fromarray((255 * part / np.percentile(part, 80)).clip(0, 255)).convert("L")
        )
    return pips if all(0.7 < pip.height / pip.width < 1.7 for pip in pips) else []


def court_figures(chance: Chance, decks: Sequence[str]) -> Picture:
    """A patchwork of the middles of one deck's courts, which hold no index and no pip."""
    courts = chance.sample(_faces(chance.choice(decks))[40:], 12)
    height, width = courts[0].shape[:2]
    middles = [c[height // 10 : -height // 10, width * 3 // 8 : width * 5 // 8, :3] for c in courts]
    return np.vstack([np.hstack(middles[:8]), np.hstack(middles[4:])])


@cache
def _faces(name: str) -> list[Picture]:
    file = CACHE / f"{name}.npy"
    if not file.exists():
        faces = np.stack(_from_kpat(name) if name.startswith("svg-") else _from_aisleriot(name))
        left, top, width, height = cv2.boundingRect((faces[8, ..., 3] > 200).astype(np.uint8))
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = CACHE / f"{name}-{os.getpid()}.npy"  # another process may be reading the file
        np.save(draft, faces[:, top : top + height, left : left + width])
        draft.replace(file)
    return list(np.load(file))


def _from_aisleriot(name: str) -> list[Picture]:
    """One sheet of 13 ranks by 5 rows: the four suits, then jokers and backs."""
    command = ["rsvg-convert", "--width", str(13 * WIDTH), str(AISLERIOT / f"{name}.svgz")]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    sheet = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED), np.uint8)
    height = len(sheet) // 5
    rows = [np.split(sheet[len(sheet) * suit // 5 :][:height], 13, axis=1) for suit in range(4)]
    return [row[rank] for rank in range(13) for row in rows]


def _from_kpat(name: str) -> list[Picture]:
    """One drawing with an element for each card."""
    if not QGuiApplication.instance():
        QGuiApplication(["decks", "-platform", "offscreen"])
    drawing = QSvgRenderer(str(next((KPAT / name).glob("*.svgz"))))
    shape = drawing.boundsOnElement("back")
    height = round(WIDTH * shape.height() / shape.width())
    ranks = [*map(str, range(1, 11)), "jack", "queen", "king"]
    suits = "club", "diamond", "heart", "spade"
    return [_element(drawing, f"{rank}_{suit}", height) for rank in ranks for suit in suits]


def _element(drawing: QSvgRenderer, name: str, height: int) -> Picture:
    image = QImage(WIDTH, height, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        drawing.render(painter, name, QRectF(0, 0, WIDTH, height))
    return np.array(image.constBits(), np.uint8).reshape(height, WIDTH, 4)
