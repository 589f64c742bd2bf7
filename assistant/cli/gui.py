"""`freecell-assistant-gui`: the desktop app or, given arguments, the command line.

On Windows it has no console to tell of a failure.
"""

from __future__ import annotations

import sys

from assistant.cli import commands
from assistant.cli.output import Exit, remark
from assistant.desktop import DesktopError
from assistant.desktop.alerts import alert_if_unheard

AT_LOGIN = "--at-login"  # as `store.login` writes it; that room is slow to load for `--help`


def main() -> None:
    try:
        if sys.argv[1:] in ([], [AT_LOGIN]):
            _run_desktop_app(at_login=bool(sys.argv[1:]))
        else:
            commands.main()
    except Exception:
        alert_if_unheard("That was a bug; run `freecell-assistant --verbose` in a terminal.")
        raise


def _run_desktop_app(*, at_login: bool) -> None:
    from assistant.runtime.worker import exit_now_if_jobs_remain
    from assistant.tray import run_desktop_app

    try:
        run_desktop_app(at_login=at_login)
    except DesktopError as error:
        remark(str(error))
        alert_if_unheard(str(error))
        sys.exit(Exit.NO_DESKTOP)
    exit_now_if_jobs_remain(Exit.DONE)
