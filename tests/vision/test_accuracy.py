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


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(100764, id="yellow diamonds and grey spades"),
        pytest.param(100049, id="orange spades whose courts hide their signs"),
        pytest.param(101044, id="portraits that pass for suits"),
        pytest.param(500200, id="red spades and blue diamonds, passed by a second look"),
        pytest.param(600839, id="a tinted card that is missed, and a face that passes for it"),
        pytest.param(200069, id="aces as marks, and a column's end covered"),
    ],
)
def test_a_scene_that_invites_a_mistake_is_not_misread(seed):
    require("rsvg-convert", "$(cat tools/training/packages.txt)")
    picture, board = screenshot(seed)
    assert not outcome(read(picture), board).isupper()
