"""The player's settings to and from the tables of their file, and the text of a new one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, fields
from enum import StrEnum
from typing import Any

from assistant.desktop.hotkeys import Chord
from assistant.game import CELLS, Auto, Runs, Variant
from assistant.geometry import Point, Side
from assistant.hints.hint import Level
from assistant.live.controls import USUAL_HOTKEYS, Action, Settings
from assistant.profiles.overrides import Gesture, Overrides
from assistant.store.fields import Fields, MistakeError

VERSION = 1
FARTHEST = 100_000  # pixels: beyond any wall of monitors, and well within a toolkit's integers

# Their usual keys may have been given to another action before these existed.
YIELDING = (Action.HINT, Action.BOARD, Action.REVIEW, Action.PANEL)

Key = tuple[str, ...]  # the tables that lead to a value, then its own name

NEW_FILE = f"""\
# Settings of FreeCell Assistant. `watch` reads them when it starts.
# It writes here what you choose on its panel, and keeps your own edits and comments.
version = {VERSION}

# How much a hint gives away: "status" (only whether the game can be won), "losing" (which moves
# lose), "card" (which card to move), "move", or "three" (the next three moves).
level = "{Settings().level}"

# For an app's own rules, add a table like this at the end. Any line may be left out.
#   [apps."sol"]
#   runs = "doubling"      # how many cards move at once: {", ".join(Runs)}
#   cells = 4              # 0 to {len(CELLS)}
#   auto = "none"          # which cards it sends home by itself: {", ".join(Auto)}
#   game = "freecell"      # {", ".join(Variant)}
#   take_back = false      # whether a card may come off its foundation
#   foundations = "right"  # their side: {", ".join(Side)}
#   gesture = "drag"       # tried first: {", ".join(Gesture)}
#   home = "double-click"  # the one that sends a card home, if that is another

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
hint = "{USUAL_HOTKEYS[Action.HINT]}"  # show the card, and then the move, for this board only
board = "{USUAL_HOTKEYS[Action.BOARD]}"  # open the game on the analysis board
review = "{USUAL_HOTKEYS[Action.REVIEW]}"  # review the game
panel = "{USUAL_HOTKEYS[Action.PANEL]}"  # work the panel with the arrows, Enter and Esc
"""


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


def decode(values: Mapping[str, Any]) -> Settings:
    top = Fields(values)
    top.check_version(VERSION)
    top.only(("version", "level", "panel", "hotkeys", "apps"))
    panel, apps = (
        top.table("panel", "[panel]").only(("folded", "corner")),
        top.table("apps", "[apps]"),
    )
    ways = [field.name for field in fields(Overrides)]
    return Settings(
        level=top.word("level", Level) or Settings().level,
        is_folded=panel.switch("folded") or False,
        corner=_corner(panel),
        hotkeys=_hotkeys(top.table("hotkeys", "[hotkeys]").only(list(Action))),
        apps={
            app: apps.table(app, f"[apps.{app!r}]").only(ways).overrides() for app in apps.values
        },
    )


def _corner(panel: Fields) -> Point | None:
    if (corner := panel.values.get("corner")) is None:
        return None
    is_pair = isinstance(corner, list) and len(corner) == len(Point._fields)
    if not (is_pair and all(type(n) is int and abs(n) <= FARTHEST for n in corner)):
        panel.refuse("corner", "write a place on the screen, like [40, 60]")
    return Point(*corner)


def _hotkeys(given: Fields) -> dict[Action, str]:
    hotkeys = dict(USUAL_HOTKEYS)
    owners: dict[Chord, Action] = {}
    for action, usual in USUAL_HOTKEYS.items():
        if (text := given.text(action, f'write it like "{usual}", or "" for none')) is not None:
            hotkeys[action] = text
        if hotkeys[action]:
            chord = _chord(hotkeys[action], action)
            if (owner := owners.setdefault(chord, action)) is action:
                continue
            if text is None and action in YIELDING:
                hotkeys[action] = ""
            else:
                raise MistakeError(
                    f"{owner} and {action} both have the hotkey {chord}; "
                    'give one of them another under [hotkeys], or "" for none'
                )
    return hotkeys


def _chord(text: str, action: Action) -> Chord:
    try:
        return Chord.parse(text)
    except ValueError as fault:
        raise MistakeError(f"{action} in [hotkeys]: {fault}") from None
