"""The `doctor` command: tries every part on the player's own machine."""

from __future__ import annotations

import signal
import threading

from assistant.cli import facts
from assistant.cli.doctor import installation
from assistant.cli.doctor.report import Report
from assistant.cli.output import Exit, remark
from assistant.live.controls import Settings
from assistant.runtime.clock import Clock, Interrupted


def run_doctor() -> Exit:
    clock, report = Clock(threading.Event()), Report()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: clock.stop.set())
    try:
        _run_checks(clock, report)
    except Interrupted:
        remark("Stopped.")
        return Exit.GAVE_UP
    report.conclude()
    return report.code


def _run_checks(clock: Clock, report: Report) -> None:
    report.fact("version", facts.versions())
    report.fact("system", facts.system())
    report.fact("libraries", facts.libraries())
    settings = Settings()
    with report.trying("settings"):
        settings = installation.check_settings(report)
    with report.trying("profiles"):
        installation.check_profiles(report)
    with report.trying("decks"):
        installation.check_decks(report)
    clock.check()
    with report.trying("desktop"):
        from assistant.cli.doctor.desktop import check_desktop

        check_desktop(settings, clock, report)
    clock.check()
    with report.trying("reader"):
        installation.check_reader(clock, report)
    with report.trying("solver"):
        installation.check_solver(clock, report)
