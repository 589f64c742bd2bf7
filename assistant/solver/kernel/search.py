"""What a search remembers between slices, and how a slice ends."""

from enum import IntEnum
from typing import Annotated

from assistant.solver.kernel.cards import CARDS
from assistant.solver.kernel.moves import Moves
from assistant.solver.kernel.positions import Position
from assistant.solver.records import Array, Flag, Int64, UInt8, UInt32

SLICE = 1024  # positions expanded between looks at the clock: under a millisecond
MOST_DEALS = 256  # in one batch


class Status(IntEnum):
    UNFINISHED = 0  # another slice will carry on
    WON = 1
    EXHAUSTED = 2  # it has tried every move from every position that could matter
    OUT_OF_ROOM = 3  # it had to leave some positions out


class Batch:
    """Numbered deals, of which only the outcome is wanted."""

    numbers: Annotated[Array[Int64], MOST_DEALS]
    statuses: Annotated[Array[UInt8], MOST_DEALS]
    expanded: Annotated[Array[UInt32], MOST_DEALS]
    played: Annotated[Array[UInt32], MOST_DEALS]
    size: Int64
    stock: Annotated[Array[UInt8], CARDS]  # scratch, for shuffling


class Search:
    # Set by Python
    positions: Array[Position]  # the first is the start
    slots: Array[UInt32]  # a hash table of the positions
    rivals: Array[UInt8]  # a hash table of counts, equally long
    queue: Array[Int64]  # a heap
    capacity: Int64  # of the positions
    slot_mask: Int64  # one less than the number of slots, which is a power of two
    blind: Flag  # of a best-first search
    hasty: Flag  # the same
    width: Int64  # of a beam; it may change between slices
    under: Int64  # a beam, or a depth-first search, wants only a win that costs less than this
    batch: Batch

    stored: Int64  # positions in use, from the start of the array
    queued: Int64  # entries in the heap
    expanded: Int64  # positions whose moves have been tried
    played: Int64  # moves, by a best-first search
    has_dropped: Flag  # a position was left out for lack of room
    winner: Int64  # the index of the won position
    moves: Moves  # from the position that is being expanded
