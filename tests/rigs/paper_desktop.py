"""A desktop with no display: the practice table as pictures, and time that passes at once."""

import threading
from concurrent.futures import Future
from contextlib import nullcontext

from PySide6.QtCore import QPoint, QSize

from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.desktop.protocols import Desktop, Window
from assistant.game import CELLS, COLUMNS, Move, Pile, Rules
from assistant.geometry import Point, Rect
from assistant.live.controls import Controls, Settings
from assistant.live.observer import Observer
from assistant.live.presenter import Presenter
from assistant.live.session import Session
from assistant.profiles.profile import profile_for
from assistant.runtime.clock import Clock, Interrupted
from assistant.runtime.worker import Worker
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

    def _wait(self, seconds):
        self.seconds += seconds
        self.on_sleep()
        if self.seconds > 120:
            raise Interrupted


class PaperWorker(Worker):
    """Its jobs take none of the clock's time."""

    def start(self, work):
        job = Future()
        job.set_result(work(threading.Event()))
        return nullcontext(job)


class PaperDecks:
    def __init__(self, *decks):
        self.decks, self.kept = lambda: decks, []
        self.keep = self.kept.append


class PaperPanel:
    def __init__(self):
        self.statuses = []
        self.show = self.statuses.append

    def covered(self):
        return None


def paper_session(paper, tell=lambda event: None, apps=(), decks=None, settings=None, flags=None):
    clock, panel = PaperClock(), PaperPanel()
    controls, worker = Controls(settings or Settings(), clock.stop, flags), PaperWorker(clock)

    def profile_of(window):
        return profile_for(window, apps, controls.settings.apps, controls.flags)

    observer = Observer(paper.desktop, clock, worker, profile_of, decks)
    presenter = Presenter(paper, paper, panel, tell)
    session = Session(paper.desktop, clock, worker, controls, observer, presenter)
    session.statuses = panel.statuses
    return session


class PaperDesktop:
    """Screen, pointer, windows and overlay in one. It makes the drags that `rules` allow."""

    def __init__(self, board, rules=None):
        self.rules, self.layout = rules or Rules(), Layout(QSize(*SIZE))
        self.desktop = Desktop(self, self, self)
        self.pointer, self.presses, self.marking = Point(0, 0), [], None
        self.window_at = lambda point: GAME
        self.shadow, self.is_held, self.shown = 0, False, 0
        self.escape, self.captures = threading.Event(), 0
        self.lay(board)

    def lay(self, board):
        self.board, self.picture = board, table_picture(board, *SIZE)

    def make(self, move):
        board = self.rules.play(self.board, move)
        for automatic in self.rules.automatic_moves(board):
            board = self.rules.play(board, automatic)
        self.lay(board)

    def claim(self):
        return nullcontext(self.escape)

    def capture(self):
        self.captures += 1
        return self.pixels()

    def glance(self, area):
        return self.pixels()[area.slices]

    def pixels(self):
        picture = self.picture.copy()
        if self.marking and self.marking.legs:
            picture[self._mark().grown(self.shadow).slices] = (0, 215, 255)
        return picture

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
        if source := next((p for p in COLUMNS + CELLS if held in self.board.cards(p)), None):
            cards = self.board.cards(source)
            move = Move(source, self._pile_at(drop), len(cards) - cards.index(held))
        else:
            move = Move(Pile.HOME, self._pile_at(drop), suit=held.suit)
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
