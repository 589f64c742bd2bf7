"""The X11 mouse, driven through XTEST. Each call returns once the server has carried it out."""

from __future__ import annotations

from contextlib import suppress

from Xlib import X

from assistant.desktop.protocols import Button, DesktopError
from assistant.desktop.x11.connection import Connection
from assistant.geometry import Point

_LOGICAL_BUTTONS = {Button.LEFT: 1, Button.MIDDLE: 2, Button.RIGHT: 3}


class X11Pointer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._held: dict[Button, int] = {}
        with connection.talking() as display:
            if not display.has_extension("XTEST"):
                raise DesktopError(
                    f"Display {connection.name} has no XTEST extension to move the mouse with; "
                    "enable it in the X server's settings."
                )

    def position(self) -> Point:
        with self._connection.talking() as display:
            pointer = display.screen().root.query_pointer()
        return Point(pointer.root_x, pointer.root_y)

    def move(self, point: Point) -> None:
        self._send(X.MotionNotify, x=int(point.x), y=int(point.y))

    def press(self, button: Button) -> None:
        self._held[button] = self._physical(button)
        self._send(X.ButtonPress, detail=self._held[button])

    def release(self, button: Button) -> None:
        if button in self._held:
            self._send(X.ButtonRelease, detail=self._held[button])
            del self._held[button]

    def native(self, point: Point) -> Point:
        return point

    def close(self) -> None:
        """Let go of every button: on X11 a held one outlives the process that pressed it."""
        with suppress(DesktopError):
            for button in list(self._held):
                self.release(button)

    def _physical(self, button: Button) -> int:
        """The button that apps will take for this one, on a left-handed mouse too."""
        with self._connection.talking() as display:
            mapping: list[int] = list(display.get_pointer_mapping())
        if _LOGICAL_BUTTONS[button] not in mapping:
            raise DesktopError(
                f"The {button.value} mouse button is turned off; "
                "restore it with `xmodmap -e 'pointer = default'`."
            )
        return mapping.index(_LOGICAL_BUTTONS[button]) + 1

    def _send(self, event: int, **details: int) -> None:
        with self._connection.talking() as display:
            display.xtest_fake_input(event, **details)
            display.sync()
