"""Which cards of a learned deck each thing on the table cannot be.

A patch only ever rules a card out. Cards that look the same as far as they show, and cards that the
deck has not learned, all cost nothing, so they stay in doubt.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game import DECK
from assistant.geometry import Rect
from assistant.vision.assignment import (
    LEGIBLE,
    NO_CARD,
    SURE,
    Costs,
    card_lead,
    cheapest_pairing,
    is_legible,
    ranks_and_suits,
)
from assistant.vision.decks.learned import SHARPER, LearnedDeck
from assistant.vision.decks.patches import (
    SAME_PATCH,
    CoarsePatches,
    Patch,
    View,
    differences,
    patch_rows_in,
    untinted,
)
from assistant.vision.layout.candidates import Candidate, CardBox
from assistant.vision.picture import Levels, Picture

UNLIKE = 40.0  # nats: more than the naming net can say against a rank and a suit together
LEVELS_TO_A_NAT = 2  # so that two cards told apart by 7 levels each are beyond doubt
# A card may match and still be ruled out by one that matches far better. Between look-alikes the
# blur of scaling alone stays under this ratio and these levels.
WORSE_RATIO, WORSE_LEVELS = 1.5, 5
ROUGH_PATCH_MATCH = 50  # root-mean-square levels: a card's own patch was under 40 in every trial
PROMISING = 6  # of those levels behind the nearest patch: the rough comparison cannot tell
MOST_TRIES = 20  # in order of rough likeness, a card's own patch came no later than this
FIRST_TRIES = 4  # are enough for most cards, and so to tell whether a deck is worth more
MORE_TRIES = 2  # after the last that matched

ENOUGH_ROWS = 7  # of a patch: a card squeezed to under 0.18 of its width is left to the naming net
SAMPLES = 6  # cards by which a deck is picked out, before all are compared
FEWEST_KNOWN = 0.5  # of those: the others may be cards that it has not learned
MOST_DECKS = 3  # looked at closely; more than this are seldom alike
UNLIKE_ITS_PATCH = SURE / 2  # a card this unlike its own patch was not drawn from it


class _Verdict(NamedTuple):
    unlike: Costs  # for each card of the DECK
    is_match: bool


class Likeness(NamedTuple):
    costs: Costs  # for each view, of being each card of the DECK
    matched: NDArray[np.bool_]  # whether each view looks like any card that the deck has learned


@dataclass(frozen=True, slots=True)
class _Search:
    """One view against a deck's patches, which are known by their index. Each trial is dear."""

    patches: Sequence[Patch]
    view: View
    errors: Levels  # of the rough comparison
    places: NDArray[np.intp]
    tried: dict[int, Levels]

    @property
    def has_matched(self) -> bool:
        return any(map(_matches, self.tried.values()))

    def is_near(self, n: int) -> bool:
        return bool(self.errors[n] < ROUGH_PATCH_MATCH)

    def is_promising(self, n: int) -> bool:
        return self.is_near(n) and bool(self.errors[n] < self.errors.min() + PROMISING)

    def matches(self, n: int) -> bool:
        return n in self.tried and _matches(self.tried[n])

    def tries(self, n: int) -> bool:
        if n not in self.tried:
            rows = differences(self.patches[n], self.view, self.places[n])
            # A sliver of an A fits roughly anywhere along its slope, so try from the middle too.
            if rows.max(initial=0) > SAME_PATCH / 2 and self.is_promising(n):
                again = differences(self.patches[n], self.view, np.zeros(2, np.intp))
                rows = again if len(again) and again.max() < rows.max() else rows
            self.tried[n] = rows
        return self.matches(n)


class DeckMatcher:
    def __init__(self, deck: LearnedDeck) -> None:
        self.deck = deck
        self._patches = list(deck.patches.values())
        self._coarse = CoarsePatches(self._patches)

    def roughly(self, view: View) -> float:
        """How far the view is from the nearest card, at a glance."""
        return float(self._coarse.compare(view)[0].min())

    def knows(self, view: View) -> bool:
        return self._search(view, FIRST_TRIES).has_matched

    def likeness(self, views: Sequence[View]) -> Likeness:
        searches = [self._search(view, MOST_TRIES) for view in views]
        for search in searches:
            for n in filter(search.is_promising, range(len(self._patches))):
                search.tries(n)
        # A search stops early, and may have been content with a look-alike. So each patch looks for
        # its own view too, and then each view meets every card that it could swap with.
        for n in range(len(self._patches)):
            nearest = sorted(searches, key=lambda search: search.errors[n])[:MOST_TRIES]
            _until_no_more_match(search.tries(n) for search in nearest if search.is_near(n))
        matches = np.array([[s.matches(n) for n in range(len(self._patches))] for s in searches])
        for search, rivals in zip(searches, matches @ matches.T @ matches, strict=True):
            for n in np.flatnonzero(rivals).tolist():
                search.tries(n)
        costs = np.zeros((len(views), len(DECK)))
        costs[:, [DECK.index(card) for card in self.deck.patches]] = [
            self._costs(search.tried) for search in searches
        ]
        return Likeness(costs, np.array([search.has_matched for search in searches]))

    def _search(self, view: View, tries: int) -> _Search:
        search = _Search(self._patches, view, *self._coarse.compare(view), {})
        nearest = np.argsort(search.errors)[:tries].tolist()
        _until_no_more_match(search.tries(n) for n in nearest if search.is_near(n))
        return search

    def _costs(self, tried: dict[int, Levels]) -> Costs:
        costs = np.full(len(self._patches), UNLIKE)
        matches = {n: rows for n, rows in tried.items() if _matches(rows)}
        for n, rows in tried.items():
            # Only over rows that both show, or a short patch would beat a long one by hiding more.
            behind = (
                rows[: len(better)].max(initial=0) - WORSE_RATIO * better.max() - WORSE_LEVELS
                for rival, better in matches.items()
                if _equally_sharp(self._patches[n], self._patches[rival])
            )
            excess = max(0, rows.max(initial=0) - SAME_PATCH, *behind)
            costs[n] = min(excess / LEVELS_TO_A_NAT, UNLIKE)
        return costs


class DeckOnTable:
    """A learned deck's word on the boxes of a picture, each of which is compared once."""

    def __init__(self, picture: Picture, matcher: DeckMatcher) -> None:
        self._picture, self._matcher = picture, matcher
        self._learned = [card in matcher.deck.patches for card in DECK]
        self._verdicts: dict[Rect, _Verdict] = {}
        self.is_taught = matcher.deck.taught
        self.trusts_ranks = self.trusts_suits = True  # the naming net's

    def joined(self, boxes: Sequence[CardBox], named: Sequence[Costs]) -> list[Costs]:
        """With the naming net's costs. Whether a box holds a card is for the deck alone to say."""
        joined = []
        for verdict, costs in zip(self.verdicts(boxes), named, strict=True):
            believed = _believed(costs, self.trusts_ranks, self.trusts_suits)
            cards = believed[:NO_CARD] - believed[:NO_CARD].min()
            if verdict and verdict.is_match:
                cards += verdict.unlike
                believed = np.append(np.maximum(cards - cards[self._learned].min(), 0), UNLIKE)
            elif verdict and not all(self._learned):
                believed = believed + np.append(verdict.unlike, 0)
            elif verdict and not is_legible(costs):
                believed = np.append(cards + UNLIKE, 0)
            joined.append(believed)
        return joined

    def verdicts(self, boxes: Sequence[CardBox]) -> list[_Verdict | None]:
        """None where too little shows. What matches nothing may be a card that is lit up."""
        parts = [box.part for box in boxes if patch_rows_in(box.part) >= ENOUGH_ROWS]
        if new := [part for part in parts if part not in self._verdicts]:
            views = [View.cut(self._picture, part) for part in new]
            verdicts = list(map(_Verdict, *self._matcher.likeness(views)))
            for n in (n for n, verdict in enumerate(verdicts) if not verdict.is_match):
                if (
                    plain := untinted(views[n], [*self._matcher.deck.patches.values()])
                ) is not views[n]:
                    (verdicts[n],) = map(_Verdict, *self._matcher.likeness([plain]))
            self._verdicts.update(zip(new, verdicts, strict=True))
        return [self._verdicts.get(box.part) for box in boxes]


def deck_on_the_table(
    picture: Picture, candidate: Candidate, named: Sequence[Costs], decks: Sequence[LearnedDeck]
) -> DeckOnTable | None:
    """The one of these that the picture shows, if any. `named` is for the candidate's boxes."""
    boxes, top_row = candidate.boxes, candidate.table.top_row
    judged = [box for box in boxes if patch_rows_in(box.part) >= ENOUGH_ROWS]
    fanned = [box for box in judged if box not in top_row]
    for matcher in _likely_decks(picture, [box.part for box in fanned or judged], decks):
        deck, strangers = DeckOnTable(picture, matcher), 0
        for box, verdict, costs in zip(boxes, deck.verdicts(boxes), named, strict=True):
            if verdict and verdict.is_match:
                ranks, suits = ranks_and_suits(costs)
                possible = (verdict.unlike < UNLIKE_ITS_PATCH).reshape(len(ranks), len(suits))
                deck.trusts_ranks &= ranks[possible.any(axis=1)].min(initial=SURE) < SURE
                deck.trusts_suits &= suits[possible.any(axis=0)].min(initial=SURE) < SURE
            elif verdict and box in fanned and card_lead(costs) > -LEGIBLE:
                strangers += 1
        # A deck that was only watched knows no more than the naming net told it.
        is_believed = deck.is_taught or (deck.trusts_ranks and deck.trusts_suits)
        is_known = strangers <= len(DECK) - len(matcher.deck.patches)
        if is_believed and is_known and _are_all_different(deck.verdicts(fanned)):
            return deck
    return None


def _are_all_different(verdicts: Sequence[_Verdict | None]) -> bool:
    """Whether each match could be another card, as it would not in a deck that is only similar."""
    unlike = [verdict.unlike for verdict in verdicts if verdict and verdict.is_match]
    barred = np.zeros((len(DECK), len(DECK)))
    barred[: len(unlike)] = np.reshape(unlike[: len(DECK)], (-1, len(DECK))) >= UNLIKE_ITS_PATCH
    return not cheapest_pairing(barred)[0]


def _until_no_more_match(trials: Iterable[bool]) -> None:
    misses = None
    for is_match in trials:
        if is_match:
            misses = 0
        elif misses is not None and (misses := misses + 1) == MORE_TRIES:
            return


def _matches(rows: Levels) -> bool:
    return bool(len(rows) and rows.max() < SAME_PATCH)


def _equally_sharp(one: Patch, other: Patch) -> bool:
    return 1 / SHARPER < one.card_width / other.card_width < SHARPER


def _likely_decks(
    picture: Picture, cards: Sequence[Rect], decks: Sequence[LearnedDeck]
) -> Iterator[DeckMatcher]:
    """The decks that a few cards point to, the nearest first."""
    if not (decks and cards):
        return
    samples = [View.cut(picture, part) for part in cards[:: math.ceil(len(cards) / SAMPLES)]]
    distances = {
        matcher: median(map(matcher.roughly, samples))
        for matcher in (DeckMatcher(deck) for deck in decks if deck.patches)
    }
    for matcher in sorted(distances, key=distances.__getitem__)[:MOST_DECKS]:
        if distances[matcher] > ROUGH_PATCH_MATCH:
            return
        if sum(map(matcher.knows, samples)) >= FEWEST_KNOWN * len(samples):
            yield matcher


def _believed(named: Costs, ranks: bool, suits: bool) -> Costs:
    if ranks and suits:
        return named
    by_rank, by_suit = ranks_and_suits(named)
    cards = np.add.outer(ranks * by_rank, suits * by_suit).ravel()
    return np.append(cards + named[:NO_CARD].min(), named[NO_CARD])
