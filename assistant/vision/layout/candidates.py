"""Where the cards of a game may lie in a picture, before any of them has a name."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from assistant.game import DECK
from assistant.geometry import Rect, Side
from assistant.vision.assignment import Assignment, Costs, Observation, assign
from assistant.vision.layout import obstacles
from assistant.vision.layout.columns import EVEN_ODDS, cards_in_column
from assistant.vision.layout.edges import Edge, Edges, find_edges, is_same_size
from assistant.vision.layout.places import find_layouts
from assistant.vision.layout.rows import find_piles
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
    boxes: tuple[CardBox, ...]  # each place of the top row, then each column from the top down
    obstacle: NoBoard | None = None  # the likely cause, should cards be missing

    def without(self, strays: Collection[Rect]) -> Candidate:
        """Less these boxes, which were only lines across the card before them."""
        kept = list[CardBox]()
        for box in self.boxes:
            if box.rect in strays and kept and kept[-1].place == box.place:
                shown = min(kept[-1].shown + box.shown, box.rect.height)
                kept[-1] = replace(kept[-1], shown=shown)
            else:
                kept.append(box)
        return replace(self, boxes=tuple(kept))

    def assignments(self, costs: Iterable[Costs], picture: Picture) -> list[Assignment]:
        """Given each box's costs: the likeliest board with the foundations on either side."""
        looks = list(zip(self.boxes, costs, strict=True))
        found = []
        for layout in (replace(self.layout, foundations_side=side) for side in Side):
            observations = [Observation(layout.places.index(b.place), b.rect, c) for b, c in looks]
            found.append(assign(observations, layout, picture))
        return [each for each in found if each]


def find_candidates(picture: Picture) -> Iterator[Candidate | NoBoard]:
    """The likeliest first. A `NoBoard` says what some other cards in view were taken for."""
    ruled_out = list[float]()  # the card widths of other games
    bottom = len(picture)
    for edges in find_edges(picture):
        # A poorer look at the same cards may miss the very piles that gave the game away.
        if any(is_same_size(edges.width, width) for width in ruled_out):
            continue
        piles = find_piles(edges)
        marks = tuple(Mark(edges.rect_at(pile.x, pile.y), "pile") for pile in piles)
        if refusal := obstacles.other_game(edges, piles):
            yield replace(refusal, marks=marks)
        for rank, layout in enumerate(find_layouts(edges, piles)):
            if isinstance(layout, NoBoard) and rank == 0 and layout.cause is Cause.OTHER_GAME:
                ruled_out.append(edges.width)
            ways = [layout] if isinstance(layout, NoBoard) else _with_cards(edges, layout, bottom)
            for found in ways:
                yield replace(found, marks=marks) if isinstance(found, NoBoard) else found
        yield NoBoard(Cause.NO_LAYOUT, "there are cards, but not on a FreeCell table", marks=marks)


def _with_cards(edges: Edges, layout: Layout, bottom: int) -> Iterator[Candidate | NoBoard]:
    """Each different way to pick the columns' cards from the edges."""
    if len(set(layout.places)) < len(layout.places):
        return  # two piles in one place, where no card could be said to lie in either
    tried = set()
    for even_odds in EVEN_ODDS:
        columns = [cards_in_column(edges, place, even_odds) for place in layout.columns]
        counts = tuple(map(len, columns))
        if counts not in tried and (layout.is_top_row_seen or sum(counts) >= len(DECK)):
            tried.add(counts)
            yield _candidate(edges, layout, columns, bottom)


def _candidate(
    edges: Edges, layout: Layout, columns: list[list[Edge]], bottom: int
) -> Candidate | NoBoard:
    tops = [[card.y for card in cards] for cards in columns]
    obstacle = obstacles.find_obstacle(edges, layout, tops, bottom)
    if obstacles.has_card_in_the_air(edges, layout, tops):
        return obstacles.IN_THE_AIR
    if obstacles.is_unfinished(edges, layout, tops):
        return obstacle or NoBoard(Cause.ILLEGIBLE, "a column's last card cannot be made out")
    boxes = [_top_row_box(edges, place) for place in layout.top_row if layout.is_top_row_seen]
    for place, cards in zip(layout.columns, columns, strict=True):
        boxes += _column_boxes(place, cards)
    return Candidate(layout, tuple(boxes), obstacle)


def _top_row_box(edges: Edges, place: Rect) -> CardBox:
    """An edge proves no card here, as a ghost ace has one too. But no card lacks one."""
    has_edge = edges.near(edges.cards, place.centre.x, place.top)
    return CardBox(place, place, place.height, None if has_edge else False)


def _column_boxes(place: Rect, cards: list[Edge]) -> list[CardBox]:
    tops = [round(card.y) for card in cards]
    ends = [*tops[1:], *(top + place.height for top in tops[-1:])]
    return [
        CardBox(place, replace(place, top=top), end - top, card.strength > UNMISTAKABLE or None)
        for card, top, end in zip(cards, tops, ends, strict=True)
    ]
