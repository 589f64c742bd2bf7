"""What a bug report needs to know of this installation."""

from __future__ import annotations

import os
import platform
import sys
from contextlib import suppress
from importlib import metadata

PROGRAM = "freecell-assistant"
LIBRARIES = ("PySide6-Essentials", "numpy", "opencv-python-headless", "mss")


def version(distribution: str = PROGRAM) -> str:
    try:
        return f"{distribution} {metadata.version(distribution)}"
    except metadata.PackageNotFoundError:
        return f"{distribution} (not installed)"


def versions() -> str:
    return f"{version()}, Python {platform.python_version()}"


def libraries() -> str:
    return ", ".join(map(version, LIBRARIES))


def system() -> str:
    """With no name of the machine or its user."""
    facts = [platform.platform()]
    if sys.platform == "linux":
        with suppress(OSError):
            facts.append(platform.freedesktop_os_release()["PRETTY_NAME"])
        facts.append(os.environ.get("XDG_CURRENT_DESKTOP", ""))
    return ", ".join(filter(None, facts))
