"""Record `watch` on the practice table, and write the README's animation.

    uv run python -m tools.record_demo

It follows a few hints with the mouse, on a virtual screen of its own. A capture holds no pointer,
so one is drawn where the real one was. It needs Linux, and Debian's xvfb and openbox.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from assistant.desktop import Desktop
from assistant.desktop.protocols import Button
from assistant.desktop.x11 import open_x11
from assistant.geometry import Point, Rect
from assistant.solver import warm_up
from assistant.vision.picture import Picture
from tools.staging import private_desktop, running

SCREEN, TABLE = "1500x720", "780x600"  # the table opens in the middle, and the panel beside it
DEAL = 1
FRAME = 0.05  # seconds from one frame to the next
READING = 1.3  # seconds for which a hint stands before the pointer sets off
GLIDE = 0.6  # seconds for the pointer to reach a card, and again to drag it
MARGIN = 10  # pixels of bare desktop that are kept around the windows
SAMPLED_FRAMES = 8  # that choose the palette
COLOURS = 254  # of a GIF's 256: one must stay free to mean "unchanged"
POINTER = np.array([(0, 0), (0, 22), (5, 17), (9, 26), (13, 24), (9, 16), (16, 16)], np.int32)


class Frame(NamedTuple):
    taken: float  # seconds, on any clock
    picture: Picture


@contextmanager
def filming(area: Rect) -> Iterator[list[Frame]]:
    """The frames that differ from the one before, and the last, which tells when the film ends."""
    frames: list[Frame] = []
    done = threading.Event()

    def film() -> None:
        with open_x11(os.environ["DISPLAY"]) as desktop:  # a connection serves one thread
            while not done.wait(FRAME - time.monotonic() % FRAME):
                picture = with_pointer(desktop, area)
                if not frames or not np.array_equal(picture, frames[-1].picture):
                    frames.append(Frame(time.monotonic(), picture))
        frames.append(frames[-1]._replace(taken=time.monotonic()))

    camera = threading.Thread(target=film)
    camera.start()
    try:
        yield frames
    finally:
        done.set()
        camera.join()


def with_pointer(desktop: Desktop, area: Rect) -> Picture:
    """Red, green and blue."""
    picture = np.asarray(cv2.cvtColor(desktop.screen.glance(area), cv2.COLOR_BGRA2RGB), np.uint8)
    x, y = desktop.pointer.position()
    outline = [POINTER + np.array([x - area.left, y - area.top], np.int32)]
    cv2.fillPoly(picture, outline, (255, 255, 255))
    cv2.polylines(picture, outline, True, (0, 0, 0), 2, cv2.LINE_AA)
    return picture


def glide(desktop: Desktop, end: Point) -> None:
    """Slowly at both ends, as a hand does."""
    start, began, share = desktop.pointer.position(), time.monotonic(), 0.0
    while share < 1:
        time.sleep(FRAME / 2)
        share = min((time.monotonic() - began) / GLIDE, 1)
        eased = (1 - math.cos(math.pi * share)) / 2
        x, y = (round(a + eased * (b - a)) for a, b in zip(start, end, strict=True))
        desktop.pointer.move(Point(x, y))


def next_hint(lines: Iterable[str]) -> tuple[Point, Point]:
    event = next(event for event in map(json.loads, lines) if event["event"] != "searching")
    if event["event"] != "hint":
        sys.exit(f"the hints led to {event}")
    return Point(*event["grab"]), Point(*event["drop"])


def used_area(desktop: Desktop) -> Rect:
    """The windows and their frames: the bare desktop is black."""
    grey = cv2.cvtColor(desktop.screen.capture(), cv2.COLOR_BGR2GRAY)
    left, top, width, height = cv2.boundingRect(grey)
    around = Rect(left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN)
    return around & Rect(0, 0, grey.shape[1], grey.shape[0])


def follow_hints(desktop: Desktop, moves: int) -> list[Frame]:
    python = sys.executable, "-m"
    with (
        running(*python, "assistant.table", "--deal", DEAL, "--size", TABLE),
        running(*python, "assistant", "watch", "--json", stdout=subprocess.PIPE) as process,
    ):
        watch = process.stdout or ()
        grab, drop = next_hint(watch)
        time.sleep(READING)  # for the panel to find its place
        area = used_area(desktop)
        desktop.pointer.move(Point(area.left + area.width // 3, area.top + area.height * 5 // 6))
        with filming(area) as frames:
            for _ in range(moves):
                time.sleep(READING)
                glide(desktop, grab)
                desktop.pointer.press(Button.LEFT)
                glide(desktop, drop)
                desktop.pointer.release(Button.LEFT)
                grab, drop = next_hint(watch)
            time.sleep(2 * READING)
    return frames


def palette_for(frames: list[Frame]) -> Image.Image:
    """Median cut gives the felt its many greens, and coverage keeps the colours of small things."""
    some = frames[:: len(frames) // SAMPLED_FRAMES or 1]
    sample = Image.fromarray(np.vstack([frame.picture for frame in some]))
    methods = Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE
    halves = (sample.quantize(COLOURS // 2, method).getpalette() or [] for method in methods)
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for half in halves for level in half])
    return palette


def save_gif(frames: list[Frame], file: Path) -> None:
    """With one palette and no dithering, each frame need hold only the pixels that changed."""
    palette = palette_for(frames)
    first, *later = (
        Image.fromarray(frame.picture).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in frames[:-1]
    )
    milliseconds = [round(1000 * (b.taken - a.taken), -1) for a, b in pairwise(frames)]
    first.save(file, "GIF", save_all=True, append_images=later, duration=milliseconds, loop=0)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--moves", type=int, default=5, help="to follow")
    parser.add_argument("--out", type=Path, default=Path("docs/pictures/hints.gif"))
    options = parser.parse_args()
    warm_up()
    with private_desktop(SCREEN) as desktop:
        frames = follow_hints(desktop, options.moves)
    save_gif(frames, options.out)
    seconds, kilobytes = frames[-1].taken - frames[0].taken, options.out.stat().st_size // 1000
    print(f"{options.out}: {len(frames) - 1} frames, {seconds:.0f} s, {kilobytes} kB")


if __name__ == "__main__":
    main()
