"""A portal that gives no places. An X server stands in for both XWayland and the streams."""

from contextlib import closing
from dataclasses import dataclass

from assistant.desktop.protocols import Screen
from assistant.desktop.wayland.asking import Stream
from assistant.desktop.wayland.locating import located
from assistant.desktop.x11 import open_x11
from assistant.desktop.x11.connection import Connection
from assistant.geometry import Point, Rect
from tests.rigs.display import two_monitors
from tests.rigs.plain_window import plain_window


@dataclass
class Camera:
    screen: Screen
    area: Rect

    @property
    def size(self):
        return self.area.width, self.area.height

    def part(self, area):
        return self.screen.glance(area.moved(*self.area.corner))


def test_each_stream_is_placed_by_what_it_shows_and_nothing_is_left_on_screen():
    with (
        two_monitors() as display,
        open_x11(display.name) as desktop,
        closing(Connection(display.name)) as xwayland,
        plain_window(display, Rect(1000, 100, 1400, 900), colour=0xFF00FF, pop_up=True),
    ):
        left, right = (Camera(desktop.screen, area) for area in desktop.screen.monitors())
        before, streams = display.screenshot(), [Stream(1, None, None), Stream(2, None, None)]

        swapped = located(streams, [right, left], xwayland)
        assert [stream.corner for stream in swapped] == [Point(1000, 100), Point(0, 0)]
        [alone] = located([Stream(1, None, (700, 450))], [right], xwayland)
        assert alone.corner == Point(500, 50), "XWayland has two pixels to each unit"
        assert (display.screenshot() == before).all()
