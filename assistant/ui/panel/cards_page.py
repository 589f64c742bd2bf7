"""The page where the player picks a card as it was read, and says what it really is."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.game import CELLS, COLUMNS, Board, Card, Pile
from assistant.geometry import Rect
from assistant.live.controls import Correction
from assistant.ui.panel.elements import (
    HEIGHT,
    SMALL,
    WIDTH,
    Align,
    Box,
    Button,
    Colour,
    Command,
    Element,
    Page,
    PanelLayout,
    PanelState,
    Text,
)
from assistant.ui.panel.widgets import header, icon_in, padded, row

TITLE = "Correct a card"
PROMPT = row(36, 34)
CELLS_TOP, COLUMNS_TOP, BOTTOM = 86, 126, HEIGHT - 8
LEFT, PITCH, CARD_WIDTH, CARD_HEIGHT = 7, 36, 34, 22
CHOICE_PITCH, CHOICE_HEIGHT = 70, 22
LABEL_HEIGHT = 15


def cards_page(state: PanelState) -> PanelLayout:
    board, doubts = state.status.board, state.status.doubts
    if board is None:
        note = Text(row(36, 260), "There is no board to correct.", Colour.MUTED, align=Align.CENTRE)
        elements = (*header(TITLE, back=Page.MAIN), note)
    elif state.picked in _in_play(board) and state.picked:
        group = next((group for group in doubts if state.picked in group), ())
        elements = (*header(TITLE, back=Page.CARDS), *_choices(board, state.picked, group))
    else:
        doubted = {card for group in doubts for card in group}
        elements = (*header(TITLE, back=Page.MAIN), *_board(board, doubted))
    return PanelLayout(WIDTH, HEIGHT, elements)


def _board(board: Board, doubted: set[Card]) -> Iterator[Element]:
    which = "one in doubt (marked ?), or any that is wrong" if doubted else "any that is wrong"
    yield Text(PROMPT, f"The cards as they were read. Choose {which}.", Colour.MUTED, SMALL)
    yield from (_label(pile, CELLS_TOP) for pile in CELLS)
    yield from (_label(pile, COLUMNS_TOP) for pile in COLUMNS)
    for number, card in enumerate(board.cells):
        place = Rect(LEFT + PITCH * number, CELLS_TOP, CARD_WIDTH, CARD_HEIGHT - 2)
        yield from (
            _card_as_read(place, card, doubted) if card else [Box(place, Colour.INSET, radius=3)]
        )
    yield Text(padded(row(CELLS_TOP, CARD_HEIGHT - 2), 4 * PITCH), "Cells", Colour.MUTED, SMALL)
    step = min(CARD_HEIGHT, (BOTTOM - COLUMNS_TOP) // max(1, *map(len, board.columns)))
    for number, column in enumerate(board.columns):
        first = Rect(LEFT + PITCH * number, COLUMNS_TOP, CARD_WIDTH, step - 1)
        yield Box(first, Colour.INSET, radius=3)
        for depth, card in enumerate(column):
            place = Rect(first.left, first.top + step * depth, first.width, first.height)
            yield from _card_as_read(place, card, doubted)


def _label(pile: Pile, above: int) -> Text:
    place = Rect(LEFT + PITCH * pile.index, above - LABEL_HEIGHT, CARD_WIDTH, LABEL_HEIGHT)
    return Text(place, pile.value, Colour.MUTED, SMALL, align=Align.CENTRE)


def _card_as_read(place: Rect, card: Card, doubted: set[Card]) -> Iterator[Element]:
    yield from _card_button(place, card, card, is_marked=card in doubted)
    if card in doubted:
        tag = Rect(place.right - 8, place.top - 2, 10, 10)
        yield Box(tag.grown(1), Colour.INSET, radius=3)
        yield icon_in(tag, "doubt", Colour.BLUE, 10)


def _choices(board: Board, seen: Card, group: tuple[Card, ...]) -> Iterator[Element]:
    prompt = f"What is the card that was read as {seen.name}? Choose {seen.name} if that is right."
    yield Text(PROMPT, prompt)
    for card in sorted(_in_play(board)):
        top = CELLS_TOP + CHOICE_HEIGHT * (card.rank - 1)
        place = Rect(12 + CHOICE_PITCH * card.suit, top, CHOICE_PITCH - 4, CHOICE_HEIGHT - 2)
        yield from _card_button(
            place, card, Correction(seen, card), is_marked=card in (seen, *group)
        )
        end = padded(place, place.width - 18)
        if card == seen:
            yield icon_in(end, "tick", Colour.INSET, 12)
        elif card in group:
            yield icon_in(end, "doubt", Colour.INSET, 12)


def _card_button(
    place: Rect, card: Card, command: Command, *, is_marked: bool
) -> Iterator[Element]:
    yield Box(place, Colour.BLUE if is_marked else Colour.CARD_FACE, radius=3)
    yield Text(place, card.name, Colour.INSET, SMALL, is_bold=True, align=Align.CENTRE)
    yield Button(place, card.name, command)


def _in_play(board: Board) -> set[Card]:
    return {card for pile in (board.cells, *board.columns) for card in pile if card}
