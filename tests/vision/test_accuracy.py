"""The accuracy gate: made-up scenes, every other one with something lying over a card."""

from collections import Counter

import pytest

from assistant.vision import read
from tests.rigs.programs import require
from tools.try_reading import outcome, screenshot

SCENES = 100  # in each part
FEWEST_BOARDS = 60  # or a reader that refuses everything would pass


@pytest.mark.slow
@pytest.mark.parametrize("first", [1000, 1000 + SCENES])
def test_no_made_up_scene_is_misread(first):
    require("rsvg-convert", "$(cat tools/training/packages.txt)")
    scenes = {seed: screenshot(seed) for seed in range(first, first + SCENES)}
    outcomes = {seed: outcome(read(picture), board) for seed, (picture, board) in scenes.items()}
    assert {seed: each for seed, each in outcomes.items() if each.isupper()} == {}
    assert Counter(outcomes.values())["no board"] <= SCENES - FEWEST_BOARDS
