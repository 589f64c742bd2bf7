"""`python -m assistant.table [--deal N | --board TEXT] [--size WxH] [--game NAME] [--take-back]`"""

from __future__ import annotations

import argparse
import os
import re
import signal
import sys
from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QStyle

from assistant.art import deck
from assistant.game import LAST_DEAL, Board, Card, Variant
from assistant.table.state import RULES
from assistant.table.window import TableWindow, random_deal

PROGRAM = "freecell-practice-table"
USUAL_SIZE = QSize(1040, 800)
SCREEN_SHARE = 0.92  # the most that the window takes of a screen, leaving room for its frame
TICK_MS = 100  # Python runs signal handlers only when Qt calls into it


def main() -> int:
    options = _parser().parse_args()
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        sys.exit("There is no display (DISPLAY is not set); run this on your desktop.")
    application = QApplication([PROGRAM])
    application.setApplicationName(PROGRAM)
    application.setApplicationDisplayName("")  # or Qt would add it to the title
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(QPixmap(deck.face(Card.parse("AS"), deck.WIDTH, deck.HEIGHT))))

    rules = replace(RULES, game=options.game, take_back=options.take_back)
    window = TableWindow(options.deal or random_deal(), rules, options.board)
    room = application.primaryScreen().availableGeometry()
    size = options.size.boundedTo(room.size() * SCREEN_SHARE).expandedTo(window.minimumSize())
    centre = Qt.AlignmentFlag.AlignCenter
    window.setGeometry(QStyle.alignedRect(Qt.LayoutDirection.LeftToRight, centre, size, room))

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, application.quit))
    ticker = QTimer()
    ticker.timeout.connect(lambda: None)
    ticker.start(TICK_MS)
    window.show()
    return application.exec()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m assistant.table", description="A small FreeCell.")
    parser.add_argument("--deal", type=_deal, metavar="N", help="a numbered deal (default: random)")
    parser.add_argument("--board", type=Board.parse, metavar="TEXT", help="in place of a deal")
    parser.add_argument("--size", type=_size, default=USUAL_SIZE, metavar="WxH", help="in pixels")
    games = [game.value for game in Variant]
    parser.add_argument("--game", choices=games, default=games[0], help="FreeCell or a look-alike")
    parser.add_argument("--take-back", action="store_true", help="let cards come back from home")
    return parser


def _deal(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= LAST_DEAL):
        raise argparse.ArgumentTypeError(f"deals run from 1 to {LAST_DEAL}")
    return int(text)


def _size(text: str) -> QSize:
    if not (size := re.fullmatch(r"(\d{1,5})[x×](\d{1,5})", text)):
        raise argparse.ArgumentTypeError("write width and height as in 1000x760")
    return QSize(int(size[1]), int(size[2]))


if __name__ == "__main__":
    sys.exit(main())
