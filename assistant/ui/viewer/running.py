"""Shows the analysis board's window, until it is closed or a signal comes."""

from __future__ import annotations

import signal

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from assistant.art import deck
from assistant.game import Card

USUAL_SIZE = QSize(1180, 790)
SCREEN_SHARE = 0.92  # the most that the window takes of a screen, leaving room for its frame
TICK_MS = 200  # Python runs signal handlers only when Qt calls into it


def run(window: QWidget) -> None:
    QApplication.setStyle("Fusion")
    window.setWindowIcon(QIcon(QPixmap(deck.face(Card.parse("AS"), deck.WIDTH, deck.HEIGHT))))
    window.resize(USUAL_SIZE.boundedTo(window.screen().availableSize() * SCREEN_SHARE))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, QApplication.closeAllWindows))
    ticker = QTimer()
    ticker.timeout.connect(lambda: None)
    ticker.start(TICK_MS)
    window.show()
    QApplication.exec()
