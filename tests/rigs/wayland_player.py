"""A player's eyes and hands in the private GNOME session. They go to mutter, past the portals."""

import socket
import time
from contextlib import contextmanager, suppress

from jeepney import MatchRule
from jeepney.bus_messages import message_bus

from assistant.desktop.wayland.feeds import open_feeds
from assistant.geometry import Rect
from tests.rigs.programs import PATIENCE_SECONDS, wait_until

REMOTE, CAST = "org.gnome.Mutter.RemoteDesktop", "org.gnome.Mutter.ScreenCast"
LEFT_BUTTON = 0x110
BEAT_SECONDS = 0.1
FRAME_SECONDS = 4
FAR = 10_000.0  # farther than any row of monitors is long


class Player:
    """Places are in the compositor's units, and so are the pixels of unscaled monitors."""

    def __init__(self, session, path):
        self._session, self._path = session, path
        self.size, self.monitors = session.size, session.monitors

    def screenshot(self):
        """Rows, columns, and blue, green, red."""
        return wait_until(self._first_frame, "a recording with a frame")[0]

    def _first_frame(self):
        """Mutter may drop it, and sends no other while nothing moves."""
        with _recording(self._session) as feed, suppress(TimeoutError):
            wait_until(lambda: feed.has_picture, "a frame", FRAME_SECONDS)
            return [feed.part(Rect(0, 0, *feed.size))[..., :3].copy()]
        return []

    def nudge(self, right, down):
        self._do("NotifyPointerMotionRelative", "dd", float(right), float(down))

    def move(self, point):
        self.nudge(-FAR, -FAR)
        self.nudge(*point)

    def button(self, is_down):
        self._do("NotifyPointerButton", "ib", LEFT_BUTTON, is_down)

    def click(self, point):
        self.move(point)
        self.button(True)
        self.button(False)

    def drag(self, start, end):
        self.move(start)
        self.button(True)
        for _ in range(2):
            self.nudge((end[0] - start[0]) / 2, (end[1] - start[1]) / 2)
        self.button(False)

    def keys(self, *keysyms):
        """Pressed in order, and let go in the opposite one."""
        for keysym in keysyms:
            self._do("NotifyKeyboardKeysym", "ub", keysym, True)
        for keysym in reversed(keysyms):
            self._do("NotifyKeyboardKeysym", "ub", keysym, False)

    def _do(self, *call):
        self._session.call(REMOTE, self._path, f"{REMOTE}.Session", *call)
        time.sleep(BEAT_SECONDS)


@contextmanager
def player_in(session):
    [remote] = session.call(REMOTE, "/org/gnome/Mutter/RemoteDesktop", REMOTE, "CreateSession")
    session.call(REMOTE, remote, f"{REMOTE}.Session", "Start")
    yield Player(session, remote)


@contextmanager
def _recording(session):
    """For a moment only: it has mutter paint the whole desktop a second time for each frame."""
    [cast] = session.call(CAST, "/org/gnome/Mutter/ScreenCast", CAST, "CreateSession", "a{sv}", {})
    area = 0, 0, *session.size
    [stream] = session.call(CAST, cast, f"{CAST}.Session", "RecordArea", "iiiia{sv}", *area, {})
    rule = MatchRule(type="signal", member="PipeWireStreamAdded", path=stream)
    session.bus.send_and_get_reply(message_bus.AddMatch(rule))
    with session.bus.filter(rule) as added:
        session.call(CAST, cast, f"{CAST}.Session", "Start")
        [node] = session.bus.recv_until_filtered(added, timeout=PATIENCE_SECONDS).body
    with socket.socket(socket.AF_UNIX) as line:
        line.connect(str(session.home / "pipewire-0"))
        with open_feeds(line.detach(), [node]) as [feed]:
            yield feed
    session.bus.send_and_get_reply(message_bus.RemoveMatch(rule))
    session.call(CAST, cast, f"{CAST}.Session", "Stop")
