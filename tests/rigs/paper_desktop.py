"""A desktop with no display: the practice table as pictures, and time that passes at once."""

import threading

from PySide6.QtCore import QPoint, QSize

from assistant.desktop.protocols import Desktop, Window
from assistant.game import CELLS, COLUMNS, Move, Pile, Rules
from assistant.geometry import Point, Rect
from assistant.live.clock import Clock, Interrupted
from assistant.table.layout import Layout
from assistant.table.state import Position
from tests.rigs.labels import table_picture

SIZE = (760, 620)
GAME = Window(1, "paper", "FreeCell", Rect(0, 0, *SIZE))


class PaperClock(Clock):
    """Stops the assistant after two minutes of its own time, so that no test can hang."""

    def __init__(self):
        super().__init__(threading.Event())
        self.seconds = 0.0
        self.on_sleep = lambda: None

    def now(self):
        return self.seconds

    def pause(self, seconds):
        self.seconds += seconds

    def sleep(self, seconds):
        self.seconds += seconds
        self.on_sleep()
        if self.stop.is_set() or self.seconds > 120:
            raise Interrupted


class PaperDesktop:
    """Screen, pointer, windows and overlay in one. It makes the drags that `rules` allow."""

    def __init__(self, board, rules=None):
        self.rules, self.layout = rules or Rules(), Layout(QSize(*SIZE))
        self.desktop = Desktop(self, self, self)
        self.pointer, self.presses, self.hint = Point(0, 0), [], None
        self.window_at = lambda point: GAME
        self.shadow, self.held = 0, False
        self.lay(board)

    def lay(self, board):
        self.board, self.picture = board, table_picture(board, *SIZE)

    def capture(self):
        picture = self.picture.copy()
        if self.hint:
            picture[self._mark().grown(self.shadow).slices] = (0, 215, 255)
        return picture

    def at(self, point):
        return self.window_at(point)

    def show(self, hint):
        self.hint = hint
        return [self._mark()]

    def hide(self):
        self.hint = None

    def position(self):
        return self.pointer

    def is_down(self, button):
        return self.held

    def move(self, point):
        self.pointer = point

    def press(self, button):
        self.presses.append(self.pointer)

    def release(self, button):
        grab, drop = QPoint(*self.presses[-1]), QPoint(*self.pointer)
        held = [
            card
            for card, place in self.layout.cards(Position.of(self.board))
            if place.contains(grab)
        ][-1]
        source = next(pile for pile in COLUMNS + CELLS if held in self.board.cards(pile))
        cards = self.board.cards(source)
        move = Move(source, self._pile_at(drop), len(cards) - cards.index(held))
        if self.rules.allows(self.board, move):
            self.lay(self.rules.play(self.board, move))

    def _mark(self):
        return Rect(*self.hint.grab, 0, 0).grown(12)

    def _pile_at(self, point):
        lanes = [place.adjusted(0, 0, 0, SIZE[1]) for place in self.layout.columns]
        places = [*self.layout.cells, *self.layout.foundations, *lanes]
        piles = zip([*CELLS, *[Pile.HOME] * 4, *COLUMNS], places, strict=True)
        return next(pile for pile, place in piles if place.contains(point))
