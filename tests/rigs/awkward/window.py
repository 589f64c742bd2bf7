"""The awkward table's window, which joins the game, the mouse and the picture."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from assistant.game import Pile
from tests.rigs.awkward import looks
from tests.rigs.awkward.dialog import EmptyColumnDialog
from tests.rigs.awkward.flights import Flights
from tests.rigs.awkward.game import Game
from tests.rigs.awkward.gate import Gate
from tests.rigs.awkward.gestures import gesture_for

POP_UP_AFTER_MOVES = 8
POP_UP_MS = 3000
LINGER_MS = 700


class AwkwardWindow(QWidget):
    def __init__(self, board, quirks, journal):
        super().__init__()
        self._quirks, self._journal = quirks, journal
        self.game = Game(board, quirks)
        self._gesture = gesture_for(self, quirks)
        self._flights = Flights(quirks.slow, self.update, self._landed)
        self._gate = Gate(self, quirks, journal)
        self._pointer = self._peeked = self._dialog = None
        self._shows_pop_up = False
        self._lingering = {}
        self.installEventFilter(self._gate)
        self.setMouseTracking(quirks.hover)
        journal.note_position(self.game.position)

    @property
    def is_deaf(self):
        is_gliding = self._quirks.slow and self._flights.are_under_way
        return bool(is_gliding or self._shows_pop_up or self._dialog or self._lingering)

    def what_lies_at(self, point):
        """A column reaches all the way down the table, as it does for a drop."""
        if self._shows_pop_up and looks.pop_up_place(self.places).contains(point):
            return "pop-up"
        return "pile" if self.places.pile_at(point) and not self._is_cleared else "felt"

    def play(self, move, foundation=None):
        steps = self.game.play(move, foundation)
        self._peeked = None
        self._journal.note_move(move)
        self._journal.note_position(self.game.position)
        self._flights.start(steps)

    def let_linger(self, card, place):
        def send_back():
            self._lingering = {}
            self.update()

        self._lingering = {card: place}
        QTimer.singleShot(LINGER_MS, send_back)

    def ask(self, run, single, answer):
        """Calls `answer` with the move that the player chooses, or with None."""

        def close():
            dialog, self._dialog = self._dialog, None
            dialog.deleteLater()
            answer(dialog.chosen)
            self.update()

        self._dialog = EmptyColumnDialog(self, self._gate, run, single)
        self._dialog.finished.connect(lambda _: close())
        self._dialog.show()

    def resizeEvent(self, event):  # noqa: N802
        self.places = looks.layout_for(self.size(), self._quirks)
        self._felt = looks.felt(self.places, self._quirks)

    def paintEvent(self, event):  # noqa: N802
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._felt)
            if not self._is_cleared:
                looks.paint_scene(painter, self.places, self._scene(), self._quirks)
            if self._is_over:
                looks.paint_banner(painter, self.places)
            if self._shows_pop_up:
                looks.paint_pop_up(painter, self.places)

    def mousePressEvent(self, event):  # noqa: N802
        """Qt sends the second press of a double click here too."""
        point = event.position().toPoint()
        card = self.places.card_at(point, self._scene().position)
        if self._flights.are_under_way:
            self._flights.land()
        if self.is_deaf:
            return
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture.press(point, card, event.type() == QEvent.Type.MouseButtonDblClick)
        elif event.button() == Qt.MouseButton.RightButton and self._quirks.peek:
            self._peeked = card
        elif event.button() == Qt.MouseButton.RightButton and self._quirks.home == "right":
            self._send_home(self.places.pile_at(point))
        self.update()

    def mouseMoveEvent(self, event):  # noqa: N802
        self._pointer = event.position().toPoint()
        self._gesture.follow(self._pointer)
        self.update()

    def mouseReleaseEvent(self, event):  # noqa: N802
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture.release(event.position().toPoint())
        elif event.button() == Qt.MouseButton.RightButton:
            self._peeked = None
        if self._quirks.squeezes and (pile := self.places.pile_at(event.position().toPoint())):
            self.places.squeezed -= {pile.index} if pile.is_column else set()
        self.update()

    def enterEvent(self, event):  # noqa: N802
        self._pointer = event.position().toPoint()
        self.update()

    def leaveEvent(self, event):  # noqa: N802
        self._pointer = None
        self.update()

    @property
    def _is_over(self):
        return self.game.board.is_won and not self._flights.are_under_way

    @property
    def _is_cleared(self):
        return self._quirks.clears and self._is_over

    def _scene(self):
        if in_flight := self._flights.scene(self.places):
            return in_flight
        position, gesture = self.game.position, self._gesture
        aloft = gesture.aloft() | self._lingering
        scene = looks.Scene(position, aloft, gesture.selected, peeked=self._peeked)
        if self._quirks.hover and self._pointer and not (scene.aloft or self.is_deaf):
            scene.hovered = self.places.card_at(self._pointer, position)
        return scene

    def _send_home(self, pile):
        if pile and pile is not Pile.HOME and (move := self.game.first_allowed(pile, [Pile.HOME])):
            self.play(move)

    def _landed(self):
        if self._quirks.pop_up and self.game.moves_made == POP_UP_AFTER_MOVES:
            self._shows_pop_up = True
            if not self._quirks.pop_up_stays:
                QTimer.singleShot(POP_UP_MS, self._close_pop_up)
        self.update()

    def _close_pop_up(self):
        self._shows_pop_up = False
        self.update()
