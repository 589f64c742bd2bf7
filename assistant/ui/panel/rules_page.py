"""The page where the player says how this app plays, and finds the hotkeys."""

from __future__ import annotations

from collections.abc import Iterator

from assistant.game import CELLS, Auto, Rules, Runs
from assistant.geometry import Rect, Side
from assistant.live.controls import Settings
from assistant.profiles.overrides import Overrides
from assistant.ui.panel.elements import (
    HEIGHT,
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
from assistant.ui.panel.widgets import header, icon_in, padded, push_button, row, switch
from assistant.ui.panel.wording import HOTKEY_NAMES

RUN_NAMES = {
    Runs.DOUBLING: "Empty columns double it (most apps)",
    Runs.ADDITIVE: "Empty columns add one card each",
    Runs.CLASSIC: "As in Windows 95 to XP",
    Runs.SINGLE: "One card at a time",
}
AUTO_NAMES = {Auto.NONE: "Never", Auto.SAFE: "If safe", Auto.GREEDY: "Always"}
LABEL_WIDTH = 112


def rules_page(state: PanelState) -> PanelLayout:
    elements = (
        *header("Rules and keys", back=Page.MAIN),
        *_runs(state.status.rules),
        *_cells_and_auto(state.status.rules),
        *_sides(state.status.foundations),
        *_hotkeys(state.settings),
    )
    return PanelLayout(WIDTH, HEIGHT, elements)


def _runs(rules: Rules) -> Iterator[Element]:
    yield Text(row(38, 18), "Longest run that moves at once", Colour.MUTED, SMALL)
    for number, (runs, name) in enumerate(RUN_NAMES.items()):
        line = row(57 + 21 * number, 21)
        icon, colour = ("chosen", Colour.GOLD) if runs is rules.runs else ("unchosen", Colour.FAINT)
        yield icon_in(Rect(line.left, line.top, 18, line.height), icon, colour, 14)
        yield Text(padded(line, 22), name)
        yield Button(line, name, Overrides(runs=runs))


def _cells_and_auto(rules: Rules) -> Iterator[Element]:
    cells = [(str(n), Overrides(cells=n), n == rules.cells) for n in range(len(CELLS) + 1)]
    autos = [(name, Overrides(auto=auto), auto is rules.auto) for auto, name in AUTO_NAMES.items()]
    yield Text(row(149, 24), "Free cells", Colour.MUTED, SMALL)
    yield from switch(padded(row(149, 24), LABEL_WIDTH), cells)
    yield Text(row(179, 24), "App sends home", Colour.MUTED, SMALL)
    yield from switch(padded(row(179, 24), LABEL_WIDTH), autos)


def _sides(foundations: Side) -> Iterator[Element]:
    line, cells = row(209, 24), Side.LEFT if foundations is Side.RIGHT else Side.RIGHT
    yield Text(line, f"Foundations on the {foundations}", Colour.MUTED, SMALL)
    yield from push_button(padded(line, 188), "Swap sides", Overrides(foundations=cells))


def _hotkeys(settings: Settings) -> Iterator[Element]:
    yield Box(row(240, 140), Colour.INSET)
    for number, (action, name) in enumerate(HOTKEY_NAMES.items()):
        line, keys = padded(row(243 + 15 * number, 15), 10, 10), settings.hotkeys.get(action)
        yield Text(line, name, Colour.MUTED, SMALL)
        yield Text(padded(line, 130), keys or "no key", size=SMALL, align=Align.RIGHT)
