"""Finds the panel on a display and clicks its buttons, whatever process it belongs to."""

from assistant.game import deal
from assistant.geometry import Point
from assistant.hints.hint import Advice
from assistant.live.controls import Settings
from assistant.live.events import Outlook, Status
from assistant.ui.panel.elements import PanelState
from assistant.ui.panel.main_page import main_page
from tests.rigs.programs import wait_until

MOVES = ("7♥ 6♠ from column 3 onto 8♣", "10♦ from column 7 to cell a", "A♠ from column 7 home")
ADVICE = Advice("7♥ 6♠ in column 3", MOVES, "uncovers the A♠ in 2 moves")
WINNABLE = Status(Outlook.WINNABLE, 42, ADVICE, board=deal(1))


def panel_area(display):
    """None while it is hidden."""
    window = display.find_window("^FreeCell Assistant panel$")
    return window and display.area_of(window)


def press(display, name, page=main_page, status=WINNABLE, **state):
    """`page` is the one that is showing: `main_page`, `bar`, `rules_page` or `cards_page`."""
    layout = page(PanelState(status, Settings(), **state))
    [button] = [button for button in layout.buttons if button.name == name]

    def area_of_this_page():
        area = panel_area(display)
        return area and abs(area.height - layout.height * area.width / layout.width) < 1 and area

    area = wait_until(area_of_this_page, f"the panel's {page.__name__}")
    x, y = (round(n * area.width / layout.width) for n in button.place.centre)
    display.click(Point(area.left + x, area.top + y))
