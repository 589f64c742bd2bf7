"""The settings that are not on the panel, and the hint level, which is."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit

from assistant.desktop import Chord
from assistant.hints.hint import Level
from assistant.live.controls import Action, Settings
from assistant.store.folders import settings_folder
from assistant.store.login import set_start_at_login, starts_at_login
from assistant.tray.dialog import Dialog, button, label
from assistant.tray.errors import ErrorDialog
from assistant.ui.panel.wording import HOTKEY_NAMES

WIDTH = 420
LONGEST_HOTKEY = 40  # characters: every modifier and the longest key take 30
LEVELS = {
    Level.STATUS: "Only whether I can still win",
    Level.LOSING: "The moves that lose",
    Level.CARD: "Which card to move",
    Level.MOVE: "The move",
    Level.THREE: "The next three moves",
}


class SettingsDialog(Dialog):
    def __init__(self, settings: Settings, save: Callable[[Settings], None]) -> None:
        super().__init__("Settings", WIDTH)
        self._settings, self._save = settings, save
        self._level = QComboBox()
        self._level.addItems(list(LEVELS.values()))
        self._level.setCurrentIndex(list(LEVELS).index(settings.level))
        self._unplaces = QCheckBox("Let the &panel choose its own place again")
        self._hotkeys = {
            action: QLineEdit(settings.hotkeys.get(action, ""), maxLength=LONGEST_HOTKEY)
            for action in HOTKEY_NAMES
        }
        self._mistake = label(look="mistake")

        self.column.addLayout(form := QFormLayout())
        form.addRow("A &hint shows", self._level)
        if settings.corner is not None:  # it has been dragged
            form.addRow(self._unplaces)
        form.addRow(LoginBox())
        form.addRow(label("Hotkeys", "heading"))
        form.addRow(label("Type each in words, as in Ctrl+Alt+P or F8. Empty is none.", "muted"))
        for action, field in self._hotkeys.items():
            form.addRow(HOTKEY_NAMES[action], field)
        self.add(self._mistake)
        self._mistake.hide()
        self.add_buttons(
            button("Open the settings &folder", open_settings_folder),
            button("&Save", self._check_and_save, leads=True),
            button("Cancel", self.close),
        )

    def _check_and_save(self) -> None:
        hotkeys = {action: field.text().strip() for action, field in self._hotkeys.items()}
        if mistake := first_mistake(hotkeys):
            action, words = mistake
            self._mistake.setText(f"{HOTKEY_NAMES[action]}: {words}.")
            self._mistake.show()
            self._hotkeys[action].setFocus()
            self.fit()
            return
        level = list(LEVELS)[self._level.currentIndex()]
        corner = None if self._unplaces.isChecked() else self._settings.corner
        self.close()
        self._save(replace(self._settings, level=level, corner=corner, hotkeys=hotkeys))


class LoginBox(QCheckBox):
    """It takes effect at once, and shows what the system has."""

    def __init__(self) -> None:
        super().__init__("Start when I &log in")
        self.toggled.connect(self._apply)

    def showEvent(self, event: QShowEvent) -> None:  # noqa: N802
        self._show_the_truth()
        super().showEvent(event)

    def _apply(self, is_wanted: bool) -> None:
        try:
            set_start_at_login(is_wanted)
        except OSError as fault:
            cause = ": ".join(map(str, filter(None, (fault.filename, fault.strerror))))
            message = f"{cause}; change it in your system's own list of startup programs."
            self._error = ErrorDialog("Starting at login was not changed", message, {})
            self._error.present()
            self._show_the_truth()

    def _show_the_truth(self) -> None:
        with QSignalBlocker(self):
            self.setChecked(starts_at_login())


def first_mistake(hotkeys: Mapping[Action, str]) -> tuple[Action, str] | None:
    owners: dict[Chord, Action] = {}
    for action, text in hotkeys.items():
        try:
            owner = owners.setdefault(Chord.parse(text), action) if text else action
        except ValueError as fault:
            return action, str(fault)
        if owner is not action:
            return action, f'{text} is taken by "{HOTKEY_NAMES[owner]}"; choose another'
    return None


def open_settings_folder() -> None:
    """Where it really is: the Store's Python has Windows keep it in a private folder."""
    with suppress(OSError):
        settings_folder().mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(settings_folder().resolve()))
