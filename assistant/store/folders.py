"""Where the player's own files are."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def settings_folder() -> Path:
    if home := os.environ.get("FREECELL_ASSISTANT_HOME"):
        return Path(home)
    return platformdirs.user_config_path("freecell-assistant", appauthor=False)


def decks_folder() -> Path:
    return _data_folder() / "decks"


def games_folder() -> Path:
    return _data_folder() / "games"


def cache_folder() -> Path:
    """The same whatever FREECELL_ASSISTANT_HOME says."""
    return platformdirs.user_cache_path("freecell-assistant", appauthor=False)


def _data_folder() -> Path:
    if home := os.environ.get("FREECELL_ASSISTANT_HOME"):
        return Path(home)
    return platformdirs.user_data_path("freecell-assistant", appauthor=False)
