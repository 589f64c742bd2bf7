"""Names and places that every step shares."""

import platform
import tomllib
from pathlib import Path

PACKAGING = Path(__file__).parents[1].absolute()
PROJECT = PACKAGING.parent
DIST = PROJECT / "dist"

NAME = "FreeCell Assistant"
COMMAND_LINE, WINDOWED = "freecell-assistant", "freecell-assistant-gui"

_FACTS = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION: str = _FACTS["version"]
DESCRIPTION: str = _FACTS["description"]
DEPENDENCIES: list[str] = _FACTS["dependencies"]

_STEM = f"{COMMAND_LINE}-{VERSION}"
DEB = DIST / f"{COMMAND_LINE}_{VERSION}_amd64.deb"
ARCHIVE = DIST / f"{_STEM}-linux-x86_64.tar.xz"
SETUP = DIST / f"{_STEM}-windows-setup.exe"
DISK_IMAGE = DIST / f"{_STEM}-macos-{platform.machine()}.dmg"


def work_folder(platform: str) -> Path:
    return PROJECT / "build" / "installers" / platform
