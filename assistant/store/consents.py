"""The tokens by which a Wayland desktop remembers that the player has shared the screen."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from assistant.desktop import Consent
from assistant.store.files import locked, write_whole
from assistant.store.folders import settings_folder

NAME, VERSION = "consents.json", 1
# The portal would refuse the whole request for a damaged one. Older portals give UUIDs.
TOKEN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\w{16,}", re.ASCII | re.IGNORECASE)


class ConsentFile:
    """A token that is lost costs only a dialog, so no fault here stops the assistant."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._file, self._warn = settings_folder() / NAME, warn

    def consent(
        self, waiting: Callable[[], None] = lambda: None, for_mouse: bool = False
    ) -> Consent:
        """Where the player has to be asked, it says so, and remembers the answer."""
        return Consent(for_mouse, waiting, self._warn, self.recall, self.remember)

    def recall(self, purpose: str) -> str | None:
        token = (self._tokens() or {}).get(purpose)
        return token if isinstance(token, str) and TOKEN.fullmatch(token) else None

    def remember(self, purpose: str, token: str | None) -> None:
        try:
            with locked(self._file.parent):
                if (tokens := self._tokens()) is not None:
                    content = {"version": VERSION, "tokens": tokens | {purpose: token}}
                    write_whole(self._file, json.dumps(content, indent=2).encode())
        except OSError as fault:
            self._warn(
                f"Cannot write {self._file} ({fault.strerror}), so the desktop will ask again; "
                "make its folder writable."
            )

    def _tokens(self) -> dict[str, object] | None:
        """None for the file of a later release, which is left as it is."""
        try:
            content = json.loads(self._file.read_bytes())
            return None if content["version"] > VERSION else dict(content["tokens"])
        except (OSError, ValueError, KeyError, TypeError):
            return {}
