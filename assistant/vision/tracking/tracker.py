"""Follows a known board into the next picture, by matching templates where pixels changed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.vision.assignment import DECK_INDEX, NEVER, NO_CARD, SURE, Costs, Observation, assign
from assistant.vision.evidence.memory import KEEP_GUESS, SAME_GAME_COLUMNS, with_memory
from assistant.vision.evidence.naming import name_card
from assistant.vision.layout.edges import COLUMN_STEPS, longest_step
from assistant.vision.picture import Picture, crop, grey
from assistant.vision.reading import COLUMN_PLACES, Reading
from assistant.vision.tracking.changes import PLACE_ERROR, changed_places, differs
from assistant.vision.tracking.templates import Band, CardTemplates, Template

SAME_TEMPLATE = 45  # levels: the worst speck of a card drawn half a pixel off differs by less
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
    is_same_game = len(set(COLUMN_PLACES) - disturbed) >= SAME_GAME_COLUMNS
    kept = list(piles)
    for place in changed:
        kept[place] = _undisturbed(picture, previous, piles[place]) if is_same_game else ()
    loose = {card for place in changed for card in piles[place][len(kept[place]) :]}
    sought = {
        card: template
        for card, template in templates.templates.items()
        if card in loose or (card not in previous.cards and _may_come_back(card, loose))
    }
    observations = []
    for place, (cards, still) in enumerate(zip(piles, kept, strict=True)):
        observations += [
            Observation(place, previous.cards[c], _costs(previous, {c: 0})) for c in still
        ]
        if place in changed:
            start = previous.cards[cards[len(still)]] if still else previous.layout.places[place]
            observations += _matched(picture, previous, place, start, sought)
    if is_same_game:
        observations = with_memory(observations, previous)
    found = assign(observations, previous.layout, picture)
    if not found or found.count_lead < SURE:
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
) -> list[Observation]:
    """Locates cards by their first ink, then confirms each by all of it that shows.

    The first of them must lie at `rect`.
    """
    heights = _matches_by_height(picture, rect, templates, is_column=place in COLUMN_PLACES)
    observations: list[Observation] = []
    for rivals in reversed(heights):  # upwards, since a card's cover says how much of it shows
        shown = observations[0].rect.top - rivals[0].corner.y if observations else rect.height
        differences = {m: templates[m.card].difference(picture, m.corner, shown) for m in rivals}
        costs = {m.card: d / LEVELS_TO_A_NAT for m, d in differences.items() if d < SAME_TEMPLATE}
        if costs:
            corner, card = min(differences, key=differences.__getitem__)
            whole, looks = replace(rect, left=corner.x, top=corner.y), _costs(previous, costs)
            if not (observations or previous.is_sure(card)):
                looks += name_card(picture, whole)  # its template may not show its suit
            observations.insert(0, Observation(place, whole, looks))
    return observations if _fan_down_from(rect, observations) else []


def _matches_by_height(
    picture: Picture, place: Rect, templates: dict[Card, Template], is_column: bool
) -> list[list[_Match]]:
    """For each height at which ink was matched, from the top, the cards that could lie there."""
    band = place.grown(round(PLACE_ERROR * place.width))
    bottom = max(len(picture) * is_column, band.bottom)
    searched = Band(grey(crop(picture, replace(band, height=bottom - band.top))))
    lowest = len(picture) if is_column else place.top + 2 * PLACE_ERROR * place.width
    matches = [
        _Match(corner, card)
        for card, template in templates.items()
        for x, y in template.corners(searched)
        if (corner := Point(band.left + x, band.top + y)).y < lowest
        and template.difference(picture, corner, template.first_ink_depth) < SAME_TEMPLATE
    ]
    heights: list[list[_Match]] = []
    for match in sorted(matches, key=lambda match: match.corner.y):
        if not heights or (
            is_column and match.corner.y - heights[-1][0].corner.y > COLUMN_STEPS[0] * place.width
        ):
            heights.append([])
        heights[-1].append(match)
    return heights


def _fan_down_from(place: Rect, observations: list[Observation]) -> bool:
    """Whether these cards fan down from the place with no gap, as a card in mid-air does not."""
    tops = [observation.rect.top for observation in observations]
    is_fanned = all(np.diff(tops) < longest_step(place.width, place.height))
    return bool(tops and tops[0] - place.top <= 2 * PLACE_ERROR * place.width and is_fanned)


def _costs(previous: Reading, matches: dict[Card, float]) -> Costs:
    """To match a card in doubt is to match all that it might be."""
    costs = np.full(NO_CARD + 1, NEVER)
    for card, cost in matches.items():
        for other in previous.alike(card):
            index = DECK_INDEX[other]
            costs[index] = min(costs[index], cost + KEEP_GUESS * (other != card))
    return costs
