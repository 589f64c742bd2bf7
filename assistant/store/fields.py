"""Checks the values of a TOML file, for the settings and the profiles alike."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NoReturn, TypeVar

from assistant.desktop.protocols import Button
from assistant.game import CELLS, Auto, Runs, Suit, Variant
from assistant.geometry import Side
from assistant.profiles.overrides import Gesture, Overrides, suits_named

Word = TypeVar("Word", bound=StrEnum)


class MistakeError(ValueError):
    """The file cannot be used. The message gives the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class Fields:
    """One table of a file. Each way to read a value gives None for one that is left out."""

    values: Mapping[str, Any]
    place: str = "the file"

    def check_version(self, ours: int) -> None:
        version = self.values.get("version")
        if type(version) is int and version > ours:
            raise MistakeError(
                f"a later release wrote it (version {version}), and this one reads"
                f" version = {ours}; upgrade, or move the file away"
            )
        if type(version) is not int or version != ours:
            raise MistakeError(f"it names no known version; begin it with version = {ours}")

    def only(self, known: Collection[str]) -> Fields:
        for key in self.values:
            if key not in known:
                raise MistakeError(f"{key!r} is no setting in {self.place}; use {_either(known)}")
        return self

    def table(self, key: str, place: str) -> Fields:
        if not isinstance(values := self.values.get(key, {}), dict):
            raise MistakeError(
                f"{place} is given as one value; make it a heading, with lines below"
            )
        return Fields(values, place)

    def text(self, key: str, remedy: str = "write text in quotes") -> str | None:
        value = self.values.get(key)
        return value if isinstance(value, str | None) else self.refuse(key, remedy)

    def switch(self, key: str) -> bool | None:
        value, remedy = self.values.get(key), "write true or false, unquoted"
        return value if isinstance(value, bool | None) else self.refuse(key, remedy)

    def number(self, key: str, allowed: range, remedy: str) -> int | None:
        value = self.values.get(key)
        is_allowed = value is None or (type(value) is int and value in allowed)
        return value if is_allowed else self.refuse(key, remedy)

    def word(self, key: str, kind: type[Word]) -> Word | None:
        if key in self.values and self.values[key] not in list(kind):
            self.refuse(key, "write " + _either([f'"{word}"' for word in kind]))
        return kind(self.values[key]) if key in self.values else None

    def overrides(self) -> Overrides:
        most = len(CELLS)
        return Overrides(
            runs=self.word("runs", Runs),
            cells=self.number("cells", range(most + 1), f"write a number from 0 to {most}"),
            auto=self.word("auto", Auto),
            foundations=self.word("foundations", Side),
            suits=self._suits(),
            gesture=self.word("gesture", Gesture),
            button=self.word("button", Button),
            peek=self.switch("peek"),
            game=self.word("game", Variant),
            take_back=self.switch("take_back"),
            home=self.word("home", Gesture),
        )

    def refuse(self, key: str, remedy: str) -> NoReturn:
        raise MistakeError(f"{key} in {self.place} cannot be {self.values[key]!r}; {remedy}")

    def _suits(self) -> tuple[Suit, ...] | None:
        try:
            return suits_named(str(self.values["suits"])) if "suits" in self.values else None
        except ValueError as fault:
            self.refuse("suits", f'{fault}, as in "CSHD"')


def _either(words: Collection[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}"
