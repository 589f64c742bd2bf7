"""What each glimpse looks like to the namer, as costs for accounting."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from assistant.vision import nets
from assistant.vision.accounting import NOTHING, Costs
from assistant.vision.picture import Picture
from assistant.vision.strips import cut_strip
from assistant.vision.tables import Glimpse

# On a strange deck the namer is sometimes certain and wrong, so its word has a limit.
MOST_SURPRISE = 12.0
FINDERS_WORD = 4.0  # nats: on whether a card lies there at all, the finder is a second witness
# A second, closer look at a small index makes its own mistakes, so the two are averaged.
ZOOM = 1.35
HESITANT = 4.0  # nats: a card whose next-best rank or suit is less surprising gets that look
MOST_SECOND_LOOKS = 20  # more hesitation than this means covered suits, which no zoom will show


def name_glimpses(picture: Picture, glimpses: Sequence[Glimpse]) -> list[Costs]:
    namings = nets.name([_strip(picture, glimpse) for glimpse in glimpses])
    hesitant = sorted(
        (_lead(naming), n)
        for n, naming in enumerate(namings)
        if _lead(naming) < HESITANT and naming.card < naming.no_card
    )
    again = [n for _, n in hesitant[:MOST_SECOND_LOOKS]]
    closer = nets.name([_strip(picture, glimpses[n], ZOOM) for n in again])
    for n, second in zip(again, closer, strict=True):
        first = namings[n]
        namings[n] = first._replace(
            ranks=nets.surprise(-(first.ranks + second.ranks) / 2),
            suits=nets.surprise(-(first.suits + second.suits) / 2),
        )
    costs = list(map(costs_of, namings))
    for glimpse, each in zip(glimpses, costs, strict=True):
        if glimpse.is_card is not None:
            each[NOTHING if glimpse.is_card else slice(NOTHING)] += FINDERS_WORD
    return costs


def costs_of(naming: nets.Naming) -> Costs:
    ranks, suits = (np.minimum(part, MOST_SURPRISE) for part in (naming.ranks, naming.suits))
    cards = np.add.outer(ranks, suits).ravel() + min(naming.card, MOST_SURPRISE)
    return np.append(cards, min(naming.no_card, MOST_SURPRISE)).astype(np.float64)


def _strip(picture: Picture, glimpse: Glimpse, zoom: float = 1) -> Picture:
    rect = glimpse.rect
    return cut_strip(picture, rect.left + rect.width / 2, rect.top, rect.width, glimpse.shown, zoom)


def _lead(naming: nets.Naming) -> float:
    return float(min(np.sort(naming.ranks)[1], np.sort(naming.suits)[1]))
