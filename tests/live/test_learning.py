from assistant.game import Card, Move, Pile, Rules, deal
from tests.rigs.decks import deck_of, marked_picture, marks, with_twins
from tests.rigs.labels import unnumbered
from tests.rigs.paper_desktop import SIZE, PaperClock, PaperDesktop, PaperShelf, paper_lookout


def test_a_game_learns_more_of_a_card_that_is_uncovered():
    paper, shelf = PaperDesktop(deal(1)), PaperShelf()
    lookout = paper_lookout(paper, PaperClock(), shelf=shelf)
    lookout.look()
    paper.lay(Rules().play(deal(1), Move(Pile.COLUMN_1, Pile.CELL_A)))
    lookout.look()
    before, after = shelf.kept
    assert (before.name, len(before.patches)) == ("paper", 52)
    changed = [c for c, patch in after.patches.items() if patch is not before.patches[c]]
    assert changed == [Card.parse("6D")]


def test_a_taught_deck_is_followed_and_the_namer_does_not_settle_its_doubts():
    faces = with_twins(marks(0), "6D", "8S")
    deck = deck_of(marked_picture(deal(2), faces=faces), deal(2), taught=True)
    paper, shelf = PaperDesktop(deal(1)), PaperShelf(deck)
    lookout = paper_lookout(paper, PaperClock(), shelf=shelf)
    twins = (Card.parse("6D"), Card.parse("8S"))
    for board in (unnumbered(1), Rules().play(unnumbered(1), Move(Pile.COLUMN_1, Pile.CELL_A))):
        paper.picture = marked_picture(board, SIZE, faces)
        reading = lookout.look()
        assert (reading.board.cells, reading.doubts) == (board.cells, (twins,))
        assert not shelf.kept[-1].patches.keys() & twins
