"""Whatever the form, a text gives the board that was printed, or a refusal."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.game import DECK, LAST_DEAL, Board, BoardError, Suit, deal
from assistant.game.forms import read
from tests.rigs import board_forms as forms
from tests.rigs.board_forms import BARE_FORMS, CERTAIN_FORMS, SPELLINGS, played_boards, text

quick = settings(derandomize=True, max_examples=25)
deal_numbers = st.integers(1, LAST_DEAL)
AMBIGUITIES = ("could be", "may or may not", "do not line up")
LABELS = ["{}:", "{}.", "{})", "{}", "Col {}", "C{}:", "pile {}:", "<{}>", "[{}]", "Column #{}:"]
LABELS += ["- Tableau {}:", "**Column {}:**", '"Column {}",', "Cascade {} -", "Column {}:\n"]
STRAYS = ["", "Thx", "Can you win it?", "# note", "=========="]

HABITS = {
    "Notepad": lambda written: "\ufeff" + written.replace("\n", "\r\n"),
    "old Mac": lambda written: written.replace("\n", "\r"),
    "no final newline": lambda written: written.rstrip("\n"),
    "trailing blank lines": lambda written: written + "\n \n\n",
    "double-spaced": lambda written: written.replace("\n", "\n\n"),
    "no-break spaces": lambda written: written.replace(" ", "\u00a0"),
    "title": lambda written: "Game #617\n" + written,
    "title with a colon": lambda written: "Deal 1:\n\n" + written,
    "underlined title": lambda written: "As dealt\n========\n" + written,
    "heading of read": lambda written: "# 5H.png\n" + written,
    "comments": lambda written: written.replace("\n", " # KS next\n// or QS\n", 3),
    "indented": lambda written: text(*("    " + line for line in written.splitlines())),
    "quoted in a mail": lambda written: text(*("> " + line for line in written.splitlines())),
    "short notes": lambda written: f"Hi\n{written}Thx",
    "moves below": lambda written: written + "Moves:\n3a 3h 25\n2h 5h\n1. 7H to 8S\n7H -> 8S\n",
    "in a forum's tags": lambda written: f"[code]{written.rstrip()}[/code]",
    "from a page's source": lambda written: f"<pre>{written}</pre>".replace("\n", "<br>\n"),
    "in a program's comment": lambda written: text(*("// " + n for n in written.splitlines())),
    "fenced": lambda written: f"```\n{written}```\nCan anyone win this?",
}


def by_columns(board, between=" "):
    return text(*(between.join(forms.words(column)) for column in board.columns))


def by_rows(board, between=" "):
    return text(*(between.join(forms.words(filter(None, row))) for row in forms.rows(board)))


def on_one_line(board, between=" "):
    return text(between.join(by_rows(board).split()))


def outcome(written):
    try:
        return Board.parse(written)
    except BoardError as error:
        return str(error)


@pytest.mark.parametrize("form", CERTAIN_FORMS)
@quick
@given(played_boards)
def test_a_form_with_labels_always_parses_back(form, board):
    assert Board.parse(form(board)) == board


@pytest.mark.parametrize("form", BARE_FORMS)
@quick
@given(played_boards)
def test_a_bare_form_parses_back_or_is_called_ambiguous(form, board):
    found = outcome(form(board))
    assert found == board or any(phrase in found for phrase in AMBIGUITIES)


@pytest.mark.parametrize("form", BARE_FORMS)
def test_a_bare_form_is_seldom_ambiguous(form):
    boards = [forms.played_board(seed) for seed in range(40)]
    assert sum(outcome(form(board)) == board for board in boards) >= 35


@pytest.mark.parametrize("spelling", SPELLINGS)
@settings(quick, max_examples=12)
@given(deal_numbers, st.sampled_from([by_columns, by_rows, on_one_line]), st.sampled_from(" ,;\t"))
def test_an_opening_is_read_in_any_spelling_and_order(spelling, number, form, between):
    assert Board.parse(forms.respelled(form(deal(number), between), spelling)) == deal(number)


@pytest.mark.parametrize("spelling", sorted(SPELLINGS.keys() - {"0 to 12"}))
@quick
@given(played_boards, st.sampled_from([str, forms.piles_by_letter, forms.table, forms.headed_rows]))
def test_a_game_under_way_is_read_in_any_spelling(spelling, board, form):
    assert Board.parse(forms.respelled(form(board), spelling)) == board


@pytest.mark.parametrize("habit", HABITS)
@settings(quick, max_examples=12)
@given(deal_numbers, st.sampled_from([str, by_columns, by_rows, on_one_line, forms.plain_rows]))
def test_the_habits_of_typists_and_editors_change_nothing(habit, number, form):
    assert Board.parse(HABITS[habit](text(form(deal(number)).rstrip()))) == deal(number)


@pytest.mark.parametrize("form", [*CERTAIN_FORMS, forms.plain_rows, forms.tabbed_rows])
@pytest.mark.parametrize("indent", ["   ", "    ", "\t"])
def test_an_indent_is_no_empty_cell_or_column(form, indent):
    board = Board.parse("Home: KC KD TH TS\nFC: - KS\n:\n: QH\n: KH QS JH\n: JS\n" + ":\n" * 4)
    found = outcome(text(*(indent + line for line in form(board).splitlines())))
    assert found == board or (form in BARE_FORMS and "rows or columns" in found)


@pytest.mark.parametrize("form", CERTAIN_FORMS)
def test_a_won_game_has_no_rows_and_is_read(form):
    assert Board.parse(form(Board(((),) * 8, (None,) * 4, (13,) * 4))).is_won


@settings(quick, max_examples=300)
@given(played_boards, st.sampled_from(CERTAIN_FORMS + BARE_FORMS), st.sampled_from(list(HABITS)))
def test_no_habit_gives_a_wrong_board(board, form, habit):
    found = outcome(HABITS[habit](text(form(board).removesuffix("\n"))))
    assert found == board or isinstance(found, str)


@settings(quick, max_examples=300)
@given(played_boards, st.sampled_from([*CERTAIN_FORMS, *BARE_FORMS]), st.data())
def test_a_damaged_text_gives_a_refusal_or_the_right_board(board, form, data):
    """A card in play is lost, doubled or mistyped, or the text is cut short."""
    written = form(board)
    card = str(data.draw(st.sampled_from([card for column in board.columns for card in column])))
    typo = st.text("AT29KCHSX?♥", min_size=1, max_size=3)
    wrong = data.draw(st.sampled_from(["", "  ", f"{card} {card}"]) | typo)
    for damaged in (written.replace(card, wrong), written[: written.index(card)]):
        found = outcome(damaged)
        assert found == board or (isinstance(found, str) and found.isprintable())


@settings(quick, max_examples=200)
@given(
    played_boards,
    st.sampled_from([*CERTAIN_FORMS, *BARE_FORMS, forms.kpat_legacy_save]),
    st.integers(0, 300),
    st.integers(0, 20),
    st.text(max_size=5) | st.text(":-|,\t\n <1٣", max_size=5),
)
def test_no_noise_raises_anything_but_a_board_error(board, form, at, lost, noise):
    written = form(board)
    found = outcome(written[:at] + noise + written[at + lost :])
    assert isinstance(found, Board) or found.isprintable()


@settings(quick, max_examples=15)
@given(deal_numbers, st.lists(st.integers(0, 99), max_size=15), st.integers(0, 15))
def test_a_kpat_save_is_replayed_up_to_its_current_state(number, choices, undone):
    boards, states = forms.kpat_game(number, choices)
    current = max(len(states) - 1 - undone, 0)
    assert Board.parse(forms.kpat_save(states, current)) == boards[current]


@quick
@given(played_boards, st.booleans())
def test_a_legacy_kpat_save_parses_back(board, numbered_by_kind):
    assert Board.parse(forms.kpat_legacy_save(board, numbered_by_kind)) == board


@pytest.mark.parametrize(
    "written",
    [
        "11982",
        "#11982\n",
        "Game 11982",
        "# the lost one\nFreeCell Game #11,982\n",
        "Deal no. 11982:",
        "#11982 Attempt: 1 NumFcs=4 (WD)\n3a 32 7h\n2h ah\n",
    ],
)
def test_a_number_alone_is_that_deal(written):
    assert Board.parse(written) == deal(11982)


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("first", [0, 1])
def test_numbered_columns_may_come_in_any_order(label, first):
    lines = enumerate(by_columns(deal(5)).splitlines(), first)
    numbered = [f"{label.format(number)} {line}" for number, line in lines]
    assert Board.parse(text(*reversed(numbered))) == deal(5)


@pytest.mark.parametrize("form", BARE_FORMS)
@quick
@given(played_boards)
def test_a_comment_on_an_empty_column_never_gives_another_board(form, board):
    found = outcome(form(board).replace("\n\n", "\n# empty\n"))
    assert found == board or isinstance(found, str)


@pytest.mark.parametrize("label", ["Spalte {n}:", "Colonne {n} :", "{letter}:", "{letter})"])
@quick
@given(played_boards)
def test_columns_may_be_counted_in_any_language_or_by_letters(label, board):
    top = str(board).splitlines()[:2]
    columns = [
        " ".join([label.format(n=n, letter=letter), *forms.words(column)])
        for n, letter, column in zip(range(1, 9), "ABCDEFGH", board.columns, strict=True)
    ]
    found = outcome(text(*top, *columns))
    assert found == board or (all(board.columns) and "could be rows or columns" in found)


def test_a_table_may_be_ruled_with_box_lines():
    rows = ("│" + row + "│" for row in by_rows(deal(7), "│").splitlines())
    assert Board.parse(text("┌──┬──┐", *rows, "└──┴──┘")) == deal(7)


def test_counted_rows_are_not_taken_for_columns():
    rows = by_rows(deal(7)).splitlines()
    assert Board.parse(text(*(f"Row {n}: {row}" for n, row in enumerate(rows, 1)))) == deal(7)


def test_a_comment_may_stand_for_an_empty_column():
    columns = deal(1).columns
    board = Board((columns[0] + columns[1], (), *columns[2:]), (None,) * 4, (0,) * 4)
    assert Board.parse(by_columns(board).replace("\n\n", "\n# empty\n")) == board


def told(written):
    """The board or the refusal, and all that was said to be assumed."""
    assumptions = []
    try:
        return read(written, assumptions.append), " ".join(assumptions)
    except BoardError as error:
        return None, str(error)


@pytest.mark.parametrize("form", CERTAIN_FORMS + BARE_FORMS)
def test_lost_gaps_and_stray_lines_never_give_another_board_in_silence(form):
    for seed in range(40):
        board, random = forms.played_board(seed), Random(seed)
        lines = form(board).splitlines()
        if seed % 4:
            at = random.randint(0, len(lines))
            is_inside_json = form is forms.indented_json  # only a blank line is valid there
            lines.insert(at, "" if is_inside_json else random.choice(STRAYS))
        written = forms.collapsed(text(*lines)) if seed % 2 == 0 else text(*lines)
        found, said = told(written)
        if seed % 2 == 0 and found and set(found.cells) == set(board.cells):
            found = Board(found.columns, board.cells, found.foundations)  # blank cells collapse too
        assert found == board or any(phrase in said for phrase in AMBIGUITIES), written


@pytest.mark.parametrize("number", [24, 2**31 + 5, 2**32 + 5])
def test_one_line_is_read_in_the_order_that_is_a_numbered_deal(number):
    for form, order in ((by_columns, "column after column"), (by_rows, "row after row")):
        board, said = told(" ".join(form(deal(number)).split()))
        assert (board, order in said) == (deal(number), True)


def test_one_line_that_no_number_gives_is_dealt_across():
    board, said = told(" ".join(forms.words(DECK)))
    assert (board.columns[0], "row after row" in said) == (DECK[::8], True)


@pytest.mark.parametrize("written", [str(deal(9)), by_columns(deal(9)).replace("\n", ";")])
def test_marks_stand_in_for_lost_line_breaks(written):
    assert Board.parse(written.replace("\n", " ")) == deal(9)


def test_a_move_that_leaves_the_shape_of_a_deal_is_not_lost_in_silence():
    def moved(board):
        first, *others, last = board.columns
        return Board((first[:-1], *others, last + first[-1:]), board.cells, board.foundations)

    boards = (moved(deal(number)) for number in range(1, 200))
    board = next(b for b in boards if b.columns[7][-1].stacks_on(b.columns[7][-2]))
    assert "lost its gaps" in told(forms.collapsed(forms.plain_rows(board)))[1]


@pytest.mark.parametrize("bullet", "-*+•–")
def test_bullets_are_decoration(bullet):
    board = forms.played_board(11)
    lines = [*forms.top_lines(board), *by_columns(board).splitlines()]
    assert Board.parse(text(*(f"{bullet} {line}" for line in lines))) == board


@pytest.mark.parametrize("mark", [">{}", "→{}", "->{}", "*{}*", "{}!", "{}.", "|{}|"])
def test_a_mark_on_a_card_is_decoration(mark):
    assert Board.parse(str(deal(1)).replace(" 6S", mark.format("6S").rjust(5))) == deal(1)


@quick
@given(played_boards, st.sampled_from(["signs", "ten as 0"]))
def test_zero_is_an_empty_foundation_where_the_ten_lies_elsewhere(board, spelling):
    home = (str(top or "0" + suit.sign) for top, suit in zip(forms.tops(board), Suit, strict=True))
    written = text("Foundation: " + " ".join(home), *str(board).splitlines()[1:])
    assert Board.parse(forms.respelled(written.replace("Freecells", "Freecell"), spelling)) == board


@pytest.mark.parametrize("indent", range(1, 5))
def test_an_indented_table_may_be_empty_on_the_left(indent):
    board = Board.parse("Home: QC JD QH TS\n:\n:\n: KS\n: KH QD QS\n: JS\n:\n: KC\n: KD")
    lines = forms.rows_under_top_row(board).splitlines()
    assert Board.parse(text(*(" " * indent + line for line in lines))) == board


@pytest.mark.parametrize(
    "link", ["https://a.example/?deal=24&cells=4", "<http://a.example/24>", "Try a.org/fc#24 now"]
)
def test_a_link_is_said_to_be_read_as_its_deal(link):
    board, said = told(link)
    assert (board, "deal 24" in said) == (deal(24), True)
    assert Board.parse(text(link, str(deal(5)))) == deal(5)


@pytest.mark.parametrize("form", [forms.numbered_columns, forms.tabbed_rows])
def test_a_remark_may_follow_the_cards(form):
    board = forms.played_board(11)
    assert Board.parse(form(board).replace("\n", "\tchecked\n")) == board
