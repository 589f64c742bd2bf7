"""What each card box looks like to the naming net, as costs for the assignment."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from assistant.geometry import Rect
from assistant.vision import nets
from assistant.vision.assignment import LEGIBLE, NO_CARD, SURE, Costs, is_legible, lead
from assistant.vision.layout.candidates import CardBox
from assistant.vision.picture import Picture, crop

# On a strange deck the naming net is sometimes certain and wrong, so its word has a limit.
MOST_SURPRISE = 12.0  # nats
FINDERS_WORD = 4.0  # nats: on whether a card lies there at all, the finder is a second witness
# A second, closer look makes its own mistakes, so the two are averaged. Signs are the smaller.
RANK_ZOOM, SUIT_ZOOM = 1.3, 1.7
MOST_SECOND_LOOKS = 16  # more hesitation than this means covered suits, which no zoom will show


def name_card(picture: Picture, shown: Rect) -> Costs:
    return _costs(*nets.name([nets.strip_of(picture, shown)]))


def name_boxes(picture: Picture, boxes: Sequence[CardBox]) -> list[Costs]:
    namings = nets.name([nets.strip_of(picture, box.part) for box in boxes])
    cards = [n for n, naming in enumerate(namings) if naming.card < naming.no_card]
    for field, zoom in ("ranks", RANK_ZOOM), ("suits", SUIT_ZOOM):
        runners_up = sorted((np.sort(getattr(namings[n], field))[1], n) for n in cards)
        unsure = [n for surprise, n in runners_up[:MOST_SECOND_LOOKS] if surprise < SURE]
        closer = nets.name([nets.strip_of(picture, boxes[n].part, zoom) for n in unsure])
        for n, second in zip(unsure, closer, strict=True):
            surprises = getattr(namings[n], field)
            surprises[:] = nets.surprise(-(surprises + getattr(second, field)) / 2)
    costs = list(map(_costs, namings))
    for n, other in _other_corners(picture, boxes, costs).items():
        if not is_legible(costs[n]):
            costs[n] = other
        elif other.argmin() != costs[n].argmin():  # either may be the covered one
            costs[n] = np.minimum(costs[n], other)
    for box, each in zip(boxes, costs, strict=True):
        if box.is_card is not None:
            each[NO_CARD if box.is_card else slice(NO_CARD)] += FINDERS_WORD
    return costs


def _other_corners(
    picture: Picture, boxes: Sequence[CardBox], upright: list[Costs]
) -> dict[int, Costs]:
    """The cards in full view that are plain upside down, if this deck has an index there.

    A pointer or a tooltip seldom covers both corners.
    """
    whole = [n for n, box in enumerate(boxes) if box.part == box.rect]
    turned = map(_costs, nets.name([_turned_strip(picture, boxes[n].rect) for n in whole]))
    plain = {
        n: costs
        for n, costs in zip(whole, turned, strict=True)
        if lead(costs) >= LEGIBLE and costs.argmin() != NO_CARD
    }
    legible = [n for n in whole if is_legible(upright[n])]
    agreed = [n for n in legible if n in plain and plain[n].argmin() == upright[n].argmin()]
    return plain if 2 * len(agreed) > len(legible) else {}


def _turned_strip(picture: Picture, card: Rect) -> Picture:
    margin = card.width // 8  # more than a strip's own
    turned = crop(picture, card.grown(margin))[::-1, ::-1]
    return nets.strip_of(turned, Rect(margin, margin, card.width, card.height))


def _costs(naming: nets.Naming) -> Costs:
    ranks, suits = (np.minimum(part, MOST_SURPRISE) for part in (naming.ranks, naming.suits))
    cards = np.add.outer(ranks, suits).ravel() + min(naming.card, MOST_SURPRISE)
    return np.append(cards, min(naming.no_card, MOST_SURPRISE)).astype(np.float64)
