import threading
from dataclasses import replace
from itertools import combinations, product

import pytest

from assistant.desktop.protocols import Button
from assistant.game import Card, Goal, Variant
from assistant.geometry import Rect
from assistant.hints.comments import shortened
from assistant.hints.hint import Level
from assistant.live.controls import Action, Challenge, Controls, Correction, Settings
from assistant.live.events import Outlook, Status
from assistant.ui.panel.bar import bar
from assistant.ui.panel.cards_page import cards_page
from assistant.ui.panel.controller import PanelController
from assistant.ui.panel.elements import Icon, Page, PanelState, Text
from assistant.ui.panel.focus import Key, first_on, stepped
from assistant.ui.panel.goal_page import goal_page
from assistant.ui.panel.icons import DRAWINGS
from assistant.ui.panel.main_page import main_page
from assistant.ui.panel.rules_page import rules_page
from tests.ui.panel_rig import WINNABLE

SIXES = (Card.parse("6S"), Card.parse("6C"))
STATUSES = [
    Status(),
    replace(WINNABLE, advice=None),
    replace(WINNABLE, is_playing=True),
    replace(WINNABLE, outlook=Outlook.ASKING, advice=None, suspect=Variant.BAKERS),
    replace(WINNABLE, doubts=(SIXES,), note="word " * 34),
    *(replace(WINNABLE, outlook=outlook) for outlook in Outlook),
]


def words(layout):
    return " | ".join(element.words for element in layout.elements if isinstance(element, Text))


@pytest.mark.parametrize("page", [main_page, bar, rules_page, cards_page, goal_page])
def test_a_page_keeps_its_size_and_its_parts_keep_within_it(page):
    states = product(STATUSES, Level, (False, True), (None, SIXES[0]))
    if page is goal_page:  # which is the same in all of them, and has over a hundred buttons
        states = [next(states)]
    layouts = {
        page(PanelState(s, Settings(level), paused, picked=card))
        for s, level, paused, card in states
    }
    [whole] = {Rect(0, 0, layout.width, layout.height) for layout in layouts}
    for layout in layouts:
        assert all(element.place & whole == element.place for element in layout.elements)
        assert all(
            element.name in DRAWINGS for element in layout.elements if isinstance(element, Icon)
        )
        shared = (one.place & other.place for one, other in combinations(layout.buttons, 2))
        assert not any(part.width and part.height for part in shared)


@pytest.mark.parametrize("page", [main_page, bar])
def test_each_level_tells_no_more_than_it_should(page):
    told = {level: words(page(PanelState(WINNABLE, Settings(level)))) for level in Level}
    assert "Winnable" in told[Level.STATUS]
    assert not set(told[Level.STATUS]) & set("♣♦♥♠0123456789")
    assert "7♥" in told[Level.CARD]
    assert not any(secret in told[Level.CARD] for secret in ("8♣", "A♠"))
    assert "onto 8♣" in told[Level.MOVE]
    assert "10♦" not in told[Level.MOVE]
    assert ("10♦" in told[Level.THREE]) == (page is main_page)


@pytest.mark.parametrize("page", [main_page, bar])
def test_it_offers_to_play_only_a_winnable_game_that_is_not_paused(page):
    for outlook, is_paused in product(Outlook, (False, True)):
        layout = page(PanelState(replace(WINNABLE, outlook=outlook), Settings(), is_paused))
        is_offered = "Play this move" in [button.name for button in layout.buttons]
        assert is_offered == (outlook is Outlook.WINNABLE and not is_paused)


def test_a_goal_takes_two_clicks_and_its_moves_are_counted():
    controls, status = Controls(Settings(), threading.Event()), replace(WINNABLE, moves_used=5)
    controller = PanelController(controls)

    def click(name):
        layout = controller.arrange(status, [Rect(0, 0, 1600, 1000)], 1).layout
        controller.handle(next(button for button in layout.buttons if button.name == name).command)
        return words(layout)

    for name in ("Goal", "Goal 2x6"):
        click(name)
    assert controls.challenge == Challenge(Goal.parse("2x6"))
    for name in ("+1", "-10", "+1", "Back"):
        click(name)
    assert "Goal: two 6s home\n5 moves used, 36 left" in click("Goal")


@pytest.mark.parametrize("page", [main_page, bar])
def test_what_is_left_of_a_limit_shows_beside_doubts_and_notes(page):
    status = replace(WINNABLE, moves_used=5, doubts=(SIXES,), note="Some news.")
    assert "45 left" in words(page(PanelState(status, Settings(), challenge=Challenge(within=50))))


def test_a_win_that_broke_the_limit_has_not_met_the_goal():
    def told(used):
        won = replace(WINNABLE, outlook=Outlook.WON, advice=None, moves_used=used)
        return words(main_page(PanelState(won, Settings(), challenge=Challenge(within=50))))

    assert "Goal met" in told(50)
    assert "Goal met" not in told(51)
    assert "it took over 50 moves" in told(51)


def test_a_hint_that_is_asked_for_is_told_at_a_silent_level():
    for page, level in product((main_page, bar), (Level.STATUS, Level.LOSING)):
        assert not set(words(page(PanelState(WINNABLE, Settings(level))))) & set("♣♦♥♠")
        assert "onto 8♣" in words(page(PanelState(WINNABLE, Settings(level), asked=Level.MOVE)))


def test_a_look_alike_game_is_named():
    status = replace(WINNABLE, rules=replace(WINNABLE.rules, game=Variant.BAKERS))
    assert "Baker's Game" in words(main_page(PanelState(status, Settings())))


def test_the_bar_has_the_reason_and_the_way_back():
    assert "Uncovers the A♠" in words(bar(PanelState(WINNABLE, Settings())))
    assert "Undo 1 move" in words(bar(PanelState(Status(Outlook.LOST, undos=1), Settings())))


def test_the_bar_has_no_button_that_the_mouse_could_not_reach():
    assert not bar(PanelState(replace(WINNABLE, is_playing=True), Settings())).buttons
    assert not bar(PanelState(WINNABLE, Settings(), has_buttons=False)).buttons


@pytest.mark.parametrize("page", [rules_page, cards_page, goal_page])
def test_the_cross_on_an_inner_page_closes_only_that(page):
    buttons = page(PanelState(WINNABLE, Settings())).buttons
    assert [button.command for button in buttons if button.name == "Close"] == [Page.MAIN]


def test_the_panel_is_away_while_the_game_is_covered():
    controller = PanelController(Controls(Settings(), threading.Event()))
    monitors = [Rect(0, 0, 1600, 1000)]
    assert controller.arrange(Status(is_covered=True), monitors, 1) is None
    assert controller.arrange(WINNABLE, monitors, 1)


def test_a_doubt_invites_a_peek_only_where_that_is_harmless():
    status = replace(WINNABLE, doubts=(SIXES,))
    assert "peek" not in words(main_page(PanelState(status, Settings()))).lower()
    layout = main_page(PanelState(replace(status, peek_button=Button.MIDDLE), Settings()))
    assert "2 cards in doubt. Peek at a marked card (hold the middle button" in words(layout)
    assert "Seems winnable" in words(layout)


def test_a_long_run_is_told_by_its_ends():
    assert shortened("Q♥ J♠ 10♥ 9♠ from column 3 onto K♣") == "Q♥…9♠ from column 3 onto K♣"
    assert shortened("7♥ 6♠ from column 3 onto 8♣") == "7♥ 6♠ from column 3 onto 8♣"


@pytest.mark.parametrize("page", [main_page, bar, rules_page, cards_page, goal_page])
@pytest.mark.parametrize("picked", [None, SIXES[0]])
def test_the_arrows_lead_to_every_button(page, picked):
    layout = page(PanelState(replace(WINNABLE, doubts=(SIXES,)), Settings(), picked=picked))
    reached = [first_on(layout)]
    for button in reached:
        steps = {stepped(layout, button, key) for key in (Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN)}
        reached += steps - set(reached)
    assert set(reached) == set(layout.buttons)


def test_a_card_is_corrected_by_keys_which_then_go_back_to_the_game():
    controls = Controls(Settings(), threading.Event())
    controller = PanelController(controls)

    def after(*keys):
        for key in (*keys, None):
            focused = controller.arrange(WINNABLE, [Rect(0, 0, 1600, 1000)], 1).layout.focused
            if key:
                controller.press(key)
        return focused and focused.name

    assert after() is None
    controls.act(Action.PANEL)
    assert after() == "Goal"
    assert after(*[Key.DOWN] * 4) == "Correct a card"
    assert after(Key.PRESS, Key.DOWN, Key.PRESS) == "K♦"
    assert after(Key.RIGHT, Key.PRESS) == "K♥"
    assert list(controls.requests) == [Correction(Card.parse("KD"), Card.parse("KH"))]
    assert after(Key.BACK) == "Correct a card"
    assert after(Key.BACK) is None
    assert not controls.is_in_panel


@pytest.mark.parametrize("status", [Status(is_covered=True), replace(WINNABLE, is_playing=True)])
def test_the_keys_go_back_when_the_game_is_covered_or_played(status):
    controls = Controls(Settings(), threading.Event())
    controls.act(Action.PANEL)
    PanelController(controls).arrange(status, [Rect(0, 0, 1600, 1000)], 1)
    assert not controls.is_in_panel
