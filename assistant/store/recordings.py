"""A recording as one ZIP file: `recording.json`, and a PNG for what changed in each frame."""

from __future__ import annotations

import json
import math
import zlib
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import cv2

from assistant.geometry import Point, Rect
from assistant.live.recording import MOST_BYTES, MOST_FRAMES, Frame, Hold, Note, Recording
from assistant.vision.picture import MOST_PIXELS, decode

VERSION = 1
INDEX = "recording.json"
MOST_UNPACKED = 2 * MOST_BYTES


class RecordingError(ValueError):
    """The message gives the cause and the remedy."""


def write_recording(recording: Recording, file: BinaryIO) -> None:
    """Times are in seconds from the first frame, and points are in the window."""
    began = recording.frames[0].time

    def timed(time: float, *rest: object) -> list[object]:
        return [round(time - began, 4), *rest]

    index = {
        "version": VERSION,
        "program": recording.program,
        "title": recording.title,
        "frames": [timed(time, size, corner) for time, size, corner, _ in recording.frames],
        "holds": [timed(*hold) for hold in recording.holds],
        "notes": [timed(*note) for note in recording.notes],
    }
    with ZipFile(file, "w") as archive:
        archive.writestr(INDEX, json.dumps(index), ZIP_DEFLATED)
        for number, frame in enumerate(recording.frames):
            archive.writestr(_name_of(number), cv2.imencode(".png", frame.pixels)[1].tobytes())


def read_recording(file: Path) -> Recording:
    try:
        with ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise ValueError("it is too large")
            index = json.loads(archive.read(INDEX))
            if index["version"] != VERSION:
                raise RecordingError(f"{file}: a later release recorded it; upgrade.")
            return _recording(index, archive)
    except OSError as fault:
        raise RecordingError(f"{file}: {fault.strerror}. Check the file's name.") from None
    except RecordingError:
        raise
    except (BadZipFile, zlib.error, ValueError, KeyError, TypeError, RuntimeError, OverflowError):
        message = "this is no recording, or it is damaged. Make one with --record FILE."
        raise RecordingError(f"{file}: {message}") from None


def _recording(index: dict[str, Any], archive: ZipFile) -> Recording:
    if not 0 < len(index["frames"]) <= MOST_FRAMES:
        raise ValueError("it has no frames, or too many")
    frames, room = [], MOST_UNPACKED
    for number, (time, (width, height), corner) in enumerate(index["frames"]):
        pixels, window = decode(archive.read(_name_of(number))), Rect(0, 0, int(width), int(height))
        part = Rect(*_point(corner), *pixels.shape[1::-1])
        room -= pixels.nbytes
        if part & window != part or window.width * window.height > MOST_PIXELS or room < 0:
            raise ValueError("a frame does not fit")
        frames.append(Frame(_time(time), (window.width, window.height), part.corner, pixels))
    holds = [Hold(_time(time), _point(point) if point else None) for time, point in index["holds"]]
    notes = [Note(_time(time), str(words)) for time, words in index["notes"]]
    return Recording(str(index["program"]), str(index["title"]), frames, holds, notes)


def _time(value: float) -> float:
    if not math.fabs(value) < 1e9:  # beyond that, a tick would no longer move the clock
        raise ValueError("a time is out of range")
    return value


def _point(pair: list[int]) -> Point:
    return Point(*map(int, pair))


def _name_of(number: int) -> str:
    return f"{number:03}.png"
