"""The checks that need no desktop. Each imports its own work, which may be what is broken."""

from __future__ import annotations

import tempfile
from pathlib import Path

from assistant.cli.doctor.report import REPORT_IT, Report
from assistant.cli.output import Exit, remark
from assistant.game import deal
from assistant.live.controls import Settings
from assistant.runtime.clock import Clock
from assistant.runtime.resources import DEMO_SCREENSHOT
from assistant.runtime.worker import Worker

DEAL = 1  # which the bundled screenshot shows


def check_settings(report: Report) -> Settings:
    """Returns the usual ones, if the player's cannot be used."""
    from assistant.store import SettingsError, SettingsFile

    file = SettingsFile(lambda warning: report.warn("settings", warning))
    try:
        settings = file.load()
    except SettingsError as error:
        report.fail("settings", str(error), Exit.BAD_INPUT)
        return Settings()
    if _check_folder(file.file.parent, "settings", report):
        place = file.file.resolve()  # the Store's Python has Windows keep it in a private folder
        report.ok("settings", f"{place}{'' if place.exists() else ' (none yet)'}")
    return settings


def check_profiles(report: Report) -> None:
    from assistant.store import ProfileError, load_profiles

    try:
        report.ok("profiles", f"{len(load_profiles())} loaded")
    except ProfileError as error:
        report.fail("profiles", str(error), Exit.BAD_INPUT)


def check_decks(report: Report) -> None:
    from assistant.store import DeckStore

    store = DeckStore(lambda warning: report.warn("decks", warning))
    if _check_folder(store.folder, "decks", report):
        report.ok("decks", f"{len(store.decks())} learned, in {store.folder.resolve()}")


def _check_folder(folder: Path, check: str, report: Report) -> bool:
    """Whether it can be written in, or made. Nothing is left behind."""
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as fault:
        remedy = "set FREECELL_ASSISTANT_HOME to a folder that you may write in."
        report.warn(check, f"Nothing can be saved in {folder}: {fault.strerror}; {remedy}")
        return False
    return True


def check_reader(clock: Clock, report: Report) -> None:
    from assistant.vision import NoBoard, read

    began = clock.now()
    seen = read(DEMO_SCREENSHOT)
    if isinstance(seen, NoBoard) or seen.doubts or seen.board != deal(DEAL):
        report.fail("reader", f"The bundled screenshot was misread; {REPORT_IT}", Exit.BUG)
    else:
        report.ok("reader", f"read the bundled screenshot in {clock.now() - began:.1f} s")


def check_solver(clock: Clock, report: Report) -> None:
    from assistant.analysis.adviser import load_solver
    from assistant.solver import Solved, solve

    began = clock.now()
    Worker(clock).run(lambda _: load_solver(remark))
    if isinstance(verdict := solve(deal(DEAL)), Solved):
        seconds = clock.now() - began
        report.ok("solver", f"won deal {DEAL} in {len(verdict.moves)} moves, in {seconds:.1f} s")
    else:
        report.fail("solver", f"Deal {DEAL} was not solved; {REPORT_IT}", Exit.BUG)
