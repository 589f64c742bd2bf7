"""Which X11 windows there are, and which lies under a point."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from Xlib import X
from Xlib.error import BadDrawable, BadWindow
from Xlib.xobject.drawable import Window as XWindow

from assistant.desktop.protocols import Window
from assistant.desktop.x11.connection import Connection
from assistant.geometry import Point, Rect


class X11Windows:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def at(self, point: Point) -> Window | None:
        with self._connection.talking() as display:
            root = display.screen().root
            try:
                client = _client_among(list(_nested_at(point, root)))
                if client is None or _is_wallpaper(client):
                    return None
                return _described(client, root)
            except (BadWindow, BadDrawable):  # it closed while we were asking
                return None

    def listed(self) -> list[Window]:
        with self._connection.talking() as display:
            root, windows = display.screen().root, []
            managed = _property(root, "_NET_CLIENT_LIST_STACKING")
            clients = [display.create_resource_object("window", handle) for handle in managed]
            for client in clients or root.query_tree().children:
                with suppress(BadWindow, BadDrawable):
                    traits = client.get_attributes()
                    if traits.map_state == X.IsViewable and not traits.override_redirect:
                        windows.append(_described(client, root))
            return windows


def _described(client: XWindow, root: XWindow) -> Window:
    return Window(client.id, _program(client), _title(client), _area(client, root))


def _nested_at(point: Point, root: XWindow) -> Iterator[XWindow]:
    """The windows that hold a point, outermost first.

    The server picks each child as it would for a click, so it skips click-through windows.
    """
    window = root
    while window := window.translate_coords(root, int(point.x), int(point.y)).child:
        yield window


def _client_among(nested: list[XWindow]) -> XWindow | None:
    """A window manager marks the app's window inside its frame. Unmanaged ones have no frame.

    A title bar belongs to the frame, and so is never mistaken for the app.
    """
    managed = [window for window in nested if _property(window, "WM_STATE")]
    return next(iter(managed or nested), None)


def _is_wallpaper(window: XWindow) -> bool:
    wallpaper = window.display.get_atom("_NET_WM_WINDOW_TYPE_DESKTOP")
    return wallpaper in _property(window, "_NET_WM_WINDOW_TYPE")


def _program(window: XWindow) -> str:
    """The class half of WM_CLASS, in lower case, since toolkits differ in how they capitalise."""
    names = bytes(_property(window, "WM_CLASS")).rstrip(b"\0").split(b"\0")
    return names[-1].decode("latin-1").lower()


def _title(window: XWindow) -> str:
    modern = bytes(_property(window, "_NET_WM_NAME")).decode("utf-8", errors="replace")
    return modern or bytes(_property(window, "WM_NAME")).decode("latin-1")


def _area(window: XWindow, root: XWindow) -> Rect:
    corner, size = root.translate_coords(window, 0, 0), window.get_geometry()
    return Rect(corner.x, corner.y, size.width, size.height)


def _property(window: XWindow, name: str) -> list[int]:
    """A property's bytes or words; empty where the window does not have it."""
    found = window.get_full_property(window.display.get_atom(name), X.AnyPropertyType)
    return list(found.value) if found else []
