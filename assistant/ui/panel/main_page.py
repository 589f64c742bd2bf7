"""The page that is open while the player plays. Each thing has its slot, so nothing shifts."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.game import Variant
from assistant.geometry import Rect
from assistant.hints.comments import counted, shortened
from assistant.hints.hint import Level
from assistant.live.controls import Action, OpenBoard, Play
from assistant.live.events import Outlook
from assistant.profiles.overrides import Overrides
from assistant.ui.panel import wording
from assistant.ui.panel.elements import (
    HEADLINE,
    HEIGHT,
    LARGE,
    MARGIN,
    PLAIN,
    SMALL,
    WIDTH,
    Align,
    Box,
    Button,
    Colour,
    Element,
    Page,
    PanelLayout,
    PanelState,
    Text,
)
from assistant.ui.panel.widgets import (
    header,
    icon_button,
    icon_in,
    link,
    padded,
    push_button,
    row,
    switch,
)

TITLE = "FreeCell Assistant"
LEVEL_NAMES = {
    Level.STATUS: "Status only",
    Level.LOSING: "Losing moves",
    Level.CARD: "Which card",
    Level.MOVE: "The move",
    Level.THREE: "Next three",
}
PEEK = "Peek at a marked card (hold the {} button on it), then tell me."
NO_PEEK = "If you know what a marked card is, tell me."
BLOCKING = "Hints rest while this panel covers the cards. Fold it, or move off it, to go on."

LONG_NOTE = 170  # characters: more do not fit their slot in plain type

OUTLOOK, ADVICE, NOTE = row(38, 30), row(72, 84), row(160, 80)
COMPACT_NOTE, COMPACT_HEIGHT = row(68, 60), 136


def main_page(state: PanelState) -> PanelLayout:
    progress, game = wording.progress(state), state.status.rules.game
    title = TITLE if game is Variant.FREECELL else game.full_name
    elements = (
        *header("" if progress else title),
        Text(Rect(32, 1, 152, 30), progress, Colour.GOLD, SMALL),
        *push_button(Rect(WIDTH - 114, 5, 52, 22), "Goal", Page.GOAL),
        *_outlook(state),
        *_advice(state),
        *_note(state),
        *_buttons(state),
    )
    return PanelLayout(WIDTH, HEIGHT, elements)


def compact_page(state: PanelState) -> PanelLayout:
    """Until a game is first seen."""
    note = Text(COMPACT_NOTE, state.status.note or wording.idle_text(state), Colour.MUTED, SMALL)
    return PanelLayout(WIDTH, COMPACT_HEIGHT, (*header(TITLE), *_outlook(state), note))


def _outlook(state: PanelState) -> Iterator[Element]:
    headline = wording.headline(state)
    yield icon_in(Rect(MARGIN, OUTLOOK.top, 22, OUTLOOK.height), headline.icon, headline.colour, 22)
    count = wording.count(state)
    place = padded(OUTLOOK, 30, 96 if count else 0)
    yield Text(place, headline.words, headline.colour, HEADLINE, is_bold=True)
    yield Text(padded(_band(OUTLOOK, 6, 18), 184), count, Colour.MUTED, align=Align.RIGHT)


def _advice(state: PanelState) -> Iterator[Element]:
    yield Box(ADVICE, Colour.INSET)
    inside, moves = padded(ADVICE, 10, 8), wording.moves(state)
    if state.status.is_playing and not state.is_paused:
        yield Text(inside, f"The assistant is playing.\n{wording.TO_STOP}", size=LARGE)
    elif state.status.suspect and not state.is_paused:
        yield from _question(inside, state.status.suspect, state.status.rules.game)
    elif not moves:
        yield Text(
            inside, BLOCKING if state.is_blocking else wording.idle_text(state), Colour.MUTED
        )
    elif state.level is Level.THREE:
        yield from _numbered(inside, moves, wording.reason(state))
    elif reason := wording.reason(state):
        yield Text(_band(inside, 6, 40), moves[0], size=LARGE, is_bold=True)
        yield Text(_band(inside, 44, 34), reason, Colour.MUTED)
    else:
        yield Text(inside, moves[0], size=LARGE, is_bold=True)


def _question(inside: Rect, suspect: Variant, believed: Variant) -> Iterator[Element]:
    yield Text(_band(inside, 6, 34), "Which of these is the app playing?")
    for number, game in enumerate((suspect, believed)):
        place = Rect(inside.left + 132 * number, inside.top + 44, 126, 30)
        yield from push_button(place, game.full_name, Overrides(game=game))


def _numbered(inside: Rect, moves: tuple[str, ...], reason: str) -> Iterator[Element]:
    yield Text(padded(_band(inside, 20, 26), 21), reason, Colour.MUTED, SMALL)
    for number, (move, top) in enumerate(zip(moves, (3, 46, 64), strict=False), 1):
        line = _band(inside, top, 17)
        disc = Rect(line.left - 1, line.top, 16, 16)
        yield Box(disc, Colour.GOLD if number == 1 else Colour.MUTED, radius=8)
        yield Text(disc, str(number), Colour.INSET, SMALL, is_bold=True, align=Align.CENTRE)
        yield Text(padded(line, 21), shortened(move))


def _note(state: PanelState) -> Iterator[Element]:
    """A note and a doubt share the slot. With neither, it has remarks or hotkeys."""
    note = wording.note(state)
    doubted = wording.doubted(state) if state.status.board else 0
    doubt = f"{counted(doubted, 'card')} in doubt."
    remarks = "\n".join(wording.remarks(state))
    if (note or remarks) and doubted:
        yield Text(_band(NOTE, 0, 58), note or remarks, size=SMALL)
        yield from _doubt_link(_band(NOTE, 58, 20), f"{doubt} Tell me if you know.")
    elif doubted:
        advice = PEEK.format(button) if (button := state.status.peek_button) else NO_PEEK
        yield from _doubt_link(_band(NOTE, 4, 70), f"{doubt} {advice}")
    elif note:
        yield Text(NOTE, note, size=SMALL if len(note) > LONG_NOTE else PLAIN)
    elif remarks:
        yield Text(padded(NOTE, 10, 10), remarks)
    else:
        yield from _hotkey_list(state)


def _doubt_link(place: Rect, words: str) -> Iterator[Element]:
    yield Box(place, Colour.DEEP_BLUE)
    yield icon_in(Rect(place.left, place.top, 30, place.height), "doubt", Colour.BLUE, 14)
    yield Text(padded(place, 30, 18), words, size=SMALL)
    yield icon_in(Rect(place.right - 20, place.top, 18, place.height), "onward", Colour.BLUE, 12)
    yield Button(place, "In doubt", Page.CARDS)


def _hotkey_list(state: PanelState) -> Iterator[Element]:
    hotkeys = [(name, state.settings.hotkeys.get(a)) for a, name in wording.HOTKEY_NAMES.items()]
    for top, (name, keys) in zip((2, 21, 40, 59), (h for h in hotkeys if h[1]), strict=False):
        line = padded(_band(NOTE, top, 19), 10, 10)
        yield Text(line, name, Colour.MUTED, SMALL)
        yield Text(padded(line, 130), keys or "", Colour.MUTED, SMALL, align=Align.RIGHT)


def _buttons(state: PanelState) -> Iterator[Element]:
    levels = [(name, level, level is state.settings.level) for level, name in LEVEL_NAMES.items()]
    yield from switch(row(244, 34), levels)
    pause, can_play = Rect(MARGIN, 286, 34, 30), wording.can_play(state)
    yield Box(pause, Colour.BUTTON)
    yield from pause_button(pause, state)
    play, finish = (Play(), Play(to_the_end=True)) if can_play else (None, None)
    yield from push_button(Rect(52, 286, 115, 30), "Play this move", play, Colour.GOLD)
    yield from push_button(Rect(173, 286, 115, 30), "Finish the game", finish)
    hint = Action.HINT if wording.can_hint(state) else None
    board = OpenBoard() if state.status.board else None
    fill = Colour.GOLD if state.status.outlook in (Outlook.WON, Outlook.LOST) else Colour.BUTTON
    yield from push_button(Rect(MARGIN, 322, 70, 30), "Hint", hint)
    yield from push_button(Rect(88, 322, 118, 30), "Analysis board", board)
    yield from push_button(Rect(212, 322, 76, 30), "Review", OpenBoard(reviews=True), fill)
    yield from link(Rect(MARGIN, 357, 136, 24), "Rules and keys", "sliders", Page.RULES)
    cards = Page.CARDS if state.status.board else None
    yield from link(Rect(168, 357, 120, 24), "Correct a card", "card", cards)


def pause_button(place: Rect, state: PanelState) -> Iterator[Element]:
    name, icon = ("Resume", "resume") if state.is_paused else ("Pause", "pause")
    return icon_button(place, name, icon, Action.PAUSE)


def _band(place: Rect, down: int, height: int) -> Rect:
    return Rect(place.left, place.top + down, place.width, height)
