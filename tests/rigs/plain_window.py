"""A window of one colour that notes the clicks it gets: a stand-in for a game or a pop-up."""

from contextlib import closing, contextmanager

from Xlib import X, Xutil
from Xlib.display import Display

from assistant.geometry import Point
from tests.rigs.programs import wait_until


class PlainWindow:
    def __init__(self, display, connection, window):
        self.display = display
        self.connection = connection
        self.window = window
        self._buttons = []

    @property
    def area(self):
        return self.display.area_of(self.window.id)

    def buttons(self):
        """Every press and release so far, as ("press", button number, place on the screen)."""
        self.connection.sync()
        while self.connection.pending_events():
            event = self.connection.next_event()
            if kind := {X.ButtonPress: "press", X.ButtonRelease: "release"}.get(event.type):
                self._buttons.append((kind, event.detail, Point(event.root_x, event.root_y)))
        return self._buttons

    def is_visible(self):
        return self.window.get_attributes().map_state == X.IsViewable

    def has_focus(self):
        return self.connection.get_input_focus().focus == self.window


@contextmanager
def plain_window(display, area, title="Plain", colour=0x207040, pop_up=False):
    """A pop-up, like a menu, is shown without the window manager's knowledge."""
    with closing(Display(display.name)) as connection:
        window = connection.screen().root.create_window(
            *(area.left, area.top, area.width, area.height),
            border_width=0,
            depth=X.CopyFromParent,
            background_pixel=colour,
            override_redirect=pop_up,
            event_mask=X.ButtonPressMask | X.ButtonReleaseMask,
        )
        window.set_wm_class("plain", "Plain")
        window.set_wm_normal_hints(flags=Xutil.USPosition)
        name, text = connection.get_atom("_NET_WM_NAME"), connection.get_atom("UTF8_STRING")
        window.change_property(name, text, 8, title.encode())
        window.map()
        plain = PlainWindow(display, connection, window)
        wait_until(plain.is_visible, f"the window {title!r}")
        yield plain
