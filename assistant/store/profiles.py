"""App profiles: one TOML file for each app, the player's own before those that we ship."""

from __future__ import annotations

import sys
import tomllib
from dataclasses import fields
from pathlib import Path

from assistant.desktop.protocols import Button
from assistant.profiles.overrides import Overrides
from assistant.profiles.profile import KnownApp
from assistant.runtime import resources
from assistant.runtime.encoding import as_text
from assistant.store.fields import Fields, MistakeError
from assistant.store.folders import settings_folder

VERSION = 1
KEYS = [
    "version",
    *(field.name for field in fields(KnownApp) if field.name != "overrides"),
    *(field.name for field in fields(Overrides)),
]


class ProfileError(ValueError):
    """A profile cannot be used. Playing without it could press the wrong button."""


def load_profiles() -> list[KnownApp]:
    folders = settings_folder() / "profiles", resources.PROFILES
    files = [file for folder in folders for file in sorted(folder.glob("*.toml"))]
    # A Mac leaves ._x.toml beside x.toml on other systems' disks, and Emacs leaves .#x.toml.
    return [_load(file) for file in files if not file.name.startswith(("._", ".#"))]


def _load(file: Path) -> KnownApp:
    try:
        return _parse(Fields(tomllib.loads(as_text(file.read_bytes()))))
    except (OSError, ValueError) as fault:
        raise ProfileError(f"{file}: {fault}. Mend this profile, or remove it.") from None


def _parse(table: Fields) -> KnownApp:
    table.check_version(VERSION)
    table.only(KEYS)
    button = table.number("dialog_button", range(1, sys.maxsize), "buttons are counted from 1")
    app = KnownApp(
        program=table.text("program") or "",
        title=table.text("title") or "",
        overrides=table.overrides(),
        shows_selection=table.switch("shows_selection") or False,
        dialog=table.text("dialog") or "",
        dialog_button=button or 1,
        peek_button=table.word("peek_button", Button) or Button.RIGHT,
        saved_by_title=table.switch("saved_by_title") or False,
    )
    if not (app.program or app.title):
        raise MistakeError("a profile needs a program or a title to know its app by")
    return app
