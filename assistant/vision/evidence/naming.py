"""What each glimpse looks like to the namer, as costs for accounting."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from assistant.vision import nets
from assistant.vision.assignment import LEGIBLE, NOTHING, SURE, Costs, legibility
from assistant.vision.layout.candidates import CardBox
from assistant.vision.nets import cut_strip
from assistant.vision.picture import Picture, crop

# On a strange deck the namer is sometimes certain and wrong, so its word has a limit.
MOST_SURPRISE = 12.0
FINDERS_WORD = 4.0  # nats: on whether a card lies there at all, the finder is a second witness
# A second, closer look makes its own mistakes, so the two are averaged. Signs are the smaller.
RANK_ZOOM, SUIT_ZOOM = 1.3, 1.7
MOST_SECOND_LOOKS = 16  # more hesitation than this means covered suits, which no zoom will show


def name_glimpses(picture: Picture, glimpses: Sequence[CardBox]) -> list[Costs]:
    namings = nets.name([_strip(picture, glimpse) for glimpse in glimpses])
    cards = [n for n, naming in enumerate(namings) if naming.card < naming.no_card]

    def closer(surprises: list[nets.Scores], zoom: float) -> Iterator[tuple[int, nets.Naming]]:
        """For the cards that are not sure by themselves."""
        leads = sorted((np.sort(surprises[n])[1], n) for n in cards)
        again = [n for lead, n in leads[:MOST_SECOND_LOOKS] if lead < SURE]
        strips = [_strip(picture, glimpses[n], zoom) for n in again]
        return zip(again, nets.name(strips), strict=True)

    for n, second in closer([naming.ranks for naming in namings], RANK_ZOOM):
        namings[n] = namings[n]._replace(ranks=_averaged(namings[n].ranks, second.ranks))
    for n, second in closer([naming.suits for naming in namings], SUIT_ZOOM):
        namings[n] = namings[n]._replace(suits=_averaged(namings[n].suits, second.suits))
    costs = _with_other_corners(picture, glimpses, list(map(costs_of, namings)))
    for glimpse, each in zip(glimpses, costs, strict=True):
        if glimpse.is_card is not None:
            each[NOTHING if glimpse.is_card else slice(NOTHING)] += FINDERS_WORD
    return costs


def _with_other_corners(
    picture: Picture, glimpses: Sequence[CardBox], costs: list[Costs]
) -> list[Costs]:
    """In most decks a card in full view has a second index, which no pointer covers with the first."""
    whole = [n for n, g in enumerate(glimpses) if g.shown == g.rect.height]
    strips = []
    for n in whole:
        rect = glimpses[n].rect
        spare = rect.width // 8
        around = rect.grown(spare)
        card = crop(picture, around.left, around.top, around.right, around.bottom)[::-1, ::-1]
        strips.append(cut_strip(card, around.width / 2, spare, rect.width, rect.height))
    turned = dict(zip(whole, map(costs_of, nets.name(strips)), strict=True))
    plain = {
        n: each
        for n, each in turned.items()
        if np.sort(each)[1] - each.min() >= LEGIBLE and each.argmin() != NOTHING
    }
    votes = [
        n in plain and plain[n].argmin() == costs[n].argmin()
        for n in whole
        if legibility(costs[n]) >= LEGIBLE
    ]
    if 2 * sum(votes) <= len(votes):
        return costs
    for n, other in plain.items():
        if legibility(costs[n]) < LEGIBLE:
            costs[n] = other
        elif other.argmin() != costs[n].argmin():
            costs[n] = np.minimum(costs[n], other)
    return costs


def costs_of(naming: nets.Naming) -> Costs:
    ranks, suits = (np.minimum(part, MOST_SURPRISE) for part in (naming.ranks, naming.suits))
    cards = np.add.outer(ranks, suits).ravel() + min(naming.card, MOST_SURPRISE)
    return np.append(cards, min(naming.no_card, MOST_SURPRISE)).astype(np.float64)


def _strip(picture: Picture, glimpse: CardBox, zoom: float = 1) -> Picture:
    rect = glimpse.rect
    return cut_strip(picture, rect.left + rect.width / 2, rect.top, rect.width, glimpse.shown, zoom)


def _averaged(one: nets.Scores, other: nets.Scores) -> nets.Scores:
    return nets.surprise(np.asarray(-(one + other) / 2, np.float32))
