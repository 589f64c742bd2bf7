"""Measure the desktop app at 1920 by 1080: its first hint, its memory, and the cost of waiting.

    uv run python -m tools.benchmark_app [PROGRAM]

PROGRAM is the `freecell-assistant-gui` to start, such as an installer's. It needs Linux, Debian's
xvfb, openbox and xdotool, and a quiet machine, and takes about six minutes.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random

from Xlib import X
from Xlib.display import Display

from assistant.desktop import Desktop
from assistant.live.screen_changes import EVERYWHERE
from assistant.live.standby import ANY_CHANGE_AFTER, STANDBY_AFTER
from assistant.solver import warm_up
from tools import benchmark_watch
from tools.staging import private_desktop, running

assert sys.platform == "linux", "it reads /proc"

# Times are in seconds.
STILL, BUSY = 60, ANY_CHANGE_AFTER + 5  # for which each load is measured
PATIENCE = 120
LOOK_EVERY = 0.05
SCROLL_EVERY = 0.5
MOVE_EVERY = 1.0
TABLE = "1400x1000"  # leaves room for the app's own window
MOVES = 45  # to follow: most of deal 1, which the hints win in 54


@contextmanager
def table(desktop: Desktop, number: int) -> Iterator[None]:
    with running(sys.executable, "-m", "assistant.table", "--deal", number, "--size", TABLE):
        while not (found := [w for w in desktop.windows.listed() if "Practice" in w.title]):
            time.sleep(LOOK_EVERY)
        subprocess.run(["xdotool", "windowmove", str(found[0].handle), "0", "0"], check=True)
        yield


def seconds_to_a_hint(desktop: Desktop) -> float:
    began = time.perf_counter()
    while not benchmark_watch.is_marked(desktop.screen.glance(EVERYWHERE)):
        if time.perf_counter() > began + PATIENCE:
            sys.exit("no hint came")
        time.sleep(LOOK_EVERY)
    return time.perf_counter() - began


def load(
    app: benchmark_watch.Watch, seconds: float, meanwhile: Callable[[], None] = lambda: None
) -> str:
    spent, began = app.cpu_seconds(), time.perf_counter()
    while (passed := time.perf_counter() - began) < seconds:
        meanwhile()
        time.sleep(SCROLL_EVERY)
    return f"{(app.cpu_seconds() - spent) / passed:.2%} of a core"


@contextmanager
def scrolling_text() -> Iterator[Callable[[], None]]:
    with closing(Display(os.environ["DISPLAY"])) as display:
        root, chance = display.screen().root, Random(1)
        page = root.create_window(0, 0, 1400, 1000, 0, X.CopyFromParent, background_pixel=0xFFFFFF)
        page.map()
        ink = page.create_gc(foreground=0)

        def scroll() -> None:
            page.clear_area()
            for top in range(20, 1000, 18):
                words = (str(chance.random())[-chance.randint(1, 9) :] for _ in range(35))
                page.draw_text(ink, 20, top, " ".join(words).encode())
            display.sync()

        yield scroll


def rows(desktop: Desktop, program: str) -> Iterator[tuple[str, str]]:
    with ExitStack() as stack:
        with table(desktop, 1):
            time.sleep(1)
            app = benchmark_watch.Watch(
                stack.enter_context(running(program, stdout=subprocess.PIPE))
            )
            yield "From a first start to a hint", f"{seconds_to_a_hint(desktop):.1f} s"
            resident = []
            for _ in range(MOVES):
                subprocess.run(["xdotool", "key", "ctrl+alt+n"], check=True)  # play this move
                time.sleep(MOVE_EVERY)
                seconds_to_a_hint(desktop)
                resident.append(app.megabytes("VmRSS"))
            figures = f"{max(resident):.0f} and {app.megabytes('VmHWM'):.0f} MB"
            yield "Resident memory in a game, at most after a move, and at its peak", figures
        time.sleep(STANDBY_AFTER + 5)
        yield "Waiting for a game, on a still screen", load(app, STILL)
        with scrolling_text() as scroll:
            yield "Waiting for a game, behind scrolling text", load(app, BUSY, scroll)
        yield "Resident memory while waiting", f"{app.megabytes('VmRSS'):.0f} MB"
        with table(desktop, 2):
            yield "From a game's opening to its first hint", f"{seconds_to_a_hint(desktop):.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    ours = Path(sysconfig.get_path("scripts"), "freecell-assistant-gui")
    parser.add_argument("program", nargs="?", default=str(ours))
    program = parser.parse_args().program
    warm_up()
    print("| Measure | Result |\n|---|---|")
    with private_desktop(benchmark_watch.SIZE) as desktop:
        for row in rows(desktop, program):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
