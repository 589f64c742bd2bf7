"""What the analysis board says beside the cards: the verdict, every move, the line, the review."""

from __future__ import annotations

import html
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap, QTextDocument
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from assistant.geometry import Rect
from assistant.ui.panel.elements import Colour, Icon
from assistant.ui.panel.painting import RED_CARD, paint_icon
from assistant.ui.panel.wording import Headline

WIDTH = 330  # pixels; holds "10♥…7♠ from column 3 to empty column 8" beside an icon
WORDS_HEIGHT = 132  # which all but the longest remarks fit, so that the lists beneath keep still
PADDING, ROW_ICON_SIDE = 5, 16
ICON_SIDE, HEADLINE_ICON_SIDE = 64, 22  # the first is drawn large, to be sharp at any scale


Index = QModelIndex | QPersistentModelIndex


class Row(NamedTuple):
    words: str
    icon: str = ""
    colour: Colour = Colour.MUTED


class _RowPainter(QStyledItemDelegate):
    """An icon, and words that are wrapped, with the names of red cards in red."""

    def __init__(self, rows: QListWidget) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place, icon = option.rect, index.data(Qt.ItemDataRole.DecorationRole)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(place, Colour.BUTTON.value)
        icon.paint(painter, place.x() + PADDING, place.y() + PADDING + 1, *(ROW_ICON_SIDE,) * 2)
        painter.save()
        painter.translate(place.x() + self._indent(index), place.y())
        self._text(index).drawContents(painter)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:  # noqa: N802
        return self._text(index).size().toSize()

    def _indent(self, index: Index) -> int:
        return 0 if index.data(Qt.ItemDataRole.DecorationRole).isNull() else PADDING + ROW_ICON_SIDE

    def _text(self, index: Index) -> QTextDocument:
        text = QTextDocument()
        text.setDefaultFont(self._rows.font())
        text.setDocumentMargin(PADDING)
        text.setHtml(_marked_up(index.data()))
        text.setTextWidth(self._rows.viewport().width() - self._indent(index))
        return text


class Rows(QListWidget):
    chosen = Signal(int)  # by a click, or by Enter

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(_RowPainter(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(lambda item: self.chosen.emit(self.row(item)))
        self._rows: Sequence[Row] = ()

    def show_rows(self, rows: Sequence[Row], current: int | None = None) -> None:
        """With no `current`, the player's own choice stays for as long as the rows do."""
        with QSignalBlocker(self):
            if rows != self._rows:
                self._rows = rows
                self.clear()
                for row in rows:
                    self.addItem(QListWidgetItem(QIcon(_pixmap(row.icon, row.colour)), row.words))
            if current is not None:
                self.setCurrentRow(current)
        if current is not None and current >= 0:
            self.scrollToItem(self.item(current))


class Sidebar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(WIDTH)
        self._icon, self._headline, self._count = QLabel(), QLabel(), QLabel()
        self._icon.setFixedSize(HEADLINE_ICON_SIDE, HEADLINE_ICON_SIDE)
        self._icon.setScaledContents(True)
        self._count.setObjectName("muted")
        self._words = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._words.setMinimumHeight(WORDS_HEIGHT)
        self.moves, self.line, self.review = Rows("Every move"), Rows("The line"), Rows("Review")
        self.try_again = QPushButton("Try again (Ctrl+T)")
        self.try_again.setObjectName("leading")
        self.whole_game = QPushButton("The game (Ctrl+G)")
        self.rules = QPushButton("Rules…")
        self.rules.setToolTip("Ctrl+U")
        self.rules.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rules = QLabel(wordWrap=True)
        self._rules.setObjectName("muted")

        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.addTab(self.moves, "Every &move")
        self.tabs.addTab(self.line, "&Line")
        self.tabs.addTab(self.review, "&Review")
        self.tabs.currentChanged.connect(lambda _: self.rows.setFocus())

        rules, top, bottom = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        whole = QVBoxLayout(self)
        rules.addWidget(self.rules)
        rules.addWidget(self._rules, stretch=1)
        top.addWidget(self._icon)
        top.addWidget(self._headline, stretch=1)
        top.addWidget(self._count)
        bottom.addWidget(self.try_again)
        bottom.addWidget(self.whole_game)
        whole.setContentsMargins(12, 8, 12, 8)
        whole.addLayout(rules)
        whole.addLayout(top)
        whole.addWidget(self._words)
        whole.addWidget(self.tabs, stretch=1)
        whole.addLayout(bottom)

    @property
    def rows(self) -> Rows:
        """The list on show."""
        return (self.moves, self.line, self.review)[self.tabs.currentIndex()]

    def show_words(self, words: str) -> None:
        self._words.setText(_marked_up(words))

    def show_rules(self, words: str) -> None:
        self._rules.setText(words)

    def show_headline(self, headline: Headline, count: str) -> None:
        self._icon.setPixmap(_pixmap(headline.icon, headline.colour))
        self._headline.setText(headline.words)
        self._headline.setStyleSheet(
            f"color: {headline.colour}; font-size: 18px; font-weight: bold"
        )
        self._count.setText(count)


def _marked_up(words: str) -> str:
    """A paragraph for each line. A file's name stays text, whatever markup it holds."""
    red = rf'<span style="color: {Colour.RED}">\1</span>'
    lines = (RED_CARD.sub(red, html.escape(line)) for line in words.split("\n"))
    return "".join(f'<p style="margin: 4px 0; color: {Colour.TEXT}">{line}</p>' for line in lines)


def _pixmap(icon: str, colour: Colour) -> QPixmap:
    pixmap = QPixmap(ICON_SIDE, ICON_SIDE) if icon else QPixmap()
    if icon:
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_icon(painter, Icon(Rect(0, 0, ICON_SIDE, ICON_SIDE), icon, colour))
    return pixmap
