"""Proves the capture and the overlay by each other."""

from __future__ import annotations

import math

from assistant.cli.doctor.marker import places_on
from assistant.cli.doctor.report import REPORT_IT, Report
from assistant.cli.doctor.rig import FoundMarker, Rig, as_text
from assistant.desktop import DesktopError, desktop_name
from assistant.geometry import Rect

SIZE_TOLERANCE = (
    0.05  # a pixel of blur on the smallest marker, and a fifth of the least usual scaling
)

BLIND_CAPTURE_REMEDIES = {
    "Windows": "unlock the screen, leave any full-screen game or remote session, and try again.",
    "macOS": "allow Screen Recording for this app or its terminal, and open that again.",
    "Wayland": "share every monitor when the desktop asks, and leave any overview or lock screen.",
    "X11": "close any screen locker or menu; in a Wayland session, set XDG_SESSION_TYPE=wayland.",
}
WRONG_PLACE_REMEDY = (
    f"turn off any screen magnifier, or give every monitor one scale; or {REPORT_IT}"
)


def check_overlay(rig: Rig, name: str, monitor: Rect, report: Report) -> list[FoundMarker]:
    """Returns the markers that were found, rightly placed or not."""
    markers: list[FoundMarker] = []
    with report.trying("overlay"):
        try:
            for place in places_on(monitor, rig.scale):
                markers.append(_find_marker(rig, place, name))
                worst = _largest_error(rig, markers, name)
        finally:
            rig.overlay.hide()
        report.ok("overlay", f"{name}: both markers were captured in place, {worst:.0f} px off")
    return markers


def _find_marker(rig: Rig, place: Rect, name: str) -> FoundMarker:
    if not (ring := rig.draw_and_find(place)):
        is_black = not rig.desktop.screen.capture().any()
        cause = "the capture is all black" if is_black else "the marker is not in the capture"
        raise DesktopError(f"{name}: {cause}; {BLIND_CAPTURE_REMEDIES[desktop_name()]}")
    if not rig.erase(ring):
        raise DesktopError(f"{name}: the marker stays in the capture once erased; {REPORT_IT}")
    return FoundMarker(place, ring)


def _largest_error(rig: Rig, markers: list[FoundMarker], name: str) -> float:
    """The largest error in pixels, unless that is too large."""
    marked, ring = markers[-1]
    times = ring.magnification(marked)
    is_resized = abs(times - 1) > SIZE_TOLERANCE
    if is_resized or math.dist(marked.centre, ring.centre) > rig.tolerance:
        size = f", {times:.2f} times as large" * is_resized
        raise DesktopError(
            f"{name}: a marker drawn at {as_text(marked.centre)} was captured at "
            f"{as_text(ring.centre)}{size}; {WRONG_PLACE_REMEDY}"
        )
    return max(math.dist(marked.centre, ring.centre) for marked, ring in markers)
