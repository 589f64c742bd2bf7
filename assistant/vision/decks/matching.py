"""Which cards of a learned deck each thing on the table cannot be.

A top only ever rules a card out. Cards that look the same as far as they show, and cards that the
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
from assistant.vision.assignment import NOTHING, SURE, Costs, ranks_and_suits
from assistant.vision.decks.learned import SHARPER, LearnedDeck
from assistant.vision.decks.patches import (
    SAME_TOP,
    Levels,
    Patch,
    Sketches,
    View,
    differences,
    top_rows_in,
)
from assistant.vision.layout.candidates import Candidate
from assistant.vision.picture import Picture

UNLIKE = 40.0  # nats: more than the namer can say against a rank and a suit together
LEVELS_TO_A_NAT = 2  # so that two cards told apart by 7 levels each are beyond doubt
# A card may match and still be ruled out by one that matches far better. Between look-alikes the
# blur of scaling alone stays under this ratio and these levels.
WORSE_RATIO, WORSE_LEVELS = 1.5, 5
ROUGH_MATCH = 50  # root-mean-square levels: a card's own top was under 40 in every trial
PROMISING = 6  # of those levels behind the nearest top: the rough comparison cannot tell
MOST_TRIES = 20  # in order of rough likeness, a card's own top came no later than this
FIRST_TRIES = 4  # are enough for most cards, and so to tell whether a deck is worth more
MORE_TRIES = 2  # after the last that matched

ENOUGH_ROWS = 7  # of a top: a card squeezed to under 0.18 of its width is left to the namer
SAMPLES = 6  # cards by which a deck is picked out, before all are compared
FEWEST_KNOWN = 0.5  # of those: the others may be cards that it has not learned
MOST_DECKS = 3  # looked at closely; more than this are seldom alike
UNLIKE_ITS_TOP = SURE / 2  # a card this unlike its own top was not drawn from it

# What is believed of the namer, as (ranks, suits), for as long as the deck does not refute it.
# A deck that was only watched knows no more than the namer told it, so it cannot refute it.
WATCHED_TRUST = ((True, True),)
TAUGHT_TRUST = ((True, True), (False, True), (True, False), (False, False))


class Likeness(NamedTuple):
    costs: Costs  # for each view, of being each card of the DECK
    matched: NDArray[np.bool_]  # whether each view looks like any card that the deck has learned


@dataclass(frozen=True, slots=True)
class _Search:
    """One view against a deck's tops, which are known by their index. Each trial is dear."""

    tops: Sequence[Patch]
    view: View
    errors: Levels  # of the rough comparison
    places: NDArray[np.intp]
    tried: dict[int, Levels]

    @property
    def has_matched(self) -> bool:
        return any(map(_matches, self.tried.values()))

    def is_near(self, n: int) -> bool:
        return bool(self.errors[n] < ROUGH_MATCH)

    def is_promising(self, n: int) -> bool:
        return self.is_near(n) and bool(self.errors[n] < self.errors.min() + PROMISING)

    def matches(self, n: int) -> bool:
        return n in self.tried and _matches(self.tried[n])

    def tries(self, n: int) -> bool:
        if n not in self.tried:
            rows = differences(self.tops[n], self.view, self.places[n])
            # A sliver of an A fits roughly anywhere along its slope, so try from the middle too.
            if rows.max(initial=0) > SAME_TOP / 2 and self.is_promising(n):
                again = differences(self.tops[n], self.view, np.zeros(2, np.intp))
                rows = again if len(again) and again.max() < rows.max() else rows
            self.tried[n] = rows
        return self.matches(n)


class Comparer:
    def __init__(self, deck: LearnedDeck) -> None:
        self.deck = deck
        self._tops = list(deck.tops.values())
        self._sketches = Sketches(self._tops)

    def roughly(self, view: View) -> float:
        """How far the view is from the nearest card, at a glance."""
        return float(self._sketches.compare(view)[0].min())

    def knows(self, view: View) -> bool:
        return self._search(view, FIRST_TRIES).has_matched

    def likeness(self, views: Sequence[View]) -> Likeness:
        searches = [self._search(view, MOST_TRIES) for view in views]
        for search in searches:
            for n in filter(search.is_promising, range(len(self._tops))):
                search.tries(n)
        # A search stops early, and may have been content with a look-alike. So each top looks for
        # its own view too, and then each view meets every card that it could swap with.
        for n in range(len(self._tops)):
            nearest = sorted(searches, key=lambda search: search.errors[n])[:MOST_TRIES]
            _until_no_more_match(search.tries(n) for search in nearest if search.is_near(n))
        matches = np.array([[s.matches(n) for n in range(len(self._tops))] for s in searches])
        for search, rivals in zip(searches, matches @ matches.T @ matches, strict=True):
            for n in np.flatnonzero(rivals).tolist():
                search.tries(n)
        costs = np.zeros((len(views), len(DECK)))
        costs[:, [DECK.index(card) for card in self.deck.tops]] = [
            self._costs(search.tried) for search in searches
        ]
        return Likeness(costs, np.array([search.has_matched for search in searches]))

    def _search(self, view: View, tries: int) -> _Search:
        search = _Search(self._tops, view, *self._sketches.compare(view), {})
        nearest = np.argsort(search.errors)[:tries].tolist()
        _until_no_more_match(search.tries(n) for n in nearest if search.is_near(n))
        return search

    def _costs(self, tried: dict[int, Levels]) -> Costs:
        costs = np.full(len(self._tops), UNLIKE)
        matches = {n: rows for n, rows in tried.items() if _matches(rows)}
        for n, rows in tried.items():
            # Only over rows that both show, or a short top would beat a long one by hiding more.
            behind = (
                rows[: len(better)].max(initial=0) - WORSE_RATIO * better.max() - WORSE_LEVELS
                for rival, better in matches.items()
                if _equally_sharp(self._tops[n], self._tops[rival])
            )
            excess = max(0, rows.max(initial=0) - SAME_TOP, *behind)
            costs[n] = min(excess / LEVELS_TO_A_NAT, UNLIKE)
        return costs


def informed(
    picture: Picture, table: Candidate, named: Sequence[Costs], decks: Sequence[LearnedDeck]
) -> Sequence[Costs]:
    """The namer's costs for each glimpse, joined with those of the deck on the table, if any."""
    parts = (glimpse.part for glimpse in table.glimpses)
    judged = {n: part for n, part in enumerate(parts) if top_rows_in(part) >= ENOUGH_ROWS}
    fanned = [part for n, part in judged.items() if table.glimpses[n].place in table.layout.columns]
    for comparer in _likely(picture, fanned or list(judged.values()), decks):
        likeness = comparer.likeness([View.cut(picture, part) for part in judged.values()])
        unlike, matched = np.zeros((len(named), len(DECK))), np.zeros(len(named), bool)
        unlike[list(judged)], matched[list(judged)] = likeness
        # What matches no top is no card of a whole deck. Of any other, only the namer can tell.
        decided = matched.copy()
        decided[list(judged)] |= len(comparer.deck.tops) == len(DECK)
        for ranks, suits in TAUGHT_TRUST if comparer.deck.taught else WATCHED_TRUST:
            believed = _believed(np.array(named), ranks, suits)
            costs = np.where(decided[:, None], _joined(believed, unlike, matched), believed)
            answers = _answers(picture, table, costs)
            if answers and all(
                _fits(believed[n], unlike[n], answer, matched[n]) for n, answer in answers.items()
            ):
                return list(costs)
    return named


def _until_no_more_match(trials: Iterable[bool]) -> None:
    misses = None
    for is_match in trials:
        if is_match:
            misses = 0
        elif misses is not None and (misses := misses + 1) == MORE_TRIES:
            return


def _matches(rows: Levels) -> bool:
    return bool(len(rows) and rows.max() < SAME_TOP)


def _equally_sharp(one: Patch, other: Patch) -> bool:
    return 1 / SHARPER < one.card_width / other.card_width < SHARPER


def _likely(
    picture: Picture, cards: Sequence[Rect], decks: Sequence[LearnedDeck]
) -> Iterator[Comparer]:
    """The decks that a few cards point to, the nearest first."""
    if not (decks and cards):
        return
    samples = [View.cut(picture, part) for part in cards[:: math.ceil(len(cards) / SAMPLES)]]
    distances = {
        comparer: median(map(comparer.roughly, samples))
        for comparer in (Comparer(deck) for deck in decks if deck.tops)
    }
    for comparer in sorted(distances, key=distances.__getitem__)[:MOST_DECKS]:
        if distances[comparer] > ROUGH_MATCH:
            return
        if sum(map(comparer.knows, samples)) >= FEWEST_KNOWN * len(samples):
            yield comparer


def _believed(named: Costs, ranks: bool, suits: bool) -> Costs:
    if ranks and suits:
        return named
    by_rank, by_suit = ranks_and_suits(named)
    cards = (ranks * by_rank[:, :, None] + suits * by_suit[:, None, :]).reshape(len(named), -1)
    is_card = named[:, :NOTHING].min(axis=1, keepdims=True)
    return np.hstack([cards + is_card, named[:, NOTHING:]])


def _joined(named: Costs, unlike: Costs, matched: NDArray[np.bool_]) -> Costs:
    """Whether each is a card at all is for the deck alone to say."""
    cards = named[:, :NOTHING] - named[:, :NOTHING].min(axis=1, keepdims=True) + unlike
    return np.column_stack([cards, UNLIKE * matched])


def _answers(picture: Picture, table: Candidate, costs: Costs) -> dict[int, int]:
    """The likeliest answer for each glimpse, by its index. Empty, if the piles are unclear."""
    best = min(table.accounts(costs, picture), key=lambda found: found.cost, default=None)
    if not best or best.shape_lead < SURE:
        return {}
    by_rect = {sighting.rect: answer for sighting, answer in best.answers}
    return {n: by_rect[glimpse.rect] for n, glimpse in enumerate(table.glimpses)}


def _fits(named: Costs, unlike: Costs, answer: int, matched: bool) -> bool:
    """Whether neither the deck nor the namer is sure that this answer is wrong."""
    if answer == NOTHING:
        return not matched
    (ranks, suits), card = ranks_and_suits(named), DECK[answer]
    return bool(
        unlike[answer] < UNLIKE_ITS_TOP and max(ranks[card.rank - 1], suits[card.suit]) < SURE
    )
