"""Starts our own child programs."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

from assistant.runtime.resources import PACKAGE


def start_module(
    module: str, *words: str, env: Mapping[str, str] = os.environ, **streams: Any
) -> subprocess.Popen[bytes]:
    """It finds the packages that we found, and never one in the player's current folder."""
    folders = str(PACKAGE.parent), *filter(None, sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *words],
        env={**env, "PYTHONPATH": os.pathsep.join(folders)},
        start_new_session=True,  # Ctrl-C is for us to answer
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # the same, on Windows
        **streams,
    )


def environment_for_a_window() -> dict[str, str]:
    """On macOS we keep to the background, but a window that we open must come to the front."""
    return {name: value for name, value in os.environ.items() if not name.startswith("QT_MAC_")}
