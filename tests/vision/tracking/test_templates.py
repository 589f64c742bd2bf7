import cv2
import numpy as np
import pytest

from assistant.game import deal
from assistant.vision.picture import grey
from assistant.vision.tracking.templates import Band
from tests.rigs.labels import table_picture


@pytest.mark.parametrize("limit", [10**2, 28**2, 60**2])
def test_no_place_under_the_limit_is_skipped(limit):
    greys = grey(table_picture(deal(1))[:, 10:125])
    for top in range(150, 550, 17):
        head = greys[top : top + 12, 15:100].copy()
        plain = cv2.matchTemplate(greys, head, cv2.TM_SQDIFF) / head.size
        quick = Band(greys).errors(head, limit)
        quick = np.pad(quick, ((0, len(plain) - len(quick)), (0, 0)), constant_values=limit)
        assert np.allclose(np.minimum(quick, limit), np.minimum(plain, limit), atol=1)
