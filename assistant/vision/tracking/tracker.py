"""Follows a known board into the next picture, by matching templates where pixels changed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.vision import nets
from assistant.vision.assignment import (
    COLUMN_PLACES,
    DECK_INDEX,
    NEVER,
    NOTHING,
    SURE,
    Costs,
    Sighting,
    account,
)
from assistant.vision.evidence.memory import GUESS, SAME_GAME, remembering
from assistant.vision.evidence.naming import costs_of
from assistant.vision.layout.edges import STEPS, longest_step
from assistant.vision.nets import cut_strip
from assistant.vision.picture import Picture, crop, grey
from assistant.vision.reading import Reading
from assistant.vision.tracking.changes import (
    SLACK,
    changed_places,
    differs,
)
from assistant.vision.tracking.templates import Band, CardTemplates, Template

MATCH = 45  # the worst speck of a card drawn half a pixel off differs by less than this
LEVELS_TO_A_NAT = 4  # so that two cards told apart by 14 levels each are beyond doubt


class _Match(NamedTuple):
    corner: Point
    card: Card


def track(picture: Picture, previous: Reading, templates: CardTemplates) -> Reading | None:
    """The board on the same table a few moves on. None calls for first sight."""
    if picture.shape != previous.picture.shape:
        return None
    disturbed = changed_places(picture, previous)
    if not disturbed:
        return previous
    piles = [cards for _, cards in previous.piles()]
    # A white card on a white table changes little, so any change in an empty place is searched.
    changed = disturbed | {
        n
        for n, place in enumerate(previous.layout.places)
        if not piles[n] and differs(picture, previous.picture, place)
    }
    is_same_game = len(set(COLUMN_PLACES) - disturbed) >= SAME_GAME
    kept = list(piles)
    for place in changed:
        kept[place] = _undisturbed(picture, previous, piles[place]) if is_same_game else ()
    loose = {card for place in changed for card in piles[place][len(kept[place]) :]}
    sought = {
        card: template
        for card, template in templates.templates.items()
        if card in loose or (card not in previous.cards and _may_come_back(card, loose))
    }
    sightings = []
    for place, (cards, still) in enumerate(zip(piles, kept, strict=True)):
        sightings += [Sighting(place, previous.cards[c], _costs(previous, {c: 0})) for c in still]
        if place in changed:
            start = previous.cards[cards[len(still)]] if still else previous.layout.places[place]
            sightings += _matched(picture, previous, place, start, sought)
    found = account(
        remembering(sightings, previous) if is_same_game else sightings, previous.layout, picture
    )
    if not found or found.shape_lead < SURE:
        return None  # the cards that moved cannot all be found
    if found.reading.doubts and not is_same_game:
        return None  # too much has changed to say where look-alike cards went
    return found.reading


def _undisturbed(picture: Picture, previous: Reading, pile: tuple[Card, ...]) -> tuple[Card, ...]:
    """The buried cards of a changed pile that look as they did, and whose covers do too."""
    for count, (card, cover) in enumerate(pairwise(pile)):
        whole = previous.cards[card]
        part = Rect.between(whole.left, whole.top, whole.right, previous.cards[cover].top)
        if differs(picture, previous.picture, part):
            return pile[: max(count - 1, 0)]
    return pile[:-2]


def _may_come_back(card: Card, loose: Iterable[Card]) -> bool:
    """Whether an undo could bring this card, which is buried at home, back into view."""
    return any(other.suit is card.suit and other.rank > card.rank for other in loose)


def _matched(
    picture: Picture, previous: Reading, place: int, rect: Rect, templates: dict[Card, Template]
) -> list[Sighting]:
    """Locates cards by their heads, then confirms each by all of it that shows.

    The first of them must lie at `rect`.
    """
    levels = _levels(picture, rect, templates, fanned=place in COLUMN_PLACES)
    sightings: list[Sighting] = []
    for level in reversed(levels):  # upwards, since a card's cover says how much of it shows
        shown = sightings[0].rect.top - level[0].corner.y if sightings else rect.height
        differences = {m: templates[m.card].difference(picture, m.corner, shown) for m in level}
        costs = {m.card: d / LEVELS_TO_A_NAT for m, d in differences.items() if d < MATCH}
        if costs:
            corner, card = min(differences, key=differences.__getitem__)
            sighting = Sighting(
                place, replace(rect, left=corner.x, top=corner.y), _costs(previous, costs)
            )
            if len(previous.alike(card)) > 1 and not sightings:
                sighting = _named_afresh(picture, sighting)
            sightings.insert(0, sighting)
    return sightings if _hangs_from(rect, sightings) else []


def _levels(
    picture: Picture, place: Rect, templates: dict[Card, Template], fanned: bool
) -> list[list[_Match]]:
    """For each height at which a head was found, from the top, the cards that it could be."""
    band = place.grown(round(SLACK * place.width))
    bottom = max(len(picture) * fanned, band.bottom)
    searched = Band(grey(crop(picture, band.left, band.top, band.right, bottom)))
    lowest = len(picture) if fanned else place.top + 2 * SLACK * place.width
    matches = [
        _Match(Point(band.left + x, band.top + y), card)
        for card, template in templates.items()
        for x, y in template.corners(searched)
        if band.top + y < lowest
        and template.difference(picture, Point(band.left + x, band.top + y), template.head_depth)
        < MATCH
    ]
    levels: list[list[_Match]] = []
    for match in sorted(matches, key=lambda match: match.corner.y):
        if not levels or (
            fanned and match.corner.y - levels[-1][0].corner.y > STEPS[0] * place.width
        ):
            levels.append([])
        levels[-1].append(match)
    return levels


def _hangs_from(place: Rect, sightings: list[Sighting]) -> bool:
    """Whether these cards fan down from the place with no gap, as a card in mid-air does not."""
    tops = [sighting.rect.top for sighting in sightings]
    is_fanned = all(np.diff(tops) < longest_step(place.width, place.height))
    return bool(tops and tops[0] - place.top <= 2 * SLACK * place.width and is_fanned)


def _costs(previous: Reading, matches: dict[Card, float]) -> Costs:
    """To match a card in doubt is to match all that it might be."""
    costs = np.full(NOTHING + 1, NEVER)
    for card, cost in matches.items():
        for other in previous.alike(card):
            index = DECK_INDEX[other]
            costs[index] = min(costs[index], cost + GUESS * (other != card))
    return costs


def _named_afresh(picture: Picture, sighting: Sighting) -> Sighting:
    """An exposed card shows its suit, which its template may not."""
    rect = sighting.rect
    (naming,) = nets.name([cut_strip(picture, rect.centre.x, rect.top, rect.width, rect.height)])
    return replace(sighting, costs=sighting.costs + costs_of(naming))
