"""Packed records, each declared once as a class that both mypy and NumPy can read."""

from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np

Item = TypeVar("Item")

Int8 = Annotated[int, np.int8]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]


class Array(Protocol[Item]):
    """A NumPy array, as the kernel uses one. Indexing an array of records gives a view."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


@cache
def layout(record: type) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    fields = [(name, *hint.__metadata__) for name, hint in hints.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def reserve(record: type[Item], count: int) -> Array[Item]:
    """Room for `count` records. It is not cleared, so it takes up memory only as it is used."""
    return cast(Array[Item], np.empty(count, layout(cast(type, record))))


def zeroed(record: type[Item]) -> Item:
    return cast(Item, np.zeros(1, layout(cast(type, record)))[0])
