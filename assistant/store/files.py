"""Changes files so that neither a crash nor a second process can spoil them."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PATIENCE = 10.0  # seconds to wait for another process, whose own change takes well under one
POLL = 0.02
READERS = 1.0  # seconds for which a reader or a virus scanner may have a file open

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def try_lock(file: BinaryIO) -> bool:
    """Until it is closed. False if another has it."""
    try:
        _lock(file.fileno())
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps every other writer out of the folder. The system unlocks it if the process dies."""
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + PATIENCE
    with (folder / ".lock").open("ab") as file:
        while not try_lock(file):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, "another assistant keeps it locked")
            time.sleep(POLL)
        yield


def write_whole(file: Path, data: bytes) -> None:
    """A reader gets the old file or the new one. The folder must be `locked`."""
    draft = file.with_name(".draft")  # one name, so that crashes leave no more than one behind
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(file, draft)
    finally:
        draft.unlink(missing_ok=True)


def _replace(file: Path, draft: Path) -> None:
    """Windows refuses while anyone has either open."""
    deadline = time.monotonic() + (READERS if sys.platform == "win32" else 0)
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            draft.replace(file)
            return
        time.sleep(POLL)
    draft.replace(file)
