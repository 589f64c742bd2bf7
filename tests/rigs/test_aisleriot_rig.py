from assistant.game import Board
from tests.rigs.aisleriot import aisleriot
from tests.rigs.programs import wait_until

TWO_CARDS_LEFT = Board.parse(
    "Foundations: H-K C-K D-K S-J\nFreecells: - - - -\n: QS KS\n" + ":\n" * 7
)


def test_aisleriot_starts_on_our_board_and_reports_a_win(display):
    with aisleriot(display, TWO_CARDS_LEFT, size=(1000, 760)) as app:
        assert app.board() == TWO_CARDS_LEFT
        assert not app.won()
        king = (app.area.left + 70, app.area.top + 380)
        display.drag(king, (king[0] + 250, king[1]))
        wait_until(app.won, "both cards to go home")
