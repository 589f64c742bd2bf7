"""Gives freed memory back to the system, which glibc does only when it is told to."""

from __future__ import annotations

import ctypes
import platform
import sys

_GLIBC = (
    ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
)
_ARENA_MAX = -8


def share_one_heap() -> None:
    """Or each thread keeps the most that it has ever used, and every slow job has a new thread."""
    if _GLIBC:
        _GLIBC.mallopt(_ARENA_MAX, 1)


def give_back_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
