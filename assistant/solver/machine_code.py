"""The compiled kernel: the library that an installer ships, or else code that is compiled here."""

import ctypes
import threading
from collections.abc import Callable
from functools import cache

from assistant.runtime.resources import solver_library

SYMBOL = "freecell_search"
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, *[ctypes.c_void_p] * 3)

_loading = threading.Lock()


def is_compiled() -> bool:
    """False if `warm_up` has yet to compile the search, which takes some seconds, once."""
    if solver_library().exists():
        return True
    from assistant.solver import local_code  # needs LLVM, which no installer has

    return local_code.is_compiled()


def warm_up() -> None:
    """Load the search, or compile it. `solve` does so too, before it starts its clock."""
    with _loading:
        entry_point()


@cache
def entry_point() -> Callable[..., int]:
    """`kernel.entry.run`, which takes its records by address. It releases the GIL."""
    if solver_library().exists():
        return _PROTOTYPE((SYMBOL, ctypes.CDLL(str(solver_library()))))
    from assistant.solver import local_code

    return _PROTOTYPE(local_code.address_of(SYMBOL))
