"""Draws on a copy of a picture: what was read in it, or a move."""

from __future__ import annotations

import math

import cv2

from assistant.geometry import Point, Rect
from assistant.vision.picture import Picture
from assistant.vision.reading import NoBoard, Reading

Colour = tuple[int, int, int]  # blue, green, red

BLACK, WHITE = (20, 20, 20), (255, 255, 255)
YELLOW, BLUE, ORANGE = (40, 215, 255), (255, 200, 110), (0, 140, 255)
FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw_reading(picture: Picture, seen: Reading | NoBoard) -> Picture:
    """Each place and card, named; cards in doubt are orange. Or why there is no board."""
    drawn = picture.copy()
    if isinstance(seen, NoBoard):
        _label(drawn, str(seen), Point(4, 4), 20, ORANGE)
        return drawn
    size = max(seen.layout.card_width // 8, 9)
    for name, place in zip("abcdhhhh12345678", seen.layout.places, strict=True):
        _outline(drawn, place, BLUE, 1)
        _label(drawn, name, Point(place.left, place.top - size - 6), size, BLUE)
    for card, part in seen.shown().items():
        text, colour = (f"{card}?", ORANGE) if len(seen.alike(card)) > 1 else (str(card), WHITE)
        _label(drawn, text, Point(part.centre.x - size, part.top), size, colour)
    return drawn


def draw_move(picture: Picture, cards: Rect, target: Rect, grab: Point, drop: Point) -> Picture:
    drawn, thickness = picture.copy(), max(cards.width // 28, 2)
    tip = 0.25 * cards.width / max(math.dist(grab, drop), 1)
    for colour, pen in ((BLACK, thickness + 3), (YELLOW, thickness)):
        _outline(drawn, cards.grown(thickness), colour, pen)
        _outline(drawn, target.grown(thickness), colour, pen - thickness // 2)
        cv2.arrowedLine(drawn, grab, drop, colour, pen, cv2.LINE_AA, tipLength=tip)
    return drawn


def _outline(picture: Picture, rect: Rect, colour: Colour, pen: int) -> None:
    corners = (rect.left, rect.top), (rect.right - 1, rect.bottom - 1)
    cv2.rectangle(picture, *corners, colour, pen, cv2.LINE_AA)


def _label(picture: Picture, text: str, corner: Point, size: int, colour: Colour) -> None:
    scale = cv2.getFontScaleFromHeight(FONT, size)
    (width, _), _ = cv2.getTextSize(text, FONT, scale, 1)
    _outline(picture, Rect(*corner, width + 4, size + 5), BLACK, cv2.FILLED)
    cv2.putText(
        picture, text, (corner.x + 2, corner.y + size + 1), FONT, scale, colour, 1, cv2.LINE_AA
    )
