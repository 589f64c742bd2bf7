"""App profiles: one TOML file for each app, the player's own before those that we ship."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import Any

from assistant.desktop.protocols import Button
from assistant.game import Auto, Runs
from assistant.geometry import Side
from assistant.profiles.overrides import Gesture, suits_named
from assistant.profiles.profile import Profile
from assistant.store.folders import settings_folder

VERSION = 1
SHIPPED = Path(__file__).with_name("shipped")


class ProfileError(ValueError):
    """A profile cannot be used. Playing without it could press the wrong button."""


def load_profiles() -> list[Profile]:
    folders = settings_folder() / "profiles", SHIPPED
    return [_load(file) for folder in folders for file in sorted(folder.glob("*.toml"))]


def _load(file: Path) -> Profile:
    try:
        return _parse(tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError) as fault:
        raise ProfileError(f"{file}: {fault}. Mend this profile, or remove it.") from None


def _parse(table: dict[str, Any]) -> Profile:
    if table.pop("version", None) != VERSION:
        raise ValueError(f"this release reads profiles that say version = {VERSION}")
    fields = {}
    for key, value in table.items():
        if key not in _READERS:
            raise ValueError(f"{key!r} is none of {', '.join(_READERS)}")
        kind = _KINDS.get(key, str)
        if type(value) is not kind:
            raise ValueError(f"{key} must be {_KIND_NAMES[kind]}")
        fields[key] = _READERS[key](value)
    if not (fields.get("program") or fields.get("title")):
        raise ValueError("a profile needs a program or a title to know its app by")
    return Profile(**fields, is_gesture_sure="gesture" in fields)


def _one_of(kind: type[Enum]) -> Callable[[str], Enum]:
    def chosen(word: str) -> Enum:
        if word not in (words := [member.value for member in kind]):
            raise ValueError(f"{word!r} is none of {', '.join(words)}")
        return kind(word)

    return chosen


def _counted(number: int) -> int:
    if number < 1:
        raise ValueError("buttons are counted from 1")
    return number


_KINDS: dict[str, type] = {"peek": bool, "shows_selection": bool, "dialog_button": int}
_KIND_NAMES = {str: "text in quotes", bool: "true or false", int: "a whole number"}
_READERS: dict[str, Callable[[Any], Any]] = {
    "program": str,
    "title": str,
    "gesture": _one_of(Gesture),
    "button": _one_of(Button),
    "runs": _one_of(Runs),
    "auto": _one_of(Auto),
    "foundations": _one_of(Side),
    "suits": suits_named,
    "peek": bool,
    "shows_selection": bool,
    "dialog": str,
    "dialog_button": _counted,
}
