"""Whether the cards of a reading are still where they were, without reading them again."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import pairwise

import cv2
import numpy as np

from assistant.game import DECK, Card
from assistant.geometry import Rect
from assistant.vision.picture import SAME_PRINT, Picture, grey
from assistant.vision.reading import Reading
from assistant.vision.tracking.edge_maps import likeness

NOISE = 24  # levels of 0 to 255: a pixel that changed by less is dither or a faint shadow
PASSING = 0.3  # of an empty place: a fish on a living table covers less, a card or a dialog more
NEW_TOP = 0.03  # of a foundation: the next card of a suit changes more
PLACE_ERROR = 0.07  # card widths: first sight places a pile at least this well

INSET = 0.1  # of its shorter side, to leave out a glow around a card, and the edge of its neighbour
EVERY_FEW = 3  # cards are enough to tell how bright all are
RESTYLED = 0.85  # likeness of edges: a tint or a glow leaves more, and a card that moves less
MARKED = 0.75  # and a card whose index is selected as text still leaves more than this
DIM = 0.8  # of the cards' brightness: a page puts a darker veil than this behind its pop-ups
TRACE = 0.01  # of a place: even a white card on a white table changes more


def is_unchanged(picture: Picture, reading: Reading, ignore: Sequence[Rect] = ()) -> bool:
    """Whether every pile looks as it did. Clocks and scores beside the piles do not count."""
    if picture.shape != reading.picture.shape:
        return False
    return not disturbed_places(_without(ignore, picture, reading), reading)


def is_only_restyled(picture: Picture, reading: Reading, ignore: Sequence[Rect] = ()) -> bool:
    """Whether every card lies just where it did, though some may glow or be tinted."""
    if picture.shape != reading.picture.shape:
        return False
    picture = _without(ignore, picture, reading)
    if not (disturbed := disturbed_places(picture, reading)):
        return True
    piles, shown = list(reading.piles()), reading.shown()
    changed = (piles[place] for place in disturbed)
    parts = (
        (_inside(part), place.width)
        for place, cards in changed
        for part in [shown[card] for card in reversed(cards)] or [place]
    )
    return all(
        not differs(picture, reading.picture, part)
        or likeness(picture, reading.picture, part, width) >= RESTYLED
        for part, width in parts
    ) and (brightness(picture, reading) >= DIM)


def differs(picture: Picture, other: Picture, area: Rect, share: float = 0) -> bool:
    """Whether more than this share of the area's pixels have changed."""
    ours, theirs = picture[area.slices], other[area.slices]
    if ours.shape != theirs.shape:
        return True
    if not ours.size or cv2.norm(ours, theirs, cv2.NORM_INF) <= NOISE:
        return False
    return not share or bool(1 - _share_alike(ours, theirs) > share)


def disturbed_places(picture: Picture, previous: Reading) -> set[int]:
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


def foundations_differ(picture: Picture, other: Picture, reading: Reading) -> bool:
    """Whether a card has come to one, or is passing over it."""
    return any(differs(picture, other, place, NEW_TOP) for place in reading.layout.foundations)


def piles_with_changed_top(picture: Picture, reading: Reading) -> list[Rect]:
    """The places whose last card, or whose emptiness, looks at all different."""
    if picture.shape != reading.picture.shape:
        return list(reading.layout.places)
    ends = (
        (place, reading.cards[cards[-1]] if cards else place) for place, cards in reading.piles()
    )
    return [place for place, end in ends if differs(picture, reading.picture, _inside(end), TRACE)]


def cards_in_view(picture: Picture, reading: Reading, among: Container[Card] = DECK) -> set[Card]:
    """The cards in play that can still be made out where they lay."""
    return {
        card
        for card, part in reading.shown().items()
        if card in among
        and card.rank > reading.board.height(card.suit)
        and _resembles(picture, reading.picture, _inside(part))
    }


def is_mostly_in_view(picture: Picture, reading: Reading) -> bool:
    """Whether over half of the cards in play lie where they did."""
    return 2 * len(cards_in_view(picture, reading)) > len(DECK) - sum(reading.board.foundations)


def lies_as_before(picture: Picture, reading: Reading, card: Card) -> bool:
    """Whether this exposed card is still there, however it is marked."""
    face = reading.cards[card]
    return likeness(picture, reading.picture, _inside(face), face.width) >= MARKED


def brightness(picture: Picture, reading: Reading) -> float:
    """Of the reading's cards in this picture, against how they were. 1 if they are not there."""
    parts = [_inside(part) for part in reading.shown().values()][::EVERY_FEW]
    changed = [part for part in parts if differs(picture, reading.picture, part)]
    if 2 * len(changed) <= len(parts):
        return 1
    alike = [part.slices for part in changed if _resembles(picture, reading.picture, part)]
    ratios = [picture[part].mean() / reading.picture[part].mean() for part in alike]
    return float(np.median(ratios)) if 2 * len(alike) > len(parts) else 1


def _without(marks: Sequence[Rect], picture: Picture, reading: Reading) -> Picture:
    """With these parts as they were read."""
    picture = picture.copy() if marks else picture
    for rect in marks:
        picture[rect.slices] = reading.picture[rect.slices]
    return picture


def _share_alike(ours: Picture, theirs: Picture) -> float:
    alike = cv2.inRange(cv2.absdiff(ours, theirs), np.full(3, 0), np.full(3, NOISE))
    return cv2.countNonZero(alike) / alike.size


def _inside(part: Rect) -> Rect:
    return part.grown(-round(INSET * min(part.width, part.height)))


def _resembles(picture: Picture, other: Picture, area: Rect) -> bool:
    ours, theirs = grey(picture[area.slices]), grey(other[area.slices])
    if ours.shape != theirs.shape or not ours.size:
        return False
    return bool(
        ours.std() and cv2.matchTemplate(ours, theirs, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_PRINT
    )
