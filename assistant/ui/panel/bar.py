"""The panel folded to a strip."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.geometry import Rect
from assistant.hints.comments import ONLY_ONE, shortened
from assistant.live.controls import Action, OpenBoard, Play
from assistant.live.events import Outlook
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

BAR_WIDTH, BAR_HEIGHT = 580, 30  # holds two lines: a move, and its reason
WORDS_LEFT, BUTTON_PITCH = 142, 27
BUTTONS_LEFT = BAR_WIDTH - 4 * BUTTON_PITCH - 3


def bar(state: PanelState) -> PanelLayout:
    """While moving the mouse would stop the play, no button could be reached, so it has none."""
    if state.has_buttons and not state.status.is_playing:
        rest = (*_words(state, BUTTONS_LEFT - 2), *_buttons(state))
    else:
        rest = tuple(_words(state, BAR_WIDTH - 6))
    return PanelLayout(BAR_WIDTH, BAR_HEIGHT, (*_outlook(state), *rest))


def _outlook(state: PanelState) -> Iterator[Element]:
    headline, place = wording.headline(state), _span(30, WORDS_LEFT - 2)
    yield icon_in(_span(6, 26), headline.icon, headline.colour)
    if count := wording.count_in_short(state):
        place, lower = _halves(place)
        yield Text(lower, count, Colour.TEXT, SMALL)
    yield Text(place, headline.words, headline.colour, is_bold=True)


def _words(state: PanelState, right: int) -> Iterator[Element]:
    yield Box(_span(WORDS_LEFT, right), Colour.INSET)
    place, remarks = _span(WORDS_LEFT + 8, right - 6), wording.remarks(state)
    if state.status.is_playing:
        yield Text(place, wording.idle_text(state))
    elif moves := wording.moves(state):
        is_only_move = ONLY_ONE in remarks
        if second := ONLY_ONE if is_only_move else wording.reason(state):
            place, lower = _halves(place)
            yield Text(lower, second, Colour.MUTED, SMALL)
        yield Text(place, shortened(moves[0]))
    else:
        note = "" if state.is_paused else wording.note(state) or "\n".join(remarks)
        yield Text(place, note or wording.idle_text(state), Colour.MUTED, SMALL)


def _buttons(state: PanelState) -> Iterator[Element]:
    pause, hint, play, unfold = (Rect(BUTTONS_LEFT + BUTTON_PITCH * n, 2, 26, 26) for n in range(4))
    yield from pause_button(pause, state)
    if state.status.outlook in (Outlook.WON, Outlook.LOST):
        yield from icon_button(hint, "Review", "search", OpenBoard(reviews=True))
    else:
        yield from icon_button(
            hint, "Hint", "bulb", Action.HINT if wording.can_hint(state) else None
        )
    yield from icon_button(
        play, "Play this move", "step", Play() if wording.can_play(state) else None
    )
    yield from icon_button(unfold, "Unfold", "unfold", WindowCommand.UNFOLD)


def _span(left: int, right: int) -> Rect:
    return Rect.between(left, 1, right, BAR_HEIGHT - 1)


def _halves(place: Rect) -> tuple[Rect, Rect]:
    upper = Rect(place.left, place.top, place.width, place.height // 2)
    return upper, upper.moved(0, upper.height - 1)
