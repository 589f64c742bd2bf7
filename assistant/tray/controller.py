"""What the desktop app offers, in the tray's menu and in its window alike, and what each does."""

from __future__ import annotations

import signal
import sys
import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from assistant.desktop import DesktopError, desktop_name
from assistant.desktop.alerts import TITLE
from assistant.desktop.permissions import permissions
from assistant.live.controls import Settings
from assistant.live.events import Outlook, Sight
from assistant.store import ProfileError, SettingsError, SettingsFile
from assistant.store.instance import DESKTOP_APP, AlreadyRunningError
from assistant.store.welcome import has_been_welcomed, remember_the_welcome
from assistant.tray.children import Child
from assistant.tray.dialog import Dialog, app_icon
from assistant.tray.doctor import Doctor
from assistant.tray.errors import A_BUG, ErrorDialog, Remedies
from assistant.tray.hints import Hints
from assistant.tray.settings import SettingsDialog, open_settings_folder
from assistant.tray.welcome import Welcome
from assistant.tray.window import MainWindow
from assistant.ui.panel.wording import TO_STOP
from assistant.ui.threads import woken_by_signals

TRAY_COMES_MS = 5000  # at login, the desktop's own panel may start after us
STOPPED = "The hints have stopped"
NO_GAME_YET = "Open a FreeCell game with all its cards in view, or try a practice game."
NOTES = {
    Outlook.WAITING: NO_GAME_YET,
    Outlook.WINNABLE: "The panel beside your game has the hints.",
    Outlook.WON: "Deal again when you like.",
}
MAY_BE_FINISHED = (Outlook.WAITING, Outlook.THINKING, Outlook.WINNABLE)  # our menu may cover it


class DesktopApp(QObject):
    def __init__(self) -> None:
        super().__init__()
        QApplication.setStyle("Fusion")
        self._hints = hints = Hints()
        self._table, self._board = Child("assistant.table"), Child("assistant", "view")
        self._dialogs: dict[type[Dialog], Dialog] = {}
        self._is_quitting = False

        self._switch = self._action("Turn &hints off", self._switch_hints)
        self._finish = self._action("&Finish the game", self._finish_the_game)
        self._practice = self._action("&Practice game", self._practise)
        games = [self._practice, self._switch, self._finish]
        games.append(self._action("&Analysis board", self._open_board))
        rest = [
            self._action("&Settings", self._open_settings),
            self._action("Run the &doctor", self._open_doctor),
            self._action("How it &works", self._welcome),
            self._action("&Quit", self._quit),
        ]
        self._window = MainWindow([*games, *rest], leading=self._practice)
        self._menu = QMenu()
        self._standing = self._action("", self._come_forward)
        for group in ([self._standing], games, rest):
            self._menu.addSeparator()
            self._menu.addActions(group)
        self._icon = QSystemTrayIcon(app_icon())
        self._icon.setContextMenu(self._menu)

        self._icon.activated.connect(self._answer_click)
        self._window.finished.connect(self._quit_without_a_tray)
        hints.changed.connect(self._refresh)
        hints.dismissed.connect(self._come_forward)  # it says that they are off, and has the switch
        hints.warned.connect(self._window.warn)
        hints.alerted.connect(self._alert)
        hints.failed.connect(self._explain_failure)
        self._table.ended.connect(partial(self._check_ending, self._table, "The practice game"))
        self._board.ended.connect(partial(self._check_ending, self._board, "The analysis board"))

    def run(self, *, at_login: bool) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.aboutToQuit.connect(self._hints.stop)  # as when the player logs out
        application.applicationStateChanged.connect(self._answer_reopening)
        sys.excepthook = lambda _, error, __: self._explain(error, "Something went wrong", {})
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: QTimer.singleShot(0, self._quit))
        DESKTOP_APP.call()  # only a file that exists can be watched
        calls = QFileSystemWatcher([str(DESKTOP_APP.call_file)])
        calls.fileChanged.connect(self._come_forward)
        self._icon.show()
        self._begin(at_login)
        with woken_by_signals():
            application.exec()

    def _begin(self, at_login: bool) -> None:
        """No dialog of the desktop's comes before the screen that explains it."""
        is_new = not has_been_welcomed()
        is_barred = any(each.is_for_hints and not each.is_granted() for each in permissions())
        if not (is_barred or (is_new and desktop_name() == "Wayland")):
            self._hints.start()
        self._refresh()
        if is_new or is_barred:
            self._welcome()
        elif at_login:
            QTimer.singleShot(TRAY_COMES_MS, self._show_without_a_tray)
        else:
            self._come_forward()

    def _action(self, words: str, do: Callable[[], object]) -> QAction:
        action = QAction(words, self)
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: do())
        return action

    def _refresh(self) -> None:
        hints = self._hints
        headline, note = _standing(hints)
        self._window.tell(headline, note)
        self._standing.setText(headline)
        self._icon.setToolTip(f"{TITLE}: {headline}")
        is_working = hints.is_on and not hints.is_paused
        self._switch.setText("Turn &hints off" if is_working else "Turn &hints on")
        if (icon := app_icon(is_grey=not is_working)).cacheKey() != self._icon.icon().cacheKey():
            self._icon.setIcon(icon)
        may_finish = hints.status.outlook in MAY_BE_FINISHED and not hints.status.is_playing
        self._finish.setEnabled(is_working and may_finish)
        self._practice.setEnabled(not self._table.is_running)

    # What the player asks for.

    def _switch_hints(self) -> None:
        if self._hints.is_on and not self._hints.is_paused:
            self._hints.stop()
        else:
            self._window.forget_warnings()
            self._hints.start()

    def _practise(self) -> None:
        self._table.start()
        self._hints.start()
        self._refresh()

    def _finish_the_game(self) -> None:
        self._window.lower()  # it may lie over cards, or where they are to go
        self._hints.finish_the_game()

    def _open_board(self) -> None:
        if not self._hints.open_board():
            self._board.start()

    def _open_settings(self) -> None:
        if self._raise(SettingsDialog):
            return
        file = SettingsFile(partial(self._report, "Your settings were not saved"))
        try:
            before = file.load()
        except SettingsError as error:
            self._explain(error, "The settings cannot be read", {"&Try again": self._open_settings})
            return

        def save(chosen: Settings) -> None:
            """A run takes its hotkeys as it begins. Anything else can change in mid-game."""
            file.save(chosen)
            if chosen.hotkeys != before.hotkeys:
                self._window.forget_warnings()
                self._hints.restart()
            elif controls := self._hints.controls:
                names = (n for n in ("level", "corner") if getattr(chosen, n) != getattr(before, n))
                controls.change(**{name: getattr(chosen, name) for name in names})

        self._show(SettingsDialog(before, save))

    def _open_doctor(self) -> None:
        (self._dialogs.get(Doctor) or self._keep(Doctor(self._hints))).present()

    def _welcome(self) -> None:
        def begin() -> None:
            remember_the_welcome()
            self._hints.start()
            if self._hints.status.outlook is Outlook.WAITING or not _has_tray():
                self._come_forward()  # or nothing would be left: Windows hides a new icon

        if not self._raise(Welcome):
            welcome = Welcome(permissions(), self._practise, has_tray=_has_tray())
            welcome.finished.connect(begin)
            self._keep(welcome).present(in_the_corner=True)

    def _quit(self) -> None:
        """The practice game and the analysis board stay open: they are the player's."""
        if not self._is_quitting:
            self._is_quitting = True
            for dialog in self._dialogs.values():
                dialog.blockSignals(not isinstance(dialog, Doctor))
                dialog.close()
            self._icon.hide()
            self._hints.stop(then=QApplication.exit)

    # Its windows.

    def _come_forward(self) -> None:
        if not self._raise(Welcome):
            self._window.stays_on_escape = not _has_tray()
            self._window.present(in_the_corner=True)

    def _answer_click(self, how: QSystemTrayIcon.ActivationReason) -> None:
        """On macOS any click opens the menu."""
        if how is QSystemTrayIcon.ActivationReason.Trigger and desktop_name() != "macOS":
            self._come_forward()

    def _answer_reopening(self, state: Qt.ApplicationState) -> None:
        """macOS starts no second process, and only makes this one active."""
        if state is Qt.ApplicationState.ApplicationActive and desktop_name() == "macOS":
            windows = (self._window, *self._dialogs.values())
            if not any(window.isVisible() for window in windows):
                self._come_forward()

    def _show_without_a_tray(self) -> None:
        if not _has_tray():
            self._come_forward()

    def _quit_without_a_tray(self) -> None:
        if not _has_tray():
            self._quit()

    def _raise(self, kind: type[Dialog]) -> bool:
        """Says whether one of this kind was open."""
        if (dialog := self._dialogs.get(kind)) and dialog.isVisible():
            dialog.present()
            return True
        return False

    def _show(self, dialog: Dialog) -> None:
        self._keep(dialog).present()

    def _keep(self, dialog: Dialog) -> Dialog:
        """In place of the last of its kind, which Qt deletes once none of its code is running."""
        if last := self._dialogs.get(type(dialog)):
            last.close()
            last.deleteLater()
        self._dialogs[type(dialog)] = dialog
        return dialog

    # What goes wrong.

    def _alert(self, message: str) -> None:
        self._report("The assistant needs your help", message)

    def _report(self, headline: str, message: str) -> None:
        self._show(ErrorDialog(headline, message, {}))

    def _explain_failure(self, error: Exception) -> None:
        if not self._is_quitting:
            self._explain(error, STOPPED, {"&Try again": self._hints.start})

    def _explain(self, error: BaseException, headline: str, remedies: Remedies) -> None:
        message, details = str(error), ""
        doctor = {"Run the &doctor": self._open_doctor}
        match error:
            case AlreadyRunningError():
                message = "Another assistant is running, in a terminal; stop that one first."
            case SettingsError() | ProfileError():
                remedies = {**remedies, "Open the settings &folder": open_settings_folder}
            case DesktopError():
                remedies = {**remedies, **doctor}
            case _:
                message, details = A_BUG, "".join(traceback.format_exception(error))
                remedies = {**remedies, **doctor}
                traceback.print_exception(error)
        self._show(ErrorDialog(headline, message, remedies, details))

    def _check_ending(self, child: Child, name: str, code: int) -> None:
        self._refresh()
        if code and not self._is_quitting:
            cause = child.lines[-1] if child.lines else "It was stopped from outside."
            remedies: Remedies = {"&Try again": child.start, "Run the &doctor": self._open_doctor}
            self._show(ErrorDialog(f"{name} has closed", cause, remedies, "\n".join(child.lines)))


def _has_tray() -> bool:
    return QSystemTrayIcon.isSystemTrayAvailable()


def _standing(hints: Hints) -> tuple[str, str]:
    """A headline, and a sentence or two."""
    status = hints.status
    if not hints.is_on or hints.is_paused:
        return "Paused" if hints.is_on else "Hints are off", "It is not looking at your screen."
    if status.is_playing:
        return "Playing", TO_STOP
    note = "" if status.sight is Sight.NO_GAME else status.note
    return status.outlook.value, note or NOTES.get(status.outlook, "")
