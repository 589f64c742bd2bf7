"""Where the files that we ship are."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent

DEMO_SCREENSHOT = PACKAGE / "cli" / "demo.png"
PROFILES = PACKAGE / "store" / "shipped"
# A wheel holds the nets inside the package, and a checkout beside it.
NETS = (PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent) / "templates"
