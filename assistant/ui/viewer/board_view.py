"""The analysis board's table. A move is dragged, clicked from pile to pile, or typed."""

from __future__ import annotations

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from assistant.art import picture
from assistant.art.layout import Layout
from assistant.game import CELLS, Card, Move, Pile, Rules
from assistant.ui.viewer.marking import Scene, marking_of, paint_marking

RAISED = 0.1  # card widths by which the cards that are picked stand out of their pile


class BoardView(QWidget):
    moved = Signal(object)  # with a legal move
    refused = Signal(str)  # with the reason
    questioned = Signal(object)  # with a card that was clicked with the right button

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("The cards")
        self._scene, self._rules = scene, Rules()
        self._layout, self._felt = Layout(self.size()), QImage()
        self._picked: tuple[Pile, tuple[Card, ...]] | None = None
        self._is_whole_pile = False  # the player has named a pile, and not a card in it
        self._grabbed_at: QPoint | None = None
        self._shift: QPoint | None = None  # once the pointer has gone far enough to mean a drag

    def show_scene(self, scene: Scene, rules: Rules) -> None:
        if scene.board != self._scene.board:
            self.put_down()
        self._scene, self._rules = scene, rules
        self.update()

    def name_pile(self, pile: Pile) -> None:
        """First the source, then the target. Naming the source again takes one card fewer."""
        if self._picked and self._picked[0] is pile:
            rest = self._picked[1][1:]
            self._picked, self._is_whole_pile = (pile, rest) if rest else None, False
        elif self._picked:
            self._move_to(pile)
        elif pile is not Pile.HOME:
            lifts = (self._lift(card) for card in self._scene.board.cards(pile))
            self._picked, self._is_whole_pile = next(filter(None, lifts), None), True
        self.update()

    def put_down(self) -> None:
        self._picked = self._grabbed_at = self._shift = None
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:  # noqa: N802
        self._layout = Layout(self.size())
        self._felt = picture.felt(self._layout, self.devicePixelRatioF())

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._felt)
            picture.paint_cards(painter, self._layout, self._scene.position, self._aloft())
            paint_marking(painter, marking_of(self._scene, self._layout))

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        point = event.position().toPoint()
        card, pile = self._layout.card_at(point, self._scene.position), self._layout.pile_at(point)
        if event.button() is Qt.MouseButton.RightButton and card and pile is not Pile.HOME:
            self.questioned.emit(card)
        elif event.button() is not Qt.MouseButton.LeftButton:
            return
        elif self._picked and pile and pile is not self._picked[0]:
            self._move_to(pile)
        else:
            lifted = self._lift(card) if card else None
            self._picked = None if lifted == self._picked else lifted
            self._grabbed_at, self._is_whole_pile = point, False
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        """Home, or else to a cell."""
        if self._picked and self._picked[0] is self._layout.pile_at(event.position().toPoint()):
            moves = (move for target in (Pile.HOME, *CELLS) for move in self._moves_to(target))
            if move := next((m for m in moves if self._rules.allows(self._scene.board, m)), None):
                self.moved.emit(move)
            self.put_down()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._picked and self._grabbed_at is not None:
            shift = event.position().toPoint() - self._grabbed_at
            is_far = shift.manhattanLength() >= QApplication.startDragDistance()
            self._shift = shift if is_far or self._shift is not None else None
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._picked and self._shift is not None:
            first, *_ = self._aloft().values()
            aims = map(self._layout.pile_at, (event.position().toPoint(), first.center()))
            if target := next((pile for pile in aims if pile not in (None, self._picked[0])), None):
                self._move_to(target)
            self.put_down()
        self._grabbed_at = None

    def _lift(self, card: Card) -> tuple[Pile, tuple[Card, ...]] | None:
        return self._scene.position.lift(card, self._rules)

    def _moves_to(self, target: Pile) -> list[Move]:
        """What the player may mean, the longest run first."""
        assert self._picked
        source, run = self._picked
        suit, fewest = run[0].suit if source is Pile.HOME else None, len(run)
        fewest = 1 if self._is_whole_pile else fewest
        return [Move(source, target, count, suit) for count in range(len(run), fewest - 1, -1)]

    def _move_to(self, target: Pile) -> None:
        board, moves = self._scene.board, self._moves_to(target)
        move = next((move for move in moves if self._rules.allows(board, move)), moves[-1])
        self.put_down()
        try:
            self._rules.play(board, move)
        except ValueError as fault:
            self.refused.emit(f"You {fault}.")
        else:
            self.moved.emit(move)

    def _aloft(self) -> dict[Card, QRect]:
        places = dict(self._layout.cards(self._scene.position))
        shift = self._shift or QPoint(0, round(RAISED * self._layout.card.width()))
        return {c: places[c].translated(shift) for c in (self._picked[1] if self._picked else ())}
