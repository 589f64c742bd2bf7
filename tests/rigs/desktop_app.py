"""The desktop app as a player meets it: started by its script, and known by its pixels."""

import subprocess
import sysconfig
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
from Xlib import X
from Xlib.display import Display as Connection

from assistant.geometry import Point, Rect
from assistant.hints.marks import CORE
from assistant.ui.panel.elements import Colour
from tests.rigs.display import SILENT
from tests.rigs.programs import require, wait_until

SCRIPT = Path(sysconfig.get_path("scripts"), "freecell-assistant-gui")
WINDOW, WELCOME = "^FreeCell Assistant$", "^Welcome"
GOLD = tuple(reversed(bytes.fromhex(Colour.GOLD[1:])))
TRAY = Rect(0, 0, 32, 32)


@contextmanager
def tray(display):
    """With room for one icon, in the screen's top left corner."""
    place = "--edge", "top", "--align", "left", "--widthtype", "pixel", "--width", TRAY.width
    command = require("trayer", "trayer"), *place, "--height", TRAY.height
    with display.start(*command, **SILENT), closing(Connection(display.name)) as connection:
        selection = connection.get_atom("_NET_SYSTEM_TRAY_S0")
        wait_until(lambda: connection.get_selection_owner(selection), "the tray")
        yield


@contextmanager
def desktop_app(display, *words, env=None):
    """It must not have complained by the end."""
    with display.start(SCRIPT, *words, env=env, stderr=subprocess.PIPE) as process:
        yield process
        process.terminate()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def window(display, title):
    return wait_until(lambda: display.find_window(title), f"the window {title}")


def type_in(display, title, *keys):
    """Once that window has the keyboard, which it must get by itself."""
    wanted = window(display, title)
    wait_until(lambda: int(display.xdotool("getwindowfocus", "-f")) == wanted, f"focus on {title}")
    display.xdotool("key", *keys)


def press_the_gold_button(display, title):
    area = display.area_of(window(display, title))

    def middle():
        gold = cv2.erode(cv2.inRange(display.screenshot()[area.slices], GOLD, GOLD), None, None)
        box = Rect(*cv2.boundingRect(cv2.erode(gold, None)))  # without any gold words
        return box.width and box.moved(*area.corner).centre

    display.click(wait_until(middle, f"the gold button in {title}"))


def choose_in_the_menu(display, number, of):
    """Its entries are of one height, near enough."""
    display.xdotool("mousemove", *TRAY.centre, "click", 3)
    menu = wait_until(lambda: _pop_up(display), "the tray's menu")
    entry = Point(menu.centre.x, menu.top + menu.height * (2 * number - 1) // (2 * of))
    display.xdotool("mousemove", entry.x - 9, entry.y, "mousemove", entry.x - 5, entry.y)
    display.click(entry)


def shows_a_hint(display):
    return cv2.countNonZero(cv2.inRange(display.screenshot(), CORE, CORE)) > 100


def _pop_up(display):
    with closing(Connection(display.name)) as connection:
        kind, menu = map(
            connection.get_atom, ("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_POPUP_MENU")
        )
        for each in connection.screen().root.query_tree().children:
            kinds = each.get_full_property(kind, X.AnyPropertyType)
            if kinds and menu in kinds.value and each.get_attributes().map_state == X.IsViewable:
                return display.area_of(each.id)
    return None
