"""The analysis board's questions: which deal, and what a misread card really is."""

from __future__ import annotations

from itertools import chain

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from assistant.game import LAST_DEAL, Board, Card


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
    seen, truth = boxes = QComboBox(), QComboBox()
    for box in boxes:
        box.addItems([f"{each.name}  {each.suit.name.lower()}" for each in cards])
        box.setCurrentIndex(cards.index(card) if card in cards else 0)
    fields: dict[str, QWidget] = {"The card that is shown as": seen, "is really": truth}
    dialog = _form(parent, "Correct a card", fields)
    (truth if card else seen).setFocus()
    return [cards[box.currentIndex()] for box in boxes] if cards and dialog.exec() else []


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
