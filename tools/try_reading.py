"""Read made-up screenshots, each in a new deck, and count the outcomes.

    uv run python -m tools.try_reading --count 500

No net has learned from these scenes. They are harsher than real apps: many hide their suits, or
squeeze a column until its ranks are cut, and every other one has something lying over a card.
The fonts and decks are those needed for retraining.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2

from assistant.game import DECK, Board, Card, Rank, Suit
from assistant.geometry import Rect
from assistant.vision import NoBoard, Reading, read
from assistant.vision.explain import draw_reading
from assistant.vision.picture import Picture, encode_png, load
from tools.training import debian_decks
from tools.training.chance import Chance
from tools.training.lessons import artwork
from tools.training.photos import photographed
from tools.training.scenes import Piles, scene

DRAWN_SHARE = 0.75  # the rest are the Debian decks kept aside from training
CUT_SHARE = 0.1  # of the windows end before their longest column does
STAGES = {"fresh": (0, 0), "middle": (0, 5), "end": (7, 12)}  # the foundations' heights
FIXTURES = Path(__file__).parents[1] / "fixtures"


def position(chance: Chance, stage: str) -> Board:
    heights = tuple(chance.randint(*STAGES[stage]) for _ in Suit)
    cards = [card for card in chance.sample(DECK, len(DECK)) if card.rank > heights[card.suit]]
    if stage == "fresh":
        return Board(tuple(tuple(cards[n::8]) for n in range(8)), (None,) * 4, heights)
    cells = tuple(cards.pop() if len(cards) > 2 and chance.happens(0.5) else None for _ in range(4))
    homes = chance.choices(range(8), k=len(cards))
    columns = (tuple(cards.pop() for _ in range(homes.count(n))) for n in range(8))
    return Board(tuple(columns), cells, heights)


def screenshot(seed: int) -> tuple[Picture, Board]:
    chance = Chance(f"reading {seed}")
    board = position(chance, chance.choice(list(STAGES)))
    tops = [Card(Rank(board.height(s)), s) if board.height(s) else None for s in Suit]
    top_row = [card and DECK.index(card) for card in (*board.cells, *chance.sample(tops, 4))]
    piles = Piles(top_row, [[DECK.index(card) for card in column] for column in board.columns])
    deck = artwork(chance, round(chance.scale(55, 150)), debian_decks.VALIDATION, DRAWN_SHARE)
    game = scene(chance, deck, piles, busy=True, covers=seed % 2, cut=chance.happens(CUT_SHARE))
    return game.picture, board


def photo(seed: int) -> tuple[Picture, Board]:
    """Of each fixture that shows a whole board and hides no suit, in turn."""
    labels = {file: file.read_text("utf-8") for file in sorted(FIXTURES.glob("*/*.txt"))}
    plain = [f for f, text in labels.items() if "# doubts" not in text and "Foundations" in text]
    file = plain[seed % len(plain)]
    screen = load(file.with_suffix(".png"))
    screen = screen[Rect(*cv2.boundingRect(screen.max(axis=2))).slices]  # a player aims at the game
    return photographed(Chance(f"photo {seed}"), screen), Board.parse(labels[file])


def outcome(seen: Reading | NoBoard, truth: Board) -> str:
    if isinstance(seen, NoBoard):
        return "no board"
    ours, true = (
        [*board.columns, *((card,) if card else () for card in board.cells)]
        for board in (seen.board, truth)
    )
    is_covered = list(map(len, ours)) == list(map(len, true)) and all(
        card in seen.alike(guess)
        for piles in zip(ours, true, strict=True)
        for guess, card in zip(*piles, strict=True)
    )
    if not is_covered:
        return "MISLED" if seen.doubts else "WRONG"
    return "doubts named" if seen.doubts else "right"


def main(case: Callable[[int], tuple[Picture, Board]], seeds: range, folder: Path | None) -> int:
    tally, times = Counter[str](), []
    for seed in seeds:
        picture, board = case(seed)
        began = time.perf_counter()
        seen = read(picture)
        times.append(time.perf_counter() - began)
        tally[result := outcome(seen, board)] += 1
        if result.isupper():
            print(f"{result}: seed {seed}", flush=True)
        if folder and result != "right":
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{result} {seed}.png").write_bytes(encode_png(draw_reading(picture, seen)))
    counts = ", ".join(f"{result} {n}" for result, n in tally.most_common())
    print(f"{counts}; median {1000 * statistics.median(times):.0f} ms")
    return any(map(str.isupper, tally))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--photos", action="store_true", help="read photos of the fixtures instead")
    parser.add_argument("--explain", type=Path, metavar="FOLDER", help="draw each miss here")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    raise SystemExit(main(photo if options.photos else screenshot, seeds, options.explain))
