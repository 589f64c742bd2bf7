"""A new case is a picture and a text file in fixtures/: see its README."""

import pytest

from assistant.vision import NoBoard, Reading, read
from assistant.vision.tracking.templates import CardTemplates
from assistant.vision.tracking.tracker import track
from tests.rigs.labels import FIXTURES, differences, label_of, notes_on, picture_in

PICTURES = sorted(FIXTURES.glob("*/*.png"))
BEFORES = sorted(FIXTURES.glob("pairs/*-before.png"))


def assert_is_labelled(seen, file):
    truth = label_of(file)
    if truth is None:
        assert isinstance(seen, NoBoard)
        return
    assert isinstance(seen, Reading), seen
    assert all(true in seen.alike(ours) for ours, true in differences(seen, truth))
    in_doubt = {str(card) for group in seen.doubts for card in group}
    assert in_doubt <= set(notes_on(file).get("doubts", "").split())


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("screens/*.png")), ids=lambda file: file.stem)
def test_first_sight(file):
    assert_is_labelled(read(picture_in(file)), file)


@pytest.mark.parametrize("before", BEFORES, ids=lambda file: file.stem.removesuffix("-before"))
def test_tracking(before):
    after = before.with_name(before.name.replace("-before", "-after"))
    first = read(picture_in(before))
    assert_is_labelled(first, before)
    assert_is_labelled(track(picture_in(after), first, CardTemplates.cut_from(first)), after)


def test_every_picture_is_credited():
    assert PICTURES
    assert all({"source", "licence"} <= notes_on(file).keys() for file in PICTURES)


def test_the_fixtures_stay_small():
    assert sum(file.stat().st_size for file in FIXTURES.rglob("*.*")) < 15_000_000


def test_the_gloss_on_an_empty_place_is_no_card_in_the_air():
    assert read(picture_in(FIXTURES / "screens" / "kpat-dondorf-fresh.png")).layout.is_top_row_seen
