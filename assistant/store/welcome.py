"""Whether the player has seen the desktop app's first screen. A fault here only shows it again."""

from __future__ import annotations

import json
from contextlib import suppress

from assistant.store.files import locked, write_whole
from assistant.store.folders import settings_folder

NAME, VERSION = "welcome.json", 1


def has_been_welcomed() -> bool:
    try:
        return bool(json.loads((settings_folder() / NAME).read_bytes())["seen"])
    except (OSError, ValueError, KeyError, TypeError):
        return False


def remember_the_welcome() -> None:
    with suppress(OSError), locked(settings_folder()):
        if not has_been_welcomed():  # a later release may have written more there
            content = {"version": VERSION, "seen": True}
            write_whole(settings_folder() / NAME, json.dumps(content).encode())
