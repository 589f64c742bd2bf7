"""The table's window: the felt, a bar of buttons beneath it, and a banner when the game ends."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from assistant.game import Board, Rules, Variant, deal
from assistant.table.deal_field import DealField
from assistant.table.state import RULES, Game
from assistant.table.view import TableView

SMALLEST = (580, 400)  # pixels; any smaller and the buttons do not fit in their bar
BAR_HEIGHT = 48

CLASSIC_DEALS = 32_000  # the ones that came with Windows
LOST_DEAL = 11_982  # the only one of them that cannot be won

_STYLE = """
* { font-size: 14px; color: #e9f3ed; }
#bar { background: #0c2b20; }
QPushButton, QComboBox {
    background: #1c4a39; border: none; border-radius: 6px; padding: 7px 14px;
}
QPushButton:pressed { background: #2c6a52; }
QPushButton:disabled { background: #123528; color: #5e8272; }
QComboBox { padding: 7px 0 7px 10px; combobox-popup: 0; }
QComboBox QAbstractItemView { background: #0c2b20; selection-background-color: #2c6a52; }
QLineEdit {
    background: #081f17; border: 1px solid #1c4a39; border-radius: 6px; padding: 5px 6px;
    selection-background-color: #2c6a52;
}
QLineEdit:focus { border-color: #e6b445; }
#bar QLabel { color: #9fc0b1; }
#banner {
    background: #0c2b20; border: 2px solid #e6b445; border-radius: 16px; padding: 24px 56px;
}
"""


def random_deal() -> int:
    while (number := random.randint(1, CLASSIC_DEALS)) == LOST_DEAL:
        pass
    return number


class TableWindow(QWidget):
    def __init__(self, number: int, rules: Rules = RULES, board: Board | None = None) -> None:
        """With a `board`, it begins with that in place of the deal."""
        super().__init__()
        self._name = ""
        self.game = Game(deal(number, rules.game), rules)
        self.view = TableView(self.game)
        self._undo = _button("Undo", "Ctrl+Z", self.undo)
        self._restart = _button("Restart", "Ctrl+R", self.restart)
        self._games = _game_chooser(rules.game)
        self._deal_field = DealField()
        self._status = QLabel()
        self._banner = self._make_banner()

        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(0)
        rows.addWidget(self.view, stretch=1)
        rows.addWidget(self._make_bar())
        self.setStyleSheet(_STYLE)
        self.setMinimumSize(*SMALLEST)
        self.view.changed.connect(self._report)
        self._deal_field.chosen.connect(self.start)
        self._deal_field.refused.connect(self._status.setText)
        # Other cards too, since the same ones would not show a watcher that anything had changed.
        self._games.currentIndexChanged.connect(lambda _: self.start(random_deal()))
        QShortcut(QKeySequence("Ctrl+G"), self).activated.connect(self._games.showPopup)
        QShortcut(QKeySequence("Ctrl+D"), self).activated.connect(self._deal_field.take_typing)
        self.start(number, board)

    def start(self, number: int, board: Board | None = None) -> None:
        rules = replace(self.game.rules, game=list(Variant)[self._games.currentIndex()])
        self._name = "your board" if board else f"deal {number}"
        self.game = Game(board or deal(number, rules.game), rules)
        name = "" if rules.game is Variant.FREECELL else f"{rules.game.full_name}, "
        self.setWindowTitle(f"Practice table – {name}{self._name}")
        self._deal_field.show_deal(None if board else number)
        self.view.setFocus()
        self.view.show_game(self.game)

    def undo(self) -> None:
        self.game.undo()
        self.view.show_game(self.game)

    def restart(self) -> None:
        self.game.restart()
        self.view.show_game(self.game)

    def _make_bar(self) -> QWidget:
        bar = QWidget()
        bar.setObjectName("bar")
        bar.setFixedHeight(BAR_HEIGHT)
        row = QHBoxLayout(bar)
        row.setContentsMargins(12, 0, 12, 0)
        row.setSpacing(8)
        row.addWidget(_button("New deal", "Ctrl+N", lambda: self.start(random_deal())))
        row.addWidget(self._restart)
        row.addWidget(self._undo)
        row.addStretch()
        row.addWidget(self._status)
        row.addStretch()
        row.addWidget(self._games)
        row.addWidget(QLabel("Deal"))
        row.addWidget(self._deal_field)
        return bar

    def _make_banner(self) -> QLabel:
        """It lies where the columns were, below the four kings."""
        banner = QLabel()
        banner.setObjectName("banner")
        banner.setAlignment(Qt.AlignmentFlag.AlignCenter)
        over_the_felt = QVBoxLayout(self.view)
        over_the_felt.addStretch(5)
        over_the_felt.addWidget(banner, alignment=Qt.AlignmentFlag.AlignCenter)
        over_the_felt.addStretch(2)
        return banner

    def _report(self) -> None:
        made = self.game.moves_made
        moves = "1 move" if made == 1 else f"{made} moves"
        self._undo.setEnabled(made > 0)
        self._restart.setEnabled(made > 0)
        stuck = '<b style="color: #f3cd72">No moves left</b>'
        self._status.setText(stuck if self.game.is_stuck else moves)
        self._banner.setText(
            '<p style="font-size: 40px; font-weight: bold; color: #f3cd72">You won</p>'
            f'<p style="font-size: 16px">{self._name.capitalize()} in {moves}</p>'
        )
        self._banner.setVisible(self.game.is_won and self.view.is_at_rest)


def _game_chooser(game: Variant) -> QComboBox:
    chooser = QComboBox()
    chooser.setToolTip("Ctrl+G")
    chooser.setAccessibleName("Game")
    chooser.addItems([each.full_name for each in Variant])
    chooser.setCurrentIndex(list(Variant).index(game))
    chooser.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return chooser


def _button(label: str, keys: str, action: Callable[[], None]) -> QPushButton:
    button = QPushButton(label)
    button.setShortcut(QKeySequence(keys))
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: action())
    return button
