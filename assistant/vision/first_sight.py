"""Reads a board in a deck that has never been seen: find, lay out, rank, and accept."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from os import PathLike
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game import COLUMNS
from assistant.geometry import Rect, Side
from assistant.vision import refusals
from assistant.vision.acceptance import accepted
from assistant.vision.assignment import WARY
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.layout import obstacles
from assistant.vision.layout.candidates import Candidate, find_tables
from assistant.vision.layout.edges import FEWEST_CARDS, Edges, close_look, likely, rough_looks
from assistant.vision.layout.rows import find_piles
from assistant.vision.photos import views_of
from assistant.vision.picture import Picture, from_array, load
from assistant.vision.ranking import Entry, Looks, ranked
from assistant.vision.reading import Cause, NoBoard, Reading
from assistant.vision.tracking.changes import cards_in_view


class _Game(NamedTuple):
    """All of its cards are there, though it may be unknown which side is home."""

    seen: Reading | NoBoard
    candidate: Candidate

    @property
    def area(self) -> Rect:
        return self.candidate.area.grown(self.candidate.layout.card_width // 3)

    def follows(self, previous: Reading | None) -> bool:
        return previous is not None and previous.area.centre in self.area


def read(source: str | PathLike[str] | NDArray[np.uint8]) -> Reading | NoBoard:
    """The board in a picture file, or in an array of pixels. Any thread may call this.

    An array holds bytes by row and column: grey, or blue, green and red as in OpenCV, with or
    without a fourth channel. Raises `PictureError` for what is no picture, and `OSError` for a
    file that cannot be opened.
    """
    picture = load(source) if isinstance(source, str | PathLike) else from_array(source)
    return read_screenshot_or_photo(picture)


def read_screenshot_or_photo(
    picture: Picture, decks: Sequence[LearnedDeck] = ()
) -> Reading | NoBoard:
    """The reading of a photo holds a straightened copy as its picture."""
    failures = []
    for view in views_of(picture):
        if isinstance(seen := read_picture(view, decks=decks), Reading):
            return seen
        failures.append(seen if view is picture else refusals.of_a_photo(seen))
    return refusals.most_telling(failures)


def read_picture(
    picture: Picture,
    *,
    previous: Reading | None = None,
    foundations: Side | None = None,
    decks: Sequence[LearnedDeck] = (),
) -> Reading | NoBoard:
    """The board anywhere in this picture.

    `previous`, an earlier reading, may settle cards that have since been covered. `foundations`
    is their side, if known: it matters only while the top row holds nothing but aces. If one of
    the `decks` is on the table, its cards rule out those that look different.
    """
    read_table = partial(_best_table, picture, previous, foundations, decks)
    games, failures = list[_Game](), list[NoBoard]()
    for sizes in rough_looks(picture):
        for rough in sizes:
            if games and len(likely(_beside(games, rough).cards)) <= len(COLUMNS):
                continue
            edges = close_look(picture, _beside(games, rough))
            while not games or len(find_piles(_beside(games, edges))) > len(COLUMNS):
                if isinstance(found := read_table(_beside(games, edges)), NoBoard):
                    failures.append(found)
                    if not games and refusals.is_final(found):
                        return refusals.most_telling(failures)
                    break
                games.append(found)
        if len(games) > 1 and (followed := [game for game in games if game.follows(previous)]):
            return followed[0].seen
        if games and not _is_elsewhere(previous, games, picture):
            return _only_game(games, Rect(0, 0, *picture.shape[1::-1]))
        if any(failure.cause is Cause.OTHER_GAME for failure in failures):
            break  # a poorer look at the same cards may miss the very piles that gave it away
    return refusals.most_telling(failures)


def _is_elsewhere(previous: Reading | None, games: Sequence[_Game], picture: Picture) -> bool:
    """Whether the game that is followed still shows, and is none of these. They must not take its
    place, or play would click in them."""
    if previous is None or any(game.follows(previous) for game in games):
        return False
    return len(cards_in_view(picture, previous)) >= FEWEST_CARDS


def _beside(games: Sequence[_Game], edges: Edges) -> Edges:
    return reduce(Edges.outside, (game.area for game in games), edges)


def _best_table(
    picture: Picture,
    previous: Reading | None,
    foundations: Side | None,
    decks: Sequence[LearnedDeck],
    edges: Edges,
) -> _Game | NoBoard:
    if not (tables := find_tables(edges)):
        return refusals.no_table(edges)
    looks = Looks(picture, likeliest := tables[0].likeliest, decks)
    entries = ranked(tables, looks, foundations)
    # Some apps draw a card differently once it is covered, so that its own patch rules it out.
    if not (entries and _fits(entries[0])) and (plain := looks.without_watched_deck()):
        looks, entries = plain, ranked(tables, plain, foundations)
    if not entries:
        return refusals.explained(refusals.MISFITTING, likeliest, looks)
    best, *others = entries
    rivals = [other for other in others if other.candidate.area.centre in best.candidate.area]
    seen = accepted(best, rivals, looks, previous)
    if isinstance(seen, Reading):
        return _Game(seen, best.candidate)
    seen = refusals.explained(seen, likeliest, looks)
    return _Game(seen, best.candidate) if seen.cause is Cause.SIDES_UNKNOWN else seen


def _fits(entry: Entry) -> bool:
    """Whether no card has a name that its looks rule out."""
    return all(each.costs[answer] < WARY for each, answer in entry.assignment.answers)


def _only_game(games: Sequence[_Game], whole: Rect) -> Reading | NoBoard:
    first, *others = games
    if others:
        return refusals.two_games([game.area & whole for game in games], whole)
    if obstacles.has_more_places(first.candidate):
        return refusals.no_table(first.candidate.table.edges, obstacles.MORE_PILES)
    return first.seen
