"""Where the files that we ship are."""

import sys
from pathlib import Path

PACKAGE = Path(__file__).parent.parent

DEMO_SCREENSHOT = PACKAGE / "cli" / "demo.png"
PROFILES = PACKAGE / "store" / "shipped"
# A wheel holds the nets inside the package, and a checkout beside it.
NETS = (PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent) / "templates"


def solver_library(platform: str = sys.platform) -> Path:
    """Only an installer has one."""
    suffix = {"win32": "dll", "darwin": "dylib"}.get(platform, "so")
    return PACKAGE / "solver" / f"freecell-search.{suffix}"
