"""Puts the rules, and the way in which a search plays, into the kernel's terms."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from assistant.game import CELLS, COLUMNS, DECK, Auto, Card, Rules, Runs, Variant
from assistant.solver.kernel.cards import CARDS, EVERY_CARD, NO_CARD
from assistant.solver.kernel.foundations import Sweep
from assistant.solver.kernel.positions import Game
from assistant.solver.records import zeroed
from assistant.solver.weights import Weights

CARD_NUMBERS: dict[Card | None, int] = {None: NO_CARD} | {c: n for n, c in enumerate(DECK)}


class Style(NamedTuple):
    """How a search plays."""

    weights: Weights
    greedy: bool  # every card goes home as soon as it can, not only when that is safe
    opens_freely: bool = False  # nothing goes home before the first move
    # To count moves as the rules do: the cards with which the goal is to be met. With none, any
    # will do, and no move home costs anything.
    wanted: tuple[Card, ...] = ()


def game_for(rules: Rules, style: Style) -> Game:
    game: Any = zeroed(Game)
    columns, foundations = game.column_catalogue, game.foundation_catalogue
    game.opens_freely, game.rooms = style.opens_freely, _rooms(rules, style.weights)
    game.weights = columns.weights = foundations.weights = style.weights
    game.first_cards, game.takes_back = _first_cards(rules.game), rules.take_back
    game.deals_to_cells = rules.game == Variant.FORECELL
    columns.moves_runs, columns.by_suit = rules.runs != Runs.SINGLE, rules.game == Variant.BAKERS

    foundations.goal_cards = _set_of(style.wanted or rules.goal.cards)
    foundations.goal_count = rules.goal.count
    wanted = _up_to(style.wanted) if style.wanted else EVERY_CARD
    is_left_to_the_app = bool(style.wanted) and rules.auto != Auto.NONE
    columns.wanted = foundations.wanted = wanted
    columns.others_cost = not is_left_to_the_app
    game.free_cards = 0 if is_left_to_the_app else wanted
    foundations.sweepable = EVERY_CARD if is_left_to_the_app else wanted
    foundations.sweep = _sweep(rules, style)
    return game  # type: ignore[no-any-return]


def _sweep(rules: Rules, style: Style) -> Sweep:
    """The boldest that loses no line of the kind that is sought, unless the style is greedy."""
    if style.greedy or rules.auto == Auto.GREEDY or rules.game == Variant.BAKERS:
        return Sweep.ALL
    if rules.auto == Auto.SAFE and (style.wanted or rules.take_back):
        return Sweep.SPARE  # just what the app sends
    if rules.take_back:
        return Sweep.LOWEST
    return Sweep.SPARE if style.wanted and not rules.goal.is_win else Sweep.SAFE


def _set_of(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBERS[card] for card in cards)


@cache
def _up_to(tops: tuple[Card, ...]) -> int:
    return _set_of(c for c in DECK for top in tops if c.suit is top.suit and c.rank <= top.rank)


@cache
def _first_cards(game: Variant) -> int:
    return _set_of(filter(game.starts_column, DECK))


@lru_cache
def _rooms(rules: Rules, weights: Weights) -> tuple[tuple[int, ...], ...]:
    """A `Room` for each number of columns and cells in use."""
    return tuple(
        _room(rules, weights, max(rules.cells - cells, 0), len(COLUMNS) - columns)
        for columns, cells in product(range(len(COLUMNS) + 1), range(len(CELLS) + 1))
    )


def _room(rules: Rules, weights: Weights, free: int, empty: int) -> tuple[int, ...]:
    onto_card = rules.run_limit(free, empty, to_empty_column=False)
    to_empty_column = rules.run_limit(free, empty - 1, to_empty_column=True) if empty else 0
    score = (
        weights.no_free_cell * (free == 0)
        + weights.one_free_cell * (free == 1)
        + weights.two_free_cells * (free == 2)
        + weights.three_free_cells * (free == 3)
        + weights.per_used_column * (len(COLUMNS) - empty)
        + weights.no_empty_column * (empty == 0)
        + weights.no_room * (free + empty == 0)
    )
    return free > 0, min(onto_card, CARDS), min(to_empty_column, CARDS), score
