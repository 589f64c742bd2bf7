"""The analysis board's questions: which deal, which rules, and what a misread card really is."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain
from typing import Generic, TypeVar

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from assistant.game import CELLS, LAST_DEAL, Board, Card, Goal, Rules, Variant
from assistant.live.controls import MOST_MOVES
from assistant.ui.panel.rules_page import AUTO_NAMES, RUN_NAMES

T = TypeVar("T")


class _Choice(QComboBox, Generic[T]):
    def __init__(self, names: Mapping[T, str], current: T) -> None:
        super().__init__()
        self._values = list(names)
        self.addItems(list(names.values()))
        self.setCurrentIndex(self._values.index(current))

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]


def ask_for_a_deal(parent: QWidget) -> int | None:
    """Its number may be out of range."""
    field = QLineEdit()
    digits = QRegularExpression(f"[0-9]{{0,{len(str(LAST_DEAL))}}}")
    field.setValidator(QRegularExpressionValidator(digits, field))
    dialog = _form(parent, "Open a deal", {"Microsoft's deal number": field})
    return int(field.text()) if dialog.exec() and field.text() else None


def ask_for_a_correction(parent: QWidget, board: Board, card: Card | None) -> list[Card]:
    """The card as it is shown and as it really is, or nothing."""
    cards = sorted(filter(None, chain(board.cells, *board.columns)))
    if not cards:
        return []
    names = {each: f"{each.name}  {each.suit.name.lower()}" for each in cards}
    seen, truth = (_Choice(names, card if card and card in names else cards[0]) for _ in range(2))
    fields: dict[str, QWidget] = {"The card that is shown as": seen, "is really": truth}
    dialog = _form(parent, "Correct a card", fields)
    (truth if card else seen).setFocus()
    return [seen.value, truth.value] if dialog.exec() else []


def ask_for_rules(parent: QWidget, rules: Rules) -> Rules | None:
    """It asks again until they make sense."""
    goal, fault = QLineEdit(str(rules.goal)), QLabel(wordWrap=True)
    fault.setTextFormat(Qt.TextFormat.PlainText)
    fault.hide()
    fault.setObjectName("fault")
    limit = QSpinBox(maximum=MOST_MOVES, value=rules.within or 0)
    limit.setSpecialValueText("No limit")
    limit.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    game = _Choice({each: each.full_name for each in Variant}, rules.game)
    cells = _Choice({count: str(count) for count in range(len(CELLS) + 1)}, rules.cells)
    runs, auto = _Choice(RUN_NAMES, rules.runs), _Choice(AUTO_NAMES, rules.auto)
    take_back = _Choice({False: "No", True: "Yes"}, rules.take_back)
    fields: dict[str, QWidget] = {
        "Goal: win, 8D or 2x6": goal,
        "Moves": limit,
        "Game": game,
        "Free cells": cells,
        "Longest run": runs,
        "App sends home": auto,
        "Cards can come back": take_back,
        "": fault,
    }
    dialog = _form(parent, "Goal and rules", fields)
    goal.selectAll()
    while dialog.exec():
        try:
            return Rules(
                runs.value,
                cells.value,
                auto.value,
                game=game.value,
                take_back=take_back.value,
                goal=Goal.parse(goal.text()),
                within=limit.value() or None,
            )
        except ValueError as mistake:
            fault.setText(f"{str(mistake)[:1].upper()}{str(mistake)[1:]}.")
            fault.show()
    return None


def _form(parent: QWidget, title: str, fields: dict[str, QWidget]) -> QDialog:
    """The fields last only for as long as it is held."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    form = QFormLayout(dialog)
    for label, field in fields.items():
        form.addRow(label, field)
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    form.addRow(buttons)
    return dialog
