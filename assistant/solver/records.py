"""Packed records, each declared once as a class that mypy, ctypes and Numba can all read."""

import ctypes
import mmap
import sys
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

Item = TypeVar("Item")

_HUGE_PAGE = 2**21  # bytes. A search jumps about in its tables, and small pages slow that down

UInt8 = Annotated[int, ctypes.c_uint8]
UInt16 = Annotated[int, ctypes.c_uint16]
UInt32 = Annotated[int, ctypes.c_uint32]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
Int64 = Annotated[int, ctypes.c_int64]
Flag = Annotated[bool, ctypes.c_bool]


class Array(Protocol[Item]):
    """Items side by side. Indexing an array of records gives a view, and no index is checked.

    A field holds the items if it is `Annotated[Array[Item], length]`, and else their address.
    """

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


@cache
def layout(kind: Any) -> Any:
    """The ctypes type of a record, or of one of its fields."""
    if kind is int:
        return ctypes.c_int32
    if get_origin(kind) is Array:
        return ctypes.POINTER(layout(*get_args(kind)))
    match getattr(kind, "__metadata__", ()):
        case (int(length),):
            return layout(*get_args(kind.__origin__)) * length
        case (number,):
            return number
    hints = get_type_hints(kind, include_extras=True)
    fields = [(name, layout(hint)) for name, hint in hints.items()]
    return type(kind.__name__, (ctypes.Structure,), {"_fields_": fields})


def size_of(kind: Any) -> int:
    return ctypes.sizeof(layout(kind))


def reserve(kind: Any, count: int) -> Array[Any]:
    """`count` items, all zero. They take up memory only as they are used."""
    pages = _pages(count * size_of(kind))
    if sys.platform == "linux" and len(pages) >= _HUGE_PAGE and hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return cast(Array[Any], ctypes.pointer(layout(kind).from_buffer(pages)))


def zeroed(record: type[Item]) -> Item:
    return cast(Item, layout(cast(type, record)).from_buffer(_pages(size_of(record))))


def prefetch(record: object) -> None:
    """Compiled, it has the processor start to load this record, and goes on meanwhile."""


def _pages(size: int) -> mmap.mmap:
    try:
        return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as refusal:
        raise MemoryError(f"the system cannot spare {size} bytes") from refusal
