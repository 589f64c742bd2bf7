"""The player's settings to and from the tables of their file, and the text of a new one."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import asdict, fields
from enum import StrEnum
from typing import Any, TypeVar

from assistant.desktop.hotkeys import Chord
from assistant.desktop.protocols import Button
from assistant.game import CELLS, Auto, Runs, Suit
from assistant.geometry import Point, Side
from assistant.hints.hint import Level
from assistant.live.controls import USUAL_HOTKEYS, Action, Settings
from assistant.profiles.overrides import Gesture, Overrides, suits_named

VERSION = 1
FARTHEST = 100_000  # pixels: beyond any wall of monitors, and well within a toolkit's integers

Table = Mapping[str, Any]
Key = tuple[str, ...]  # the tables that lead to a value, then its own name
Word = TypeVar("Word", bound=StrEnum)

NEW_FILE = f"""\
# Settings of FreeCell Assistant. `watch` reads them when it starts.
# It writes here what you choose on its panel, and keeps your own edits and comments.
version = {VERSION}

# How much a hint gives away: "status" (only whether the game can be won),
# "card" (which card to move), "move", or "three" (the next three moves).
level = "{Settings().level}"

# For an app's own rules, add a table like this at the end. Any line may be left out.
#   [apps."sol"]
#   runs = "doubling"      # how many cards move at once: {", ".join(Runs)}
#   cells = 4              # 0 to {len(CELLS)}
#   auto = "none"          # which cards it sends home by itself: {", ".join(Auto)}
#   foundations = "right"  # their side: {", ".join(Side)}
#   gesture = "drag"       # the one to try first: {", ".join(Gesture)}

[panel]
# Once you have moved the panel, corner = [x, y] is its top left, in pixels.
folded = false

[hotkeys]
# Ctrl, Alt, Shift or Super, then a letter, a digit, F1 to F12, Space or the like. "" is none.
pause = "{USUAL_HOTKEYS[Action.PAUSE]}"  # pause or resume the hints
level = "{USUAL_HOTKEYS[Action.LEVEL]}"  # go to the next hint level
play = "{USUAL_HOTKEYS[Action.PLAY]}"  # play this move
finish = "{USUAL_HOTKEYS[Action.FINISH]}"  # finish the game
fold = "{USUAL_HOTKEYS[Action.FOLD]}"  # fold or unfold the panel
"""


class MistakeError(ValueError):
    """The tables hold no settings. The message gives the cause and the remedy."""


def encode(settings: Settings) -> dict[Key, object]:
    """Each value under its key. What is left unsaid has none."""
    values: dict[Key, object] = {
        ("level",): settings.level,
        ("panel", "folded"): settings.is_folded,
        ("panel", "corner"): settings.corner and [int(side) for side in settings.corner],
    }
    for action, chord in settings.hotkeys.items():
        values["hotkeys", action.value] = chord
    for app, ways in settings.apps.items():
        for name, way in asdict(ways).items():
            is_suits = isinstance(way, tuple)
            values["apps", app, name] = "".join(suit.letter for suit in way) if is_suits else way
    return {
        key: value.value if isinstance(value, StrEnum) else value
        for key, value in values.items()
        if value is not None
    }


def decode(top: Table) -> Settings:
    _check_version(top.get("version"))
    _table(top, "the file", ("version", "level", "panel", "hotkeys", "apps"))
    panel = _table(top.get("panel", {}), "[panel]", ("folded", "corner"))
    apps = _table(top.get("apps", {}), "[apps]")
    return Settings(
        level=_word(top, "level", Level, "the file") or Settings().level,
        is_folded=_switch(panel.get("folded", False), "folded in [panel]"),
        corner=_corner(panel["corner"]) if "corner" in panel else None,
        hotkeys=_hotkeys(_table(top.get("hotkeys", {}), "[hotkeys]", list(Action))),
        apps={app: _ways(ways, f"[apps.{app!r}]") for app, ways in apps.items()},
    )


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise MistakeError(
            f"a later release wrote it (version {version}); upgrade, or move the file away"
        )
    if type(version) is not int or version != VERSION:
        raise MistakeError(f"it names no known version; begin it with version = {VERSION}")


def _table(value: object, place: str, known: Collection[str] | None = None) -> Table:
    if not isinstance(value, dict):
        raise MistakeError(f"{place} is given as one value; make it a heading, with lines below")
    for key in value:
        if known is not None and key not in known:
            raise MistakeError(f"{key!r} is no setting in {place}; use {_either(known)}")
    return value


def _word(table: Table, key: str, kind: type[Word], place: str) -> Word | None:
    if key not in table:
        return None
    if table[key] not in list(kind):
        words = _either([f'"{word}"' for word in kind])
        raise MistakeError(f"{key} in {place} cannot be {table[key]!r}; write {words}")
    return kind(table[key])


def _switch(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise MistakeError(f"{name} cannot be {value!r}; write true or false, unquoted")
    return value


def _corner(value: object) -> Point:
    match value:
        case [int(x), int(y)] if all(type(n) is int and abs(n) <= FARTHEST for n in (x, y)):
            return Point(x, y)
    raise MistakeError(
        f"corner in [panel] cannot be {value!r}; write a place on the screen, like [40, 60]"
    )


def _hotkeys(given: Table) -> dict[Action, str]:
    hotkeys = {action: given.get(action, usual) for action, usual in USUAL_HOTKEYS.items()}
    owners: dict[Chord, Action] = {}
    for action, text in hotkeys.items():
        if text != "":
            chord = _chord(text, action)
            if (owner := owners.setdefault(chord, action)) is not action:
                raise MistakeError(
                    f"{owner} and {action} both have the hotkey {chord}; "
                    'give one of them another under [hotkeys], or "" for none'
                )
    return hotkeys


def _chord(text: object, action: Action) -> Chord:
    if not isinstance(text, str):
        raise MistakeError(
            f"{action} in [hotkeys] cannot be {text!r}; "
            f'write it like "{USUAL_HOTKEYS[action]}", or "" for none'
        )
    try:
        return Chord.parse(text)
    except ValueError as fault:
        raise MistakeError(f"{action} in [hotkeys]: {fault}") from None


def _ways(value: object, place: str) -> Overrides:
    table = _table(value, place, [field.name for field in fields(Overrides)])
    cells = table.get("cells")
    if cells is not None and not (type(cells) is int and 0 <= cells <= len(CELLS)):
        raise MistakeError(
            f"cells in {place} cannot be {cells!r}; write a number from 0 to {len(CELLS)}"
        )
    return Overrides(
        runs=_word(table, "runs", Runs, place),
        cells=cells,
        auto=_word(table, "auto", Auto, place),
        foundations=_word(table, "foundations", Side, place),
        suits=_suits(table["suits"], place) if "suits" in table else None,
        gesture=_word(table, "gesture", Gesture, place),
        button=_word(table, "button", Button, place),
        peek=_switch(table["peek"], f"peek in {place}") if "peek" in table else None,
    )


def _suits(letters: object, place: str) -> tuple[Suit, ...]:
    try:
        return suits_named(str(letters))
    except ValueError as fault:
        raise MistakeError(f'in {place}, {fault}, as in "CSHD"') from None


def _either(words: Collection[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}"
