"""The decisions of Open Face, solved by trying everything with the slow judge."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from tests import judge

DECK = [rank + suit for rank in judge.RANKS for suit in "scdh"]
SIZES = (3, 5, 5)


def figures(rows, rules, in_fantasyland=False):
    """A finished board's worth, its royalties, whether it fouls and whether it earns Fantasyland."""
    return _figures(tuple(map(frozenset, rows)), tuple(rules.items()), in_fantasyland)


@cache
def _figures(rows, rules, in_fantasyland):
    seat, rules = {"rows": list(map(sorted, rows)), "in_fantasyland": in_fantasyland}, dict(rules)
    if judge.open_face_fouls(seat, rules):
        return -6, 0, True, False
    royalties, earns = sum(judge.royalties(seat, rules)), judge.fantasyland(seat, rules)
    cards = 14
    if rules.get("progressive") == "on" and not in_fantasyland:
        cards = {"QQ": 14, "KK": 15, "AA": 16}.get(judge.royalty_hand("front", rows[0]), 17)
    next_deal = Fraction(rules.get("fantasyland_value", 10) * (cards - 12), 2)
    return royalties + earns * next_deal, royalties, False, earns


def fantasyland(cards, rules):
    """The worth of the best setting. Settings whose rows rank alike are judged once."""
    ranked = {
        hand: (place, *ranks)
        for size in (3, 5)
        for hand in combinations(cards, size)
        for place, ranks in [judge.hand(hand)]
    }
    alike = {}
    for back in combinations(cards, 5):
        rest = [card for card in cards if card not in back]
        for middle in combinations(rest, 5):
            if ranked[middle] <= ranked[back]:
                equal = ranked[middle] == ranked[back]
                for front in combinations([card for card in rest if card not in middle], 3):
                    if ranked[front] < ranked[middle]:
                        rows = front, middle, back
                        alike[ranked[front][:2], ranked[middle][:2], ranked[back][:2], equal] = rows
    return max(figures(rows, rules, True)[0] for rows in alike.values())


def placements(board, drawn):
    """Every board that two of the drawn cards can make."""
    gaps = [row for row, size in enumerate(SIZES) for _ in range(size - len(board[row]))]
    boards = set()
    for two_gaps in set(combinations(gaps, 2)):
        for two in permutations(drawn, 2):
            rows = list(map(frozenset, board))
            for row, card in zip(two_gaps, two, strict=True):
                rows[row] |= {card}
            boards.add(tuple(rows))
    return boards


def last_street(board, drawn, rules):
    """The figures of the best finished board."""
    return max(figures(rows, rules) for rows in placements(board, drawn))


def expected(board, unseen, rules):
    """The mean figures of a board of 11, over every last draw."""
    ends = [last_street(board, drawn, rules) for drawn in combinations(unseen, 3)]
    return [Fraction(sum(each), len(ends)) for each in zip(*ends, strict=True)]
