"""Draws on a copy of a picture what was read in it."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

import cv2
import numpy as np

from assistant.geometry import Point, Rect
from assistant.vision.assignment import SURE
from assistant.vision.picture import Picture, crop
from assistant.vision.reading import NoBoard, Reading

Colour = tuple[int, int, int]  # blue, green, red

BLACK, WHITE = (20, 20, 20), (255, 255, 255)
BLUE, ORANGE = (255, 200, 110), (0, 140, 255)
FONT = cv2.FONT_HERSHEY_SIMPLEX
NARROWEST = 640  # pixels: room for a caption under the smallest picture
MOST_LEAD = 99  # a card that follows by elimination has no rival at all


def draw_reading(picture: Picture, seen: Reading | NoBoard) -> Picture:
    """Every pile, card, score and doubt, over a caption that says it all in words."""
    picture = seen.picture if isinstance(seen, Reading) else picture  # a photo is straightened
    drawn, (height, width) = picture.copy(), picture.shape[:2]
    if isinstance(seen, NoBoard):
        for rect, text in seen.marks:
            _outline(drawn, rect, ORANGE, 1)
            _card_label(drawn, text, rect, ORANGE)
        caption = [str(seen)]
        if seen.marks:
            caption.append("Boxes show what was made out, and each guess's lead over the next.")
    else:
        _draw_board(drawn, seen)
        caption = [
            *str(seen.board).splitlines(),
            *(f"In doubt: {' '.join(map(str, group))}" for group in seen.doubts),
            f"A number is a card's lead over any other name, in nats. Under {SURE:g} is a doubt.",
            f"Cards are {seen.layout.card_width} pixels wide.",
        ]
    return _captioned(drawn, [*caption, f"The picture is {width} by {height} pixels."])


def _draw_board(picture: Picture, reading: Reading) -> None:
    layout = reading.layout
    size = _text_size(layout.columns[0])
    for name, (place, cards) in zip("abcdhhhh12345678", reading.piles(), strict=True):
        if layout.is_top_row_seen or place in layout.columns:
            if not cards:
                _outline(picture, place, BLUE, 1)
            _label(picture, name, Point(place.left, place.top - size - 8), size, BLUE)
    for card, part in reading.shown().items():
        is_sure = reading.is_sure(card)
        lead = f" {int(min(reading.leads[card], MOST_LEAD))}" if card in reading.leads else ""
        _outline(picture, part, BLUE if is_sure else ORANGE, 1 if is_sure else 2)
        _card_label(
            picture, f"{card}{'?' * (not is_sure)}{lead}", part, WHITE if is_sure else ORANGE
        )


def _captioned(picture: Picture, lines: Sequence[str]) -> Picture:
    """The caption goes underneath, so that it hides nothing and moves nothing."""
    width = max(picture.shape[1], NARROWEST)
    size = min(max(width // 110, 12), 36)
    rows = [row for line in lines for row in textwrap.wrap(line, width * 8 // (7 * size) - 4)]
    band = np.full(((len(rows) + 1) * (size + 8), width, 3), BLACK, np.uint8)
    for n, row in enumerate(rows):
        _label(band, row, Point(size, size // 2 + n * (size + 8)), size, WHITE)
    return np.vstack([crop(picture, Rect(0, 0, width, len(picture))), band])


def _outline(picture: Picture, rect: Rect, colour: Colour, pen: int) -> None:
    corners = (rect.left, rect.top), (rect.right - 1, rect.bottom - 1)
    cv2.rectangle(picture, *corners, colour, pen, cv2.LINE_AA)


def _text_size(card: Rect) -> int:
    return max(card.width // 8, 9)


def _card_label(picture: Picture, text: str, card: Rect, colour: Colour) -> None:
    """Between the corners, where few decks have an index."""
    size = _text_size(card)
    _label(picture, text, Point(card.left + card.width * 3 // 10, card.top), size, colour)


def _label(picture: Picture, text: str, corner: Point, size: int, colour: Colour) -> None:
    scale = cv2.getFontScaleFromHeight(FONT, size)
    (width, _), _ = cv2.getTextSize(text, FONT, scale, 1)
    _outline(picture, Rect(*corner, width + 4, size + 5), BLACK, cv2.FILLED)
    cv2.putText(
        picture, text, (corner.x + 2, corner.y + size + 1), FONT, scale, colour, 1, cv2.LINE_AA
    )
