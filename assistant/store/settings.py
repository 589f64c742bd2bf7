"""settings.toml, which a person, this assistant and a second one may all change at any time."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

from assistant.live.controls import Settings
from assistant.runtime.encoding import as_text
from assistant.store.fields import MistakeError
from assistant.store.files import locked, write_whole
from assistant.store.folders import settings_folder
from assistant.store.settings_format import NEW_FILE, Key, decode, encode


class SettingsError(ValueError):
    """The settings cannot be used. The message gives the file, the cause and the remedy."""


class SettingsFile:
    """Any thread may use it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.file, self._warn = settings_folder() / "settings.toml", warn
        self._known = encode(Settings())  # as they were last loaded or saved
        self._has_warned = False
        self._turn = threading.Lock()

    def load(self) -> Settings:
        """The usual settings, if there is no file."""
        with self._turn:
            settings = self._settings_in(self._text())
            self._known = encode(settings)
            return settings

    def save(self, settings: Settings) -> None:
        """Writes only what has changed here. If that fails it warns, and tries again next time."""
        with self._turn:
            values = encode(settings)
            keys = self._known | values
            changes = {k: values.get(k) for k in keys if values.get(k) != self._known.get(k)}
            try:
                if changes:
                    self._write(changes)
                self._known = values
            except SettingsError as fault:
                self._warn_once(f"Your choices are not being saved. {fault}")
            except OSError as fault:
                self._warn_once(
                    f"Cannot save your choices in {self.file}: {fault.strerror}. Make room there,"
                    " or set FREECELL_ASSISTANT_HOME to another folder."
                )

    def _write(self, changes: Mapping[Key, object]) -> None:
        with locked(self.file.parent):
            old = self._text()
            self._settings_in(old)  # a file that we do not understand is not ours to change
            if (new := _edited(old, changes)) is None:
                raise self._error("it cannot be changed safely; give each table a [heading]")
            self._settings_in(new)  # a change may clash with one made meanwhile
            # Through a link, as to a folder of dotfiles, and not over it.
            write_whole(self.file.resolve(), new.encode(errors="replace"))

    def _text(self) -> str:
        try:
            return as_text(self.file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return NEW_FILE
        except OSError as fault:
            raise self._error(f"{fault.strerror}; make it a file that you may read") from None
        except UnicodeDecodeError:
            raise self._error("its text is damaged; save it as UTF-8, or remove it") from None

    def _settings_in(self, text: str) -> Settings:
        import tomlkit  # slow to load, and most commands have no settings

        try:
            return decode(tomlkit.parse(text).unwrap())
        except MistakeError as fault:
            raise self._error(str(fault)) from None
        except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as fault:
            raise self._error(f"it is not TOML ({fault}); mend that, or remove the file") from None

    def _error(self, cause_and_remedy: str) -> SettingsError:
        return SettingsError(f"{self.file}: {cause_and_remedy}.")

    def _warn_once(self, warning: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._warn(warning)


def _edited(text: str, changes: Mapping[Key, object]) -> str | None:
    """With its comments and its order kept. None if tomlkit garbles it, as it may dotted keys."""
    import tomlkit

    try:
        for key, value in changes.items():
            document = tomlkit.parse(text)
            wanted = document.unwrap()
            _change(wanted, key, value)
            _change(document, key, value)
            text = document.as_string()
            if _said(tomlkit.parse(text).unwrap()) != _said(wanted):
                return None
    except (tomlkit.exceptions.TOMLKitError, ValueError, KeyError):
        return None
    return text


def _said(table: Mapping[str, Any]) -> dict[str, Any]:
    """Without its empty tables, which may or may not be written."""
    inner = {
        key: _said(value) if isinstance(value, dict) else value for key, value in table.items()
    }
    return {key: value for key, value in inner.items() if value != {}}


def _change(table: MutableMapping[str, Any], key: Key, value: object) -> None:
    """None removes the key, and a table that held nothing else."""
    name, inner = key[0], key[1:]
    if inner and name in table:
        _change(table[name], inner, value)
        if len(inner) == 1 and not table[name]:
            del table[name]
    elif value is not None:
        for part in reversed(inner):
            value = {part: value}
        table[name] = value
    elif name in table:
        del table[name]
