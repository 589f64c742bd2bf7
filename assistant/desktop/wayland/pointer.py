"""The Wayland mouse: moved through the portal, and seen in the frames of the shared screen.

The compositor lets go of any button when the sharing ends, even if we are killed.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.desktop.effects import wait_until
from assistant.desktop.protocols import MOUSE_IN_USE, Button, DesktopError, MouseTakenError, Pointer
from assistant.desktop.wayland.sharing import SharedScreen
from assistant.geometry import Point

_CODES = {Button.LEFT: 0x110, Button.RIGHT: 0x111, Button.MIDDLE: 0x112}  # the kernel's
_CLAIM = "org.freecell_assistant.Mouse"

NOWHERE = Point(-1, -1)
# A frame tells of a move within a few hundredths of a second. But GNOME may leave that frame out,
# and a tremor, too small to see, makes it tell again. With no graphics card it may also stall for
# over ten seconds, so it gets forty. A player who takes the mouse ends the wait at once.
FRAME_SECONDS = 0.2
TREMORS = (0.01, -0.01) * 100


class WaylandPointer:
    """Of the player's buttons and keys it knows only those that XWayland's windows are sent."""

    def __init__(self, screen: SharedScreen, xwayland: Pointer | None) -> None:
        self._screen, self._xwayland = screen, xwayland
        self._held: set[Button] = set()
        self._seen_at = NOWHERE

    @contextmanager
    def claim(self) -> Iterator[None]:
        self._screen.ask_for_mouse()
        with self._screen.share.portal.owning(_CLAIM) as is_free:
            if not is_free:
                raise MouseTakenError(MOUSE_IN_USE)
            yield

    def position(self) -> Point:
        self._seen_at = self._screen.share.cursor() or self._seen_at
        return self._seen_at

    def is_down(self, button: Button) -> bool:
        return button in self._held or bool(self._xwayland and self._xwayland.is_down(button))

    def held(self) -> Point | None:
        is_held = self._held or (self._xwayland and self._xwayland.held())
        return self.position() if is_held else None

    def is_modified(self) -> bool:
        return bool(self._xwayland and self._xwayland.is_modified())

    def move(self, point: Point) -> None:
        share = self._screen.share
        layout = share.layout()
        if not (monitor := layout.at(point)):
            return
        if monitor.scale == 1 or not share.cursor():
            node, unit = (
                share.grant.streams[layout.all.index(monitor)].node,
                layout.projection.unit(point),
            )
            x, y = unit.x - monitor.area.left, unit.y - monitor.area.top
            self._send("NotifyPointerMotionAbsolute", "udd", point, node, float(x), float(y))
        # On a scaled monitor some desktops take that place for pixels. All agree on distances.
        if monitor.scale != 1:
            start, scale = self.position(), layout.projection.scale
            right, down = (point.x - start.x) / scale, (point.y - start.y) / scale
            self._send("NotifyPointerMotion", "dd", point, float(right), float(down))

    def press(self, button: Button) -> None:
        self._held.add(button)
        self._screen.share.notify("NotifyPointerButton", "iu", _CODES[button], 1)

    def release(self, button: Button) -> None:
        if button in self._held:
            self._screen.share.notify("NotifyPointerButton", "iu", _CODES[button], 0)
            self._held.remove(button)

    def native(self, point: Point) -> Point:
        return self._screen.share.layout().projection.unit(point)

    def _send(self, motion: str, signature: str, goal: Point, *arguments: object) -> None:
        """Waits until it has moved, not until it is there: a hand may have taken it elsewhere."""
        share, before = self._screen.share, self._screen.share.cursor()
        rounding = float(share.layout().projection.scale)  # by which a late tremor can shift it

        def has_moved() -> bool:
            if not (now := share.cursor()):
                return False
            is_there = math.dist(now, goal) <= rounding
            return is_there or not before or math.dist(now, before) > rounding

        share.notify(motion, signature, *arguments)
        for tremor in TREMORS:
            if wait_until(has_moved, FRAME_SECONDS):
                return
            share.notify("NotifyPointerMotion", "dd", tremor, 0.0)
        if not share.cursor():
            raise DesktopError(
                "The desktop does not tell where the pointer is; "
                "move the mouse onto the game's monitor, and try again."
            )
