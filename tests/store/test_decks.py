import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from assistant.game import DECK, deal
from assistant.store import DeckError, DeckSaver, DeckStore, decks
from assistant.vision.decks.learned import LearnedDeck
from assistant.vision.decks.patches import PATCH_WIDTH, Patch
from assistant.vision.first_sight import read_picture
from tests.rigs.decks import marked_picture
from tests.rigs.labels import FIXTURES
from tests.rigs.programs import wait_until

VERSION_1 = FIXTURES / "decks" / "version-1.json"


def made_up(seed, cards=DECK[:24], **fields):
    blots = np.random.default_rng(seed).integers(
        0, 2, (len(DECK), 1, PATCH_WIDTH // 12, 3), np.uint8
    )
    pixels = dict(zip(DECK, np.kron(255 * blots, np.ones((1, 12, 12, 1), np.uint8)), strict=True))
    return LearnedDeck({card: Patch(pixels[card], 100) for card in cards}, **fields)


def names(store):
    return sorted(deck.name for deck in store.decks())


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def store(warnings):
    return DeckStore(warnings.append)


@pytest.fixture
def full_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", fail)


def test_a_deck_comes_back_as_it_was_saved(store):
    deck = made_up(0, name="Атласные", taught=True)
    store.add(deck)
    (back,) = DeckStore(pytest.fail).decks()
    assert (back.name, back.taught, back.patches.keys()) == (deck.name, True, deck.patches.keys())
    assert all(
        np.array_equal(back.patches[card].pixels, patch.pixels)
        for card, patch in deck.patches.items()
    )


def test_a_deck_saved_in_version_1_still_reads_a_board(store):
    store.folder.mkdir()
    shutil.copy(VERSION_1, store.folder)
    assert read_picture(marked_picture(deal(3)), decks=store.decks()).board == deal(3)


def test_looking_writes_nothing(store):
    assert (store.decks(), store.forget("any"), store.forget_all()) == ([], [], [])
    assert not store.folder.exists()


def test_a_deck_seen_again_grows_and_a_few_cards_begin_none(store):
    assert store.add(made_up(0, DECK[:12])) is None
    store.add(made_up(0, name="first"))
    store.add(made_up(0, DECK[14:30], name="second"))
    assert [(deck.name, len(deck.patches)) for deck in store.decks()] == [("first", 30)]


def test_names_are_text_and_never_paths(store):
    for seed, name in enumerate(["../../up", "sol", "SOL", "\x1b[2J\n", "", "x" * 300]):
        store.add(made_up(seed, name=name))
    assert names(store) == ["../../up", "SOL-2", "[2J", "deck", "sol", "x" * 40]
    assert {saved.file.parent for saved in store.saved()} == {store.folder}
    with pytest.raises(DeckError, match="Another deck is called Sol"):
        store.add(made_up(9, name="Sol"), renames=True)
    assert store.forget("sol-2") == ["SOL-2"]


def test_the_longest_unused_watched_deck_makes_room_and_a_taught_one_never(store, monkeypatch):
    monkeypatch.setattr(decks, "MOST_DECKS", 2)
    for seed, name in enumerate("ABab"):
        store.add(made_up(seed, name=f"{name}{seed}", taught=name.isupper()))
        os.utime(store.saved()[0].file, (seed, seed))
    store.add(made_up(2))
    store.add(made_up(4, name="c4"))
    assert names(store) == ["A0", "B1", "a2", "c4"]
    with pytest.raises(DeckError, match="forget one"):
        store.add(made_up(5, taught=True))


def test_writers_at_once_lose_nothing(store):
    """Each opens the lock for itself, as a process would."""

    def add(n):
        DeckStore(pytest.fail).add(made_up(0, DECK[:20] + DECK[20 + n :: 8]))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(8)))
    assert [len(deck.patches) for deck in store.decks()] == [len(DECK)]


def with_first_card(data, **fields):
    deck = json.loads(data)
    deck["tops"]["AC"] |= fields
    return json.dumps(deck).encode()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"\xff" + data,
        lambda data: b"[" * 100_000,
        lambda data: b"[1]",
        lambda data: data.replace(b'"version": 1', b'"version": 0'),
        lambda data: data.replace(b'"AC"', b'"ZZ"'),
        lambda data: with_first_card(data, card_width=0),
        lambda data: with_first_card(data, pixels=json.loads(data)["tops"]["AC"]["pixels"][:-8]),
    ],
)
def test_a_damaged_file_is_set_aside_with_one_warning(store, warnings, damage):
    store.add(made_up(0, name="sound"))
    (saved,) = store.saved()
    data = damage(saved.file.read_bytes())
    (store.folder / "bad.json").write_bytes(data)
    assert names(store) == names(DeckStore(warnings.append)) == ["sound"]
    assert ["set aside" in warning for warning in warnings] == [True]
    assert (store.folder / "bad.damaged").read_bytes() == data


def test_a_later_release_s_file_is_left_alone(store, warnings):
    store.folder.mkdir()
    later = store.folder / "later.json"
    later.write_text('{"version": 2, "faces": []}')
    store.add(made_up(0))
    assert store.forget_all() == ["deck"]
    assert later.read_text() == '{"version": 2, "faces": []}'
    assert ["later release" in warning for warning in warnings] == [True]


def test_a_failed_save_leaves_the_old_deck_whole(store, full_disk):
    store.add(made_up(0))
    full_disk()
    with pytest.raises(OSError, match="No space"):
        store.add(made_up(0, DECK))
    assert [len(deck.patches) for deck in store.decks()] == [24]
    assert len(list(store.folder.iterdir())) == 2, "the deck and the lock"


def test_a_game_saves_at_its_start_and_its_end_and_not_at_every_move(store, monkeypatch):
    saves, add = [], DeckStore.add
    monkeypatch.setattr("assistant.store.deck_saver.REST", 3600)
    monkeypatch.setattr(DeckStore, "add", lambda self, seen: saves.append(add(self, seen)))
    with DeckSaver(pytest.fail) as saver:
        saver.keep(made_up(0))
        wait_until(lambda: saves, "the first save")
        for count in range(25, 53):
            saver.keep(made_up(0, DECK[:count]))
    wait_until(lambda: len(saves) > 1, "the last save")
    assert [len(deck.patches) for deck in saves] == [24, 52]


def test_a_full_disk_is_one_warning_to_a_game(warnings, full_disk):
    full_disk()
    with DeckSaver(warnings.append) as saver:
        saver.keep(made_up(0))
        wait_until(lambda: warnings, "the warning")
        saver.keep(made_up(1))
    assert ["No space left" in warning for warning in warnings] == [True]


def test_a_deck_forgotten_in_mid_game_stays_forgotten(store):
    store.add(made_up(0, name="mistake", taught=True))
    with DeckSaver(pytest.fail) as saver:
        (deck,) = saver.decks()
        store.forget("mistake")
        saver.keep(replace(deck, taught=False))
        assert not saver.decks()
    assert not store.decks()


def test_a_taught_deck_is_saved_at_once_whatever_follows_it(store, monkeypatch):
    monkeypatch.setattr("assistant.store.deck_saver.REST", 3600)
    with DeckSaver(pytest.fail) as saver:
        saver.keep(made_up(0))
        wait_until(store.decks, "the first save")
        saver.keep(made_up(0, taught=True))
        saver.keep(made_up(0, DECK))
        wait_until(lambda: store.decks()[0].taught, "the taught deck")


def test_too_many_taught_decks_are_one_warning_to_a_game(store, warnings, monkeypatch):
    monkeypatch.setattr(decks, "MOST_DECKS", 1)
    store.add(made_up(0, name="taught", taught=True))
    with DeckSaver(warnings.append) as saver:
        saver.keep(made_up(1, taught=True))
        wait_until(lambda: warnings, "the warning")
        saver.keep(made_up(2, taught=True))
        saver.keep(made_up(3, name="watched"))
    assert ["decks --forget" in warning for warning in warnings] == [True]
    assert names(store) == ["taught", "watched"]
