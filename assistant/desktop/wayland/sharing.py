"""What the player has shared: the monitors as one screen, and perhaps the mouse."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from assistant.desktop.consent import Consent
from assistant.desktop.monitors import Monitor, Monitors
from assistant.desktop.protocols import DesktopError
from assistant.desktop.wayland import libpipewire
from assistant.desktop.wayland.asking import REMOTE_DESKTOP, SCREEN_CAST, Grant, Stream, ask
from assistant.desktop.wayland.feeds import NO_PICTURES, Feed, open_feeds
from assistant.desktop.wayland.locating import located
from assistant.desktop.wayland.portal import Portal
from assistant.desktop.x11.connection import Connection
from assistant.geometry import Point, Rect

FIRST_FRAME_SECONDS = 10.0  # it takes a tenth of a second, unless PipeWire is broken
LAST_FRAME_SECONDS = 2.0  # a monitor whose first frame was lost is black until it next changes
POLL_SECONDS = 0.01
ENDED = (
    "The sharing of the screen has ended, as it does when the screen is locked "
    "or the monitors change; start again."
)


@dataclass(frozen=True, slots=True)
class Share:
    portal: Portal
    grant: Grant
    feeds: list[Feed]
    has_mouse: bool

    def layout(self) -> Monitors:
        if any(feed.has_ended for feed in self.feeds):
            raise DesktopError(ENDED)
        return Monitors(laid_out(self.grant.streams, [feed.size for feed in self.feeds]))

    def cursor(self) -> Point | None:
        """In the picture's pixels. None if it is hidden, or on a monitor that is not shared."""
        layout = self.layout()
        for monitor, area, feed in zip(layout.all, layout.areas, self.feeds, strict=True):
            if cursor := feed.cursor:
                ratio = layout.projection.scale / monitor.scale
                return Point(
                    area.left + round(cursor.x * ratio), area.top + round(cursor.y * ratio)
                )
        return None

    def notify(self, method: str, signature: str, *arguments: object) -> None:
        """Does something with the mouse."""
        session = self.grant.session
        self.portal.call(REMOTE_DESKTOP, method, f"oa{{sv}}{signature}", session, {}, *arguments)


class SharedScreen:
    def __init__(self, consent: Consent, xwayland: Connection | None) -> None:
        self._consent, self._xwayland, self._stack = consent, xwayland, ExitStack()
        self._ask(for_mouse=consent.for_mouse)

    def ask_for_mouse(self) -> None:
        """That takes a new consent, for the monitors too. If it is refused, the old one stands."""
        if not self.share.has_mouse:
            self._ask(for_mouse=True)

    def capture(self) -> NDArray[np.uint8]:
        layout = self.share.layout()
        return layout.capture(partial(self._part, layout))

    def glance(self, area: Rect) -> NDArray[np.uint8]:
        layout = self.share.layout()
        return layout.glance(area, partial(self._part, layout))

    def monitors(self) -> list[Rect]:
        return self.share.layout().areas

    def close(self) -> None:
        self._stack.close()

    def _ask(self, *, for_mouse: bool) -> None:
        stack = ExitStack()
        sharing = _shared(self._consent, self._xwayland, for_mouse=for_mouse)
        self.share: Share = stack.enter_context(sharing)
        self.close()
        self._stack = stack

    def _part(self, layout: Monitors, monitor: Monitor, area: Rect) -> NDArray[np.uint8]:
        return self.share.feeds[layout.all.index(monitor)].part(area)


def laid_out(streams: tuple[Stream, ...], sizes: list[tuple[int, int]]) -> Iterator[Monitor]:
    """A monitor whose place is still unknown goes to the right of the one before."""
    right = 0
    for stream, size in zip(streams, sizes, strict=True):
        area = Rect(*(stream.corner or Point(right, 0)), *(stream.size or size))
        right = area.right
        yield Monitor(area, *size)


@contextmanager
def _shared(consent: Consent, xwayland: Connection | None, *, for_mouse: bool) -> Iterator[Share]:
    with closing(Portal()) as portal:
        libpipewire.library()  # before the player is asked for nothing
        grant = ask(portal, consent, for_mouse=for_mouse)
        [remote] = portal.call(SCREEN_CAST, "OpenPipeWireRemote", "oa{sv}", grant.session, {})
        with open_feeds(remote.to_raw_fd(), [stream.node for stream in grant.streams]) as feeds:
            _wait_for_pictures(feeds, consent)
            grant = replace(grant, streams=located(grant.streams, feeds, xwayland))
            yield Share(portal, grant, feeds, for_mouse)


def _wait_for_pictures(feeds: list[Feed], consent: Consent) -> None:
    began = time.monotonic()
    while not all(pictures := [feed.has_picture for feed in feeds]):
        waited = time.monotonic() - began
        if waited > FIRST_FRAME_SECONDS or any(feed.has_ended for feed in feeds):
            raise DesktopError(NO_PICTURES)
        if waited > LAST_FRAME_SECONDS and any(pictures) and all(all(f.size) for f in feeds):
            return
        consent.waiting()
        time.sleep(POLL_SECONDS)
