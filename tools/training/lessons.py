"""Scenes cut into what each net learns from: a picture, and the right answer for it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from assistant.geometry import Rect
from assistant.vision import nets
from assistant.vision.picture import Picture, crop, resized
from tools.training import textures
from tools.training.artwork import Artwork, Box
from tools.training.chance import Chance, Level
from tools.training.debian_decks import court_figures, debian_deck
from tools.training.drawn_decks import PIPS, drawn_deck, font_deck
from tools.training.scenes import Piles, Placed, Scene, scene

Lesson = tuple[Picture, NDArray[np.float16]]

JACK = 40  # the first in the DECK
PATCH = 160  # the side of a picture that the finder learns from
RESCALING = Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.BICUBIC
MOSTLY = 0.7  # of a mark: with this much hidden, no answer is asked for


def artwork(chance: Chance, width: int, decks: Sequence[str], drawn: float) -> Artwork:
    """`drawn` is the share of decks that no app has. Some are small bitmaps, shown at any size."""
    native = chance.randint(56, 80) if width > 56 and chance.happens(0.12) else width
    if not chance.happens(drawn):
        deck = debian_deck(chance.choice(decks))
        deck = deck.scaled(native, Image.Resampling.BILINEAR, chance.uniform(0.85, 1.1))
    elif chance.happens(0.015):
        deck = font_deck(chance).scaled(native, Image.Resampling.BILINEAR)
    else:
        figures = court_figures(chance, decks) if chance.happens(0.75) else None
        deck = drawn_deck(chance, native, figures)
    return deck.scaled(width, chance.choice(RESCALING))


def jumbled_piles(chance: Chance, cards: list[int], columns: int) -> Piles:
    """In any order, legal or not, so that a net cannot guess a card from its neighbours."""
    filled = chance.random()
    top_row = [cards.pop() if cards and chance.happens(filled) else None for _ in range(columns)]
    shares = [chance.random() ** 1.3 for _ in range(columns)]
    piles = chance.choices(range(columns), shares, k=len(cards))
    return Piles(top_row, [[cards.pop() for _ in range(piles.count(n))] for n in range(columns)])


def naming_lessons(chance: Chance, decks: Sequence[str], drawn: float) -> list[Lesson]:
    """The strips of one small scene, cut as carelessly as the finder may place them.

    A scene is small because many decks teach more than many cards of one.
    """
    narrowest, usual = (36, 55) if chance.level is Level.HARSH else (42, 85)
    width = round(chance.triangular(narrowest, 160, usual))
    deck = artwork(chance, width, decks, drawn)
    # Aces and courts have no pips to count, so they are the hardest to name.
    weights = [1 if card // 4 + 1 in PIPS else 1.6 for card in range(52)]
    piles = jumbled_piles(chance, chance.choices(range(52), weights, k=24), 4)
    covers = chance.among({0: 3, 4: 1})
    game = scene(chance, deck, piles, busy=False, covers=covers, cut=chance.happens(0.12))

    def lesson(place: Placed, shown: float) -> Lesson:
        across, down, depth = (chance.gauss(0, error * width) for error in (0.014, 0.012, 0.011))
        size, centre, top = width * chance.gauss(1, 0.03), place.centre + across, place.top + down
        strip = nets.cut_strip(game.picture, centre, top, size, shown - down + depth)
        return strip, _naming(game, deck, place, (shown + depth) / width)

    lessons = []
    for place in game.placed:
        if place.top + 0.1 * width > len(game.picture):
            continue
        lessons.append(lesson(place, game.card_height if place.is_exposed else place.shown))
        if place.card is None:
            continue
        face = deck.face(place.card, place.is_exposed)
        # Apps fan any deck alike, and so cut through its ranks and its suit signs.
        for box, least in (min(face.ranks, key=_top, default=None), 0.55), (face.suit, 0.2):
            if box and chance.happens(0.3):
                shown = width * (box[1] + chance.uniform(least, 1.1) * (box[3] - box[1]))
                if min(0.7 * deck.rank_depth, 0.3) * width < shown < place.shown:
                    lessons.append(lesson(place, shown))
        if face.suit and chance.if_harsh(0.6 if place.card >= JACK else 0.2):
            shown = width * (_top(face.suit) + chance.uniform(0.03, 0.11))
            if 0.8 * deck.rank_depth * width < shown < min(place.shown, 0.6 * width):
                lessons.append(lesson(place, shown))
        if place.is_exposed and chance.happens(0.4):  # there are few, and they show the most
            lessons.append(lesson(place, place.shown))
        # A line across a card, or below it, is no card at all.
        reach = place.shown + width * (0.2 if place.is_exposed else -0.12)
        if chance.happens(0.4 if place.is_exposed else 0.06) and reach > 0.14 * width:
            down = round(chance.uniform(0.14 * width, reach))
            rest = chance.choice([0.3 * width, game.card_height])
            rest = rest if place.is_exposed else place.shown - down
            lessons.append(lesson(Placed(None, place.centre, place.top + down, 0), rest))
    return lessons


def _naming(game: Scene, deck: Artwork, place: Placed, shown: float) -> NDArray[np.float16]:
    """The chance of each answer, laid out as the net's scores are. Zeros ask for no answer."""
    answer = np.zeros(nets.SCORES, np.float16)
    is_all_hidden = _is_hidden(game, place, (0, 0, 1, min(shown, 1)), 0.92)
    answer[nets.IS_CARD] = 0.5 if is_all_hidden and place.shown else place.card is not None
    answer[nets.IS_HOME] = place.has_home_mark
    if place.card is None:
        return answer
    face, (rank, suit) = deck.face(place.card, place.is_exposed), divmod(place.card, 4)
    ranks, suits = answer[nets.RANKS], answer[nets.SHAPES if deck.has_odd_inks else nets.SUITS]
    boxes = [box for box in face.ranks if _top(box) < shown]
    is_countable = place.is_exposed and not _is_hidden(game, place, (0, 0.5, 1, 1), MOSTLY)
    if not is_countable and all(_is_hidden(game, place, box, MOSTLY) for box in boxes):
        ranks[:] = 1 / 13
    else:
        ranks[rank] = 1
    is_sign_hidden = face.suit is not None and shown <= _top(face.suit)
    if is_all_hidden or (is_sign_hidden and deck.has_odd_inks):
        suits[:] = 1 / 4
    elif is_sign_hidden and deck.has_two_inks:
        suits[[suit, suit ^ 3]] = 1 / 2  # clubs and spades, diamonds and hearts
    else:
        suits[suit] = 1
    return answer


def _top(box: Box) -> float:
    return box[1]


def _is_hidden(game: Scene, place: Placed, box: Box, share: float) -> bool:
    area = Rect.between(*(round(side * game.card_width) for side in box))
    area = area.moved(round(place.centre - game.card_width / 2), place.top)
    part = game.hidden[area.slices]
    return not part.size or bool(part.mean() > share)


def finding_lessons(chance: Chance, decks: Sequence[str], drawn: float) -> list[Lesson]:
    """Patches of a scene, each with the maps that the finder should draw."""
    deck = artwork(chance, chance.randint(48, 80), decks, drawn)
    faces = chance.sample(range(52), 14) + chance.sample(
        range(40, 52), 2
    )  # each takes time to draw
    count = chance.randint(4, 20) if chance.happens(0.3) else 40
    piles = jumbled_piles(chance, chance.choices(faces, k=count), 6)
    covers, cut = chance.among({0: 3, 3: 1}), chance.happens(0.15)
    game, lessons = scene(chance, deck, piles, busy=True, covers=covers, cut=cut), []
    close_look = nets.BEST_WIDTH * chance.gauss(1, 0.05)
    for width, patches in (chance.scale(*nets.FINDER_WIDTHS), 3), (close_look, 6):
        scale = width / game.card_width
        picture = resized(game.picture, *(round(n * scale) for n in game.picture.shape[1::-1]))
        for _ in range(patches):
            near = chance.choice(game.placed)
            left, top = (
                round(at * scale - chance.uniform(0, PATCH)) for at in (near.centre, near.top)
            )
            left, top = (
                max(min(at, side - PATCH + 12), -12)
                for at, side in zip((left, top), picture.shape[1::-1], strict=True)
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
    return resized(picture, PATCH, PATCH), _maps(Scene(picture, 1, 1, picture), 1, 0, 0)


def _maps(game: Scene, scale: float, left: int, top: int) -> NDArray[np.float16]:
    """A soft spot at the middle of each edge to find, and the cards' width."""
    cells = (np.arange(PATCH // nets.STRIDE) + 0.5) * nets.STRIDE
    maps = np.zeros((4, len(cells), len(cells)), np.float32)
    maps[nets.WIDTH_MAP] = np.log(game.card_width * scale / nets.BEST_WIDTH)
    for place in game.placed:
        edges = [(nets.SLOT_MAP if place.card is None else nets.CARD_MAP, 0)]
        edges += [(nets.FOOT_MAP, place.shown)] * place.is_exposed
        for layer, drop in edges * place.is_drawn:
            across = cells + left - place.centre * scale
            down = cells + top - (place.top + drop) * scale
            if min(abs(across)) > 8 or min(abs(down)) > 4:
                continue
            level = drop / game.card_width
            if not _is_hidden(game, place, (0, level - 0.03, 1, level + 0.03), MOSTLY):
                spot = np.outer(
                    np.exp(-((down / 1.4) ** 2) / 2), np.exp(-((across / 2.8) ** 2) / 2)
                )
                np.maximum(maps[layer], spot, out=maps[layer])
    return maps.astype(np.float16)
