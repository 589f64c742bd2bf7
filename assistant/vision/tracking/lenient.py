"""Follows a known board into a picture whose cards are tinted, raised, selected or cut off.

It asks only what can follow: each card has stayed where it was, or has come to a pile that takes
it. That needs far less proof than naming a card does, so edges are enough.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from assistant.game import Card, Rank
from assistant.geometry import Point, Rect
from assistant.vision.assignment import NO_CARD, SURE, Observation, assign
from assistant.vision.evidence.naming import name_card
from assistant.vision.layout.edges import COLUMN_STEPS, longest_step
from assistant.vision.picture import Picture
from assistant.vision.reading import CELL_PLACES, COLUMN_PLACES, FOUNDATION_PLACES, Reading
from assistant.vision.tracking.changes import PLACE_ERROR, RESTYLED, differs
from assistant.vision.tracking.edge_maps import EdgeArea, Found, likeness
from assistant.vision.tracking.templates import CardTemplates, inset_of
from assistant.vision.tracking.tracker import costs_of, undisturbed

# Likenesses, as measured on the fixtures. A card that is tinted or drawn half a pixel off keeps
# 0.9, and one whose index is selected as text 0.6. Another card can reach 0.8, so rivals are asked.
STAYS = 0.5  # a card is still where it was
ARRIVES = 0.75  # it is somewhere new
NEARLY_BEST = 0.08  # no other card may fit its place better by more
NATS_TO_A_LIKENESS = 100

# Lengths are in card widths.
RAISED = 0.25  # no app lifts the card under the pointer further
DEEPEST = 0.3  # of a card's top that is compared: its index has begun by then
LEFT_BY_A_SQUEEZE = 0.9  # of the shortest step between cards, which the next move may shorten
JITTER = 2  # pixels by which two templates may be cut apart


class _Seen(NamedTuple):
    card: Card
    rect: Rect
    likenesses: dict[Card, float]  # of each card that could be there
    has_stayed: bool


def track_leniently(
    picture: Picture, previous: Reading, templates: CardTemplates
) -> Reading | None:
    """None unless every card is found, with no new doubt."""
    if picture.shape != previous.picture.shape:
        return None
    piles = [cards for _, cards in previous.piles()]
    kept = {
        place: undisturbed(picture, previous, cards)
        for place, cards in enumerate(piles)
        if _has_changed(picture, previous, place, cards)
    }
    loose = [card for place, still in kept.items() for card in piles[place][len(still) :]]
    observations = []
    for place, cards in enumerate(piles):
        still = kept.get(place, cards)
        seen = [_Seen(card, previous.cards[card], {card: 1}, True) for card in still]
        if place in kept:
            pile = _Pile(picture, previous, templates, place, loose)
            seen = pile.with_arrivals(pile.with_those_that_stay(seen, cards[len(still) :]))
        observations += [_observed(picture, previous, place, each, seen) for each in seen]
    found = assign(observations, previous.layout, picture)
    if not found or found.count_lead < SURE or not _is_whole(found.answers):
        return None
    has_no_new_doubt = all(set(g) <= set(previous.alike(g[0])) for g in found.reading.doubts)
    return found.reading if has_no_new_doubt else None


class _Pile:
    """One pile that looks different. `loose` are all the cards that may have moved."""

    def __init__(
        self,
        picture: Picture,
        previous: Reading,
        templates: CardTemplates,
        place: int,
        loose: Sequence[Card],
    ) -> None:
        self._picture, self._previous, self._place = picture, previous, place
        self._templates, self._loose = templates.templates, loose
        self._rect = rect = previous.layout.places[place]
        self._depth = _depth(previous)
        band = rect.grown(round(RAISED * rect.width))
        bottom = len(picture) if place in COLUMN_PLACES else band.bottom
        self._area = EdgeArea(picture, replace(band, height=bottom - band.top), rect.width)

    def with_those_that_stay(self, seen: list[_Seen], cards: Sequence[Card]) -> list[_Seen]:
        """A card that cannot be made out has stayed if the one on it has, which may hide it."""
        hidden: list[_Seen] = []
        for card in cards:
            was = self._previous.cards[card]
            near = self._find(card, self._around(was.top, RAISED))
            found = self._borne_out(card, near, STAYS, has_stayed=True)
            if not found and seen:  # the column may have been squeezed, or let out
                far = self._find(card, self._below(seen[-1].rect))
                found = self._borne_out(card, far, ARRIVES, has_stayed=True)
            if found:
                seen, hidden = [*seen, *hidden, found], []
            elif hidden or self._shows_another(card, was):
                break
            else:
                hidden = [_Seen(card, was, {card: ARRIVES}, True)]
        return seen

    def with_arrivals(self, seen: list[_Seen]) -> list[_Seen]:
        if seen and self._lies_open_as_before(seen[-1]):
            return seen
        if self._place in FOUNDATION_PLACES:
            return self._with_a_new_top(seen)
        while not (seen and self._place in CELL_PLACES):
            corners = self._below(seen[-1].rect) if seen else self._around(self._rect.top, RAISED)
            cards = [c for c in self._loose if not seen or self._goes_on(c, seen[-1].card)]
            if not (found := self._arrival(cards, corners)):
                break
            seen = [*seen, found]
        return seen

    def _shows_another(self, card: Card, place: Rect) -> bool:
        spot = Rect(*place.corner, 0, 0).grown(JITTER)
        others = (other for other in self._loose if other != card)
        return any(self._find(other, spot).likeness >= RESTYLED for other in others)

    def _lies_open_as_before(self, last: _Seen) -> bool:
        """Whether the whole face of a column's last card is as it was. That is quick to see."""
        ends = {column[-1] for column in self._previous.board.columns if column}
        face, width = last.rect.grown(-inset_of(last.rect.width)), last.rect.width
        is_unmoved = last.card in ends and last.rect == self._previous.cards[last.card]
        return (
            is_unmoved and likeness(self._picture, self._previous.picture, face, width) > RESTYLED
        )

    def _with_a_new_top(self, seen: list[_Seen]) -> list[_Seen]:
        """The old top and the new differ little, so the one observation weighs them all."""
        suit = self._previous.suits_at_home[self._place - FOUNDATION_PLACES.start]
        board, alike = self._previous.board, self._previous.alike
        cards = [
            card
            for card in self._loose
            if any(c.rank > board.height(c.suit) and suit in (None, c.suit) for c in alike(card))
        ]
        new = self._arrival(cards, self._around(self._rect.top, RAISED))
        if not (new and seen):
            return [new] if new else seen
        old = {seen[0].card: seen[0].likenesses[seen[0].card]}
        return [new._replace(likenesses=new.likenesses | old)]

    def _goes_on(self, card: Card, other: Card) -> bool:
        """By rank alone, which holds in every game."""
        ranks: set[Rank] = {each.rank for each in self._previous.alike(other)}
        return any(each.rank + 1 in ranks for each in self._previous.alike(card))

    def _arrival(self, cards: Sequence[Card], corners: Rect) -> _Seen | None:
        finds = {card: self._find(card, corners) for card in cards}
        good = [card for card in cards if finds[card].likeness >= ARRIVES]
        highest_first = sorted(good, key=lambda card: finds[card].corner.y)
        seen = (self._borne_out(c, finds[c], ARRIVES, has_stayed=False) for c in highest_first)
        return next(filter(None, seen), None)

    def _borne_out(
        self, card: Card, found: Found, least: float, *, has_stayed: bool
    ) -> _Seen | None:
        if found.likeness < least:
            return None
        spot = Rect(*found.corner, 0, 0).grown(JITTER)
        is_plain = has_stayed and found.likeness >= RESTYLED  # then only its suit could be wrong
        others = (other for other in self._loose if other.rank is card.rank or not is_plain)
        likenesses = {other: self._find(other, spot).likeness for other in others}
        if found.likeness < (best := max(likenesses.values())) - NEARLY_BEST:
            return None
        rivals = {c: alike for c, alike in likenesses.items() if alike >= best - NEARLY_BEST}
        if not has_stayed:  # half a pixel's shift changes edges more than a small suit sign does
            twins = (c for c in likenesses if c.rank is card.rank and likenesses[c] >= ARRIVES)
            rivals |= dict.fromkeys(twins, found.likeness)
        rect = replace(self._rect, left=found.corner.x, top=found.corner.y)
        return _Seen(card, rect, rivals | {card: found.likeness}, has_stayed)

    def _find(self, card: Card, corners: Rect) -> Found:
        width, template = self._rect.width, self._templates[card]
        inset = round(inset_of(template.card_width) * width / template.card_width)
        edges = template.edges(width)[: max(round(self._depth * width) - inset, 1)]
        alike, (x, y) = self._area.find(edges, corners.moved(inset, inset))
        return Found(alike, Point(x - inset, y - inset))

    def _around(self, top: int, reach: float) -> Rect:
        down = round(reach * self._rect.width)
        return self._between(top - down, top + down)

    def _below(self, card: Rect) -> Rect:
        furthest = math.ceil(longest_step(card.width, card.height))
        return self._between(card.top + round(COLUMN_STEPS[0] * card.width), card.top + furthest)

    def _between(self, top: int, bottom: int) -> Rect:
        left, aside = self._rect.left, round(PLACE_ERROR * self._rect.width)
        return Rect.between(left - aside, top, left + aside + 1, bottom)


def _has_changed(picture: Picture, previous: Reading, place: int, cards: Sequence[Card]) -> bool:
    rect = previous.layout.places[place]
    whole = rect | previous.cards[cards[-1]] if cards else rect
    return differs(picture, previous.picture, whole.grown(-round(PLACE_ERROR * rect.width)))


def _depth(previous: Reading) -> float:
    """How much of each card's top is sure to show, in card widths."""
    cards, width = previous.cards, previous.layout.card_width
    steps = [
        cards[cover].top - cards[card].top
        for column in previous.board.columns
        for card, cover in pairwise(column)
    ]
    usual = float(np.quantile(steps, 0.25)) / width if steps else DEEPEST  # one may be raised
    return min(max(LEFT_BY_A_SQUEEZE * usual, COLUMN_STEPS[0]), DEEPEST)


def _observed(
    picture: Picture, previous: Reading, place: int, seen: _Seen, pile: Sequence[_Seen]
) -> Observation:
    """A card that has stayed keeps its name against any that merely looks like it."""
    own = seen.likenesses[seen.card]
    surprises = {
        card: NATS_TO_A_LIKENESS * (1 - alike) + 2 * SURE * (seen.has_stayed and card != seen.card)
        for card, alike in seen.likenesses.items()
    }
    costs = costs_of(previous, surprises)
    is_new_suit = not seen.has_stayed and len(surprises) > 1
    if seen is pile[-1] and (is_new_suit or not previous.is_sure(seen.card)):
        costs += name_card(picture, seen.rect)  # its template may not show its suit
    if own < 1 and place not in FOUNDATION_PLACES:
        # It may be only the face of the card beneath, if the card is found better elsewhere.
        costs[NO_CARD] = costs.min() + NATS_TO_A_LIKENESS * (own - STAYS)
    return Observation(place, seen.rect, costs)


def _is_whole(answers: Sequence[tuple[Observation, int]]) -> bool:
    """Whether each column's cards follow one another from the top down, with none left out."""
    return all(
        above.rect.top < below.rect.top and answer_above != NO_CARD
        for (above, answer_above), (below, answer) in pairwise(answers)
        if above.place == below.place and answer != NO_CARD
    )
