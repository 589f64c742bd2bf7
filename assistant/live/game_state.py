"""All that is known of the game on screen, and how the next picture changes that."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, dropwhile

from assistant.analysis.doubts import Doubts
from assistant.analysis.history import History, Pressed
from assistant.analysis.plan import Step
from assistant.desktop.protocols import ANALYSIS_TITLE, Window, Windows
from assistant.game import Board, Card, Rank
from assistant.geometry import Side
from assistant.profiles.learning import Outcome, learned
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import Profile, Source
from assistant.profiles.refusals import (
    Attempt,
    Fault,
    TopRow,
    Way,
    is_unproven,
    misread_card,
    next_way,
)
from assistant.profiles.variants import named_in
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.evidence.memory import is_same_game
from assistant.vision.first_sight import read_picture
from assistant.vision.picture import Picture
from assistant.vision.reading import Cause, NoBoard, Reading
from assistant.vision.tracking.corrections import corrected
from assistant.vision.tracking.lenient import track_leniently
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track

ProfileFinder = Callable[[Window | None], Profile]

OFF_CENTRE = 12  # pixels: a toolkit may centre its dialog without allowing for the frames

TOP_ROW_UNSEEN = NoBoard(
    Cause.TOP_ROW_UNSEEN,
    "the cells and foundations cannot be seen",
    "Show them, or move a card there.",
)
OUT_OF_SIGHT = NoBoard(
    Cause.CUT_OFF,
    "the end of a column is out of view",
    "Make the window taller, or move what covers it.",
)


@dataclass(frozen=True, slots=True)
class GameState:
    reading: Reading
    templates: CardTemplates
    window: Window | None
    profile: Profile  # with what has been learned; it gives the rules
    deck: LearnedDeck | None  # the cards that have been certain since first sight, if to be trusted
    is_taught: bool = False  # the player had to teach this deck, so the nets may misread it
    unverified: Doubts = ()  # settled by a word or a peek, and checked as the cards are uncovered
    history: History = field(default_factory=History)
    refused: tuple[Attempt, ...] = ()  # on this board

    @property
    def board(self) -> Board:
        return self.reading.board

    @property
    def moves_used(self) -> int:
        """Moves that were not seen count as one, so it errs towards having moves to spare."""
        return len(self.history.entries)

    @property
    def top_row(self) -> TopRow:
        reading = self.reading
        return TopRow(reading.layout.foundations_side, reading.tells_sides, reading.suits_at_home)

    def way_for(self, step: Step) -> Way | None:
        """How to try this move next. None if no way is left."""
        return next_way(self.profile, step, self.top_row, self.refused)

    def is_unproven(self, step: Step) -> bool:
        """Whether the app may well refuse this move."""
        is_open = is_unproven(self.profile, step, self.top_row, self.reading.doubts)
        return is_open or bool(self.refused)

    def learning_from(
        self, attempt: Attempt | None, *, by_hand: bool, at_once: bool, pressed: Pressed
    ) -> tuple[GameState, Outcome]:
        """With its board added to its history, as `History.after` does that."""
        is_new = self.board != self.history.board
        history, went_on = self.history.after(
            self.board,
            self.reading.doubts,
            self.profile.rules,
            by_hand=by_hand,
            at_once=at_once,
            pressed=pressed,
        )
        turns = history.turns if went_on else ()
        board, doubts = self.board if is_new else None, (*self.reading.doubts, *self.unverified)
        outcome = Outcome(
            attempt, board, turns, self.top_row, not history.entries, self.refused, doubts
        )
        refused = () if is_new else (*self.refused, attempt) if attempt else self.refused
        profile = learned(self.profile, outcome)
        game = replace(self, profile=profile, history=history, refused=refused)
        if attempt and outcome.is_refusal and outcome.cause(self.profile) is Fault.MISREAD_CARD:
            return _with_another_name(game, attempt.step, doubts), outcome
        return game, outcome

    def is_in_view(self, windows: Windows) -> bool:
        """Whether its window is where it was, with no other over the piles that held cards.

        A smaller one that is centred on it, or lies wholly on it, is a dialog of its own.
        """
        if not (was := self.window):
            return False
        found = (windows.at(place.centre) for place, cards in self.reading.piles() if cards)
        others = [
            now for now in found if not now or (now.handle, now.area) != (was.handle, was.area)
        ]
        return all(now and is_a_dialog_on(was, now) for now in others) and not (
            others and self.is_closed(windows)
        )

    def is_covered(self, windows: Windows) -> bool:
        """Whether another program lies over most of its piles, or an analysis board over any."""
        area, program = self.reading.area, self.window and self.window.program

        def covers(window: Window) -> bool:
            part = window.area & area
            share = part.width * part.height / (area.width * area.height)
            is_analysis = window.title.startswith(ANALYSIS_TITLE)
            return share > 0 if is_analysis else share > 1 / 2 and window.program != program

        upwards = dropwhile(lambda other: not is_same_window(self.window, other), windows.listed())
        return any(map(covers, upwards))

    def is_closed(self, windows: Windows) -> bool:
        return bool(self.window) and not any(
            is_same_window(self.window, w) for w in windows.listed()
        )


def is_same_window(window: Window | None, other: Window | None) -> bool:
    """The bare desktop is no window, whatever its wallpaper shows."""
    return window is not None and other is not None and window.handle == other.handle


def is_a_dialog_on(game: Window, other: Window) -> bool:
    size, whole = (window.area.width * window.area.height for window in (other, game))
    is_centred = abs(other.area.centre.x - game.area.centre.x) <= OFF_CENTRE
    if is_centred and other.area.centre in game.area and other.area.width < game.area.width:
        return size < whole  # on a small game it may stick out
    return other.area & game.area == other.area and 2 * size < whole


def without_analysis_boards(picture: Picture, windows: Sequence[Window]) -> Picture:
    """Black wherever one shows. It holds a whole game, but not the one that is being played."""
    if not any(window.title.startswith(ANALYSIS_TITLE) for window in windows):
        return picture
    rest = picture.copy()
    for window in windows:
        place = window.area.slices
        rest[place] = 0 if window.title.startswith(ANALYSIS_TITLE) else picture[place]
    return rest


def tracked(picture: Picture, known: GameState) -> GameState | None:
    """By templates. None calls for first sight."""
    side = known.profile.foundations.value
    if side and side is not known.reading.layout.foundations_side:
        if any(known.board.cells) or any(known.board.foundations):
            return None  # what lies in the top row has to be read again
        layout = replace(known.reading.layout, foundations_side=side)
        known = replace(known, reading=replace(known.reading, layout=layout))
    knowledge = known.reading, known.templates
    if not (seen := (plain := track(picture, *knowledge)) or track_leniently(picture, *knowledge)):
        return None
    uncovered = _exposed(seen) - _exposed(known.reading)
    if due := next((group for group in known.unverified if uncovered.intersection(group)), None):
        return tracked(picture, _in_doubt_again(known, due))
    if not side and any(card and card.rank is Rank.ACE for card in seen.board.cells):
        return None  # what we took for the cells may be the foundations
    if known.is_taught and _uncovers_a_doubt(seen, known.reading):
        return None  # tracking has asked the nets, and only first sight asks the taught deck
    templates = known.templates.improved(seen, known.reading)
    deck = known.deck.seeing(seen) if known.deck and plain else known.deck  # never a tinted card
    return replace(known, reading=seen, templates=templates, deck=deck)


def retitled(
    game: GameState, known: GameState, windows: Windows, profile_of: ProfileFinder
) -> GameState:
    """A new deal that was tracked may be of another game, with the same cards on the same table."""
    if game.board == known.board or is_same_game(game.reading, known.reading) or not game.window:
        return game
    window = next((each for each in windows.listed() if is_same_window(each, game.window)), None)
    if not window or named_in(window.title) == named_in(game.window.title):
        return game
    return replace(game, window=window, profile=profile_of(window))


def first_sight(
    picture: Picture,
    known: GameState | None,
    windows: Windows,
    profile_of: ProfileFinder,
    decks: Sequence[LearnedDeck],
    read: Callable[..., Reading | NoBoard] = read_picture,
    guesses_sides: bool = False,
) -> GameState | NoBoard:
    """Aces alone at the left may be at home or in cells. The guess is home, where apps put them."""
    previous = known and known.reading
    if known and known.deck and known.deck.taught:
        decks = [known.deck, *decks]  # a correction holds before it is saved, and if it cannot be
    seen = read(picture, previous=previous, decks=decks)
    if isinstance(seen, Reading) and not seen.layout.is_top_row_seen:
        return TOP_ROW_UNSEEN
    if isinstance(seen, Reading):
        # An empty place could be under another window, but a card that was read is not.
        layout, point = seen.layout, min(seen.shown().values(), key=lambda part: part.top).centre
    elif seen.layout:
        layout, point = seen.layout, seen.layout.columns[0].centre
    else:
        return seen

    profile = profile_of(window := windows.at(point))
    # One window may show several apps in turn, as a browser does.
    if known and is_same_window(window, known.window) and profile.name == known.profile.name:
        is_same_table = layout.resembles(known.reading.layout)
        profile = known.profile if is_same_table else _on_another_table(known.profile, profile)
    if guesses_sides and isinstance(seen, NoBoard) and not profile.foundations.value:
        profile = profile.believing(Overrides(foundations=Side.LEFT), Source.LEARNED, is_sure=False)
    side = profile.foundations.value
    if side and (isinstance(seen, NoBoard) or layout.foundations_side is not side):
        seen = read(picture, previous=previous, foundations=side, decks=decks)
    if isinstance(seen, NoBoard):
        return seen
    if not seen.layout.is_top_row_seen:
        return TOP_ROW_UNSEEN
    if seen.out_of_sight:
        return OUT_OF_SIGHT  # such a card could be neither tracked nor pointed at

    deck = _deck_in(seen, window)
    is_taught = any(each.taught and each.resembles(deck) for each in decks)
    # Nets that confuse this deck's ranks may be wrong where they are sure, and that must not last.
    is_sound = is_taught or all(len({card.rank for card in group}) == 1 for group in seen.doubts)
    templates, kept = CardTemplates.cut_from(seen), deck if is_sound else None
    game = GameState(seen, templates, window, profile, kept, is_taught)
    if not known:
        return game
    unverified = known.unverified if is_same_game(seen, known.reading) else ()
    return replace(game, unverified=unverified, history=known.history, refused=known.refused)


def with_correction(game: GameState, seen: Card, truth: Card) -> GameState:
    """Settling a doubt adds to the deck. Overruling the reading makes it a taught one."""
    reading = corrected(game.reading, seen, truth)
    group = next((each for each in game.unverified if seen in each), game.reading.alike(seen))
    overrules = truth not in group
    if overrules:
        deck: LearnedDeck | None = replace(_deck_in(reading, game.window), taught=True)
    else:
        deck = game.deck and game.deck.seeing(reading)
    at_home = game.templates.improved(reading, game.reading).templates
    unverified = [each for each in game.unverified if not {seen, truth} & set(each)]
    return replace(
        game,
        reading=reading,
        templates=CardTemplates({**at_home, **CardTemplates.cut_from(reading).templates}),
        deck=deck,
        is_taught=game.is_taught or overrules,
        unverified=unverified if overrules or len(group) == 1 else [*unverified, group],
        history=game.history.renamed({seen: truth, truth: seen}),
    )


def _with_another_name(game: GameState, refused: Step, doubts: Doubts) -> GameState:
    """For the card that would explain this refusal. It is only a guess, so no deck learns of it."""
    names = misread_card(refused, doubts, game.profile.rules)
    assert names
    planned, truth = names
    places = ((*chain(*board.columns), *board.cells) for board in (refused.board, game.board))
    seen = dict(zip(*places, strict=True))[planned]
    assert seen
    return replace(with_correction(game, seen, truth), deck=None, is_taught=game.is_taught)


def _exposed(reading: Reading) -> set[Card]:
    return {cards[-1] for _, cards in reading.piles() if cards}


def _in_doubt_again(game: GameState, group: tuple[Card, ...]) -> GameState:
    """So that the card which is now exposed is named by its own face."""
    cards = {other for card in group for other in game.reading.alike(card)}
    doubts = [each for each in game.reading.doubts if cards.isdisjoint(each)]
    return replace(
        game,
        reading=replace(game.reading, doubts=(*doubts, tuple(sorted(cards)))),
        unverified=[each for each in game.unverified if each != group],
    )


def _on_another_table(known: Profile, stored: Profile) -> Profile:
    """A table of another shape may be another game, so only what errs on the safe side is kept."""
    if known.refused_runs:
        return replace(stored, runs=known.runs, refused_runs=known.refused_runs)
    return stored


def _deck_in(reading: Reading, window: Window | None) -> LearnedDeck:
    """Named for the program, since a title may say what is no business of a file on disk."""
    return LearnedDeck({}, window.program if window else "").seeing(reading)


def _uncovers_a_doubt(reading: Reading, previous: Reading) -> bool:
    return reading is not previous and any(
        len(previous.alike(cards[-1])) > 1 for _, cards in reading.piles() if cards
    )
