"""Whether the cards of a reading are still where they were, without reading them again."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from assistant.game import Card
from assistant.geometry import Rect
from assistant.vision.picture import Picture, grey
from assistant.vision.reading import Reading

NOISE = 24  # levels of 0 to 255: a pixel that changed by less is dither or a faint shadow
PASSING = 0.3  # of an empty place: a fish on a living table covers less, a card or a dialog more
PLACE_ERROR = 0.07  # card widths: first sight places a pile at least this well

RESEMBLANCE = 0.8  # correlation: a card that is dimmed or tinted keeps more, and another card less
INSET = 0.1  # of its shorter side, to leave out a glow around a card, and the edge of its neighbour
SPARSE, LIGHTEST = 7, 98  # every so many pixels are enough; and a percentile, to skip any glint
TRACE = 0.01  # of a place: even a white card on a white table changes more


def is_unchanged(picture: Picture, reading: Reading, ignore: Sequence[Rect] = ()) -> bool:
    """Whether every pile looks as it did. Clocks and scores beside the piles do not count."""
    if picture.shape != reading.picture.shape:
        return False
    if ignore:
        picture = picture.copy()
        for rect in ignore:
            picture[rect.slices] = reading.picture[rect.slices]
    return not changed_places(picture, reading)


def differs(picture: Picture, other: Picture, area: Rect, share: float = 0) -> bool:
    """Whether more than this share of the area's pixels have changed."""
    ours, theirs = picture[area.slices], other[area.slices]
    if not ours.size or cv2.norm(ours, theirs, cv2.NORM_INF) <= NOISE:
        return False
    return not share or bool((cv2.absdiff(ours, theirs).max(axis=2) > NOISE).mean() > share)


def changed_places(picture: Picture, previous: Reading) -> set[int]:
    """A card that comes or goes changes the top of its pile's last card, so look no lower."""
    changed, width = set(), previous.layout.card_width
    steps = (
        previous.cards[cover].top - previous.cards[card].top
        for column in previous.board.columns
        for card, cover in pairwise(column)
    )
    depth = max(width, max(steps, default=0) + width // 4)
    for index, (place, cards) in enumerate(previous.piles()):
        last = previous.cards[cards[-1]] if cards else place
        area = Rect.between(place.left, place.top, place.right, last.top + depth)
        inside = area.grown(-round(PLACE_ERROR * place.width))
        if differs(picture, previous.picture, inside, 0 if cards else PASSING):
            changed.add(index)
    return changed


def changed_piles(picture: Picture, reading: Reading) -> list[Rect]:
    """The places whose last card, or whose emptiness, looks at all different."""
    if picture.shape != reading.picture.shape:
        return list(reading.layout.places)
    ends = (
        (place, reading.cards[cards[-1]] if cards else place) for place, cards in reading.piles()
    )
    return [place for place, end in ends if differs(picture, reading.picture, _inside(end), TRACE)]


def cards_in_view(picture: Picture, reading: Reading) -> set[Card]:
    """The cards in play that can still be made out where they lay."""
    return {
        card
        for card, part in reading.shown().items()
        if card.rank > reading.board.height(card.suit)
        and _resembles(picture, reading.picture, _inside(part))
    }


def brightness(reading: Reading) -> float:
    """Of the lightest parts of the cards in view, which are the same whichever cards those are."""
    samples = [
        reading.picture[part.slices][::SPARSE, ::SPARSE] for part in reading.shown().values()
    ]
    return float(np.percentile(np.concatenate([each.ravel() for each in samples]), LIGHTEST))


def _inside(part: Rect) -> Rect:
    return part.grown(-round(INSET * min(part.width, part.height)))


def _resembles(picture: Picture, other: Picture, area: Rect) -> bool:
    ours, theirs = grey(picture[area.slices]), grey(other[area.slices])
    if ours.shape != theirs.shape or not ours.size:
        return False
    return bool(
        ours.std() and cv2.matchTemplate(ours, theirs, cv2.TM_CCOEFF_NORMED)[0, 0] > RESEMBLANCE
    )
