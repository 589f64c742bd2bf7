"""Follows one game from picture to picture: by templates while they hold, else at first sight."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.analysis.doubts import Doubts
from assistant.desktop.protocols import Window, Windows
from assistant.game import Card, Rank
from assistant.geometry import Side
from assistant.profiles.profile import Profile, ProfileFinder
from assistant.vision import Cause, NoBoard, Reading
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.evidence.memory import is_same_game
from assistant.vision.first_sight import read_picture
from assistant.vision.picture import Picture
from assistant.vision.tracking.corrections import corrected
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track


@dataclass(frozen=True, slots=True)
class GameState:
    """All that is known of the game on screen."""

    reading: Reading
    deck: CardTemplates
    window: Window | None
    profile: Profile  # with what has been learned by looking
    seen: LearnedDeck | None  # the cards that have been certain since first sight, if to be trusted
    is_taught: bool = False  # the player had to teach this deck, so the namer may misread it
    vouched: Doubts = ()  # settled by a word or a peek, and checked as the cards are uncovered


def is_same_window(window: Window | None, other: Window | None) -> bool:
    """The bare desktop is no window, whatever its wallpaper shows."""
    return window is not None and other is not None and window.handle == other.handle


def tracked(picture: Picture, known: GameState) -> GameState | None:
    """None calls for first sight."""
    side = known.profile.foundations
    if side and side is not known.reading.layout.foundations_side:
        return None  # the sides have been swapped
    seen = track(picture, known.reading, known.deck)
    if seen is None:
        return None
    uncovered = _exposed(seen) - _exposed(known.reading)
    if due := next((group for group in known.vouched if uncovered.intersection(group)), None):
        return tracked(picture, _in_doubt_again(known, due))
    if not side and any(card and card.rank is Rank.ACE for card in seen.board.cells):
        return None  # what we took for the cells may be the foundations
    if known.is_taught and _uncovers_a_doubt(seen, known.reading):
        return None  # tracking has asked the namer, and only first sight asks the taught deck
    deck = known.deck.improved(seen, known.reading)
    learned = known.seen and known.seen.seeing(seen)
    return replace(
        known, reading=seen, deck=deck, profile=_sided(known.profile, seen), seen=learned
    )


def first_sight(
    picture: Picture,
    known: GameState | None,
    windows: Windows,
    profile_of: ProfileFinder,
    decks: Sequence[LearnedDeck],
    read: Callable[..., Reading | NoBoard] = read_picture,
    *,
    guesses_sides: bool = False,
) -> GameState | NoBoard:
    """Aces alone at the left may be at home or in cells. The guess is home, where apps put them."""
    previous = known.reading if known else None
    if known and known.seen and known.seen.taught:
        decks = [known.seen, *decks]  # a correction holds before it is saved, and if it cannot be
    seen = read(picture, previous=previous, decks=decks)
    if isinstance(seen, Reading) and not seen.layout.is_top_row_seen:
        return NoBoard(
            Cause.TOP_ROW_UNSEEN,
            "the cells and foundations cannot be seen",
            "Show them, or move a card there.",
        )
    if isinstance(seen, Reading):
        # An empty place could be under another window, but a card that was read is not.
        table, point = seen.layout, min(seen.shown().values(), key=lambda part: part.top).centre
    elif seen.layout:
        table, point = seen.layout, seen.layout.columns[0].centre
    else:
        return seen

    window = windows.at(point)
    profile = profile_of(window)
    # One window may show several apps in turn, as a browser does.
    if known and is_same_window(window, known.window) and profile.name == known.profile.name:
        is_same_table = table.resembles(known.reading.layout)
        profile = known.profile if is_same_table else _resized(known.profile, profile)
    if guesses_sides and isinstance(seen, NoBoard) and not profile.foundations:
        profile = replace(profile, foundations=Side.LEFT, is_side_guessed=True)
    side = profile.foundations
    if side and (isinstance(seen, NoBoard) or table.foundations_side is not side):
        seen = read(picture, previous=previous, foundations=side, decks=decks)
    if isinstance(seen, NoBoard):
        return seen
    learned = _deck_in(seen, window)
    is_taught = any(deck.taught and deck.resembles(learned) for deck in decks)
    # A namer that confuses this deck's ranks may be wrong where it is sure, and that must not last.
    is_sound = is_taught or all(len({card.rank for card in group}) == 1 for group in seen.doubts)
    kept = learned if is_sound else None
    vouched = known.vouched if known and is_same_game(seen, known.reading) else ()
    return GameState(
        seen, CardTemplates.cut_from(seen), window, _sided(profile, seen), kept, is_taught, vouched
    )


def with_correction(game: GameState, seen: Card, truth: Card) -> GameState:
    """Settling a doubt adds to the deck. Overruling the reading makes it a taught one."""
    reading = corrected(game.reading, seen, truth)
    group = next((each for each in game.vouched if seen in each), game.reading.alike(seen))
    overrules = truth not in group
    if overrules:
        learned: LearnedDeck | None = replace(_deck_in(reading, game.window), taught=True)
    else:
        learned = game.seen and game.seen.seeing(reading)
    deck = game.deck.improved(reading, game.reading)
    templates = {**deck.templates, **CardTemplates.cut_from(reading).templates}
    vouched = [each for each in game.vouched if not {seen, truth} & set(each)]
    return replace(
        game,
        reading=reading,
        deck=CardTemplates(templates),
        seen=learned,
        is_taught=game.is_taught or overrules,
        vouched=vouched if overrules or len(group) == 1 else [*vouched, group],
    )


def _exposed(reading: Reading) -> set[Card]:
    return {cards[-1] for _, cards in reading.piles() if cards}


def _in_doubt_again(game: GameState, group: tuple[Card, ...]) -> GameState:
    """So that the card which is now exposed is named by its own face."""
    cards = {other for card in group for other in game.reading.alike(card)}
    doubts = [each for each in game.reading.doubts if cards.isdisjoint(each)]
    return replace(
        game,
        reading=replace(game.reading, doubts=(*doubts, tuple(sorted(cards)))),
        vouched=[each for each in game.vouched if each != group],
    )


def _resized(known: Profile, stored: Profile) -> Profile:
    """A table of another shape may be another game, so only what errs on the safe side is kept."""
    if known.refused_runs:
        return replace(stored, runs=known.runs, refused_runs=known.refused_runs)
    return stored


def _deck_in(reading: Reading, window: Window | None) -> LearnedDeck:
    """Named for the program, since a title may say what is no business of a file on disk."""
    return LearnedDeck({}, window.program if window else "").seeing(reading)


def _sided(profile: Profile, reading: Reading) -> Profile:
    side = reading.layout.foundations_side
    return (
        replace(profile, foundations=side, is_side_guessed=False)
        if reading.tells_sides
        else profile
    )


def _uncovers_a_doubt(reading: Reading, previous: Reading) -> bool:
    return reading is not previous and any(
        len(previous.alike(cards[-1])) > 1 for _, cards in reading.piles() if cards
    )
