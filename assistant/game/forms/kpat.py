"""KPat's saved games: the current form, which is a history of moves, and the legacy one."""

from dataclasses import dataclass
from xml.parsers import expat

from assistant.game.board import Board
from assistant.game.cards import DECK, Suit
from assistant.game.faults import BoardError, quoted
from assistant.game.forms.draft import Draft
from assistant.game.forms.lines import Word
from assistant.game.piles import CELLS, COLUMNS

Piles = dict[str, list[Word]]  # by KPat's names for them

_STORES = [f"store{pile.index}" for pile in COLUMNS]
_FREECELLS = [f"freecell{pile.index}" for pile in CELLS]
_TARGETS = [f"target{index}" for index in range(len(Suit))]
_PILES = _STORES + _FREECELLS + _TARGETS  # the order in which a legacy save numbers them, from 1
_LEGACY_FREECELL = ("3", "30")  # the game's id, before and after it gained variants
_LEGACY_SUITS = {str(suit.value): suit.name.lower() for suit in Suit}
_POSITIONS = {str(position): position for position in range(len(DECK))}
_REMEDY = "Save a game of FreeCell from KPat again, or give a screenshot."


@dataclass(frozen=True, slots=True)
class _Tag:
    name: str
    attributes: dict[str, str]
    line: int

    def __getitem__(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")


def read_save(text: str) -> Board:
    root, *tags = _tags(text)
    if root.name == "kpat-game" and root["game-type"] == "freecell":
        return _board(_replayed(tags))
    if root.name == "dealer" and root["id"] in _LEGACY_FREECELL:
        return _board(_listed(tags))
    if root.name in ("kpat-game", "dealer"):
        game = quoted(root["game-type"] or root["id"])
        raise _refusal(root.line, f"this KPat save is of the game {game}, not of FreeCell")
    raise _refusal(root.line, f"XML that begins with {quoted(root.name)} is not a KPat save")


def _tags(text: str) -> list[_Tag]:
    """Every opening tag, in order."""
    parser, tags = expat.ParserCreate("utf-8"), []
    document = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(document))

    def keep(name: str, attributes: dict[str, str]) -> None:
        tags.append(_Tag(name, attributes, skipped + parser.CurrentLineNumber))

    def refuse_dtd(_name: str, address: str | None, _id: str | None, has_body: int) -> None:
        if address or has_body:  # before any of it is read
            fault = "the XML has a DTD that can declare entities, as no KPat save has"
            raise _refusal(skipped + parser.CurrentLineNumber, fault)

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = keep, refuse_dtd
    try:
        parser.Parse(document.encode(errors="replace"), True)
    except expat.ExpatError as error:
        fault = f"the XML is damaged or cut short ({expat.ErrorString(error.code)})"
        raise _refusal(skipped + error.lineno, fault) from None
    return tags


def _replayed(tags: list[_Tag]) -> Piles:
    """Each state moves some cards. Those after the current one were undone."""
    piles: Piles = {name: [] for name in _PILES}
    earlier: dict[str, tuple[list[Word], Word]] = {}  # where each card lay before this state
    moved: dict[str, tuple[list[Word], Word]] = {}
    pile, position, is_current = None, 0, False
    for tag in tags:
        if tag.name == "state":
            if is_current:
                break
            is_current = tag["current"] == "true"
            earlier.update(moved)
            moved.clear()
        elif tag.name == "move":
            pile, position = _destination(tag, piles)
        elif tag.name == "card" and pile is not None:
            card = Word(f"{tag['rank']} of {tag['suit']}", tag.line)
            if card.text in earlier:
                source, lying = earlier.pop(card.text)
                source.remove(lying)
            pile.insert(position, card)
            moved[card.text], position = (pile, card), position + 1
            if len(pile) > len(DECK):
                raise _refusal(tag.line, "a pile holds more than a deck")
    return piles


def _destination(move: _Tag, piles: Piles) -> tuple[list[Word], int]:
    if move["pile"] not in piles:
        raise _refusal(move.line, f"FreeCell has no pile {quoted(move['pile'])}")
    if move["position"] not in _POSITIONS:
        raise _refusal(move.line, f"{quoted(move['position'])} is not a position in a pile")
    return piles[move["pile"]], _POSITIONS[move["position"]]


def _listed(tags: list[_Tag]) -> Piles:
    """A legacy save holds just the piles as they lie."""
    names = iter(_legacy_names([tag for tag in tags if tag.name == "pile"]))
    piles: Piles = {name: [] for name in _PILES}
    pile = None
    for tag in tags:
        if tag.name == "pile":
            pile = piles[next(names)]
        elif tag.name == "card" and pile is not None:
            pile.append(Word(f"{tag['value']} of {_LEGACY_SUITS.get(tag['suit'], '?')}", tag.line))
    return piles


def _legacy_names(piles: list[_Tag]) -> list[str]:
    """Later releases number each kind of pile from 1, so that only their order tells them apart."""
    kinds = (_FREECELLS, _STORES, _TARGETS)
    indices = [pile["index"] for pile in piles]
    if indices == [str(index) for kind in kinds for index, _ in enumerate(kind, 1)]:
        return [name for kind in kinds for name in kind]
    names = {str(index): name for index, name in enumerate(_PILES, 1)}
    if len(set(indices)) < len(indices) or not names.keys() >= set(indices):
        raise _refusal(piles[0].line, "the piles are not 8 columns, 4 cells and 4 foundations")
    return [names[index] for index in indices]


def _board(piles: Piles) -> Board:
    draft = Draft()
    for name in _STORES:
        draft.add_column(piles[name])
    for name in _FREECELLS:
        draft.add_cells(piles[name][-1].line if piles[name] else 1, piles[name] or [None])
    for name in _TARGETS:
        draft.add_home(piles[name])
    if faults := draft.faults():
        raise BoardError.listing(faults, _REMEDY)
    return draft.board()


def _refusal(line: int, fault: str) -> BoardError:
    return BoardError.listing([f"line {line}: {fault}"], _REMEDY)
