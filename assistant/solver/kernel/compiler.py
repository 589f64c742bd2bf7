"""How the kernel is compiled, and where the result is kept."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_KERNEL = Path(__file__).parent
_SOURCES = (*sorted(_KERNEL.glob("*.py")), _KERNEL.parent / "weights.py")
_FINISHED = "finished"  # an empty file, written once every entry point is in the cache

# The kernel never allocates, so it can do without Numba's reference counts (`_nrt`), which would
# otherwise be updated for every array in every call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}


def compiled(function: Function) -> Function:
    """For a function that only the kernel calls. It is inlined, so being small costs nothing."""
    return cast(Function, numba.njit(**_OPTIONS, **_INLINED)(function))


def entry_point(function: Function) -> Function:
    """For a function that Python calls. It releases the GIL, and is cached on disk."""
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(_CACHE or "")
    try:
        return cast(Function, numba.njit(nogil=True, cache=bool(_CACHE), **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = usual


def is_cached() -> bool:
    return _CACHE is not None and (_CACHE / _FINISHED).exists()


def mark_cached() -> None:
    if _CACHE:
        with suppress(OSError):
            (_CACHE / _FINISHED).touch()


def _cache_folder() -> Path | None:
    """The first place that can be written to. With none, every process compiles for itself."""
    name = f"kernel-{_fingerprint()}"
    for place in _cache_places():
        with suppress(OSError):
            (place / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=place / name).close()
            return place / name
    return None


def _cache_places() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _KERNEL / "__pycache__"
    yield platformdirs.user_cache_path("freecell-assistant", appauthor=False)


def _fingerprint() -> str:
    """Numba notices a change to an entry point's own file, but not to the files that it calls."""
    files = [(str(path), path.stat().st_mtime_ns, path.stat().st_size) for path in _SOURCES]
    return hashlib.sha256(repr((files, numba.__version__, sys.version)).encode()).hexdigest()[:16]


_CACHE = _cache_folder()
