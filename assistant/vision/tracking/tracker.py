"""Follows a known board into the next picture, by matching templates where pixels changed."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from assistant.game import DECK, Card, Rank
from assistant.geometry import Point, Rect
from assistant.vision.assignment import DECK_INDEX, NEVER, NO_CARD, SURE, Costs, Observation, assign
from assistant.vision.evidence.memory import KEEP_GUESS, SAME_GAME_COLUMNS, with_memory
from assistant.vision.evidence.naming import name_card
from assistant.vision.layout.edges import COLUMN_STEPS, longest_step
from assistant.vision.picture import Picture, crop, grey
from assistant.vision.reading import CELL_PLACES, COLUMN_PLACES, FOUNDATION_PLACES, Reading
from assistant.vision.tracking.changes import PLACE_ERROR, differs, disturbed_places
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
    disturbed = disturbed_places(picture, previous)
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
        kept[place] = undisturbed(picture, previous, piles[place]) if is_same_game else ()
    loose = {card for place in changed for card in piles[place][len(kept[place]) :]}
    known = templates.templates
    # Searching is what takes time, so a card whose first ink is where it was is tried only there.
    moved = {c for c in loose if not is_same_game or _has_moved(picture, previous, c, known[c])}

    def observe_pile(place: int, sought: set[Card]) -> list[Observation]:
        still, rest = kept[place], piles[place][len(kept[place]) :]
        seen = [Observation(place, previous.cards[c], costs_of(previous, {c: 0})) for c in still]
        if place not in changed:
            return seen
        start = previous.cards[rest[0]] if still else previous.layout.places[place]
        is_column = place in COLUMN_PLACES
        matches = _search(picture, start, {c: known[c] for c in sorted(sought)}, is_column)
        matches += [_Match(previous.cards[c].corner, c) for c in rest if c not in moved]
        return seen + _confirmed(picture, previous, place, start, matches, templates)

    def observe(sought: set[Card]) -> list[Observation]:
        at_home = [each for place in FOUNDATION_PLACES for each in observe_pile(place, sought)]
        sought = sought - _buried_under(each for each in at_home if each.place in changed)
        in_play = (observe_pile(place, sought) for place in (*CELL_PLACES, *COLUMN_PLACES))
        return [*at_home, *chain(*in_play)]

    observations = observe(moved)
    while buried := _brought_back(observations, previous) & known.keys() - moved:
        observations = observe(moved := moved | buried)
    if is_same_game:
        observations = with_memory(observations, previous)
    found = assign(observations, previous.layout, picture)
    if not found or found.count_lead < SURE:
        return None  # the cards that moved cannot all be found
    if found.reading.doubts and not is_same_game:
        return None  # too much has changed to say where look-alike cards went
    return found.reading


def shows_card_top(part: Picture, template: Template) -> bool:
    """Whether this small part of a picture holds the top of the card, from edge to edge."""
    depth, (height, width) = template.first_ink_depth, part.shape[:2]
    room = Rect.between(0, 0, width - template.card_width + 1, height - depth + 1)
    corners = template.corners(Band(grey(part))) if room.width and room.height else ()
    return any(c in room and template.difference(part, c, depth) < SAME_TEMPLATE for c in corners)


def _buried_under(homes: Iterable[Observation]) -> set[Card]:
    """The cards under each foundation's top card, where that can be only one card."""
    names = (np.flatnonzero(home.costs < NEVER) for home in homes)
    return _below(DECK[each[0]] for each in names if len(each) == 1)


def _below(tops: Iterable[Card]) -> set[Card]:
    return {Card(rank, top.suit) for top in tops for rank in Rank if rank < top.rank}


def _brought_back(observations: list[Observation], previous: Reading) -> set[Card]:
    """The cards that were buried at home under one which an undo has put back in play."""
    in_play = [each.costs for each in observations if each.place not in FOUNDATION_PLACES]
    tops = (card for card in previous.cards if card.rank == previous.board.height(card.suit))
    return _below(top for top in tops if any(costs[DECK_INDEX[top]] < NEVER for costs in in_play))


def _has_moved(picture: Picture, previous: Reading, card: Card, template: Template) -> bool:
    first_ink = replace(previous.cards[card], height=template.first_ink_depth)
    return differs(picture, previous.picture, first_ink)


def undisturbed(picture: Picture, previous: Reading, pile: tuple[Card, ...]) -> tuple[Card, ...]:
    """The buried cards of a changed pile that look as they did, and whose covers do too."""
    for count, (card, cover) in enumerate(pairwise(pile)):
        whole = previous.cards[card]
        part = Rect.between(whole.left, whole.top, whole.right, previous.cards[cover].top)
        if differs(picture, previous.picture, part):
            return pile[: max(count - 1, 0)]
    return pile[:-2]


def _confirmed(
    picture: Picture,
    previous: Reading,
    place: int,
    rect: Rect,
    matches: list[_Match],
    deck: CardTemplates,
) -> list[Observation]:
    """The matches that all that shows of a card bears out. The first of them must lie at `rect`."""
    templates, heights = deck.templates, list[list[_Match]]()
    least_step = COLUMN_STEPS[0] * rect.width if place in COLUMN_PLACES else math.inf
    for match in sorted(matches, key=lambda match: match.corner.y):
        if not heights or match.corner.y - heights[-1][0].corner.y > least_step:
            heights.append([])
        heights[-1].append(match)
    observations: list[Observation] = []
    for rivals in reversed(heights):  # upwards, since a card's cover says how much of it shows
        end = observations[0].rect.top if observations else rivals[0].corner.y + rect.height
        differences = {
            m: templates[m.card].difference(picture, m.corner, end - m.corner.y) for m in rivals
        }
        costs = {m.card: d / LEVELS_TO_A_NAT for m, d in differences.items() if d < SAME_TEMPLATE}
        if costs:
            corner, card = min(differences, key=differences.__getitem__)
            whole, looks = replace(rect, left=corner.x, top=corner.y), costs_of(previous, costs)
            if not (observations or previous.is_sure(card)):
                looks += name_card(picture, whole)  # its template may not show its suit
            observations.insert(0, Observation(place, whole, looks))
    return observations if _fan_down_from(rect, observations) else []


def _search(
    picture: Picture, place: Rect, templates: dict[Card, Template], is_column: bool
) -> list[_Match]:
    """Wherever the first ink of one of these cards lies on this pile."""
    band = place.grown(round(PLACE_ERROR * place.width))
    bottom = max(len(picture) * is_column, band.bottom)
    searched = Band(grey(crop(picture, replace(band, height=bottom - band.top))))
    lowest = len(picture) if is_column else place.top + 2 * PLACE_ERROR * place.width
    return [
        _Match(corner, card)
        for card, template in templates.items()
        for x, y in template.corners(searched)
        if (corner := Point(band.left + x, band.top + y)).y < lowest
        and template.difference(picture, corner, template.first_ink_depth) < SAME_TEMPLATE
    ]


def _fan_down_from(place: Rect, observations: list[Observation]) -> bool:
    """Whether these cards fan down from the place with no gap, as a card in mid-air does not."""
    tops = [observation.rect.top for observation in observations]
    is_fanned = all(np.diff(tops) < longest_step(place.width, place.height))
    return bool(tops and tops[0] - place.top <= 2 * PLACE_ERROR * place.width and is_fanned)


def costs_of(previous: Reading, matches: dict[Card, float]) -> Costs:
    """To match a card in doubt is to match all that it might be."""
    costs = np.full(NO_CARD + 1, NEVER)
    for card, cost in matches.items():
        for other in previous.alike(card):
            index = DECK_INDEX[other]
            costs[index] = min(costs[index], cost + KEEP_GUESS * (other != card))
    return costs
