"""The one way in which a command opens the desktop."""

from __future__ import annotations

import threading
from contextlib import AbstractContextManager

from assistant.cli.output import remark
from assistant.desktop import Consent, Desktop, open_desktop
from assistant.runtime.clock import Interrupted
from assistant.store import ConsentFile


def connect(
    stop: threading.Event | None = None, *, for_mouse: bool = False
) -> AbstractContextManager[Desktop]:
    """Where the player has to be asked, it says so, and remembers the answer.

    `stop` ends the wait for that answer, with `Interrupted`.
    """

    def waiting() -> None:
        if stop and stop.is_set():
            raise Interrupted

    file = ConsentFile(remark)
    return open_desktop(Consent(for_mouse, waiting, remark, file.recall, file.remember))
