"""A screen on which only one program can be seen."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.desktop.protocols import Desktop, Window


@dataclass(frozen=True, slots=True)
class OneProgramScreen:
    desktop: Desktop
    program: str

    def is_open(self) -> bool:
        return _main_window(self.desktop.windows.listed(), self.program) is not None

    def capture(self) -> NDArray[np.uint8]:
        """Black outside the program's main window, and wherever another lies over it."""
        whole, windows = self.desktop.screen.capture(), self.desktop.windows.listed()
        picture, main = np.zeros_like(whole), _main_window(windows, self.program)
        if main:
            picture[main.area.slices] = whole[main.area.slices]
            for cover in windows[windows.index(main) + 1 :]:
                picture[cover.area.slices] = 0
        return picture


def _main_window(windows: list[Window], program: str) -> Window | None:
    own = (window for window in windows if window.program == program)
    return max(own, key=lambda window: window.area.width * window.area.height, default=None)
