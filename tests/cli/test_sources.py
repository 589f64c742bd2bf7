import pickle
import tracemalloc

import cv2
import numpy as np
import pytest

from assistant.cli.output import CommandError, Exit
from assistant.cli.sources import Source
from assistant.game import deal
from assistant.vision.picture import encode_png
from tests.rigs.board_forms import kpat_legacy_save, respelled


def load(folder, data):
    (folder / "board").write_bytes(data)
    return Source(str(folder / "board")).load()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "written", [respelled(str(deal(3)), "signs"), kpat_legacy_save(deal(3))], ids=["typed", "KPat"]
)
def test_a_byte_order_mark_tells_the_encoding(tmp_path, written, encoding):
    assert load(tmp_path, f"\ufeff{written}".encode(encoding)) == deal(3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"AS " * 400_000, "over 1 MB"),
        (("AS " * 200_000).encode("utf-16"), "over 1 MB"),
        (pickle.dumps("PySolFC") + pickle.dumps((2, 20)), "PySolFC save"),
        (b"%PDF-1.4\n\0\xff" * 100_000, "a PDF"),
    ],
    ids=["large", "large and wide", "pickle", "PDF"],
)
def test_what_is_no_picture_is_not_called_a_broken_one(tmp_path, data, cause):
    with pytest.raises(CommandError, match=cause) as caught:
        load(tmp_path, data)
    assert caught.value.code is Exit.BAD_INPUT


def test_windows_1252_is_read(tmp_path):
    written = str(deal(3)).replace(" -", " –").replace(": ", ":\u00a0")
    assert load(tmp_path, f"Déjà vu\n{written}".encode("cp1252")) == deal(3)


def test_the_order_of_one_line_is_remarked(tmp_path, capsys):
    load(tmp_path, " ".join(str(card) for column in deal(3).columns for card in column).encode())
    assert "column after column" in capsys.readouterr().err


def test_a_small_picture_takes_little_memory(tmp_path):
    data = encode_png(np.zeros((10, 10, 3), np.uint8))
    load(tmp_path, data)  # so that what it imports is not counted
    tracemalloc.start()
    try:
        load(tmp_path, data)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_want_of_memory_is_refused_clearly():
    with pytest.raises(CommandError, match="not enough memory"), Source("a").within_memory():
        cv2.resize(np.zeros((2, 2), np.uint8), (2**30, 2**30))
