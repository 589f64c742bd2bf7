"""Train the nets from nothing, and write each to templates/ with its recipe and its scores.

    uv run --with torch --with onnx python -m tools.training

Each net takes one core, and a GPU if there is one. A stopped run goes on from build/.
"""

from __future__ import annotations

import argparse
from multiprocessing import get_context

from tools.training import debian_decks
from tools.training.training import COURSES, train

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", choices=COURSES, help="train this net alone")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    debian_decks.render_all()
    names = [options.only] if options.only else list(COURSES)
    with get_context("spawn").Pool(len(names)) as workers:
        workers.starmap(train, [(name, options.seed) for name in names])
