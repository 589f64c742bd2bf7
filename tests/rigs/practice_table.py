"""The practice table in its own process, known by its pixels as the assistant knows it."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from assistant.art import picture
from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.game import Pile, deal
from assistant.geometry import Point, Rect
from assistant.table.window import BAR_HEIGHT
from tests.rigs.display import Display, differences
from tests.rigs.programs import wait_until

COMMAND = (sys.executable, "-m", "assistant.table")


def as_array(image):
    """A 32-bit QImage as rows, columns, and blue, green, red."""
    pixels = np.frombuffer(image.constBits(), np.uint8)
    return pixels.reshape(image.height(), image.width(), 4)[..., :3].copy()


@lru_cache(maxsize=1)
def _looks(position, width, height):
    layout = Layout(QSize(width, height))
    image = picture.felt(layout)
    with QPainter(image) as painter:
        picture.paint_cards(painter, layout, position, aloft={})
    return as_array(image)


@dataclass(frozen=True)
class PracticeTable:
    display: Display
    process: subprocess.Popen
    window: int
    area: Rect  # on the screen, without the frame

    @property
    def layout(self):
        return Layout(QSize(self.area.width, self.area.height - BAR_HEIGHT))

    def ends_of(self, move, position):
        """Where on the screen to grab the cards, and where to drop them."""
        layout = self.layout
        card = layout.place_of(position.board.moved_cards(move)[0], position)
        row = layout.columns if move.target.is_column else layout.cells
        target = layout.foundations[0] if move.target is Pile.HOME else row[move.target.index]
        return (
            self._on_screen(card.center().x(), card.top() + card.height() // 10),
            self._on_screen(target.center().x(), target.center().y()),
        )

    def differences_from(self, position):
        """A mask of the felt: true where it does not look as it would in this position."""
        area, screen = self.area, self.display.screenshot()
        felt = screen[area.top : area.bottom - BAR_HEIGHT, area.left : area.right]
        return differences(felt, _looks(position, area.width, area.height - BAR_HEIGHT))

    def wait_for(self, position):
        wait_until(lambda: not self.differences_from(position).any(), f"\n{position.board}")

    def _on_screen(self, x, y):
        return Point(self.area.left + x, self.area.top + y)


@contextmanager
def practice_table(display, number=1, size=(800, 760)):
    """Enters once the cards are drawn."""
    options = ("--deal", number, "--size", "{}x{}".format(*size))
    with display.start(*COMMAND, *options, stderr=subprocess.PIPE) as process:
        window = wait_until(lambda: display.find_window("^Practice table"), "the table's window")
        table = PracticeTable(display, process, window, display.area_of(window))
        table.wait_for(Position.of(deal(number)))
        yield table
