"""What all of the app's windows share: their looks, their scale, and their small parts."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from assistant.art.icon import icon
from assistant.desktop.alerts import TITLE
from assistant.ui.panel.elements import Colour
from assistant.ui.scaling import scale_of
from assistant.ui.viewer import style

# Lengths are pixels at 96 dpi.
MARGIN, GAP = 16, 8
FROM_THE_EDGE = 16  # of the screen, for a window in its corner
ICON_SIZES = (16, 20, 22, 24, 32, 48, 64, 128)

STYLE = f"""{style.STYLE}
#headline {{ font-size: 17px; font-weight: bold; }}
#heading {{ font-weight: bold; }}
#warning {{ color: {Colour.GOLD}; }}
#mistake {{ color: {Colour.RED}; }}
QPushButton {{ outline: none; }}
QPushButton#leading:focus {{ border: 2px solid {Colour.TEXT}; padding: 5px 9px; }}
QPlainTextEdit {{
    background: {Colour.INSET}; border: 1px solid transparent; border-radius: 6px; font-size: 12px;
}}
QPlainTextEdit:focus {{ border-color: {Colour.BLUE}; }}
"""


@cache
def app_icon(*, is_grey: bool = False) -> QIcon:
    whole, mode = QIcon(), QIcon.Mode.Disabled if is_grey else QIcon.Mode.Normal
    for size in ICON_SIZES:
        whole.addPixmap(QIcon(QPixmap(icon(size))).pixmap(size, mode))
    return whole


class Dialog(QDialog):
    """As tall as its contents. Esc closes it, Tab goes through it, and Enter or Space presses."""

    def __init__(self, title: str, width: int) -> None:
        super().__init__()
        self.setWindowTitle(f"{title} – {TITLE}" if title else TITLE)
        self.setWindowIcon(app_icon())
        self.column = QVBoxLayout(self)
        self.scale, self._width = 0.0, width
        self._follows_its_screen = False

    def add(self, widget: QWidget) -> None:
        self.column.addWidget(widget)

    def add_buttons(self, *buttons: QPushButton) -> None:
        row = QHBoxLayout()
        row.addStretch()
        for each in buttons:
            row.addWidget(each)
        self.column.addSpacing(GAP)
        self.column.addLayout(row)

    def present(self, *, in_the_corner: bool = False) -> None:
        """In front, with the keyboard. The corner is where it is least likely to cover cards."""
        if not self.isVisible():
            self.setScreen(QGuiApplication.screenAt(QCursor.pos()) or self.screen())
            self.fit()
            room, size = self.screen().availableGeometry(), self.rect()
            edge = round(FROM_THE_EDGE * self.scale)
            corner = room.bottomRight() - size.bottomRight() - QPoint(edge, edge)
            place = corner if in_the_corner else room.center() - size.center()
            self.setGeometry(size.translated(place))
        self.showNormal()
        self.raise_()
        self.activateWindow()
        if QGuiApplication.platformName() == "cocoa":
            from assistant.ui.cocoa import come_to_the_front

            come_to_the_front()

    def fit(self) -> None:
        """To its monitor's scale, and to its words as they now are."""
        if (scale := scale_of(self.screen())) != self.scale:
            self.scale = scale
            self.setStyleSheet(re.sub(r"\d+(?=px)", lambda n: str(round(int(n[0]) * scale)), STYLE))
            self.column.setContentsMargins(*[round(MARGIN * scale)] * 4)
            self.column.setSpacing(round(GAP * scale))
            self.ensurePolished()
            self.rescaled()
        self.column.invalidate()
        width = max(round(self._width * scale), self.column.totalMinimumSize().width())
        self.setFixedSize(width, self.column.totalHeightForWidth(width))

    def rescaled(self) -> None:
        """For what the style sheet cannot scale."""

    def showEvent(self, event: QShowEvent) -> None:  # noqa: N802
        if not self._follows_its_screen:
            self._follows_its_screen = True
            self.windowHandle().screenChanged.connect(self.fit)
        super().showEvent(event)


def label(words: str = "", look: str = "") -> QLabel:
    """Whatever a file's name or a window's title holds, it stays text."""
    made = QLabel(words, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    made.setObjectName(look)
    return made


def button(words: str, press: Callable[[], object], *, leads: bool = False) -> QPushButton:
    made = QPushButton(words)
    made.setObjectName("leading" if leads else "")
    made.setDefault(leads)
    made.clicked.connect(lambda: press())
    return made


def copy_button(words: str, text: Callable[[], str]) -> QPushButton:
    def copy() -> None:
        QGuiApplication.clipboard().setText(text())
        made.setText("&Copied")

    made = button(words, copy)
    return made
