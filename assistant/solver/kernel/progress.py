"""What a search remembers between slices, and how a slice ends."""

from enum import IntEnum

from assistant.solver.kernel.records import Int64


class Status(IntEnum):
    UNFINISHED = 0  # another slice will carry on
    WON = 1
    EXHAUSTED = 2  # it has tried every move from every position that could matter
    OUT_OF_ROOM = 3  # it had to leave some positions out


class Progress:
    stored: Int64  # positions in use, from the start of the array
    queued: Int64  # entries in the heap
    expanded: Int64  # positions whose moves have been tried
    dropped: Int64  # positions left out for lack of room
    winner: Int64  # the index of the won position
