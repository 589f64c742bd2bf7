from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from assistant.geometry import Point, Rect
from assistant.live.events import KeepClear
from assistant.ui.panel.placement import GAP, Placement, Size, Surroundings, place_panel

OPEN, FOLDED = Size(300, 344), Size(500, 30)
SCREEN, SECOND = Rect(0, 0, 1920, 1080), Rect(1920, 100, 1280, 1024)
ANYWHERE = st.builds(Point, st.integers(-500, 3500), st.integers(-500, 1500))


def keep_clear(window, depths=(0.5,) * 8):
    pitch = window.width // 8
    lanes = [Rect(window.left + n * pitch, window.top, pitch - 10, window.height) for n in range(8)]
    piles = (replace(r, height=round(r.height * d)) for r, d in zip(lanes, depths, strict=True))
    return KeepClear(tuple(piles), tuple(lanes), window)


DEPTHS = st.tuples(*[st.floats(0.1, 1)] * 8)
WINDOWS = st.just(SCREEN) | st.builds(
    Rect,
    st.integers(-99, 2000),
    st.integers(-99, 400),
    st.integers(400, 2000),
    st.integers(300, 1100),
)
MONITORS = st.sampled_from([[SCREEN], [SCREEN, SECOND], [Rect(0, 0, 800, 600)]])
SURROUNDINGS = st.builds(
    Surroundings, st.builds(keep_clear, WINDOWS, DEPTHS), MONITORS, st.none() | ANYWHERE
)
PLACEMENTS = st.none() | st.builds(
    lambda corner, is_folded: Placement(Rect(*corner, *(FOLDED if is_folded else OPEN)), is_folded),
    ANYWHERE,
    st.booleans(),
)


def touches(place, rects):
    return any((place & rect).width and (place & rect).height for rect in rects)


def has_room(around, size):
    return any(
        not touches(Rect(x, y, *size), around.keep_clear.piles)
        for monitor in around.monitors
        for x in range(monitor.left, monitor.right - size.width + 1, 61)
        for y in range(monitor.top, monitor.bottom - size.height + 1, 47)
    )


@given(SURROUNDINGS, st.sampled_from([OPEN, None]), PLACEMENTS)
def test_it_lies_on_a_monitor_covers_no_pile_and_then_stays_put(around, opened, now):
    placement = place_panel(around, opened, FOLDED, now)
    if placement:
        assert not touches(placement.place, around.keep_clear.piles)
        assert any(placement.place & monitor == placement.place for monitor in around.monitors)
        assert (placement.place.width, placement.place.height) == (
            FOLDED if placement.is_folded else opened
        )
    assert place_panel(around, opened, FOLDED, placement) == placement


@given(SURROUNDINGS)
def test_it_folds_and_hides_only_for_lack_of_room(around):
    placement = place_panel(around, OPEN, FOLDED, None)
    if placement is None or placement.is_folded:
        assert not has_room(around, OPEN)
    if placement is None:
        assert not has_room(around, FOLDED)


@given(WINDOWS, MONITORS, st.none() | ANYWHERE, st.lists(DEPTHS, min_size=2, max_size=6))
def test_during_a_game_it_moves_only_when_a_pile_reaches_it(window, monitors, corner, game):
    placement = None
    for depths in game:
        around = Surroundings(keep_clear(window, depths), monitors, corner)
        before, placement = placement, place_panel(around, OPEN, FOLDED, placement)
        if before and not touches(before.place, around.keep_clear.piles):
            assert placement == before


@given(SURROUNDINGS)
def test_it_stays_while_the_game_is_out_of_sight(around):
    if placement := place_panel(around, OPEN, FOLDED, None):
        assert (
            place_panel(replace(around, keep_clear=KeepClear()), OPEN, FOLDED, placement)
            == placement
        )


def test_it_starts_beside_the_game_or_else_bottom_right():
    beside = place_panel(
        Surroundings(keep_clear(Rect(100, 80, 900, 700)), [SCREEN]), OPEN, FOLDED, None
    )
    assert beside.place == Rect(1000 + GAP, 80, *OPEN)
    alone = place_panel(Surroundings(KeepClear(), [SCREEN, SECOND]), OPEN, FOLDED, None).place
    assert (alone.right, alone.bottom) == (SCREEN.right - GAP, SCREEN.bottom - GAP)


def test_it_prefers_the_games_monitor_to_a_nearer_spot_on_another():
    around = Surroundings(keep_clear(Rect(1000, 100, 900, 700)), [SECOND, SCREEN])
    assert place_panel(around, OPEN, FOLDED, None).place.right <= 1000


def test_it_leaves_a_full_screen_game_for_another_monitor():
    assert (
        place_panel(
            Surroundings(keep_clear(SCREEN), [SCREEN, SECOND]), OPEN, FOLDED, None
        ).place.left
        >= 1920
    )


def test_it_returns_to_the_players_corner_once_the_game_has_moved_away():
    around = Surroundings(keep_clear(Rect(100, 80, 900, 700)), [SCREEN], Point(200, 100))
    aside = place_panel(around, OPEN, FOLDED, None)
    assert not touches(aside.place, [around.keep_clear.window])
    moved = replace(around, keep_clear=keep_clear(Rect(900, 80, 900, 700)))
    assert place_panel(moved, OPEN, FOLDED, aside).place == Rect(200, 100, *OPEN)
