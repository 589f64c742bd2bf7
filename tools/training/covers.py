"""Things that lie over a game: pointers, tooltips, boxes and toasts."""

from __future__ import annotations

from PIL import Image, ImageDraw

from tools.training.chance import Chance
from tools.training.lettering import any_font, font

BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)
POINTERS = (  # outlines 100 tall, from the point that they aim with
    ((0, 0), (0, 84), (20, 66), (34, 100), (48, 94), (34, 62), (60, 62)),
    ((0, 0), (0, 100), (26, 72), (68, 70)),
    ((0, 0), (12, 0), (14, 34), (30, 32), (44, 38), (58, 44), (58, 76), (48, 100), (4, 100),
     (-22, 56), (-14, 48), (-2, 60)),
    ((-40, 0), (-20, -10), (-14, -36), (0, -44), (30, -40), (44, -24), (44, 20), (30, 52),
     (-14, 52)),
)  # fmt: skip
PAPERS = (225, 255, 255), (40, 36, 32), (255, 255, 255), (235, 235, 235), (0, 0, 0)
WORDS = (
    "Foundation", "Undo (Ctrl+Z)", "Move 7 to 8", "Queen of spades", "Score: 45", "A", "10 K",
    "No more moves", "Free cell 3", "Hint", "Game 617", "Saved to Pictures", "+10", "Jack",
)  # fmt: skip


def cover(chance: Chance, card_width: int) -> tuple[Image.Image, tuple[int, int]]:
    """A picture with alpha, and the point in it that goes on the card."""
    kind = chance.among({_pointer: 5, _tooltip: 3, _box: 1, _toast: 0.5})
    return kind(chance, card_width)


def _pointer(chance: Chance, card_width: int) -> tuple[Image.Image, tuple[int, int]]:
    height = round(chance.scale(17, max(0.6 * card_width, 26)))
    outline = [(x + 60, y + 60) for x, y in chance.choice(POINTERS)]
    fill, edge = chance.sample([BLACK, WHITE], 2)
    image = Image.new("RGBA", (170, 170))
    ImageDraw.Draw(image).polygon(outline, fill, edge, chance.randint(4, 8))
    side, aim = round(1.7 * height), round(0.6 * height)
    return image.resize((side, side), Image.Resampling.BOX), (aim, aim)


def _tooltip(
    chance: Chance, card_width: int, zoom: float = 1
) -> tuple[Image.Image, tuple[int, int]]:
    size = max(round(zoom * card_width * chance.uniform(0.05, 0.1)), 5) * 2
    face, words = font(any_font(chance), size), chance.choice(WORDS)
    image = Image.new("RGBA", (round(face.getlength(words) + zoom * size), round(2 * size * zoom)))
    paper = chance.choice([*PAPERS, chance.colour()])
    draw, box = ImageDraw.Draw(image), (0, 0, image.width - 1, image.height - 1)
    fill = *paper, chance.choice([255, 255, chance.randint(190, 255)])
    draw.rounded_rectangle(box, size * chance.uniform(0, 0.5), fill, chance.grey(60, 200))
    ink = BLACK if sum(paper) > 380 else WHITE
    draw.text((image.width / 2, image.height / 2), words, ink, face, "mm")
    return image, (chance.randrange(image.width), 0)


def _toast(chance: Chance, card_width: int) -> tuple[Image.Image, tuple[int, int]]:
    return _tooltip(chance, card_width, chance.uniform(1.2, 1.8))


def _box(chance: Chance, card_width: int) -> tuple[Image.Image, tuple[int, int]]:
    wide, tall = (round(chance.uniform(0.2, 0.7) * card_width) for _ in range(2))
    return Image.new("RGBA", (wide, tall), chance.choice([*PAPERS, chance.colour()])), (0, 0)
