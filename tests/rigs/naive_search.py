"""Breadth-first searches that try every move, and take no short cut that the solver takes."""

from assistant.game import Auto, Runs, Variant


class TooLargeError(Exception):
    pass


def fewest_moves(board, rules):
    """By `Rules` itself. None if the goal is out of reach."""

    def turns(board):
        for move in rules.moves(board):
            after = rules.play(board, move)
            for automatic in rules.automatic_moves(after):
                after = rules.play(after, automatic)
            yield after

    def identity(board):
        return frozenset(board.columns), frozenset(board.cells)

    return _depth(board, turns, identity, rules.goal.is_met, most=10**4)


def quick_fewest_moves(board, rules, most):
    """The same on bare tuples, which is a hundred times as quick. A card is (rank, suit)."""
    game, goal = rules.game, rules.goal

    def stacks(card, other):
        is_other_colour = (card[1] in (1, 2)) != (other[1] in (1, 2))
        fits = card[1] == other[1] if game is Variant.BAKERS else is_other_colour
        return fits and card[0] + 1 == other[0]

    def longest(free, spare, to_empty):
        if game is Variant.RELAXED and rules.runs is not Runs.SINGLE:
            return 13
        spare *= game is not Variant.FORECELL
        return rules.runs.limit(free, spare, to_empty_column=to_empty)

    def changed(items, index, item):
        return (*items[:index], item, *items[index + 1 :])

    def lifts(columns, cells, heights):
        for pile, column in enumerate(columns):
            for count in range(1, len(column) + 1):
                if count > 1 and not stacks(column[1 - count], column[-count]):
                    break
                yield (
                    column[-count:],
                    pile,
                    (changed(columns, pile, column[:-count]), cells, heights),
                )
        for card in cells:
            yield (card,), "cell", (columns, cells - {card}, heights)
        for suit, height in enumerate(heights):
            if rules.take_back and height:
                yield (
                    ((height, suit),),
                    "home",
                    (columns, cells, changed(heights, suit, height - 1)),
                )

    def moves(state):
        free, empty = max(rules.cells - len(state[1]), 0), state[0].count(())
        for run, source, (columns, cells, heights) in lifts(*state):
            rank, suit = card = run[0]
            if len(run) == 1 and source != "home" and heights[suit] + 1 == rank:
                yield columns, cells, changed(heights, suit, rank)
            if len(run) == 1 and free:
                yield columns, cells | {card}, heights
            for pile, there in enumerate(columns):
                fits = (
                    stacks(card, there[-1]) if there else game is not Variant.FORECELL or rank == 13
                )
                if (
                    fits
                    and pile != source
                    and len(run) <= longest(free, empty - (not there), not there)
                ):
                    yield changed(columns, pile, there + run), cells, heights

    def is_sent(card, heights):
        rank, suit = card
        is_spare = rank <= 2 or min(heights[suit ^ 1], heights[suit ^ 2]) >= rank - 1
        sends_all = rules.auto is Auto.GREEDY or game is Variant.BAKERS
        return rules.auto is not Auto.NONE and heights[suit] + 1 == rank and (is_spare or sends_all)

    def swept(state):
        columns, cells, heights = state
        for card in (*cells, *(column[-1] for column in columns if column)):
            if is_sent(card, heights):
                rest = tuple(column[:-1] if card in column else column for column in columns)
                return swept((rest, cells - {card}, changed(heights, card[1], card[0])))
        return tuple(sorted(columns)), cells, heights

    def is_met(state):
        return sum(state[2][card.suit] >= card.rank for card in goal_cards) >= goal.count

    goal_cards = goal.cards
    columns = tuple(tuple((int(rank), int(suit)) for rank, suit in each) for each in board.columns)
    cells = frozenset((int(card.rank), int(card.suit)) for card in board.cells if card)
    start = tuple(sorted(columns)), cells, board.foundations
    return _depth(start, lambda state: map(swept, set(moves(state))), lambda s: s, is_met, most)


def _depth(start, turns, identity, is_met, most):
    level, seen, depth = [start], {identity(start)}, 0
    while level:
        depth, parents, level = depth + 1, level, []
        for child in (child for parent in parents for child in turns(parent)):
            if identity(child) not in seen:
                if is_met(child):
                    return depth
                seen.add(identity(child))
                level.append(child)
            if len(seen) > most:
                raise TooLargeError
    return None
