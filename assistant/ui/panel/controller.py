"""How the panel behaves: what it shows, where it goes, and what its buttons do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.hints.hint import Level
from assistant.live.controls import Action, Challenge, Controls, Correction, OpenBoard, Play
from assistant.live.events import Outlook, Status
from assistant.profiles.overrides import Overrides
from assistant.ui.panel import focus
from assistant.ui.panel.bar import bar
from assistant.ui.panel.cards_page import cards_page
from assistant.ui.panel.elements import Command, Page, PanelLayout, PanelState, WindowCommand
from assistant.ui.panel.focus import Key
from assistant.ui.panel.goal_page import goal_page
from assistant.ui.panel.main_page import compact_page, main_page
from assistant.ui.panel.placement import Placement, Size, Surroundings, place_panel, pulled_onto
from assistant.ui.panel.rules_page import rules_page

PAGES = {Page.MAIN: main_page, Page.RULES: rules_page, Page.CARDS: cards_page, Page.GOAL: goal_page}


class Arrangement(NamedTuple):
    layout: PanelLayout
    place: Rect


class PanelController:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._page = Page.MAIN
        self._picked: Card | None = None
        self._has_seen_a_game = False
        self._was_folded = controls.settings.is_folded
        self._wants_to_open = False
        self._placement: Placement | None = None
        self._over_the_cards: Rect | None = None  # where it was opened for lack of room
        self._shown: PanelLayout | None = None
        self._focus: Point | None = None  # None on a page that the keys have only just come to
        self._came_by: tuple[str, Page | None] = "", None  # the button pressed, and the page left

    def arrange(self, status: Status, monitors: Sequence[Rect], scale: float) -> Arrangement | None:
        """What to show now, if there is room for anything."""
        if status.is_playing or (self._focus and not self._controls.is_in_panel):
            self.give_back_the_keys()
        if not (arranged := self._placed(status, monitors, scale)):
            self._shown = None
            self.give_back_the_keys()
            return None
        self._shown = self._with_focus(arranged.layout)
        return arranged._replace(layout=self._shown)

    def press(self, key: Key) -> None:
        """On what was last arranged."""
        if not (self._shown and (button := self._shown.focused)):
            return
        before = self._page, self._picked
        if key is Key.PRESS:
            self.handle(button.command)
        elif key is not Key.BACK:
            self._focus = focus.stepped(self._shown, button, key).place.centre
        elif back := next((each for each in self._shown.buttons if each.name == "Back"), None):
            self.handle(back.command)
        else:
            self.give_back_the_keys()
        if before != (self._page, self._picked):
            self._focus, self._came_by = None, (button.name, before[0])

    def give_back_the_keys(self) -> None:
        if self._focus:
            self.uncover_cards()
        self._controls.is_in_panel, self._focus, self._came_by = False, None, ("", None)

    def _with_focus(self, layout: PanelLayout) -> PanelLayout:
        if not self._controls.is_in_panel:
            return layout
        if self._focus and self._shown and self._shown.height == layout.height:
            button = focus.nearest(layout, self._focus)
        elif button := focus.first_on(layout, *self._came_by):
            self._focus = button.place.centre
        return replace(layout, focused=button)

    def _placed(self, status: Status, monitors: Sequence[Rect], scale: float) -> Arrangement | None:
        if status.is_covered and not self._controls.is_paused:
            self.uncover_cards()
            return None
        if self._fold_means_unfold():
            self.handle(WindowCommand.UNFOLD)
        settings, last = self._controls.settings, self._placement
        self._follow(status, settings.is_folded)
        opened, folded = self._layouts(status)
        size = _size(opened, scale)
        if not self._over_the_cards:
            around = Surroundings(status.keep_clear, monitors, settings.corner)
            wanted = None if settings.is_folded else size
            self._placement = place_panel(around, wanted, _size(folded, scale), self._placement)
        if self._wants_to_open and last and (self._placement is None or self._placement.is_folded):
            # Its right end stays put, so the pointer that unfolded it is still on it.
            self._placement, place = (
                last,
                Rect(last.place.right - size.width, last.place.top, *size),
            )
            self._block(pulled_onto(monitors, place))
        self._wants_to_open = False
        if self._over_the_cards:
            return Arrangement(self._layouts(status)[0], self._over_the_cards)
        if self._placement is None:
            return None
        return Arrangement(folded if self._placement.is_folded else opened, self._placement.place)

    def handle(self, command: Command) -> None:
        match command:
            case Page():
                self._page, self._picked = command, None
            case Card():
                self._picked = command
            case Level():
                self._controls.change(level=command)
            case Action.HINT:
                self.uncover_cards()
                self._controls.act(command)
            case Action():
                self._controls.act(command)
            case WindowCommand.QUIT:
                self._controls.quit()
            case WindowCommand.FOLD if self._over_the_cards:
                self.uncover_cards()
            case WindowCommand.FOLD | WindowCommand.UNFOLD:
                self._wants_to_open = command is WindowCommand.UNFOLD
                self._controls.change(is_folded=command is WindowCommand.FOLD)
            case Play() | OpenBoard():
                self.uncover_cards()
                self._controls.ask(command)
            case Correction() | Overrides() | Challenge():
                self._picked = None
                self._controls.ask(command)

    def drop(self, corner: Point) -> None:
        self.uncover_cards()
        self._placement = None
        self._controls.change(corner=corner)

    def uncover_cards(self) -> None:
        """Off the cards, if it was opened over them."""
        if self._over_the_cards:
            self._page, self._picked = Page.MAIN, None
            self._block(None)

    def _fold_means_unfold(self) -> bool:
        """The hotkey asks to fold it, though it has folded for lack of room. So it means unfold."""
        is_asked = self._controls.settings.is_folded and not self._was_folded
        return bool(
            is_asked and self._placement and self._placement.is_folded and not self._over_the_cards
        )

    def _block(self, place: Rect | None) -> None:
        self._over_the_cards = place
        self._controls.is_view_blocked = place is not None

    def _follow(self, status: Status, is_folded: bool) -> None:
        """Forgets the placement whenever the panel is to be placed afresh."""
        if is_folded or status.is_playing:
            self.uncover_cards()
        if is_folded != self._was_folded or self._wants_to_open:
            self._wants_to_open, self._was_folded, self._placement = not is_folded, is_folded, None
        if not self._has_seen_a_game and (status.board or status.outlook is not Outlook.WAITING):
            self._has_seen_a_game, self._placement = True, None

    def _layouts(self, status: Status) -> tuple[PanelLayout, PanelLayout]:
        """Open and folded."""
        settings, is_paused = self._controls.settings, self._controls.is_paused
        is_blocking = self._over_the_cards is not None
        state = PanelState(
            status,
            settings,
            is_paused,
            is_blocking,
            self._page,
            self._picked,
            self._controls.challenge,
            self._controls.asked,
            self._controls.has_buttons,
        )
        page = PAGES[self._page] if self._has_seen_a_game or is_paused else compact_page
        return page(state), bar(state)


def _size(layout: PanelLayout, scale: float) -> Size:
    return Size(round(layout.width * scale), round(layout.height * scale))
