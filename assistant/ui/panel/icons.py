"""The panel's icons, drawn on a square of 16 units so that they need no font."""

from __future__ import annotations

from dataclasses import dataclass

SIDE = 16
LINE_WIDTH = 1.7

Points = tuple[float, ...]  # x, y, x, y, ...
Circle = tuple[float, float, float]  # x, y, radius


@dataclass(frozen=True, slots=True)
class Drawing:
    lines: tuple[Points, ...] = ()
    solids: tuple[Points, ...] = ()
    rings: tuple[Circle, ...] = ()
    discs: tuple[Circle, ...] = ()
    cuts: tuple[Points, ...] = ()  # lines cut out of the rest


_STAR = (8, 1.4, 9.8, 5.9, 14.6, 6.2, 10.9, 9.3, 12.1, 14, 8, 11.4, 3.9, 14, 5.1, 9.3, 1.4, 6.2)
_OCTAGON = (5.2, 1, 10.8, 1, 15, 5.2, 15, 10.8, 10.8, 15, 5.2, 15, 1, 10.8, 1, 5.2)
_HOOK = (5.5, 5.6, 6.3, 4, 8, 3.5, 9.8, 4, 10.5, 5.6, 9.8, 7, 8, 8.2, 8, 9.3)

DRAWINGS = {
    "back": Drawing(lines=((10, 3.5, 5.5, 8, 10, 12.5),)),
    "onward": Drawing(lines=((6, 3.5, 10.5, 8, 6, 12.5),)),
    "fold": Drawing(lines=((3.5, 10, 8, 5.5, 12.5, 10),)),
    "unfold": Drawing(lines=((3.5, 6, 8, 10.5, 12.5, 6),)),
    "close": Drawing(lines=((4, 4, 12, 12), (12, 4, 4, 12))),
    "grip": Drawing(discs=tuple((x, y, 1.3) for x in (6, 11) for y in (3.5, 8, 12.5))),
    "pause": Drawing(solids=tuple((x, 3, x + 2, 3, x + 2, 13, x, 13) for x in (4, 10))),
    "resume": Drawing(solids=((4.5, 3, 13, 8, 4.5, 13),)),
    "step": Drawing(solids=((3.5, 3.5, 10, 8, 3.5, 12.5),), lines=((12.5, 3.5, 12.5, 12.5),)),
    "pointer": Drawing(solids=((3.5, 1.5, 13, 9, 8, 9.8, 4.5, 13.5),), lines=((8, 9, 10.6, 14.5),)),
    "search": Drawing(rings=((6.8, 6.8, 4.6),), lines=((10.4, 10.4, 14, 14),)),
    "hourglass": Drawing(
        lines=((3.5, 2, 12.5, 2), (11.5, 2, 11.5, 4, 8, 8, 4.5, 4, 4.5, 2), (3.5, 14, 12.5, 14)),
        solids=((8, 8, 11.8, 12, 11.8, 14, 4.2, 14, 4.2, 12),),
    ),
    "tick": Drawing(discs=((8, 8, 7.5),), cuts=((4.6, 8.3, 7, 10.7, 11.4, 5.7),)),
    "cross": Drawing(solids=(_OCTAGON,), cuts=((5.4, 5.4, 10.6, 10.6), (10.6, 5.4, 5.4, 10.6))),
    "warning": Drawing(solids=((8, 1.5, 15, 14, 1, 14),), cuts=((8, 6, 8, 9.2), (8, 11.9, 8, 12))),
    "star": Drawing(solids=((*_STAR, 6.2, 5.9),)),
    "doubt": Drawing(solids=((1, 1, 15, 1, 15, 15, 1, 15),), cuts=(_HOOK, (8, 12.2, 8, 12.4))),
    "bulb": Drawing(rings=((8, 6.2, 4.4),), lines=((6.3, 12.2, 9.7, 12.2), (7, 14.6, 9, 14.6))),
    "chosen": Drawing(rings=((8, 8, 6.5),), discs=((8, 8, 3.5),)),
    "unchosen": Drawing(rings=((8, 8, 6.5),)),
    "sliders": Drawing(lines=((2, 5, 14, 5), (2, 11, 14, 11)), discs=((6, 5, 2.4), (10, 11, 2.4))),
    "card": Drawing(
        lines=((3, 2, 13, 2, 13, 14, 3, 14, 3, 2),), solids=((8, 5.6, 9.6, 8, 8, 10.4, 6.4, 8),)
    ),
}
