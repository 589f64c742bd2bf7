"""The `learn` and `decks` commands."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from assistant.cli.output import CommandError, Exit, harmless, record, remark, result
from assistant.cli.sources import Source
from assistant.game import DECK, Board, deal
from assistant.store import DeckError, DeckStore
from assistant.store.decks import LONGEST_NAME, SavedDeck, tidy_name
from assistant.vision import NoBoard
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.first_sight import read_picture
from assistant.vision.picture import Picture
from assistant.vision.teaching import Misfit, teach


def run_learn(source: Source, truth: Source | int, name: str | None, *, insists: bool) -> Exit:
    """`truth` is a board file or a deal's number."""
    if name is not None and (not name or name != tidy_name(name)):
        message = f"--name takes 1 to {LONGEST_NAME} plain characters, with single spaces between."
        raise CommandError(Exit.BAD_INPUT, message)
    board = deal(truth) if isinstance(truth, int) else _board_in(truth)
    picture = source.load()
    if isinstance(picture, Board):
        raise source.fault("this is a board; give a screenshot here, and the board with --board.")

    store = DeckStore(remark)
    seen = teach(picture, board, store.decks(), insists=insists)
    if isinstance(seen, Misfit):
        raise source.fault(str(seen))
    if isinstance(seen, NoBoard):
        raise CommandError(Exit.NO_BOARD, source.about(str(seen)))
    suggested = Path(source.name).stem if source.name and source.name != "-" else ""
    with _changing(store):
        deck = store.add(replace(seen, name=name or suggested), renames=bool(name)) or seen
    result(harmless(f"Learned {deck.name}: {len(deck.patches)} of {len(DECK)} cards."))
    for line in _what_is_left(deck, picture):
        remark(line)
    remark(f"To undo this: freecell-assistant decks --forget {shlex.quote(deck.name)}")
    return Exit.DONE


def list_decks(*, as_json: bool) -> Exit:
    found = DeckStore(remark).saved()
    if not found and not as_json:
        remark("No decks are saved. watch and play learn the deck on screen, and so does learn.")
    width = max((len(harmless(saved.deck.name)) for saved in found), default=0)
    for saved in found:
        deck, origin = saved.deck, "taught" if saved.deck.taught else "watched"
        if as_json:
            record(
                name=deck.name,
                cards=len(deck.patches),
                origin=origin,
                used=_used(saved).isoformat(timespec="seconds"),
                file=str(saved.file),
            )
        else:
            result(
                f"{harmless(deck.name):{width}}  {len(deck.patches):2} cards  {origin:7}"
                f"  {_used(saved):%Y-%m-%d}"
            )
    return Exit.DONE


def forget_decks(name: str | None, *, as_json: bool) -> Exit:
    """With no name, all of them."""
    store = DeckStore(remark)
    with _changing(store):
        names = store.forget_all() if name is None else store.forget(name)
    if name is not None and not names:
        raise CommandError(Exit.BAD_INPUT, f"No deck is called {name}; decks lists their names.")
    for each in names:
        if as_json:
            record(forgotten=each)
        else:
            result(f"Forgot {harmless(each)}.")
    if not names and not as_json:
        remark("There was no deck to forget.")
    return Exit.DONE


def _board_in(source: Source) -> Board:
    board = source.load()
    if not isinstance(board, Board):
        raise source.fault("this is a picture; --board takes a board file.")
    return board


@contextmanager
def _changing(store: DeckStore) -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        raise CommandError(Exit.BAD_INPUT, str(error)) from None
    except OSError as fault:
        raise CommandError(
            Exit.BAD_INPUT,
            f"Cannot write in {store.folder}: {fault.strerror}; mend that, or set"
            " FREECELL_ASSISTANT_HOME to another folder.",
        ) from None


def _what_is_left(deck: LearnedDeck, picture: Picture) -> Iterator[str]:
    if len(deck.patches) < len(DECK):
        yield "For the other cards, learn from a new deal too."
    seen = read_picture(picture, decks=[deck])
    if isinstance(seen, NoBoard):
        yield f"Even so, this picture cannot be read: {seen.detail}. Learn from a larger one too."
    elif seen.doubts:
        groups = ", ".join("/".join(card.name for card in group) for group in seen.doubts)
        yield f"These still look alike: {groups}. Learn again when they are uncovered."


def _used(saved: SavedDeck) -> datetime:
    return datetime.fromtimestamp(saved.used).astimezone()
