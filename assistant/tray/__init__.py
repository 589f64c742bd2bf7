"""The desktop app: an icon in the tray, or a plain window where there is no tray."""

from __future__ import annotations

from assistant.desktop.alerts import let_another_come_to_the_front
from assistant.store.instance import DESKTOP_APP, AlreadyRunningError
from assistant.ui.startup import start_qt


def run_desktop_app(*, at_login: bool) -> None:
    """Until the player quits. If it is running already, that one shows its window instead.

    Raises `DesktopError` if Qt cannot start.
    """
    try:
        with DESKTOP_APP.claim():
            start_qt(for_widgets=True)

            from assistant.tray.controller import DesktopApp  # needs the libraries just found

            DesktopApp().run(at_login=at_login)
    except AlreadyRunningError:
        if not at_login:
            let_another_come_to_the_front()
            DESKTOP_APP.call()
