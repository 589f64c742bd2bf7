"""Why a picture has no board, in the player's words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.game import DECK
from assistant.geometry import Rect
from assistant.vision.assignment import NO_CARD, SURE, Costs, card_lead, is_legible, lead
from assistant.vision.layout import obstacles
from assistant.vision.layout.candidates import Candidate, CardBox
from assistant.vision.layout.edges import FEWEST_CARDS, Edges
from assistant.vision.layout.rows import find_piles
from assistant.vision.ranking import Looks
from assistant.vision.reading import Cause, Mark, NoBoard

MOST = 0.75  # of the cards: a pointer or a squeezed column spoils fewer than the rest

PLAINER = "Enlarge the game, choose a plainer deck, or teach this one with `learn`."
SHARPER = "Take a sharper photo that the game fills, or a screenshot."
UNCOUNTED = NoBoard(
    Cause.ILLEGIBLE,
    "some cards are too unclear to count",
    "Enlarge the game, or choose a plainer deck.",
)
UNREADABLE = NoBoard(Cause.ILLEGIBLE, "the ranks of this deck cannot be made out", PLAINER)
COLOURLESS = NoBoard(Cause.ILLEGIBLE, "the red suits cannot be told from the black ones", PLAINER)
SUITS_ALIKE = NoBoard(Cause.ILLEGIBLE, "the suits of this deck cannot be told apart", PLAINER)
NO_TABLE = NoBoard(Cause.NO_LAYOUT, "there are cards, but not on a FreeCell table")
UNNUMBERED = NoBoard(Cause.NO_LAYOUT, "the empty places are too faint to tell which pile is which")
MISFITTING = NoBoard(Cause.NOT_ONE_DECK, "the cards in view do not add up to one whole deck")
CARD_COVERED = NoBoard(Cause.COVERED, "something, such as the pointer, covers a card")
NO_CARDS = NoBoard(
    Cause.NO_CARDS,
    "no cards are in view",
    "Show the whole game, with cards 45 pixels wide or more.",
)
SIDES_UNKNOWN = NoBoard(
    Cause.SIDES_UNKNOWN,
    "the cells cannot yet be told from the foundations",
    "Put a card other than an ace in a cell.",
)


def most_telling(refusals: Iterable[NoBoard]) -> NoBoard:
    """The first that saw a table, or else cards."""
    vaguest = [Cause.NO_CARDS, Cause.NO_LAYOUT]
    return min(refusals, key=lambda r: [r.cause is cause for cause in vaguest], default=NO_CARDS)


def is_final(refusal: NoBoard) -> bool:
    """Whether the deck is the cause, so that a poorer look could pass only by luck."""
    return replace(refusal, marks=()) in (COLOURLESS, SUITS_ALIKE)


def no_table(edges: Edges, otherwise: NoBoard = NO_TABLE) -> NoBoard:
    marks = tuple(Mark(edges.rect_at(pile.x, pile.y), "pile") for pile in find_piles(edges))
    return replace(obstacles.other_game(edges) or otherwise, marks=marks)


def two_games(areas: Sequence[Rect], whole: Rect) -> NoBoard:
    areas = sorted(areas, key=lambda area: area.left + area.top)
    regions = (_with_room_to_grow(area, areas, whole) for area in areas)
    choices = " or ".join(f"--region {r.left},{r.top},{r.width},{r.height}" for r in regions)
    return NoBoard(
        Cause.TWO_GAMES,
        f"there are {'two' if len(areas) == 2 else len(areas)} games in view",
        f"Leave one in view, or choose it with {choices}.",
        marks=tuple(Mark(area, f"game {n}") for n, area in enumerate(areas, 1)),
    )


def _with_room_to_grow(game: Rect, games: Sequence[Rect], whole: Rect) -> Rect:
    """Down to the next game, or to the end of the picture."""
    under = (
        g.top
        for g in games
        if g.top > game.centre.y and g.left < game.right and game.left < g.right
    )
    return replace(game, height=min(under, default=whole.bottom) - game.top)


def of_a_photo(refusal: NoBoard) -> NoBoard:
    """Its places are those of a straightened copy, which the player has not got."""
    remedies = {Cause.TWO_GAMES: "Take a photo of one.", Cause.ILLEGIBLE: SHARPER}
    return replace(refusal, remedy=remedies.get(refusal.cause, refusal.remedy), marks=())


def explained(refusal: NoBoard, likeliest: Candidate, looks: Looks) -> NoBoard:
    """Cards that do not add up are seldom the cause, so it is looked for on the likeliest table."""
    costs = looks.costs(likeliest.boxes)
    cards = [each for each in costs if card_lead(each) > 0]
    if sum(card_lead(each) > SURE for each in cards) < FEWEST_CARDS:
        refusal = NO_CARDS
    elif refusal in (MISFITTING, UNCOUNTED, CARD_COVERED):
        refusal = _hindrance(likeliest, looks) or _illegibility(cards) or refusal
    return replace(refusal, marks=tuple(map(_best_guess, likeliest.boxes, costs)))


def _illegibility(cards: Sequence[Costs]) -> NoBoard | None:
    if sum(map(is_legible, cards)) < MOST * len(cards):
        return UNREADABLE
    reds = sum(DECK[costs[:NO_CARD].argmin()].suit.is_red for costs in cards)
    is_one_colour = max(reds, len(cards) - reds) > MOST * max(len(cards), len(DECK) / 2)
    return COLOURLESS if is_one_colour else None


def _hindrance(candidate: Candidate, looks: Looks) -> NoBoard | None:
    edges = candidate.table.edges
    if other := obstacles.other_game(edges):
        return other
    if obstacles.has_more_places(candidate, cards_too=True):
        return obstacles.MORE_PILES
    obstacle = obstacles.find_obstacle(candidate)
    # A loose card in line with a column may only be cut off from it by what covers the column.
    for box in looks.loose_cards(candidate):
        is_in_line = any(
            abs(box.rect.left - c.left) < edges.reach for c in candidate.layout.columns
        )
        if candidate.spans(box) and not (obstacle and is_in_line):
            return obstacles.IN_THE_AIR
    return obstacle


def _best_guess(box: CardBox, costs: Costs) -> Mark:
    name = "--" if costs.argmin() == NO_CARD else str(DECK[costs.argmin()])
    return Mark(box.part, f"{name} {lead(costs):.0f}")
