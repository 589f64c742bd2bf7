"""Ranks and ordinary words, set in Debian's open fonts."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tools.training.chance import Chance
from tools.training.masks import shaken
from tools.training.pen import Pen

FONTS = Path("/usr/share/fonts")
# Folder, and how often it is picked: most decks use a plain sans or serif.
FAMILIES = {
    "liberation2": 6, "urw-base35": 6, "dejavu": 4, "freefont": 2, "roboto": 5, "open-sans": 3,
    "lato": 2, "crosextra": 2, "charis": 2, "vollkorn": 2, "linux-libertine": 1, "ebgaramond": 1,
    "fonts-oldstandard": 2, "cabin": 1, "cantarell": 1, "oxygen": 1, "league-spartan": 1,
    "quicksand": 1, "comfortaa": 1, "jura": 1, "play": 1, "tuffy": 1, "inconsolata": 1,
    "comic-neue": 2, "breip": 0.5, "humor-sans": 0.5, "b612": 1, "bebas-neue": 1.5, "bwht": 1,
    "courier-prime": 1.5, "didot": 1, "inter": 3, "mplus": 2, "quattrocento": 0.5, "sortsmill": 0.5,
    "yanone-kaffeesatz": 1, "adf": 2, "agave": 0.5, "andika": 1, "averia-gwf": 1, "clear-sans": 1,
    "cmu": 3, "jetbrains-mono": 1, "karla": 1, "paratype": 2, "sjfonts": 0.5, "tomsontalks": 0.5,
}  # fmt: skip
CYRILLIC_FAMILIES = ("liberation2", "open-sans", "fonts-oldstandard")
HINTED_FAMILIES = ("liberation2", "dejavu")  # these keep their shapes in a few pixels
UNLIKE_AN_INDEX = ("D050000L", "Symbols", "Z003", "Math", "Initials", "Lib_I", "tine_I", "_K")
TOO_FAINT = ("Hairline", "Thin", "ExtraLight")
SIZE = 64  # glyphs are set this large, and shrunk to fit

ALPHABETS = {"AJQK": 88, "1JQK": 2, "AVDR": 2, "1VDR": 2, "ABDK": 4, "ТВДК": 2}


@cache
def _font_files(family: str) -> list[Path]:
    files = sorted(f for folder in FONTS.glob(f"*type/{family}") for f in folder.rglob("*.[ot]tf"))
    if not files:
        raise SystemExit(f"The font {family} is missing: install tools/training/packages.txt.")
    return [f for f in files if not any(word in f.name for word in UNLIKE_AN_INDEX + TOO_FAINT)]


@cache
def font(file: Path, size: int = SIZE) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def any_font(chance: Chance, family: str | None = None) -> Path:
    files = _font_files(family or chance.among(FAMILIES))
    upright = [f for f in files if "Ital" not in f.name and "Obli" not in f.name]
    return chance.choice(upright if upright and chance.happens(0.93) else files)


@cache
def glyph(file: Path, character: str, stroke: int = 0) -> Image.Image:
    """A mask cropped to the ink."""
    mask = Image.new("L", (2 * SIZE, 2 * SIZE))
    ImageDraw.Draw(mask).text((SIZE // 3, 8), character, 255, font(file), stroke_width=stroke)
    return mask.crop(mask.getbbox())


@cache
def pixel_glyph(file: Path, character: str, size: int) -> Image.Image:
    """As `glyph`, but set in a few whole pixels and blown up."""
    mask = Image.new("1", (2 * size, 2 * size))
    ImageDraw.Draw(mask).text((size // 3, 1), character, 1, font(file, size))
    ink, zoom = mask.crop(mask.getbbox()).convert("L"), SIZE // size
    return ink.resize((ink.width * zoom, ink.height * zoom), Image.Resampling.NEAREST)


@dataclass(frozen=True)
class Lettering:
    """How one deck writes its ranks."""

    file: Path
    alphabet: str
    stroke: int
    stretch: float
    ten_gap: int
    ten_squeeze: float
    bare_one: bool  # the 1 of 10 is a plain bar
    lettered_ten: bool  # T for 10
    softened: bool
    pixel_size: int | None  # for a pixel font
    pen: Pen | None  # in place of the font
    shake: float

    @classmethod
    def random(cls, chance: Chance, height: float) -> Lettering:
        """For ranks this many pixels tall. Small ones are not also narrow, heavy or coarse."""
        is_small = height < 12
        alphabet = chance.among(ALPHABETS)
        family = None if alphabet.isascii() else chance.choice(CYRILLIC_FAMILIES)
        is_pixel = not is_small and chance.happens(0.08)
        if is_pixel:
            family = chance.choice(HINTED_FAMILIES)
        is_penned = alphabet == "AJQK" and not is_pixel and chance.happens(0.24)
        return cls(
            file=any_font(chance, family),
            alphabet=alphabet,
            stroke=chance.among({0: 6, 1: 3, 2: 1.2 * (not is_small)}),
            stretch=chance.scale(0.85 if is_small else 0.62, 1.4)
            if chance.happens(0.6) and not is_penned
            else 1,
            ten_gap=chance.randint(1, 9) if chance.happens(0.95) else 22,
            ten_squeeze=chance.uniform(0.55, 1) if chance.happens(0.55) else 1,
            bare_one=chance.happens(0.25),
            lettered_ten=alphabet == "AJQK" and not is_penned and chance.happens(0.015),
            softened=chance.happens(0.08),
            pixel_size=chance.randint(9, 15) if is_pixel else None,
            pen=Pen.random(chance, may_be_pixels=not is_small) if is_penned else None,
            shake=chance.among({0: 9, chance.uniform(0.015, 0.045): 1}),
        )

    @property
    def rows(self) -> int | None:
        """How many pixels tall a pixel font's signs are."""
        return self.pen.rows if self.pen else self.pixel_size and self.pixel_size - 2

    def rank(self, rank: int, height: float) -> Image.Image:
        """The mask of a rank from 1 to 13, scaled so that an 8 has this height."""
        letters = dict(zip((1, 11, 12, 13), self.alphabet, strict=True))
        if self.lettered_ten:
            letters[10] = "T"
        mask = (
            self._ten()
            if rank == 10 and 10 not in letters
            else self._glyph(letters.get(rank, str(rank)))
        )
        if self.shake:
            mask = shaken(Chance(f"{self.shake} {rank}"), mask, self.shake)
        if self.softened and not self.pen:
            mask = mask.filter(ImageFilter.BoxBlur(2)).point(lambda level: 255 * (level > 70))
        scale = height / self._glyph("8").height
        size = max(round(mask.width * scale * self.stretch), 2), max(round(mask.height * scale), 2)
        return mask.resize(size, Image.Resampling.LANCZOS)

    def _glyph(self, character: str) -> Image.Image:
        if self.pen:
            return self.pen.glyph(character)
        if self.pixel_size:
            return pixel_glyph(self.file, character, self.pixel_size)
        return glyph(self.file, character, self.stroke)

    def _ten(self) -> Image.Image:
        one, zero = self._glyph("I" if self.bare_one else "1"), self._glyph("0")
        mask = Image.new("L", (one.width + self.ten_gap + zero.width, max(one.height, zero.height)))
        mask.paste(one, (0, 0))
        mask.paste(zero, (one.width + self.ten_gap, 0))
        return mask.resize((round(mask.width * self.ten_squeeze), mask.height))
