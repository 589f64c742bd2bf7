"""The panel folded to one line."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.geometry import Rect
from assistant.live.controls import Play
from assistant.ui.panel import wording
from assistant.ui.panel.elements import (
    SMALL,
    Box,
    Colour,
    Element,
    PanelLayout,
    PanelState,
    Text,
    WindowCommand,
)
from assistant.ui.panel.main_page import pause_button
from assistant.ui.panel.widgets import icon_button, icon_in

BAR_WIDTH, BAR_HEIGHT = 500, 30  # holds "10♥ 9♠ from column 3 onto J♣" with room to spare
WORDS_LEFT, BUTTONS_LEFT = 158, BAR_WIDTH - 84


def bar(state: PanelState) -> PanelLayout:
    return PanelLayout(BAR_WIDTH, BAR_HEIGHT, (*_outlook(state), *_words(state), *_buttons(state)))


def _outlook(state: PanelState) -> Iterator[Element]:
    headline = wording.headline(state)
    yield icon_in(_span(6, 26), headline.icon, headline.colour)
    yield Text(_span(30, WORDS_LEFT - 4), headline.words, headline.colour, is_bold=True)
    if left := wording.moves_left(state):
        yield Text(_span(102, WORDS_LEFT), f"{left} left", Colour.MUTED, SMALL)


def _words(state: PanelState) -> Iterator[Element]:
    inset = _span(WORDS_LEFT, BUTTONS_LEFT - 2)
    line = Rect.between(inset.left + 8, inset.top, inset.right - 6, inset.bottom)
    yield Box(inset, Colour.INSET)
    if state.status.is_playing:
        yield Text(line, wording.idle_text(state))
    elif moves := wording.moves(state):
        yield Text(line, wording.shortened(moves[0]))
    else:
        note = "" if state.is_paused else state.status.note
        yield Text(line, note or wording.idle_text(state), Colour.MUTED, SMALL)


def _buttons(state: PanelState) -> Iterator[Element]:
    pause, play, unfold = (Rect(BUTTONS_LEFT + 27 * n, 2, 26, 26) for n in range(3))
    yield from pause_button(pause, state)
    yield from icon_button(
        play, "Play this move", "step", Play() if wording.can_play(state) else None
    )
    yield from icon_button(unfold, "Unfold", "unfold", WindowCommand.UNFOLD)


def _span(left: int, right: int) -> Rect:
    return Rect.between(left, 4, right, BAR_HEIGHT - 4)
