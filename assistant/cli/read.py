"""The `read` command."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.cli.output import (
    CommandError,
    Exit,
    harmless,
    milliseconds_since,
    record,
    remark,
    result,
    save,
)
from assistant.cli.sources import Source, sources_named
from assistant.cli.wording import doubts_in_words
from assistant.game import Board, Card
from assistant.geometry import Rect

if TYPE_CHECKING:
    from assistant.vision import Reading
    from assistant.vision.decks.learned import LearnedDeck
    from assistant.vision.picture import Picture


@dataclass(frozen=True, slots=True)
class Found:
    board: Board
    doubts: tuple[tuple[Card, ...], ...] = ()
    reading: Reading | None = None  # if it came from a picture


def run_read(
    names: Sequence[str], explain: Path | None, region: Rect | None, *, as_json: bool
) -> Exit:
    sources, codes = sources_named(names, explain), []
    for source in sources:
        began = time.perf_counter()
        try:
            found = find_board(source, explain, region)
        except CommandError as error:
            remark(str(error))
            codes.append(error.code)
            if as_json:
                status = "none" if error.code is Exit.NO_BOARD else "error"
                record(status=status, board=None, doubts=[], ms=milliseconds_since(began))
            continue
        codes.append(Exit.NO_BOARD if found.doubts else Exit.DONE)
        if as_json:
            record(
                status="unsure" if found.doubts else "read",
                board=str(found.board),
                doubts=[[str(card) for card in group] for group in found.doubts],
                ms=milliseconds_since(began),
            )
        else:
            result(heading(source, sources) + str(found.board))
    return max(codes)


def find_board(source: Source, explain: Path | None = None, region: Rect | None = None) -> Found:
    """Says what is in doubt, and raises `CommandError` if there is no board."""
    loaded = source.load()
    if not isinstance(loaded, Board):
        with source.within_memory():
            return _in_picture(_only(region, loaded, source) if region else loaded, source, explain)
    if explain:
        raise source.fault("--explain needs a picture; give a screenshot, not a board file.")
    return Found(loaded)


def heading(source: Source, among: Sequence[Source]) -> str:
    return f"# {harmless(str(source))}\n" if len(among) > 1 else ""


@cache
def _saved_decks() -> Sequence[LearnedDeck]:
    """Opened once, however many pictures there are."""
    from assistant.store import DeckStore

    return DeckStore(remark).decks()


def _only(region: Rect, picture: Picture, source: Source) -> Picture:
    """Black outside the region, so that every point stays where it was."""
    height, width = picture.shape[:2]
    if region.left >= width or region.top >= height:
        raise source.fault(f"--region lies off the picture, which is {width} by {height} pixels.")
    part = picture * 0
    part[region.slices] = picture[region.slices]
    return part


def _in_picture(picture: Picture, source: Source, explain: Path | None) -> Found:
    from assistant.vision import NoBoard
    from assistant.vision.explain import draw_reading
    from assistant.vision.first_sight import read_screenshot_or_photo
    from assistant.vision.picture import encode_png

    seen = read_screenshot_or_photo(picture, _saved_decks())
    if explain:
        save(explain, encode_png(draw_reading(picture, seen)))
    if isinstance(seen, NoBoard):
        raise CommandError(Exit.NO_BOARD, source.about(str(seen)))
    if names := ", ".join(card.name for card in sorted(seen.out_of_sight)):
        remark(source.about(f"Out of view, and placed by elimination: {names}."))
    if any(seen.out_of_sight.intersection(group) for group in seen.doubts):
        remark(source.about(doubts_in_words(seen.doubts, "Make the window taller.")))
    elif seen.doubts:
        remark(source.about(doubts_in_words(seen.doubts)))
    return Found(seen.board, seen.doubts, seen)
