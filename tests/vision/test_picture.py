import base64
import io
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image, features

from assistant.vision.picture import PictureError, decode, encode_png

PICTURE = np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8)
HEIC = base64.b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAT9tZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAA"
    "AAAAAAAAAA5waXRtAAAAAAABAAAAImlsb2MAAAAAREAAAQABAAAAAAFjAAEAAAAAAAAAHQAAACNpaW5mAAAAAAABAAAA"
    "FWluZmUCAAAAAAEAAGh2YzEAAAAAv2lwcnAAAAChaXBjbwAAAHVodmNDAQNwAAAAAAAAAAAAHvAA/P34+AAADwMgAAEA"
    "GEABDAH//wNwAAADAJAAAAMAAAMAHroCQCEAAQAoQgEBA3AAAAMAkAAAAwAAAwAeoCCBBZbqSSmubAgAAAMACAAAAwAI"
    "QCIAAQAHRAHBcrAiQAAAABRpc3BlAAAAAAAAAEAAAABAAAAAEHBpeGkAAAAAAwgICAAAABZpcG1hAAAAAAAAAAEAAQOB"
    "AoMAAAAlbWRhdAAAABkoAa8TgOaocNP//iaUf/1Y54fp5dLSeb98"
)  # 64 by 64, red


def saved(image, kind, **settings):
    file = io.BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


def test_a_picture_survives_a_png():
    assert np.array_equal(decode(encode_png(PICTURE)), PICTURE)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF"])
def test_red_is_the_last_plane(kind):
    picture = decode(saved(Image.new("RGB", (8, 8), "red"), kind))
    assert np.allclose(picture, (0, 0, 255), atol=4)


def test_sixteen_bits_are_scaled():
    assert (decode(saved(Image.fromarray(np.full((4, 4), 0x8000, np.uint16)), "PNG")) == 128).all()


def test_grey_fills_all_three_planes():
    assert (decode(saved(Image.new("L", (4, 4), 90), "JPEG")) == (90, 90, 90)).all()


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_nothing_shows_through_a_clear_pixel(kind):
    pixels = np.array([[(200, 0, 0, 0), (200, 0, 0, 255)]], np.uint8)
    picture = decode(saved(Image.fromarray(pixels), kind, lossless=True, exact=True))
    assert picture.tolist() == [[[255, 255, 255], [0, 0, 200]]]


def test_a_picture_is_turned_as_its_exif_says():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    lying = Image.fromarray(np.rot90(PICTURE[..., ::-1]))
    assert np.array_equal(decode(saved(lying, "PNG", exif=exif)), PICTURE)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP"])
def test_a_truncated_picture_is_refused(kind):
    data = saved(Image.fromarray(PICTURE), kind)
    with pytest.raises(PictureError, match="cut short"):
        decode(data[: len(data) * 2 // 3])


def test_a_vast_picture_is_refused_from_its_header():
    with pytest.raises(PictureError, match="100 megapixels"):
        decode(saved(Image.new("1", (11_000, 10_000)), "PNG")[:200])


@pytest.mark.skipif(not features.check("avif"), reason="this wheel of Pillow has no AVIF")
def test_avif_is_read():
    assert np.allclose(decode(saved(Image.new("RGB", (8, 8), "red"), "AVIF")), (0, 0, 255), atol=4)


def test_heic_is_read():
    pytest.importorskip("pi_heif")
    assert np.allclose(decode(HEIC), (0, 0, 255), atol=4)


def test_heic_is_named_where_it_has_no_decoder(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(PictureError, match=r"HEIC.*save it as a JPEG"):
        decode(HEIC)
