"""What is refused, and what the message says."""

import pickle
import time

import pytest

from assistant.game import DECK, Board, BoardError, deal
from tests.rigs import board_forms as forms
from tests.rigs.board_forms import text

COLUMNS = text(*(" ".join(forms.words(column)) for column in deal(1).columns))
ROWS = text(*map(forms.aligned, forms.rows(deal(1))))
SAVE = forms.kpat_save(forms.kpat_game(1, [])[1], current=0)
LEGACY_SAVE = forms.kpat_legacy_save(deal(1))
BARE_CELLS = "Founds: H-T C-T D-T S-T\nJC JD\nKS QH\nKH QS\n\nKC\nKD\nQC JH\nQD\nJS\n"
SPACER = "Home: QC QD QH 8S\n\nKS\nKC 9S\nKD\nKH\nQS\nJS\nTS\n"
KINGS_LEFT = "Founds: H-Q C-Q D-Q S-J\nFC: - - - -\n"


def refusal(written):
    with pytest.raises(BoardError) as caught:
        Board.parse(written)
    assert str(caught.value).isprintable()
    return str(caught.value)


def in_lines_of(*lengths):
    cards = iter(forms.words(DECK))
    return text(*(" ".join(next(cards) for _ in range(length)) for length in lengths))


@pytest.mark.parametrize(
    ("written", "faults"),
    [
        (COLUMNS.replace("QC", "QS"), "QS appears twice, on lines 4 and 6; QC is missing. "),
        (ROWS.replace("QC", "QS"), "QS appears twice, on lines 2 and 6; QC is missing. "),
        (COLUMNS.replace("KD", "JD"), "JD appears twice, on line 1; KD is missing. "),
        ("Deal 1\n\n" + ROWS.replace("AS", "AX"), "line 5: 'AX' is not a card; AS is missing. "),
        (ROWS.replace("AS", "  "), "line 4: column 6 has a gap above its card; AS is missing. "),
        (SAVE.replace('"ace"', '"one"', 1), "line 42: 'one of diamonds' is not a card; AD is"),
    ],
    ids=["columns", "rows", "one line", "under a title", "hole", "KPat"],
)
def test_faults_come_with_the_lines_of_the_text(written, faults):
    assert refusal(written).startswith(faults)


@pytest.mark.parametrize(
    ("written", "cause", "remedy"),
    [
        (in_lines_of(8, 8, 8, 8, 8, 4, 4, 4), "lines 1 to 8 could be rows or columns", "':'"),
        (KINGS_LEFT + "KS QS KH\nKC KD\n", "lost their gaps", "Write -- in each gap"),
        (SPACER, "may or may not be an empty column", "':'"),
        ("{\\rtf1\\ansi " + COLUMNS, "RTF", "plain text"),
        ("%PDF-1.7\n" + COLUMNS, "PDF", "screenshot"),
        (COLUMNS + "\nDeal 2\n" + ROWS, "more than one board", "Keep one"),
        (KINGS_LEFT + "\nKS\nKC QS\nKH\nKD\n\n\n\n\n", "may or may not be an empty column", "':'"),
        (BARE_CELLS, "may or may not be an empty column", "'FC:'"),
        ("12:45", "holds no cards", "Write each"),
        (KINGS_LEFT + "KS    KH    KC\nQS    KD\n", "do not line up", "Write -- in each gap"),
        (COLUMNS.translate(str.maketrans("DSC", "KPT")), "written as K, P and T", "C, D, H and S"),
        (COLUMNS + COLUMNS, "104 cards, enough for more than one board", "Keep one"),
        (" ".join(ROWS.split()[:51]), "has 52 cards, not 51", "Write each"),
        ("Game 617\n" + COLUMNS[:-4], "TC is missing", "Write each"),
        ("#617\n2h 3d\n", "are missing", "Write each"),
        ("PySol game 40000", "holds no cards", "Write each"),
        ("Game -1", "there is no deal -1", "from 1 to 8,589,934,591"),
        ("#617\n#618\n", "more than one deal: 617 and 618", "Keep one"),
        (SAVE.replace("freecell", "klondike"), "'klondike', not of FreeCell", "from KPat"),
        (LEGACY_SAVE.replace('id="3"', 'id="9"'), "not of FreeCell", "from KPat"),
        (LEGACY_SAVE.replace('"16"', '"17"'), "not 8 columns, 4 cells", "from KPat"),
        (SAVE.replace("store7", "store9"), "FreeCell has no pile 'store9'", "from KPat"),
        (SAVE[:-30], "damaged or cut short", "from KPat"),
        ("<html/>", "'html' is not a KPat save", "screenshot"),
        (COLUMNS + "#" * 1_000_000, "over 1 MB", "just the board"),
        (COLUMNS + "#" + "♠" * 400_000, "over 1 MB", "just the board"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refusal_names_the_cause_and_the_remedy(written, cause, remedy):
    message = refusal(written)
    assert cause in message
    assert remedy in message.partition(cause)[2]


def test_either_remedy_settles_rows_or_columns():
    written = in_lines_of(8, 8, 8, 8, 8, 4, 4, 4)
    as_columns = Board.parse(text(*(f": {line}" for line in written.splitlines())))
    as_rows = Board.parse("1  2  3  4  5  6  7  8\n" + written)
    assert (as_columns.columns[0], as_rows.columns[7]) == (DECK[:8], DECK[7:40:8])


@pytest.mark.parametrize(
    "doctype", ['<!DOCTYPE kpat [<!ENTITY game "freecell">]>', '<!DOCTYPE kpat SYSTEM "kpat.dtd">']
)
def test_entities_are_never_expanded(doctype):
    written = SAVE.replace("<kpat-game", doctype + "<kpat-game").replace('"freecell"', '"&game;"')
    assert "line 2: the XML has a DTD that can declare entities" in refusal(written)


@pytest.mark.parametrize("protocol", [1, 2, 5])
def test_a_pysol_save_is_told_how_to_export(protocol):
    message = refusal(pickle.dumps("PySolFC", protocol).decode(errors="replace"))
    assert "PySolFC save" in message
    assert "Export" in message


@pytest.mark.parametrize(
    ("opening", "filler"),
    [
        *(("", filler) for filler in ("AS ", "\n", "#\n", "9", "<a>", "a.bc/")),
        *(("AS", " "), ("AS", ","), ("[[", "[a")),
    ],
)
def test_nothing_under_the_limit_takes_long(opening, filler):
    written = opening + filler * (990_000 // len(filler)) + "?"
    began = time.process_time()
    refusal(written)
    assert time.process_time() - began < 3, "a pass takes a fraction of this; a square, hours"
