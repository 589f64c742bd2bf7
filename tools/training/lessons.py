"""Scenes cut into what each net learns from: a picture, and the right answer for it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.geometry import Rect
from assistant.vision import nets
from assistant.vision.nets import cut_strip
from assistant.vision.picture import Picture, crop, resized
from tools.training import textures
from tools.training.chance import Chance
from tools.training.debian_decks import court_figures, debian_deck
from tools.training.drawn_decks import PIPS, Artwork, drawn_deck
from tools.training.scenes import Scene, jumbled_piles, scene

Lesson = tuple[Picture, NDArray[np.float16]]

PATCH = 160  # the side of a picture that the finder learns from
NO_CARD = -1
LARGE_RANK = 0.3  # how deep it reaches, in card widths


def artwork(chance: Chance, width: int, decks: Sequence[str], drawn: float) -> Artwork:
    if chance.happens(drawn):
        return drawn_deck(
            chance, width, court_figures(chance, decks) if chance.happens(0.6) else None
        )
    return debian_deck(chance.choice(decks), width, chance.uniform(0.88, 1.08))


def naming_lessons(chance: Chance, decks: Sequence[str], drawn: float) -> list[Lesson]:
    """The strips of one scene, cut as carelessly as the finder may place them.

    An answer is two cards, each as right as the other: they differ if the suit cannot be seen.
    """
    width = round(chance.triangular(42, 165, 90))
    deck = artwork(chance, width, decks, drawn)
    game = scene(chance, deck, jumbled_piles(chance, sparse=0.05), busy=False)

    def lesson(centre: float, top: float, shown: float, card: int | None) -> Lesson:
        across, down, depth = (chance.gauss(0, error * width) for error in (0.014, 0.012, 0.011))
        size = width * chance.gauss(1, 0.03)
        strip = cut_strip(game.picture, centre + across, top + down, size, shown - down + depth)
        if card is None:
            return strip, np.array([NO_CARD, NO_CARD], np.float16)
        is_hidden = shown + depth <= deck.suit_depths[card] * width
        twin = card ^ 3  # clubs and spades, diamonds and hearts
        is_alike = is_hidden and deck.has_two_inks
        return strip, np.array([card, twin if is_alike else card], np.float16)

    lessons = [lesson(p.centre, p.top, p.shown, p.card) for p in game.placed]
    # Aces and courts have no pips to count, so they are the hardest to name.
    hard = [p for p in game.placed if p.card is not None and p.card // 4 + 1 not in PIPS]
    lessons += [lesson(p.centre, p.top, p.shown, p.card) for p in hard]
    if deck.rank_depth > LARGE_RANK:  # apps fan such a deck like any other, and cut its ranks
        for p in (p for p in game.placed if p.card is not None and chance.happens(0.35)):
            shown = min(p.shown, width * deck.rank_depth * chance.uniform(0.62, 0.95))
            lessons.append(lesson(p.centre, p.top, shown, p.card))
    exposed = [p for p in game.placed if p.card is not None and p.shown == game.card_height]
    for place in exposed:
        # Any card can be seen covered, and a line across an exposed card is no card at all.
        if chance.happens(0.4):
            shown = width * (deck.rank_depth + chance.uniform(0, 0.25))
            lessons.append(lesson(place.centre, place.top, shown, place.card))
        if chance.happens(0.25):
            lower = place.top + chance.uniform(0.25 * width, game.card_height + 0.2 * width)
            lessons.append(lesson(place.centre, lower, width * chance.choice([0.3, 2]), None))
    return lessons


def finding_lessons(chance: Chance, decks: Sequence[str], drawn: float) -> list[Lesson]:
    """Patches of two scenes with one deck, each with the maps that the finder should draw."""
    deck = artwork(chance, chance.randint(48, 90), decks, drawn)
    lessons = []
    for _ in range(2):
        game = scene(chance, deck, jumbled_piles(chance, sparse=0.35), busy=True)
        for width in chance.scale(*nets.FINDER_WIDTHS), nets.BEST_WIDTH * chance.gauss(1, 0.05):
            scale = width / game.card_width
            picture = resized(game.picture, *(round(n * scale) for n in game.picture.shape[1::-1]))
            for _ in range(3):
                left, top = (
                    chance.randint(-12, max(n - PATCH, 0) + 12) for n in picture.shape[1::-1]
                )
                patch = crop(picture, Rect(left, top, PATCH, PATCH), chance.randrange(256))
                lessons.append((patch, _maps(game, scale, left, top)))
    return [*lessons, _nothing_to_find(chance, game)]


def _nothing_to_find(chance: Chance, game: Scene) -> Lesson:
    """Cards far too large for this look, or a desktop with no game."""
    kind = chance.among({"large": 1, "listing": 1.3, "windows": 1})
    if kind == "listing":
        picture = textures.listing(chance, chance.randint(PATCH, 2 * PATCH))
    elif kind == "large":
        side = round(PATCH * game.card_width / chance.uniform(105, 220))
        left, top = (chance.randrange(n - side) for n in game.picture.shape[1::-1])
        picture = game.picture[top : top + side, left : left + side]
    else:
        picture = textures.table(chance, 2 * PATCH, 2 * PATCH)
        for _ in range(4):
            corner = chance.randint(-60, 250), chance.randint(-60, 250)
            textures.window(
                chance, picture, corner, (chance.randint(150, 400), chance.randint(15, 200))
            )
    return resized(picture, PATCH, PATCH), _maps(Scene(picture, 1, 1), 1, 0, 0)


def _maps(game: Scene, scale: float, left: int, top: int) -> NDArray[np.float16]:
    """A soft spot at the middle of each edge to find, and the cards' width."""
    cells = (np.arange(PATCH // nets.STRIDE) + 0.5) * nets.STRIDE
    maps = np.zeros((4, len(cells), len(cells)), np.float32)
    width = game.card_width * scale
    maps[nets.WIDTH_MAP] = np.log(width / nets.BEST_WIDTH)
    for place in game.placed:
        edges = [(nets.SLOT_MAP if place.card is None else nets.CARD_MAP, place.top)]
        if place.shown == game.card_height:
            edges.append((nets.FOOT_MAP, place.top + place.shown))
        for layer, y in edges:
            across, down = cells + left - place.centre * scale, cells + top - y * scale
            if min(abs(across)) < 8 and min(abs(down)) < 4:
                spot = np.outer(
                    np.exp(-((down / 1.4) ** 2) / 2), np.exp(-((across / 2.8) ** 2) / 2)
                )
                np.maximum(maps[layer], spot, out=maps[layer])
    return maps.astype(np.float16)
