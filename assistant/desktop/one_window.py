"""A screen on which only one window can be seen."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.desktop.protocols import Desktop


@dataclass(frozen=True, slots=True)
class OneWindowScreen:
    desktop: Desktop
    handle: int

    def capture(self) -> NDArray[np.uint8]:
        """Black outside the window, and wherever another lies over it."""
        whole = self.desktop.screen.capture()
        picture = np.zeros_like(whole)
        for window in self.desktop.windows.listed():
            area = window.area.slices
            picture[area] = whole[area] if window.handle == self.handle else 0
        return picture
