"""The public `read`: what it takes, what it gives, and from which threads."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from assistant.game import deal
from assistant.vision import Cause, PictureError, read
from assistant.vision.picture import decode, encode_png, from_array
from tests.rigs.labels import table_picture

PIXELS = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)


@pytest.fixture(scope="module")
def picture():
    return table_picture(deal(1))


@pytest.mark.parametrize("as_path", [str, lambda path: path])
def test_a_file_is_read(picture, tmp_path, as_path):
    (file := tmp_path / "game.png").write_bytes(encode_png(picture))
    seen = read(as_path(file))
    assert (seen.board, seen.doubts) == (deal(1), ())


def test_a_file_that_is_missing_or_no_picture_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        read(file := tmp_path / "game.png")
    file.write_text("a board")
    with pytest.raises(PictureError, match="not a picture"):
        read(file)


def test_a_screen_grab_is_read_and_not_kept(picture):
    grab = np.dstack([picture, np.zeros(picture.shape[:2], np.uint8)])
    grab.flags.writeable = False
    seen = read(grab)
    assert seen.board == deal(1)
    assert not np.shares_memory(seen.picture, grab)


@pytest.mark.parametrize(
    ("given", "taken"),
    [
        (PIXELS, PIXELS),
        (PIXELS[::2, ::-1], PIXELS[::2, ::-1]),
        (np.asfortranarray(PIXELS), PIXELS),
        (PIXELS[..., 0], PIXELS[..., [0, 0, 0]]),
        (PIXELS[..., :1], PIXELS[..., [0, 0, 0]]),
    ],
)
def test_any_array_of_bytes_becomes_a_plain_copy(given, taken):
    copy = from_array(given)
    assert np.array_equal(copy, taken)
    assert copy.flags.c_contiguous
    assert not np.shares_memory(copy, given)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (PIXELS / 255, "float64; give uint8"),
        (PIXELS[..., :2], r"\(6, 8, 2\)"),
        (PIXELS[None], r"\(1, 6, 8, 3\)"),
        (PIXELS[:0], r"\(0, 8, 3\)"),
        (np.broadcast_to(np.uint8(0), (11_000, 10_000)), "100 megapixels"),
        (None, "NoneType is no picture"),
        (b"\x89PNG", "bytes is no picture"),
    ],
)
def test_anything_else_is_refused_in_plain_words(source, words):
    with pytest.raises(PictureError, match=words):
        read(source)


def test_a_refusal_has_a_cause_and_a_sentence():
    seen = read(np.zeros((400, 600), np.uint8))
    assert seen.cause is Cause.NO_CARDS
    assert str(seen).startswith("No FreeCell board: no cards are in view. Show")


def test_threads_read_at_once():
    boards = [deal(number) for number in range(1, 7)]
    pictures = [table_picture(board, 700 + 40 * n, 600) for n, board in enumerate(boards)]
    with ThreadPoolExecutor(len(boards)) as pool:
        assert [seen.board for seen in pool.map(read, pictures)] == boards


def test_threads_that_open_files_leave_warnings_on(picture):
    before = list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(decode, [encode_png(picture)] * 24))
    assert warnings.filters == before
