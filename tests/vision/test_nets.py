import hashlib
import json

import numpy as np
import pytest

from assistant.game import deal
from assistant.runtime import resources
from assistant.vision import nets
from tests.rigs.layouts import App


def test_a_large_picture_has_no_seams(monkeypatch):
    picture = App(width=nets.BEST_WIDTH).picture(deal(1))
    whole = nets.find(picture)
    monkeypatch.setattr(nets, "TILE", 160)
    assert np.abs(nets.find(picture) - whole)[: nets.WIDTH_MAP].max() < 0.1


@pytest.mark.parametrize("name", ["finder", "namer"])
def test_each_net_is_the_one_that_its_recipe_made(name):
    net = resources.NETS / f"{name}.onnx"
    recipe = json.loads(net.with_suffix(".json").read_text(encoding="utf-8"))
    assert recipe["sha256"] == hashlib.sha256(net.read_bytes()).hexdigest()
