"""How large our own windows are drawn. Qt does not scale them: hints must land on true pixels."""

from __future__ import annotations

from PySide6.QtGui import QScreen

USUAL_DPI = 96
USUAL_LINES = 1080  # a screen with twice as many is dense, whatever its desktop says
LARGEST_SCALE = 3.0  # a higher figure is a fault in the desktop's settings


def scale_of(screen: QScreen) -> float:
    """In quarters."""
    lines = min(screen.size().width(), screen.size().height())
    scale = max(screen.logicalDotsPerInch() / USUAL_DPI, lines // USUAL_LINES, 1)
    return min(round(4 * scale) / 4, LARGEST_SCALE)
