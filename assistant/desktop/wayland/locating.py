"""Finds where each shared monitor lies, for a portal that does not say: KDE's before Plasma 6.6.

XWayland knows where every monitor is. So a patch of colour is shown for a moment in the middle of
each, and a stream is of the monitor whose colour it shows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from Xlib import X

from assistant.desktop.effects import wait_until
from assistant.desktop.wayland.asking import Stream
from assistant.desktop.x11.connection import Connection
from assistant.desktop.x11.screen import monitors_of
from assistant.geometry import Point, Rect

COLOURS = (0xFF00FF, 0x00FFFF, 0xFFFF00, 0xFF0000, 0x00FF00, 0x0000FF)  # one for each monitor
LIKENESS = 60  # levels by which a colour profile may shift one; any two differ by 255
PATCH_REACH = 12  # pixels each way: more than any scaling rounds the middle by
PATIENCE_SECONDS = 3.0  # a compositor fades a window in within a third of one


class Camera(Protocol):
    size: tuple[int, int]

    def part(self, area: Rect) -> NDArray[np.uint8]: ...


def located(
    streams: Sequence[Stream], cameras: Sequence[Camera], xwayland: Connection | None
) -> tuple[Stream, ...]:
    """With their corners, if all of them can be found."""
    is_told = all(stream.corner is not None for stream in streams)
    if is_told or not xwayland or len(outputs := monitors_of(xwayland)) < 2:
        return tuple(streams)
    # A wallpaper may be of one of the colours.
    already = {_colour_in(camera) for camera in cameras}
    patches = dict(zip((c for c in COLOURS if c not in already), outputs, strict=False))
    found: dict[int, Rect] = {}

    def are_all_found() -> bool:
        for number, camera in enumerate(cameras):
            if output := patches.get(_colour_in(camera)):
                found[number] = output
        return len(found) == len(cameras)

    with _showing(patches, xwayland):
        if not wait_until(are_all_found, PATIENCE_SECONDS):
            return tuple(streams)
    wait_until(lambda: not any(_colour_in(camera) in patches for camera in cameras))
    return tuple(_placed(stream, found[number]) for number, stream in enumerate(streams))


def _placed(stream: Stream, output: Rect) -> Stream:
    """XWayland's units may be a multiple of the compositor's."""
    size = stream.size or (output.width, output.height)
    left, top = (round(edge * size[0] / output.width) for edge in output.corner)
    return stream._replace(corner=Point(left, top), size=size)


def _colour_in(camera: Camera) -> int:
    """The one of ours that is in its middle, or 0."""
    width, height = camera.size
    seen = camera.part(Rect(width // 2, height // 2, 1, 1))[0, 0, :3].astype(int)
    alike = (c for c in COLOURS if abs(seen - list(c.to_bytes(3, "little"))).max() <= LIKENESS)
    return next(alike, 0)


@contextmanager
def _showing(patches: dict[int, Rect], xwayland: Connection) -> Iterator[None]:
    with xwayland.talking() as display:
        windows = []
        for colour, output in patches.items():
            place = Rect(*output.centre, 0, 0).grown(PATCH_REACH)
            windows.append(
                display.screen().root.create_window(
                    *(place.left, place.top, place.width, place.height),
                    border_width=0,
                    depth=X.CopyFromParent,
                    background_pixel=colour,
                    override_redirect=True,
                )
            )
            windows[-1].map()
        display.sync()
        try:
            yield
        finally:
            for window in windows:
                window.destroy()
            display.sync()
