import numpy as np

from assistant.game import deal
from assistant.vision import nets
from tests.rigs.layouts import App


def test_a_large_picture_has_no_seams(monkeypatch):
    picture = App(width=nets.BEST_WIDTH).picture(deal(1))
    whole = nets.find(picture)
    monkeypatch.setattr(nets, "TILE", 160)
    assert np.abs(nets.find(picture) - whole)[: nets.WIDTH_MAP].max() < 0.1
