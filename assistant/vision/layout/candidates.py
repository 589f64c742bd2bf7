"""What may be a table in a picture, and where its cards lie, before any of them has a name."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from assistant.game import DECK
from assistant.geometry import Rect, Side
from assistant.vision.assignment import Assignment, Costs, Sighting, account
from assistant.vision.layout.columns import EVEN_ODDS, fan
from assistant.vision.layout.edges import IN_LINE, SAME_SIZE, Edge, Edges, find_spots
from assistant.vision.layout.obstacles import (
    IN_THE_AIR,
    hovers,
    is_unfinished,
    obstacle,
    other_game,
)
from assistant.vision.layout.places import layouts
from assistant.vision.layout.rows import heads_of
from assistant.vision.picture import Picture
from assistant.vision.reading import Cause, Layout, Mark, NoBoard

UNMISTAKABLE = 0.55  # of an edge's strength: court frames and rows of pips stay under it


@dataclass(frozen=True, slots=True)
class CardBox:
    """Where a card may lie."""

    place: Rect  # one of the layout's
    rect: Rect  # the whole card, its covered part included
    shown: int  # how many of its rows are in view
    is_card: bool | None = None  # by the finder's word, where its edges leave no room for mistake

    @property
    def part(self) -> Rect:
        """What is in view of it."""
        return replace(self.rect, height=self.shown)


@dataclass(frozen=True, slots=True)
class Candidate:
    layout: Layout
    glimpses: tuple[CardBox, ...]  # each place of the top row, then each column from the top down
    obstacle: NoBoard | None = None  # the likely cause, should cards be missing

    def without(self, strays: Collection[Rect]) -> Candidate:
        """Less these glimpses, which were only lines across the card before them."""
        kept = list[CardBox]()
        for glimpse in self.glimpses:
            if glimpse.rect in strays and kept and kept[-1].place == glimpse.place:
                shown = min(kept[-1].shown + glimpse.shown, glimpse.rect.height)
                kept[-1] = replace(kept[-1], shown=shown)
            else:
                kept.append(glimpse)
        return replace(self, glimpses=tuple(kept))

    def accounts(self, costs: Iterable[Costs], picture: Picture) -> list[Assignment]:
        """Given each glimpse's costs: the likeliest board with the foundations on either side."""
        looks = list(zip(self.glimpses, costs, strict=True))
        layouts = (replace(self.layout, foundations_side=side) for side in Side)
        found = (
            account(
                [Sighting(each.places.index(g.place), g.rect, c) for g, c in looks], each, picture
            )
            for each in layouts
        )
        return [each for each in found if each]


def tables(picture: Picture) -> Iterator[Candidate | NoBoard]:
    """The likeliest first. A `NoBoard` says what some other cards in view were taken for."""
    ruled_out = list[float]()  # the card widths of other games
    for spots in find_spots(picture):
        # A poorer look at the same cards may miss the very piles that gave the game away.
        if any(1 / SAME_SIZE < spots.width / width < SAME_SIZE for width in ruled_out):
            continue
        heads = heads_of(spots)
        piles = tuple(Mark(spots.rect_at(head.x, head.y), "pile") for head in heads)
        if refusal := other_game(spots, heads):
            yield replace(refusal, marks=piles)
        for rank, layout in enumerate(layouts(spots, heads)):
            if rank == 0 and isinstance(layout, NoBoard) and layout.cause is Cause.OTHER_GAME:
                ruled_out.append(spots.width)
            for table in _fanned_out(spots, layout, len(picture)):
                yield replace(table, marks=piles) if isinstance(table, NoBoard) else table
        yield NoBoard(Cause.NO_LAYOUT, "there are cards, but not on a FreeCell table", marks=piles)


def _fanned_out(
    spots: Edges, layout: Layout | NoBoard, bottom: int
) -> Iterator[Candidate | NoBoard]:
    """Each different way to pick the columns' cards from the edges."""
    if isinstance(layout, NoBoard):
        yield layout
        return
    if len(set(layout.places)) < len(layout.places):
        return  # two piles in one place, where no card could be said to lie in either
    tried = set()
    for even_odds in EVEN_ODDS:
        fans = [fan(spots, place, even_odds) for place in layout.columns]
        counts = tuple(map(len, fans))
        if counts not in tried and (layout.is_top_row_seen or sum(counts) >= len(DECK)):
            tried.add(counts)
            yield _table(spots, layout, fans, bottom)


def _table(
    spots: Edges, layout: Layout, fans: list[list[Edge]], bottom: int
) -> Candidate | NoBoard:
    tops = [[card.y for card in cards] for cards in fans]
    cause = obstacle(spots, layout, tops, bottom)
    if hovers(spots, layout, tops):
        return IN_THE_AIR
    if is_unfinished(spots, layout, tops):
        return cause or NoBoard(Cause.ILLEGIBLE, "a column's last card cannot be made out")
    glimpses = [_on_place(spots, place) for place in layout.top_row if layout.is_top_row_seen]
    for place, cards in zip(layout.columns, fans, strict=True):
        glimpses += _glimpses(place, cards)
    return Candidate(layout, tuple(glimpses), cause)


def _on_place(spots: Edges, place: Rect) -> CardBox:
    """An edge proves no card here, as a ghost ace has one too. But no card lacks one."""
    top, reach = (place.centre.x, place.top), IN_LINE * spots.width
    has_edge = any(math.dist(card[:2], top) < reach for card in spots.cards)
    return CardBox(place, place, place.height, None if has_edge else False)


def _glimpses(place: Rect, cards: list[Edge]) -> list[CardBox]:
    tops = [round(card.y) for card in cards]
    ends = [*tops[1:], *(top + place.height for top in tops[-1:])]
    return [
        CardBox(place, replace(place, top=top), end - top, card.strength > UNMISTAKABLE or None)
        for card, top, end in zip(cards, tops, ends, strict=True)
    ]
