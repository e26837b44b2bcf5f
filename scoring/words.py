"""Hands in words, and why one beats another."""

from scorepad.schemas.cards import ACE, RANK_NAMES, plural_rank
from scorepad.scoring.strength import CATEGORY_SHIFT, STANDARD_ORDER, Category, Order, tie_ranks

_WORDS = {
    Category.HIGH_CARD: "{one} high",
    Category.PAIR: "a pair of {many}",
    Category.TWO_PAIR: "two pair, {many} and {second}",
    Category.THREE_OF_A_KIND: "three {many}",
    Category.STRAIGHT: "a straight, {one} high",
    Category.FLUSH: "a flush, {one} high",
    Category.FULL_HOUSE: "{many} full of {second}",
    Category.FOUR_OF_A_KIND: "four {many}",
    Category.STRAIGHT_FLUSH: "a straight flush, {one} high",
}


def hand_words(strength: int, order: Order = STANDARD_ORDER) -> str:
    """A hand as a player would call it.

    >>> hand_words(Category.FULL_HOUSE << CATEGORY_SHIFT | 0x84000)
    'nines full of fives'
    """
    category, ranks = order[strength >> CATEGORY_SHIFT], tie_ranks(strength)
    if category == Category.STRAIGHT_FLUSH and ranks[0] == ACE:
        return "a royal flush"
    one, many, second = RANK_NAMES[ranks[0]], plural_rank(ranks[0]), plural_rank(ranks[:2][-1])
    return _WORDS[category].format(one=one, many=many, second=second)


def kicker_words(better: int, worse: int, order: Order = STANDARD_ORDER) -> str | None:
    """The kicker that decides between two hands with the same name."""
    if better == worse or hand_words(better, order) != hand_words(worse, order):
        return None
    for ours, theirs in zip(tie_ranks(better), tie_ranks(worse), strict=False):
        if ours != theirs:
            return f"the kicker decides, {RANK_NAMES[ours]} over {RANK_NAMES[theirs]}"
    return None
