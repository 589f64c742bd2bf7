"""Proves that the pointer goes where the picture says, and through the overlay. It never clicks.

The sensor lies beneath a marker, and the pointer is sent to where the capture shows the marker's
ink. So what the sensor senses owes nothing to the back end's own idea of where the pointer is.
"""

from __future__ import annotations

import logging
import math
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from assistant.cli.doctor.report import REPORT_IT, Report
from assistant.cli.doctor.rig import POLL, FoundMarker, Rig, as_text
from assistant.desktop import DesktopError, desktop_name
from assistant.geometry import Point, Rect

log = logging.getLogger(__name__)

SENSOR_REACH = 40  # in the desktop's units, each way from the aim
APPROACH = 12  # units along the ink: a pointer that is there already would make no motion

STILL_POINTER_REMEDIES = {
    "Windows": "close any window that runs as administrator, and keep your hand off the mouse.",
    "macOS": "allow Accessibility for this app or its terminal, and open that again.",
    "Wayland": "turn on remote interaction when the desktop asks, and keep off the mouse.",
    "X11": "close any program that holds the pointer, and keep your hand off the mouse.",
}


class ClickThrough(Enum):
    """What becomes of a pointer on the overlay's ink, the worst last."""

    PASSES = auto()
    UNPROVED = auto()
    BLOCKED = auto()


class PointerResult(NamedTuple):
    miss: float  # in pixels
    click_through: ClickThrough


def check_mouse(rig: Rig, seen: Mapping[str, Sequence[FoundMarker]], report: Report) -> None:
    """`seen` has the markers of each monitor, by its name."""
    pointer = rig.desktop.pointer
    with report.trying("mouse"), pointer.claim():
        if not rig.wait_for(lambda: not pointer.held()):  # moving would drag something
            raise DesktopError("A mouse button is held; let go of it, and try again.")
        start = pointer.position()
        try:
            for name, markers in seen.items():
                with report.trying("mouse"):
                    _report_results(name, [_aim_at(rig, name, each) for each in markers], report)
        finally:
            pointer.move(start)


def _report_results(name: str, results: Sequence[PointerResult], report: Report) -> None:
    if not results:
        report.skip("mouse", f"{name}: there is no marker to aim at")
        return
    miss = max(result.miss for result in results)
    report.ok("mouse", f"{name}: the pointer reached the marker, {miss:.0f} px off")
    match max((result.click_through for result in results), key=lambda each: each.value):
        case ClickThrough.PASSES:
            report.ok("clicks", f"{name}: the window beneath the marker felt the pointer")
        case ClickThrough.UNPROVED:
            words = "not proved to pass through the overlay; try `freecell-assistant demo --play`."
            report.warn("clicks", f"{name}: {words}")
        case ClickThrough.BLOCKED:
            report.fail("clicks", f"{name}: the overlay would catch a click; {REPORT_IT}")


def _aim_at(rig: Rig, name: str, marker: FoundMarker) -> PointerResult:
    marked, ring = marker
    projection, aim = rig.desktop.projection(), ring.top_edge
    # Qt misplaces the sensor just as it does the marker, if it does.
    drop = round((aim.y - ring.centre.y) / ring.magnification(marked))
    spot = Point(marked.centre.x, marked.centre.y + drop)

    def miss(unit: Point | None) -> float:
        return math.dist(projection.pixel(unit), spot) if unit else math.inf

    def is_sensed() -> bool:
        rig.desktop.pointer.move(Point(aim.x - round(APPROACH * rig.scale), aim.y))
        rig.clock.sleep(POLL)
        rig.desktop.pointer.move(aim)
        return rig.wait_for(lambda: miss(rig.sensor.last_motion()) <= rig.tolerance)

    try:
        rig.sensor.cover(Rect(*projection.unit(spot), 0, 0).grown(SENSOR_REACH))
        is_on_top = rig.mark_and_see(marked, lambda: rig.shows(ring))
        if is_sensed():
            click_through = ClickThrough.PASSES if is_on_top else ClickThrough.UNPROVED
        else:
            rig.erase(ring)
            click_through = ClickThrough.BLOCKED if is_sensed() else ClickThrough.UNPROVED
        # `play` asks this before each click, and would not press on a hint that it took for solid.
        if (found := rig.desktop.windows.at(aim)) and ring.is_in(found.area):
            click_through = ClickThrough.BLOCKED
        last_motion, cursor = rig.sensor.last_motion(), rig.sensor.cursor()
        said = rig.desktop.pointer.position()
    finally:
        rig.overlay.hide()
        rig.sensor.shrink()
    log.debug(
        "Aimed at %s: back end %s, sensor %s, Qt %s, %s",
        aim,
        said,
        last_motion,
        cursor,
        click_through,
    )
    rig.erase(ring)

    # A system may keep motion from the windows of a program that is not in front.
    observed = last_motion or (None if desktop_name() == "Wayland" else cursor)
    if miss(observed) > rig.tolerance:
        fate = f"is {miss(observed):.0f} px away" if observed else "did not arrive"
        raise DesktopError(
            f"{name}: the pointer was sent to {as_text(aim)}, and {fate}; "
            f"{STILL_POINTER_REMEDIES[desktop_name()]}"
        )
    if math.dist(said, aim) > rig.tolerance:  # `play` would take that for the player's hand
        raise DesktopError(
            f"{name}: the pointer is at {as_text(aim)}, but reads back as {as_text(said)}; "
            f"{REPORT_IT}"
        )
    return PointerResult(miss(observed), click_through)
