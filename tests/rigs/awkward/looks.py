"""Paints the awkward table: the felt, the cards with their marks, and the boxes over them."""

from copy import copy
from dataclasses import dataclass, field

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath

from assistant.art import deck, picture
from assistant.art.deck.drawing import placed
from assistant.art.deck.signs import paint_suit
from assistant.art.layout import Layout
from assistant.art.position import Position
from assistant.game import Card, Rank, Suit
from tests.rigs.awkward.game import BOUND_SUITS

PAPER = QColor("#fffefb")
SELECTED_TINT, HOVER_TINT = QColor(40, 110, 255, 90), QColor(255, 210, 60, 60)
GLOW, GLOW_TINT, SHADE = QColor(255, 225, 60, 170), QColor(255, 225, 60, 70), QColor(0, 0, 0, 80)
HOVER_LIFT, HALO = 4, 4  # pixels
SQUEEZED_FROM, SQUEEZE = 9, 0.8  # cards in a column, and what is left of the step between them
GHOST_OPACITY = 0.35

# On the deck's grid, from a card's corner: the signs of the index, and an ace's pip.
INDEX_SIGNS = (QRectF(5, 27, 17, 16), QRectF(79, 5, 17, 17))
ACE_PIP = QRectF(23, 42, 54, 56)


@dataclass
class Scene:
    position: Position
    aloft: dict[Card, QRect] = field(default_factory=dict)
    selected: tuple[Card, ...] = ()
    hovered: Card | None = None
    peeked: Card | None = None


class SqueezingLayout(Layout):
    def __init__(self, size):
        super().__init__(size)
        self.squeezed = set()  # columns, by their index

    def cards(self, position):
        places = dict(super().cards(position))
        for index, column in enumerate(position.board.columns):
            if len(column) >= SQUEEZED_FROM:
                self.squeezed.add(index)
            for row, card in enumerate(column if index in self.squeezed else ()):
                step = round(SQUEEZE * self._fan)
                top = min(places[card].top(), self.columns[index].top() + row * step)
                places[card].moveTop(top)
        return iter(places.items())


def layout_for(size, quirks):
    layout = SqueezingLayout(size) if quirks.squeezes else Layout(size)
    if quirks.left:
        layout.cells, layout.foundations = layout.foundations, layout.cells
    return layout


def felt(layout, quirks):
    marked = copy(layout)
    if quirks.unmarked:
        marked.columns = []
    if not quirks.bound:
        return picture.felt(marked)
    marked.cells, marked.foundations = layout.cells + layout.foundations, []
    image = picture.felt(marked)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(GHOST_OPACITY)
        for suit, place in zip(BOUND_SUITS, layout.foundations, strict=True):
            paint_suit(painter, suit, *place.center().toTuple(), place.width() / 2)
    return image


def paint_scene(painter, layout, scene, quirks):
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    hidden = _hidden(scene) if quirks.hidden_suits else ()
    # Of the cards on one foundation, only the last is seen.
    resting = {at: card for card, at in layout.cards(scene.position) if card not in scene.aloft}
    for place, card in resting.items():
        if card == scene.hovered:
            place = place.translated(0, -HOVER_LIFT)
        glows = quirks.glows and card.rank == scene.position.board.height(card.suit) + 1
        if glows:
            painter.fillPath(_outline(place.adjusted(-HALO, -HALO, HALO, HALO)), GLOW)
        paint = _paint_without_suit if card in hidden else picture.paint_resting_card
        paint(painter, card, place)
        if card in scene.selected and quirks.classic:
            _invert(painter, place)
        elif card in scene.selected:
            painter.fillPath(_outline(place), SELECTED_TINT)
        elif card == scene.hovered:
            painter.fillPath(_outline(place), HOVER_TINT)
        elif glows:
            painter.fillPath(_outline(place), GLOW_TINT)
        elif quirks.shades_home and card.rank is Rank.KING and place in layout.foundations:
            painter.fillPath(_outline(place), SHADE)
    if scene.peeked:
        place = layout.place_of(scene.peeked, scene.position)
        picture.paint_resting_card(painter, scene.peeked, place)
    for card, place in scene.aloft.items():
        picture.paint_resting_card(painter, card, place)


def pop_up_place(layout):
    """Over the four middle columns."""
    return (layout.columns[2] | layout.columns[5]).adjusted(-6, 24, 6, 130)


def paint_pop_up(painter, layout):
    box = pop_up_place(layout)
    _paint_box(painter, box, "Enjoying the game?\nTry our other puzzles!\n\n", "#eceff4", "#222")
    button = QRect(box.center().x() - 60, box.bottom() - 60, 120, 36)
    _paint_box(painter, button, "Play now", "#2f6fde", "#fff")


def paint_banner(painter, layout):
    """It lies where the columns were."""
    _paint_box(painter, pop_up_place(layout).translated(0, 80), "You won!", "#0c2b20", "#f3cd72")


def _hidden(scene):
    columns = ([c for c in cards if c not in scene.aloft] for cards in scene.position.board.columns)
    covered = (card for column in columns for card in column[:-1])
    return {card for card in covered if not Rank.ACE < card.rank < Rank.JACK}


def _paint_without_suit(painter, card, place):
    """One suit stands in for both of its colour, so that no pixel can tell them apart."""
    stand_in = Card(card.rank, Suit.HEARTS if card.suit.is_red else Suit.SPADES)
    picture.paint_resting_card(painter, stand_in, place)
    with placed(painter, place.left(), place.top(), scale=place.width() / deck.WIDTH):
        for patch in (*INDEX_SIGNS, ACE_PIP) if card.rank is Rank.ACE else INDEX_SIGNS:
            painter.fillRect(patch, PAPER)


def _invert(painter, place):
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
    painter.fillPath(_outline(place), QColor("white"))
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)


def _outline(place):
    radius = place.width() * deck.CORNER_RADIUS / deck.WIDTH
    path = QPainterPath()
    path.addRoundedRect(QRectF(place), radius, radius)
    return path


def _paint_box(painter, box, words, ground, ink):
    painter.fillRect(box, QColor(ground))
    painter.setPen(QColor(ink))
    painter.setFont(QFont("DejaVu Sans", 14))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
