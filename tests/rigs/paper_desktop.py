"""A desktop with no display: the practice table as pictures, and time that passes at once."""

import threading
from contextlib import nullcontext
from functools import partial

from PySide6.QtCore import QPoint, QSize

from assistant.desktop.protocols import Desktop, Window
from assistant.game import CELLS, COLUMNS, Move, Pile, Rules
from assistant.geometry import Point, Rect
from assistant.live.adviser import Adviser
from assistant.live.observer import Observer
from assistant.live.presenter import Presenter
from assistant.live.pupil import Pupil
from assistant.live.seat import Seat
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import profile_for
from assistant.runtime.clock import Clock, Interrupted
from assistant.table.layout import Layout
from assistant.table.state import Position
from tests.rigs.labels import table_picture

NO_FLAGS = Overrides()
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

    def beside(self, work, cancel=None):
        return work()

    def _wait(self, seconds):
        self.seconds += seconds
        self.on_sleep()
        if self.seconds > 120:
            raise Interrupted


class PaperShelf:
    def __init__(self, *decks):
        self.decks, self.kept = lambda: decks, []
        self.keep = self.kept.append


def paper_lookout(paper, clock, profiles=(), shelf=None, apps=dict, flags=NO_FLAGS):
    return Observer(paper.desktop, lambda w: profile_for(w, profiles, apps(), flags), clock, shelf)


def paper_seat(paper, lookout, clock, panel, tell, flags=NO_FLAGS):
    showing, adviser = Presenter(lookout, paper, panel, tell), Adviser(flags, clock.stop)
    claim = partial(nullcontext, paper.escape)
    return Seat(paper.desktop, lookout, adviser, Pupil(lookout), showing, clock, claim)


class PaperDesktop:
    """Screen, pointer, windows and overlay in one. It makes the drags that `rules` allow."""

    def __init__(self, board, rules=None):
        self.rules, self.layout = rules or Rules(), Layout(QSize(*SIZE))
        self.desktop = Desktop(self, self, self)
        self.pointer, self.presses, self.marking = Point(0, 0), [], None
        self.window_at = lambda point: GAME
        self.shadow, self.is_held, self.shown = 0, False, 0
        self.escape = threading.Event()
        self.lay(board)

    def lay(self, board):
        self.board, self.picture = board, table_picture(board, *SIZE)

    def make(self, move):
        board = self.rules.play(self.board, move)
        for automatic in self.rules.automatic_moves(board):
            board = self.rules.play(board, automatic)
        self.lay(board)

    def capture(self):
        picture = self.picture.copy()
        if self.marking and self.marking.legs:
            picture[self._mark().grown(self.shadow).slices] = (0, 215, 255)
        return picture

    def glance(self, area):
        return self.capture()[area.slices]

    def monitors(self):
        return [Rect(0, 0, *SIZE)]

    def listed(self):
        return [GAME]

    def at(self, point):
        return self.window_at(point)

    def show(self, marking):
        self.marking = marking
        self.shown += 1
        return [self._mark()] if marking.legs else []

    def hide(self):
        self.marking = None

    def position(self):
        return self.pointer

    def held(self):
        return self.pointer if self.is_held else None

    def is_modified(self):
        return False

    def move(self, point):
        self.pointer = point

    def press(self, button):
        self.presses.append(self.pointer)

    def release(self, button):
        self.carry(self.presses[-1], self.pointer)

    def carry(self, start, end):
        grab, drop = QPoint(*start), QPoint(*end)
        places = self.layout.cards(Position.of(self.board))
        if not (under := [card for card, place in places if place.contains(grab)]):
            return
        held = under[-1]
        source = next(pile for pile in COLUMNS + CELLS if held in self.board.cards(pile))
        cards = self.board.cards(source)
        move = Move(source, self._pile_at(drop), len(cards) - cards.index(held))
        if move.target and self.rules.allows(self.board, move):
            self.make(move)

    def _mark(self):
        cards = self.marking.legs[0].cards
        return Rect(cards.centre.x, cards.top + 12, 0, 0).grown(12)

    def _pile_at(self, point):
        lanes = [place.adjusted(0, 0, 0, SIZE[1]) for place in self.layout.columns]
        places = [*self.layout.cells, *self.layout.foundations, *lanes]
        piles = zip([*CELLS, *[Pile.HOME] * 4, *COLUMNS], places, strict=True)
        return next((pile for pile, place in piles if place.contains(point)), None)
