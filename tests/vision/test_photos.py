import numpy as np
import pytest

from assistant.game import deal
from assistant.vision import read
from assistant.vision.photos import straightened
from tests.rigs.labels import table_picture
from tools.training.chance import Chance
from tools.training.photos import photographed


@pytest.mark.parametrize("seed", range(3))
def test_a_photo_of_a_monitor_is_read(seed):
    seen = read(photographed(Chance(seed), table_picture(deal(9), 1200, 800)))
    assert (seen.board, seen.doubts) == (deal(9), ())


def test_a_screenshot_is_straight_already():
    assert straightened(table_picture(deal(9))) is None


def test_a_blank_picture_has_no_lines_to_go_by():
    assert straightened(np.zeros((300, 400, 3), np.uint8)) is None
