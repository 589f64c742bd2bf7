"""A deck as one app draws it: a template for each card, cut from the player's own screen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.vision.picture import INK, Levels, Picture, crop, grey, resized
from assistant.vision.reading import INDEX_DEPTH, Reading
from assistant.vision.tracking.edge_maps import edge_map

# Lengths are in card widths.
CORNER_INSET = 0.05  # left off each side of a template: rounded corners show what lies under them
FIRST_INK = 0.07  # this much of its ink finds a card, and shows in even the tightest column
SPECK_SHARE = 0.06  # differences are averaged over squares this large: about half a suit sign

ROUGH_INK_MATCH = 28  # root-mean-square grey levels; lets through a card drawn half a pixel off
RULED_OUT = 255.0**2
SLICES = 16  # side by side in the first ink: each is narrower than a suit sign
WORTH_SKIPPING = 24  # rows: a shorter gap is matched sooner than a second search is begun


@dataclass(frozen=True)
class Template:
    """As much of a card's top as has been seen, less its edges."""

    pixels: Picture
    card_width: int

    @classmethod
    def cut(cls, picture: Picture, shown: Rect) -> Template:
        inset = inset_of(shown.width)
        inside = Rect(shown.left + inset, shown.top + inset, shown.width - 2 * inset, _rows(shown))
        return cls(crop(picture, inside), shown.width)

    @cached_property
    def first_ink_depth(self) -> int:
        """How far below the card's top its first ink has been seen."""
        inked = np.flatnonzero(grey(self.pixels).std(axis=1) > INK)
        rows = (int(inked[0]) if len(inked) else 0) + round(FIRST_INK * self.card_width)
        return inset_of(self.card_width) + min(rows, len(self.pixels))

    def edges(self, card_width: int) -> Levels:
        """At that size: some apps draw the top row smaller."""
        if card_width == self.card_width:
            return self._edges
        height, width = (round(n * card_width / self.card_width) for n in self.pixels.shape[:2])
        return edge_map(resized(self.pixels, width, height), card_width)

    @cached_property
    def _edges(self) -> Levels:
        return edge_map(self.pixels, self.card_width)

    def corners(self, band: Band) -> Iterator[Point]:
        """Where in this band the top left corner of this card could be."""
        inset = inset_of(self.card_width)
        ink = grey(self.pixels[: self.first_ink_depth - inset])
        if (errors := band.errors(ink, ROUGH_INK_MATCH**2)) is None:
            return
        by_row = np.asarray(errors.min(axis=1, keepdims=True), np.float32)
        lowest = cv2.erode(by_row, np.ones((2 * inset + 1, 1), np.uint8))
        for y in np.flatnonzero((by_row <= lowest) & (by_row < ROUGH_INK_MATCH**2)):
            yield Point(int(errors[y].argmin()) - inset, int(y) - inset)

    def difference(self, picture: Picture, corner: Point, shown: int) -> float:
        """How far the worst speck is from the card at this corner, in levels of 0 to 255.

        An average over the whole would hide the few pixels that tell a club from a spade.
        """
        seen = Template.cut(picture, Rect(*corner, self.card_width, shown)).pixels
        rows, speck = min(len(seen), len(self.pixels)), max(round(SPECK_SHARE * self.card_width), 3)
        return float(cv2.blur(cv2.absdiff(seen[:rows], self.pixels[:rows]), (speck, speck)).max())


@dataclass(frozen=True, slots=True)
class CardTemplates:
    """A card in doubt has the template of whatever lay where the reading put it."""

    templates: Mapping[Card, Template]

    @classmethod
    def cut_from(cls, reading: Reading) -> CardTemplates:
        return cls(
            {card: Template.cut(reading.picture, part) for card, part in reading.shown().items()}
        )

    def improved(self, reading: Reading, previous: Reading) -> CardTemplates:
        """With the cards that now show more of themselves, or that may have changed names."""
        renamed = set(chain(*reading.doubts, *previous.doubts))
        templates = {card: old for card, old in self.templates.items() if card not in renamed}
        for card, part in reading.shown().items():
            if card not in templates or _rows(part) > len(templates[card].pixels):
                templates[card] = Template.cut(reading.picture, part)
        return CardTemplates(templates)


class Band:
    """An upright part of a picture, in which the first ink of many templates is looked for."""

    def __init__(self, greys: Picture) -> None:
        self._greys, self._sums = greys, cv2.integral(greys)
        self._brightest = greys.max(axis=1)

    def errors(self, ink: Picture, limit: float) -> Levels | None:
        """Mean squares for each place: exact under the limit, cut short or None where none is."""
        height, width = ink.shape
        total, slack = cv2.sumElems(ink)[0], limit**0.5 * ink.size
        bright = np.flatnonzero(self._brightest > (total - slack) / ink.size)
        if not len(bright):
            return None
        sums = self._sums[: bright[-1] + height + 1]  # all below is darker table
        tall = sums[height:] - sums[:-height]
        misses = np.abs(tall[:, width:] - tall[:, :-width] - int(total))
        rows = np.flatnonzero((misses < slack).any(axis=1))
        if len(rows):
            rows = rows[_least_errors(tall[rows], ink) < limit]
        if not len(rows):
            return None
        errors = np.full(misses.shape, RULED_OUT, np.float32)
        for run in np.split(rows, np.flatnonzero(np.diff(rows) > WORTH_SKIPPING) + 1):
            greys = self._greys[run[0] : run[-1] + height]
            errors[run[0] : run[-1] + 1] = cv2.matchTemplate(greys, ink, cv2.TM_SQDIFF) / ink.size
        return errors


def _rows(shown: Rect) -> int:
    """Of a template cut from this part of a card."""
    inset = inset_of(shown.width)
    return max(min(shown.height, round(INDEX_DEPTH * shown.width)) - inset // 2 - inset, 1)


def inset_of(card_width: int) -> int:
    return max(round(CORNER_INSET * card_width), 3)


def _least_errors(sums: NDArray[Any], ink: Picture) -> Levels:
    """A floor for each row, given the running sums along it of columns as tall as the ink."""
    height, width = ink.shape
    step = max(width // SLICES, 1)
    ours = ink[:, : width - width % step].reshape(height, -1, step).sum(axis=(0, 2))
    # Turned on their side, so that each slice's places lie together in memory.
    theirs = np.ascontiguousarray((sums[:, step:] - sums[:, :-step]).T, np.float32)
    squares = np.zeros((sums.shape[1] - width, len(sums)), np.float32)
    for n, total in enumerate(ours.tolist()):
        squares += (theirs[n * step : n * step + len(squares)] - total) ** 2
    return np.asarray(squares.min(axis=0) / (step * height * ink.size), np.float32)
