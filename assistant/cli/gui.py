"""`freecell-assistant-gui`: for a shortcut. On Windows it has no console to tell of a failure."""

from __future__ import annotations

from assistant.cli import commands
from assistant.desktop.alerts import alert_if_unheard


def main() -> None:
    try:
        commands.main()
    except Exception:
        alert_if_unheard("That was a bug; run `freecell-assistant --verbose` in a terminal.")
        raise
