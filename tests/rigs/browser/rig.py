"""Opens the page on a board, and asks it for the truth."""

import json
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

from assistant.game import Board, Card, Pile, Rank, Suit
from assistant.geometry import Point, Rect
from tests.rigs.browser.chromium import chromium
from tests.rigs.browser.site import Site, serving
from tests.rigs.programs import wait_until

MODES = ("pointer", "html5", "click", "library", "plain")
PAGE_SIZE = (860, 570)  # CSS pixels that the whole game needs
TOOLBARS = 90  # pixels of the window above the page
CORNER = (40, 24)
FELT = (0x3A, 0x7D, 0x1B)  # blue, green, red
FIRST_CELL, FIRST_FOUNDATION, FIRST_COLUMN = 0, 4, 8  # among the page's piles


@dataclass(frozen=True)
class BrowserGame:
    process: subprocess.Popen
    window: int
    area: Rect  # on the screen, with the browser's toolbars and without the frame
    site: Site

    def board(self):
        """The position as the page itself holds it."""
        piles = self._piles()
        heights = {pile[0].suit: len(pile) for pile in piles[FIRST_FOUNDATION:FIRST_COLUMN] if pile}
        return Board(
            tuple(piles[FIRST_COLUMN:]),
            tuple(cell[0] if cell else None for cell in piles[:FIRST_FOUNDATION]),
            tuple(heights.get(suit, 0) for suit in Suit),
        )

    def won(self):
        return self.board().is_won

    def ends_of(self, move):
        """Where on the screen to take the cards now, and where to put them."""
        report, card = self.site.latest(), self.board().moved_cards(move)[0]
        if move.target is Pile.HOME:
            homes = self._piles()[FIRST_FOUNDATION:FIRST_COLUMN]
            suits = [pile[0].suit if pile else None for pile in homes]
            target = FIRST_FOUNDATION + suits.index(card.suit if card.suit in suits else None)
        else:
            target = (FIRST_COLUMN if move.target.is_column else FIRST_CELL) + move.target.index
        left, top = self.area.left, self.area.bottom - report["height"]
        ends = report["grips"][str(card)], report["targets"][target]
        return tuple(Point(left + x, top + y) for x, y in ends)

    def _piles(self):
        return [tuple(map(Card.parse, pile)) for pile in self.site.latest()["piles"]]


@contextmanager
def browser_game(display, board, mode, zoom=1.0):
    """Enters once the cards are drawn. `zoom` is the browser's own, as Ctrl and + sets it."""
    if mode not in MODES:
        raise ValueError(f"no such mode: {mode}; there are {MODES}")
    width, height = (round(length * zoom) for length in PAGE_SIZE)
    query = urlencode({"mode": mode, "piles": json.dumps(_piles_of(board))})
    with (
        serving() as site,
        chromium(display, f"{site.url}?{query}", zoom, (width, height + TOOLBARS), CORNER) as app,
    ):
        report = wait_until(site.latest, "the page to load")
        assert abs(report["zoom"] - zoom) < 0.01, f"Chromium zoomed to {report['zoom']}"
        window = wait_until(lambda: display.find_window("^FreeCell Corner"), "Chromium's window")
        wait_until(lambda: _is_drawn(display, window), "the page's cards")
        area = display.area_of(window)
        wait_until(lambda: _feels_the_pointer(display, area, site), "the page to take input")
        yield BrowserGame(app, window, area, site)


def _piles_of(board):
    cells = [[card] if card else [] for card in board.cells]
    homes = [[Card(rank, suit) for rank in Rank if rank <= board.height(suit)] for suit in Suit]
    return [list(map(str, pile)) for pile in (*cells, *homes, *board.columns)]


def _is_drawn(display, window):
    """The felt is painted in the same frame as the cards."""
    area = display.area_of(window)
    return tuple(display.screenshot()[area.bottom - 8, area.left + 8]) == FELT


def _feels_the_pointer(display, area, site):
    """On a busy machine a click has been lost on a page that was only just drawn."""
    for across in (12, 8):
        display.xdotool("mousemove", area.left + across, area.bottom - 8)
    return site.latest()["feelsPointer"]
