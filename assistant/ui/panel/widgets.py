"""The header and the kinds of button that the pages share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from assistant.geometry import Rect
from assistant.ui.panel.elements import (
    HEADER_HEIGHT,
    INNER_WIDTH,
    MARGIN,
    PLAIN,
    SMALL,
    WIDTH,
    Align,
    Box,
    Button,
    Colour,
    Command,
    Element,
    Icon,
    Page,
    Text,
    WindowCommand,
)

ICON_SIDE = 16


def row(top: int, height: int) -> Rect:
    return Rect(MARGIN, top, INNER_WIDTH, height)


def padded(place: Rect, left: int, right: int = 0) -> Rect:
    return Rect(place.left + left, place.top, place.width - left - right, place.height)


def icon_in(place: Rect, name: str, colour: Colour, side: int = ICON_SIDE) -> Icon:
    x, y = place.centre
    return Icon(Rect(x - side // 2, y - side // 2, side, side), name, colour)


def header(title: str, back: Page | None = None) -> Iterator[Element]:
    yield Box(Rect(0, 0, WIDTH, HEADER_HEIGHT), Colour.HEADER, radius=0)
    first = Rect(4, 3, 26, 26)
    yield from icon_button(first, "Back", "back", back) if back else grip(first)
    yield Text(Rect(32, 0, 200, HEADER_HEIGHT), title, is_bold=True)
    yield from icon_button(Rect(WIDTH - 58, 3, 26, 26), "Fold", "fold", WindowCommand.FOLD)
    closing = Page.MAIN if back else WindowCommand.QUIT  # an inner page closes only itself
    yield from icon_button(Rect(WIDTH - 30, 3, 26, 26), "Close", "close", closing)


def grip(place: Rect) -> Iterator[Element]:
    yield icon_in(place, "grip", Colour.FAINT)


def icon_button(place: Rect, name: str, icon: str, command: Command | None) -> Iterator[Element]:
    """With no command, a button is greyed out."""
    yield icon_in(place, icon, Colour.FAINT if command is None else Colour.TEXT)
    if command is not None:
        yield Button(place, name, command)


def push_button(
    place: Rect, name: str, command: Command | None, fill: Colour = Colour.BUTTON
) -> Iterator[Element]:
    if command is None:
        yield Box(place, Colour.HEADER)
        yield Text(place, name, Colour.FAINT, align=Align.CENTRE)
    else:
        yield Box(place, fill)
        yield Text(
            place, name, Colour.INSET if fill is Colour.GOLD else Colour.TEXT, align=Align.CENTRE
        )
        yield Button(place, name, command)


def link(place: Rect, name: str, icon: str, command: Command | None) -> Iterator[Element]:
    colour = Colour.FAINT if command is None else Colour.MUTED
    yield icon_in(Rect(place.left, place.top, 24, place.height), icon, colour)
    yield Text(padded(place, 26), name, colour, PLAIN)
    if command is not None:
        yield Button(place, name, command)


def switch(place: Rect, choices: Sequence[tuple[str, Command, bool]]) -> Iterator[Element]:
    """A row of choices: the name of each, what it does, and whether it is the present one."""
    yield Box(place, Colour.INSET)
    edges = [place.left + place.width * n // len(choices) for n in range(len(choices) + 1)]
    for (name, command, is_chosen), left, right in zip(choices, edges, edges[1:], strict=False):
        part = Rect.between(left, place.top, right, place.bottom)
        if is_chosen:
            yield Box(part, Colour.EDGE)
        yield Text(
            padded(part, 2, 2),
            name,
            Colour.TEXT if is_chosen else Colour.MUTED,
            SMALL,
            align=Align.CENTRE,
        )
        yield Button(part, name, command)
