"""The felt as a widget: cards are dragged on it, and fly home across it."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QEasingCurve, QPoint, QRect, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from assistant.art import picture
from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.game import Card, Move, Pile
from assistant.table.state import Flight, Game

FLIGHT_MS = 120  # just long enough for the eye to follow a card home
ALL_FLIGHTS_MS = 1200  # cards go faster when many do, so that the end of a game does not drag


@dataclass(slots=True)
class Hand:
    """The cards that the player holds."""

    source: Pile
    places: dict[Card, QRect]  # where they lay, buried card first
    grabbed_at: QPoint
    is_double_click: bool
    shift: QPoint | None = None  # None until the pointer has moved far enough to mean a drag

    def follow(self, pointer: QPoint) -> None:
        shift = pointer - self.grabbed_at
        if self.shift is not None or shift.manhattanLength() >= QApplication.startDragDistance():
            self.shift = shift

    def aloft(self) -> dict[Card, QRect]:
        if self.shift is None:
            return {}
        return {card: place.translated(self.shift) for card, place in self.places.items()}


class TableView(QWidget):
    """The game is always ahead of the picture: flights only show what has happened already."""

    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._game = game
        self._layout = Layout(self.size())
        self._felt = QImage()
        self._hand: Hand | None = None
        self._last_pressed: Card | None = None
        self._flights: list[Flight] = []
        self._clock = QVariantAnimation(self)  # counts the flights, with fractions
        self._clock.valueChanged.connect(lambda _: self.update())
        self._clock.finished.connect(self._land)

    @property
    def is_at_rest(self) -> bool:
        return not self._flights

    def show_game(self, game: Game) -> None:
        """Show this game as it stands, dropping whatever was held or in flight."""
        self._game = game
        self._hand = None
        self._land()

    def resizeEvent(self, event: QResizeEvent) -> None:  # noqa: N802
        self._layout = Layout(self.size())
        self._felt = picture.felt(self._layout, self.devicePixelRatioF())
        self._hand = None

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._felt)
            picture.paint_cards(painter, self._layout, *self._scene())

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        self._pick_up(event, is_double_click=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        """Only the release tells a double click from a click and a quick drag."""
        self._pick_up(event, is_double_click=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._hand:
            self._hand.follow(event.position().toPoint())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if event.button() != Qt.MouseButton.LeftButton or not self._hand:
            return
        hand, self._hand = self._hand, None
        pointer = event.position().toPoint()
        hand.follow(pointer)
        if hand.shift is not None:
            self._drop(hand, pointer)
        elif hand.is_double_click and len(hand.places) == 1:
            self._send_away(hand.source)
        self.update()

    def _pick_up(self, event: QMouseEvent, *, is_double_click: bool) -> None:
        """The player means the card that they see, even if the game has moved on beneath it."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        pointer = event.position().toPoint()
        seen, _ = self._scene()
        card = self._layout.card_at(pointer, seen)
        # The first click may have landed the flights, and so left another card under the second.
        is_double_click &= card == self._last_pressed
        self._last_pressed = card
        self._land()
        if card and (lifted := self._game.position.lift(card, self._game.rules)):
            source, run = lifted
            places = {card: self._layout.place_of(card, seen) for card in run}
            self._hand = Hand(source, places, pointer, is_double_click)

    def _drop(self, hand: Hand, pointer: QPoint) -> None:
        """Some players aim with the pointer, and some with the card."""
        (card, first), *_ = hand.aloft().items()
        suit = card.suit if hand.source is Pile.HOME else None
        for aim in (pointer, first.center()):
            target = self._layout.pile_at(aim)
            if target and self._game.allows(
                move := Move(hand.source, target, len(hand.places), suit)
            ):
                self._fly(self._game.play(move, self._layout.foundation_at(aim)))
                return

    def _send_away(self, source: Pile) -> None:
        if move := self._game.shortcut(source):
            self._fly(self._game.play(move))

    def _fly(self, flights: list[Flight]) -> None:
        self._flights = flights
        if flights:
            self._clock.setStartValue(0.0)
            self._clock.setEndValue(float(len(flights)))
            self._clock.setDuration(min(FLIGHT_MS * len(flights), ALL_FLIGHTS_MS))
            self._clock.start()
        self.changed.emit()

    def _land(self) -> None:
        self._clock.stop()
        self._flights = []
        self.update()
        self.changed.emit()

    def _scene(self) -> tuple[Position, dict[Card, QRect]]:
        """The position on show, and the cards that are in the air above it."""
        landed, progress = divmod(self._clock.currentValue() or 0.0, 1)
        if landed >= len(self._flights):
            return self._game.position, self._hand.aloft() if self._hand else {}
        flight = self._flights[int(landed)]
        start = self._layout.place_of(flight.card, flight.before)
        end = self._layout.place_of(flight.card, flight.after)
        eased = QEasingCurve(QEasingCurve.Type.InOutQuad).valueForProgress(progress)
        way = (end.topLeft() - start.topLeft()) * eased
        return flight.before, {flight.card: start.translated(way)}
