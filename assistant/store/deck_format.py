"""A learned deck to and from the bytes of its file: one JSON object, with a version."""

from __future__ import annotations

import base64
import json
import zlib
from typing import Any, TypeVar

import numpy as np

from assistant.game import Card
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.decks.patches import FEWEST_ROWS, MOST_ROWS, PATCH_WIDTH, Patch

VERSION = 1
LARGEST_FILE = 16 * 2**20  # bytes; a deck of pure noise takes about one megabyte
ROW_BYTES = 3 * PATCH_WIDTH
CARD_WIDTHS = range(16, 10_000)

T = TypeVar("T")


class DamagedDeckError(ValueError):
    """These bytes are no deck of any version."""


class NewerDeckError(ValueError):
    """A later release wrote this deck, and may want it back."""


def encode(deck: LearnedDeck) -> bytes:
    patches = {
        str(card): {
            "card_width": patch.card_width,
            "pixels": base64.b64encode(zlib.compress(patch.pixels.tobytes())).decode(),
        }
        for card, patch in sorted(deck.patches.items())
    }
    fields = {"version": VERSION, "name": deck.name, "taught": deck.taught, "tops": patches}
    return json.dumps(fields, indent=1).encode() + b"\n"


def decode(data: bytes) -> LearnedDeck:
    try:
        fields = json.loads(data)
        if (version := _field(fields, "version", int)) <= VERSION:
            return _version_1(fields)
    except (ValueError, RecursionError, zlib.error) as fault:
        raise DamagedDeckError(str(fault)) from None
    raise NewerDeckError(f"version {version}")


def _version_1(fields: dict[str, Any]) -> LearnedDeck:
    patches = {
        Card.parse(card): _patch(patch) for card, patch in _field(fields, "tops", dict).items()
    }
    if fields["version"] != 1 or not patches or not _field(fields, "name", str):
        raise ValueError("it lacks a version, a name or cards")
    return LearnedDeck(patches, fields["name"], _field(fields, "taught", bool))


def _patch(fields: object) -> Patch:
    packed, card_width = _field(fields, "pixels", str), _field(fields, "card_width", int)
    unpacker = zlib.decompressobj()
    pixels = unpacker.decompress(base64.b64decode(packed), MOST_ROWS * ROW_BYTES + 1)
    rows, left_over = divmod(len(pixels), ROW_BYTES)
    # Only at its end has the stream's checksum been checked.
    if not unpacker.eof or left_over or rows < FEWEST_ROWS or card_width not in CARD_WIDTHS:
        raise ValueError("a card has an impossible size")
    return Patch(np.frombuffer(pixels, np.uint8).reshape(rows, PATCH_WIDTH, 3), card_width)


def _field(fields: object, key: str, kind: type[T]) -> T:
    if isinstance(fields, dict) and isinstance(value := fields.get(key), kind):
        return value
    raise ValueError(f"{key} is missing or of the wrong kind")
