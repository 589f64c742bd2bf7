"""`--window` and `--region`: which part of the screen holds the player's game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.cli.output import CommandError, Exit, remark
from assistant.geometry import Rect

if TYPE_CHECKING:
    from assistant.desktop.protocols import Desktop, Screen, Window
    from assistant.runtime.clock import Clock


@dataclass(frozen=True, slots=True)
class Scope:
    title: str | None = None
    region: Rect | None = None

    @classmethod
    def chosen(cls, title: str | None, region: str | None) -> Scope:
        if title is not None and not title.strip():
            raise CommandError(Exit.BAD_INPUT, "--window takes a part of the game's title.")
        return cls(title, region_named(region))

    @contextmanager
    def view(self, desktop: Desktop, _: Clock) -> Iterator[Screen]:
        from assistant.desktop import desktop_name
        from assistant.desktop.views import RegionView, WindowView

        screen = desktop.screen
        if self.title:
            if not any(map(self._is_titled, windows := desktop.windows.listed())):
                remark(f'No window has "{self.title}" in its title. Waiting for one.')
                if any("Solitaire" in window.title for window in windows):  # it names no game
                    remark("For Microsoft Solitaire Collection, use --window Solitaire.")
                if desktop_name() == "Wayland":
                    remark("Wayland keeps most titles to itself; use --region instead.")
            screen = WindowView(desktop, self._is_titled)
        if self.region:
            height, width = desktop.screen.capture().shape[:2]
            if self.region.left >= width or self.region.top >= height:
                message = f"--region lies off the screen, which is {width} by {height} pixels."
                raise CommandError(Exit.BAD_INPUT, message)
            screen = RegionView(screen, self.region)
        yield screen

    def _is_titled(self, window: Window) -> bool:
        return (self.title or "").casefold() in window.title.casefold()


def region_named(words: str | None) -> Rect | None:
    if words is None:
        return None
    numbers = re.fullmatch(r"\s*" + r"\s*,\s*".join([r"([0-9]{1,5})"] * 4) + r"\s*", words)
    if not numbers or not (int(numbers[3]) and int(numbers[4])):
        message = "--region takes left, top, width and height in pixels, as in 0,0,1280,900."
        raise CommandError(Exit.BAD_INPUT, message)
    return Rect(*map(int, numbers.groups()))
