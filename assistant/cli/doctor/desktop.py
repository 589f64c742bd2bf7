"""The checks that need the desktop, in the order in which each needs the last."""

from __future__ import annotations

from contextlib import ExitStack, closing
from functools import partial

from assistant.cli.doctor.mouse import check_mouse
from assistant.cli.doctor.overlay import check_overlay
from assistant.cli.doctor.report import Report
from assistant.cli.doctor.rig import Rig
from assistant.cli.output import remark
from assistant.desktop import Chord, Desktop, DesktopError, desktop_name, open_desktop, open_hotkeys
from assistant.desktop.protocols import MouseTakenError
from assistant.geometry import Rect
from assistant.live.controls import Settings
from assistant.live.events import Overlay
from assistant.runtime.clock import Clock
from assistant.store import ConsentFile
from assistant.store.instance import SESSION
from assistant.ui import run_with_overlay
from assistant.ui.startup import start_qt


def check_desktop(settings: Settings, clock: Clock, report: Report) -> None:
    consent = partial(ConsentFile(remark).consent, clock.check)
    opened = partial(open_desktop, warn=partial(report.warn, "capture"))
    with report.trying("desktop"), ExitStack() as stack:
        try:
            desktop, has_mouse = stack.enter_context(opened(consent(for_mouse=True))), True
        except MouseTakenError as refusal:  # hints need only the screen
            report.fail("mouse", str(refusal))
            desktop, has_mouse = stack.enter_context(opened(consent())), False
        report.ok("desktop", f"{desktop_name()}, {len(desktop.windows.listed())} windows listed")
        monitors: list[tuple[str, Rect]] = []
        with report.trying("capture"):
            monitors = _check_capture(desktop, clock, report)
        with report.trying("overlay"):
            start_qt()

            from assistant.ui.sensor import QtSensor  # needs the libraries that were just found

            def job(overlay: Overlay) -> None:
                rig = Rig(desktop, overlay, sensor, clock)
                seen = {name: check_overlay(rig, name, area, report) for name, area in monitors}
                if has_mouse:
                    check_mouse(rig, seen, report)
                _check_hotkeys(settings, report)

            with closing(QtSensor(clock.stop)) as sensor:
                run_with_overlay(job, desktop, clock.stop)
            return
        _check_hotkeys(settings, report)  # they serve `watch --no-overlay` too


def _check_capture(desktop: Desktop, clock: Clock, report: Report) -> list[tuple[str, Rect]]:
    began = clock.now()
    height, width = desktop.screen.capture().shape[:2]
    ms, monitors = 1000 * (clock.now() - began), desktop.screen.monitors()
    layout = ", ".join(f"{m.width}x{m.height} at {m.left},{m.top}" for m in monitors)
    scale = float(desktop.projection().scale)
    report.ok("capture", f"{width}x{height} in {ms:.0f} ms, scale {scale:g}; monitors: {layout}")
    return [(f"monitor {number}", area) for number, area in enumerate(monitors, 1)]


def _check_hotkeys(settings: Settings, report: Report) -> None:
    """The panel does all that they do, so no trouble with them is a failure."""
    chords = [Chord.parse(keys) for keys in settings.hotkeys.values() if keys]
    if not chords:
        report.skip("hotkeys", "none is set")
        return
    if SESSION.is_taken():
        report.skip("hotkeys", "the assistant that is running may have them")
        return
    warnings: list[str] = []
    with report.trying("hotkeys"):
        try:
            with open_hotkeys(dict.fromkeys(chords, lambda: None), warnings.append):
                pass
        except DesktopError as error:
            warnings.append(str(error))
        for warning in warnings:
            report.warn("hotkeys", warning)
        if not warnings:
            report.ok("hotkeys", f"registered {', '.join(map(str, chords))}")
