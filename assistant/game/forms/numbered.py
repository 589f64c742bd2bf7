"""A text that only names a deal: "#11982", "Game 617", a link, or FreeCell Pro's moves."""

import re
from collections.abc import Callable

from assistant.game.board import Board
from assistant.game.deals import LAST_DEAL, deal
from assistant.game.faults import BoardError, series
from assistant.game.forms.spelling import is_card

_LONGEST_TITLE = 120  # characters: twice FreeCell Pro's, and no pattern can be slow on so few
_LONGEST_POST = 2000  # characters in which a link is looked for
_TITLE = re.compile(
    r"(?:(?:microsoft|ms|windows|freecell|game|deal|number|no\.?|[#:])\s*)*"
    r"(?P<number>-?(?:\d{1,3}(?:,\d{3})+|\d+))"
    r"(?:[.:]|\s*[a-z]+\s*:\s*\d+\b.*|\s*[a-z]*=\d.*)?",  # FreeCell Pro's attempt, and cell count
    re.IGNORECASE | re.ASCII,
)
_LINK = re.compile(
    r"(?:https?://|\w\.[a-z]{2,4}(?=/))\S{0,200}?"
    r"(?:\b(?:deal|game|seed|number)=(\d{1,20})\b|[=/#?-](\d{1,20})/?[>).]*(?!\S))",
    re.IGNORECASE | re.ASCII,
)
MOVE = re.compile(r"[1-8a-g][1-8a-h][0-9a-d]?")  # from, to, and perhaps how many cards


def numbered_deal(text: str, tell: Callable[[str], object]) -> Board | None:
    """None if the text holds anything else: a title never stands in for a damaged board."""
    links = [int(named or last) for named, last in _LINK.findall(text[:_LONGEST_POST])]
    if links and not any(map(is_card, re.split(r"[\s,;]", text))):
        board = _deal(*dict.fromkeys(links))
        tell(f"The link is read as Microsoft's deal {links[0]}. Some sites number deals otherwise.")
        return board
    numbers: list[int] = []
    moves: set[str] = set()
    for line in filter(None, map(str.strip, text.splitlines())):
        if numbers and all(map(MOVE.fullmatch, line.split())):
            moves.update(line.split())
        elif len(line) <= _LONGEST_TITLE and (title := _TITLE.fullmatch(" ".join(line.split()))):
            numbers.append(int(title["number"].replace(",", "")))
        elif not line.startswith("#"):
            return None
    if not numbers or (moves and all(map(is_card, moves))):  # 2h is both
        return None
    return _deal(*dict.fromkeys(numbers))


def _deal(*numbers: int) -> Board:
    if len(numbers) > 1:
        fault = f"the text names more than one deal: {series(list(map(str, numbers)))}"
        raise BoardError.listing([fault], "Keep one in a file.")
    if not 1 <= numbers[0] <= LAST_DEAL:
        remedy = f"Give a number from 1 to {LAST_DEAL:,}, or write out the cards."
        raise BoardError.listing([f"there is no deal {numbers[0]}"], remedy)
    return deal(numbers[0])
