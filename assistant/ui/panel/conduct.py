"""How the panel behaves: what it shows, where it goes, and what its buttons do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from assistant.game import Card
from assistant.geometry import Point, Rect
from assistant.hints.hint import Level
from assistant.live.controls import Action, Controls, Correction, Play
from assistant.live.events import Outlook, Status
from assistant.profiles.overrides import Overrides
from assistant.ui.panel.bar import bar
from assistant.ui.panel.cards_page import cards_page
from assistant.ui.panel.main_page import compact_page, main_page
from assistant.ui.panel.parking import Berth, Site, Size, park, pulled_onto
from assistant.ui.panel.rules_page import rules_page
from assistant.ui.panel.sheet import Command, Order, Page, Sheet, View

PAGES = {Page.MAIN: main_page, Page.RULES: rules_page, Page.CARDS: cards_page}


class Presenter(NamedTuple):
    sheet: Sheet
    place: Rect


class Conduct:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._page = Page.MAIN
        self._picked: Card | None = None
        self._has_seen_a_game = False
        self._was_folded = controls.settings.is_folded
        self._wants_to_open = False
        self._berth: Berth | None = None
        self._over_the_cards: Rect | None = None  # where it was opened for lack of room

    def arrange(self, status: Status, monitors: Sequence[Rect], scale: float) -> Presenter | None:
        """What to show now, if there is room for anything."""
        if self._is_folded_twice():
            self.obey(Order.UNFOLD)
        settings, last = self._controls.settings, self._berth
        self._notice(status, settings.is_folded)
        opened, folded = self._sheets(status)
        size = _size(opened, scale)
        if not self._over_the_cards:
            site = Site(status.ground, monitors, settings.corner)
            wanted = None if settings.is_folded else size
            self._berth = park(site, wanted, _size(folded, scale), self._berth)
        if self._wants_to_open and last and (self._berth is None or self._berth.is_folded):
            # Its right end stays put, so the pointer that unfolded it is still on it.
            self._berth, place = last, Rect(last.place.right - size.width, last.place.top, *size)
            self._block(pulled_onto(monitors, place))
        self._wants_to_open = False
        if self._over_the_cards:
            return Presenter(self._sheets(status)[0], self._over_the_cards)
        if self._berth is None:
            return None
        return Presenter(folded if self._berth.is_folded else opened, self._berth.place)

    def obey(self, command: Command) -> None:
        match command:
            case Page():
                self._page, self._picked = command, None
            case Card():
                self._picked = command
            case Level():
                self._controls.change(level=command)
            case Action():
                self._controls.act(command)
            case Order.QUIT:
                self._controls.quit()
            case Order.FOLD if self._over_the_cards:
                self.step_back()
            case Order.FOLD | Order.UNFOLD:
                self._wants_to_open = command is Order.UNFOLD
                self._controls.change(is_folded=command is Order.FOLD)
            case Play():
                self.step_back()
                self._controls.ask(command)
            case Correction() | Overrides():
                self._picked = None
                self._controls.ask(command)

    def drop(self, corner: Point) -> None:
        self.step_back()
        self._berth = None
        self._controls.change(corner=corner)

    def step_back(self) -> None:
        """Off the cards, if it was opened over them."""
        if self._over_the_cards:
            self._page, self._picked = Page.MAIN, None
            self._block(None)

    def _is_folded_twice(self) -> bool:
        """The hotkey asks to fold it, though it has folded for lack of room. So it means unfold."""
        is_asked = self._controls.settings.is_folded and not self._was_folded
        return bool(is_asked and self._berth and self._berth.is_folded and not self._over_the_cards)

    def _block(self, place: Rect | None) -> None:
        self._over_the_cards = place
        self._controls.is_view_blocked = place is not None

    def _notice(self, status: Status, is_folded: bool) -> None:
        """Forgets the berth whenever the panel is to be parked afresh."""
        if is_folded or status.is_playing:
            self.step_back()
        if is_folded != self._was_folded or self._wants_to_open:
            self._wants_to_open, self._was_folded, self._berth = not is_folded, is_folded, None
        if not self._has_seen_a_game and (status.board or status.outlook is not Outlook.WAITING):
            self._has_seen_a_game, self._berth = True, None

    def _sheets(self, status: Status) -> tuple[Sheet, Sheet]:
        """Open and folded."""
        settings, is_paused = self._controls.settings, self._controls.is_paused
        is_blocking = self._over_the_cards is not None
        view = View(status, settings, is_paused, is_blocking, self._page, self._picked)
        page = PAGES[self._page] if self._has_seen_a_game or is_paused else compact_page
        return page(view), bar(view)


def _size(sheet: Sheet, scale: float) -> Size:
    return Size(round(sheet.width * scale), round(sheet.height * scale))
