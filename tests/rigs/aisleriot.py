"""GNOME's Aisleriot, started on any board, and asked for the truth about it.

with aisleriot(display, deal(1), deck="anglo") as app:
    ...
    wait_until(app.won, "the last cards to go home")
"""

import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from string import Template

from assistant.game import DECK, Board, Card, Rank, Suit
from assistant.geometry import Rect
from tests.rigs.display import SILENT
from tests.rigs.programs import require, wait_until

DEFAULT_DECK = "gnomangelo_bitmap"
DECKS = "/usr/share/aisleriot/cards"
SCRIPT = Template(Path(__file__).with_suffix(".scm").read_text())
TABLE_STRIP = 4  # pixels; this far in from the window's side some table always shows


@dataclass(frozen=True)
class Aisleriot:
    window: int
    area: Rect  # on the screen, without the frame
    log: Path

    def board(self):
        """The position as the app itself holds it."""
        *reports, _unfinished = self.log.read_text().split("\n")
        slots = [
            tuple(DECK[int(code)] for code in slot.split()) for slot in reports[-1].split("|")[:16]
        ]
        cells, foundations, columns = slots[:4], slots[4:8], slots[8:]
        heights = {pile[0].suit: len(pile) for pile in foundations if pile}
        return Board(
            tuple(columns),
            tuple(cell[0] if cell else None for cell in cells),
            tuple(heights.get(suit, 0) for suit in Suit),
        )

    def won(self):
        """The last cards take a while to go home, so wait for this rather than ask once."""
        return self.board().is_won


@contextmanager
def aisleriot(display, board, deck=DEFAULT_DECK, size=(1000, 760), at=(40, 40), game="freecell"):
    """Enters once the cards are drawn. `size` is without the frame; `at` is the frame's corner."""
    program = require("/usr/games/sol", "aisleriot")
    wmctrl = require("wmctrl", "wmctrl")
    require(f"{DECKS}/{deck}.svgz", "gnome-cards-data")
    with tempfile.TemporaryDirectory(prefix="aisleriot-") as folder:
        home = Path(folder)
        _furnish(home, board, deck, game)
        command, title = [program, "--variation", game], f"^{game.replace('-', ' ').title()}$"
        with display.start(*command, env=_environment(home), cwd=home, **SILENT):
            window = wait_until(lambda: display.find_window(title), "Aisleriot's window")
            placing = ",".join(map(str, (1, *at, *size)))
            display.run(wmctrl, "-ir", window, "-e", placing)
            wait_until(lambda: _size(display.area_of(window)) == size, f"a window of {size}")
            area = display.area_of(window)
            wait_until(lambda: _is_drawn(display, area), "Aisleriot's cards")
            yield Aisleriot(window, area, home / "slots")


@contextmanager
def native_aisleriot(session, board):
    """In a Wayland window, wherever the compositor puts it. Enters once it has dealt."""
    program = require("/usr/games/sol", "aisleriot")
    with tempfile.TemporaryDirectory(prefix="aisleriot-") as folder:
        home = Path(folder)
        _furnish(home, board, DEFAULT_DECK)
        socket = str(session.home / session.env["WAYLAND_DISPLAY"])
        env = _environment(home) | {"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": socket}
        with session.start(program, "--variation", "freecell", env=env, cwd=home, **SILENT):
            wait_until((home / "slots").exists, "Aisleriot to deal")
            yield Aisleriot(None, None, home / "slots")


def _furnish(home, board, deck, game="freecell"):
    rules = next(Path("/usr/lib").glob(f"*/aisleriot/guile/*/{game}.go"))
    slots = " ".join(
        "(" + " ".join(str(DECK.index(card)) for card in slot) + ")" for slot in _slots(board)
    )
    (home / f"{game}.scm").write_text(SCRIPT.substitute(rules=rules, slots=slots))
    settings = home / "gnome-games" / "aisleriot"
    settings.parent.mkdir()
    settings.write_text(
        f"[Aisleriot Config]\nTheme={deck}.svgz\nShowToolbar=true\nShowStatusbar=true\n",
        encoding="utf-8",
    )


def _slots(board):
    cells = [[card] if card else [] for card in board.cells]
    homes = [[Card(rank, suit) for rank in Rank if rank <= board.height(suit)] for suit in Suit]
    return [*cells, *homes, *board.columns]


def _environment(home):
    folders = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR")
    return dict.fromkeys(folders, str(home)) | {
        "GUILE_LOAD_PATH": str(home),
        "GUILE_AUTO_COMPILE": "0",
        "LC_ALL": "C.UTF-8",  # it exits without a UTF-8 locale
        "GDK_BACKEND": "x11",
        "GDK_SCALE": "1",
        "GSETTINGS_BACKEND": "memory",
        "NO_AT_BRIDGE": "1",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    }


def _size(area):
    return area.width, area.height


def _is_drawn(display, area):
    """After a resize the green table reaches the right edge in the same frame as the cards."""
    picture = display.screenshot()
    blue, green, red = picture[area.top : area.bottom, area.right - TABLE_STRIP].T
    return ((green > blue) & (green > red)).any()
