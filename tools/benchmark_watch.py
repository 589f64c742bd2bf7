"""Measure `watch` at 1920 by 1080, and print the table that is in docs/internals/benchmarks.md.

    uv run python -m tools.benchmark_watch

It follows the hints on the practice table, on a virtual screen of its own. It needs Linux, Debian's
xvfb and openbox, and a quiet machine, and takes about a quarter of an hour.
"""

import argparse
import json
import os
import queue
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import cv2

from assistant.desktop import Desktop
from assistant.desktop.protocols import Button
from assistant.geometry import Point, Rect
from assistant.hints.hint import Level
from assistant.hints.marks import CORE, LOSING_CORE
from assistant.live.controls import Speed
from assistant.live.game_state import GameState, first_sight, tracked
from assistant.live.play.mouse import Mouse
from assistant.live.play.pacing import PACES
from assistant.live.screen_changes import is_same
from assistant.profiles.profile import Profile
from assistant.runtime.clock import Clock
from assistant.solver import warm_up
from assistant.vision.picture import Picture
from tools.staging import private_desktop, running

assert sys.platform == "linux", "it reads /proc"

SIZE = "1920x1080"
MARK_COLOURS = [((*core, 0), (*core, 255)) for core in (CORE, LOSING_CORE)]
GLANCE = 0.006  # seconds between our own looks at whether the picture rests
PATIENCE = 30  # seconds for a hint
IDLE = 30  # seconds for which the idle load is measured
WARM = 200  # moves, after which memory should grow no more
USUAL_REPEATS = 5

Event = dict[str, Any]


@dataclass
class Figures:
    readings: list[float] = field(default_factory=list)  # seconds, as are the next two
    usual: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    resident: list[float] = field(default_factory=list)  # megabytes, after each move
    idle: float = 0  # share of a core
    peak: float = 0


@contextmanager
def watching(program: Path | None, level: Level) -> Iterator[subprocess.Popen[str]]:
    command = [program] if program else [sys.executable, "-m", "assistant"]
    with running(*command, "watch", "--json", "--level", level, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGCONT)  # a stopped process cannot end


class Watch:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._proc = Path("/proc", str(process.pid))
        self.answers: queue.Queue[tuple[float, Event]] = queue.Queue()
        threading.Thread(target=self._listen, args=[process.stdout], daemon=True).start()

    def megabytes(self, kind: str) -> float:
        lines = (self._proc / "status").read_text().splitlines()
        return next(int(line.split()[1]) / 1024 for line in lines if line.startswith(kind))

    def cpu_seconds(self) -> float:
        user, system = (self._proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _listen(self, lines: Iterator[str]) -> None:
        for event in map(json.loads, lines):
            if event["event"] not in ("searching", "verdicts"):
                self.answers.put((time.perf_counter(), event))


def is_marked(glance: Picture) -> bool:
    """An outline crosses every fourth row, and looking at all of them would slow the hint."""
    return any(cv2.countNonZero(cv2.inRange(glance[::4], *colour)) for colour in MARK_COLOURS)


def last_bare_picture(desktop: Desktop, watch: Watch, area: Rect) -> tuple[float, Picture]:
    """Until the next hint: the last moment that the piles had yet to rest, and how they rested."""
    unrested = looked = time.perf_counter()
    deadline, resting = looked + PATIENCE, desktop.screen.glance(area)
    while watch.answers.empty() and looked < deadline:
        time.sleep(GLANCE)
        before, looked, glance = looked, time.perf_counter(), desktop.screen.glance(area)
        if not is_same(glance, resting) and not is_marked(glance):
            unrested, resting = before, glance
    return unrested, resting


def time_reading(game: GameState, glance: Picture, area: Rect, figures: Figures) -> GameState:
    picture = game.reading.picture.copy()
    picture[area.slices] = glance[..., :3]
    began = time.perf_counter()
    after = tracked(picture, game)
    if after and after.reading.board != game.reading.board:
        figures.readings.append(time.perf_counter() - began)
    return after or game


def time_the_usual_way(game: GameState) -> float:
    """Each card's index is sought in the whole picture, in grey, which is the quicker way."""
    began = time.perf_counter()
    grey = cv2.cvtColor(game.reading.picture, cv2.COLOR_BGR2GRAY)
    for part in game.reading.shown().values():
        index = Rect(part.left, part.top, part.width // 3, min(part.height, part.width // 3))
        cv2.minMaxLoc(cv2.matchTemplate(grey, grey[index.slices], cv2.TM_CCOEFF_NORMED))
    return time.perf_counter() - began


def follow_a_game(desktop: Desktop, watch: Watch, game: GameState, figures: Figures) -> None:
    mouse, pace = Mouse(desktop.pointer, Clock(threading.Event())), PACES[Speed.BRISK]
    piles = game.reading.area
    floor = game.window.area.bottom if game.window else piles.bottom
    area = Rect.between(piles.left, piles.top, piles.right, floor)
    glances = []
    _, event = watch.answers.get(timeout=PATIENCE)
    while event["event"] == "hint":
        mouse.drag(Point(*event["grab"]), Point(*event["drop"]), Button.LEFT, pace)
        unrested, glance = last_bare_picture(desktop, watch, area)
        drawn, event = watch.answers.get(timeout=PATIENCE)
        figures.delays.append(drawn - unrested)
        figures.resident.append(watch.megabytes("VmRSS"))
        glances.append(glance)
    if event["event"] != "won":
        sys.exit(f"the hints led to {event}")
    for glance in glances:
        game = time_reading(game, glance, area, figures)


def dealt_game(desktop: Desktop) -> GameState:
    while True:
        seen = first_sight(desktop.screen.capture(), None, desktop.windows, lambda _: Profile(), ())
        if isinstance(seen, GameState):
            return seen


def measure(desktop: Desktop, program: Path | None, moves: int, level: Level) -> Figures:
    figures, python = Figures(), (sys.executable, "-m")
    with watching(program, level) as process:
        watch = Watch(process)
        for number in count(1):
            process.send_signal(signal.SIGSTOP)  # so that we too see the deal with nothing over it
            with running(*python, "assistant.table", "--deal", number, "--size", SIZE):
                game = dealt_game(desktop)
                if number <= USUAL_REPEATS:
                    figures.usual.append(time_the_usual_way(game))
                process.send_signal(signal.SIGCONT)
                if len(figures.delays) >= moves:
                    watch.answers.get(timeout=PATIENCE)
                    spent = watch.cpu_seconds()
                    time.sleep(IDLE)
                    figures.idle = (watch.cpu_seconds() - spent) / IDLE
                    figures.peak = watch.megabytes("VmHWM")
                    break
                follow_a_game(desktop, watch, game, figures)
    return figures


def rows(figures: Figures) -> Iterator[tuple[str, str]]:
    reading, usual = map(statistics.median, (figures.readings, figures.usual))
    yield "Reading after a move, median", f"{1000 * reading:.1f} ms"
    yield (
        "The usual way, 52 searches of the whole picture",
        f"{1000 * usual:,.0f} ms, {usual / reading:.0f} times as long",
    )
    median, slow = statistics.median(figures.delays), statistics.quantiles(figures.delays, n=10)[-1]
    yield (
        "From rest to a drawn hint, median (90th percentile)",
        f"{1000 * median:.0f} ms ({1000 * slow:.0f})",
    )
    yield "While nothing changes", f"{figures.idle:.1%} of a core"
    early, late = (
        statistics.median(r)
        for r in (figures.resident[WARM // 2 : WARM], figures.resident[-WARM // 2 :])
    )
    moves = len(figures.resident)
    yield (
        f"Resident memory by move {WARM}, by move {moves:,}, and at its peak",
        f"{early:.0f}, {late:.0f} and {figures.peak:.0f} MB",
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--moves", type=int, default=2000, help=f"to follow, {WARM} at least")
    parser.add_argument("--level", type=Level, default=Level.MOVE, help="of the hints")
    parser.add_argument("--program", type=Path, help="an installed one, in place of this checkout")
    options = parser.parse_args()
    warm_up()
    with private_desktop(SIZE) as desktop:
        figures = measure(desktop, options.program, max(options.moves, WARM), options.level)
    print("| Measure | Result |\n|---|---|")
    for row in rows(figures):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
