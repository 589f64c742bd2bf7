"""Follows one game from picture to picture: by templates while they hold, else at first sight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.desktop.protocols import Window, Windows
from assistant.game import Rank
from assistant.live.profile import Profile, profile_for
from assistant.live.shelf import Shelf
from assistant.vision import Deck, LearnedDeck, NoBoard, Picture, Reading, read, track


@dataclass(frozen=True, slots=True)
class Game:
    """All that is known of the game on screen."""

    reading: Reading
    deck: Deck
    window: Window | None
    given: Profile  # as it is stored
    profile: Profile  # with what has been learned by looking
    seen: LearnedDeck | None  # the cards that have been certain since first sight, if to be trusted
    is_taught: bool = False  # the player had to teach this deck, so the namer may misread it


def follow(
    picture: Picture,
    known: Game | None,
    windows: Windows,
    profiles: Sequence[Profile],
    shelf: Shelf | None = None,
) -> Game | NoBoard:
    game = (known and _tracked(picture, known)) or _first_sight(
        picture, known, windows, profiles, shelf.decks() if shelf else ()
    )
    if isinstance(game, Game) and game.reading.tells_sides:
        side = game.reading.layout.foundations_side
        return replace(game, profile=replace(game.profile, foundations=side))
    return game


def is_same_window(window: Window | None, other: Window | None) -> bool:
    """The bare desktop is no window, whatever its wallpaper shows."""
    return window is not None and other is not None and window.handle == other.handle


def _tracked(picture: Picture, known: Game) -> Game | None:
    seen = track(picture, known.reading, known.deck)
    if isinstance(seen, NoBoard):
        return None
    if not known.profile.foundations and any(
        card and card.rank is Rank.ACE for card in seen.board.cells
    ):
        return None  # what we took for the cells may be the foundations
    if known.is_taught and _uncovers_a_doubt(seen, known.reading):
        return None  # tracking has asked the namer, and only first sight asks the taught deck
    deck = known.deck.improved(seen, known.reading)
    return replace(known, reading=seen, deck=deck, seen=known.seen and known.seen.seeing(seen))


def _uncovers_a_doubt(reading: Reading, previous: Reading) -> bool:
    return reading is not previous and any(
        len(previous.alike(cards[-1])) > 1 for _, cards in reading.piles() if cards
    )


def _first_sight(
    picture: Picture,
    known: Game | None,
    windows: Windows,
    profiles: Sequence[Profile],
    decks: Sequence[LearnedDeck],
) -> Game | NoBoard:
    previous = known.reading if known else None
    seen = read(picture, previous=previous, decks=decks)
    if isinstance(seen, Reading) and not seen.layout.is_top_row_seen:
        return NoBoard(
            "the cells and foundations cannot be seen", "Show them, or move a card there."
        )
    if isinstance(seen, Reading):
        # An empty place could be under another window, but a card that was read is not.
        table, point = seen.layout, min(seen.shown().values(), key=lambda part: part.top).centre
    elif seen.table:
        table, point = seen.table, seen.table.columns[0].centre
    else:
        return seen

    window = windows.at(point)
    given = profile = profile_for(window, profiles)
    # One window may show several apps in turn, as a browser does.
    if (
        known
        and is_same_window(window, known.window)
        and given == known.given
        and table.resembles(known.reading.layout)
    ):
        profile = known.profile
    side = profile.foundations
    if side and (isinstance(seen, NoBoard) or table.foundations_side is not side):
        seen = read(picture, previous=previous, foundations=side, decks=decks)
    if isinstance(seen, NoBoard):
        return seen
    # Named for the program, since a title may say what is no business of a file on disk.
    learned = LearnedDeck({}, window.program if window else "").seeing(seen)
    is_taught = any(deck.taught and deck.resembles(learned) for deck in decks)
    # A namer that confuses this deck's ranks may be wrong where it is sure, and that must not last.
    is_sound = is_taught or all(len({card.rank for card in group}) == 1 for group in seen.doubts)
    kept = learned if is_sound else None
    return Game(seen, Deck.cut_from(seen), window, given, profile, kept, is_taught)
