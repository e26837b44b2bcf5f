"""What each row earns by itself: its royalty, and a place in Fantasyland."""

from functools import lru_cache

import numpy as np

from scorepad.games.open_face.rules import ROYALTY_HANDS, OpenFaceRules
from scorepad.games.rows.comparing import Hands
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import ACE, RANKS
from scorepad.schemas.deals import Deals
from scorepad.scoring.strength import CATEGORY_SHIFT, Category

_RANK_SHIFT = CATEGORY_SHIFT - 4
"""What is left of a strength after this shift is its kind: its category and its leading rank."""
_SIX, _QUEEN = RANKS.index("6"), RANKS.index("Q")


def _kind(category: Category, rank: int = 0) -> int:
    return category << 4 | rank + 1


@lru_cache(maxsize=256)
def _royalties_by_kind(rules: OpenFaceRules) -> Array:
    """By row, the royalty of each kind of hand."""
    table = np.zeros((3, len(Category) << 4), np.int32)
    for rank in range(ACE + 1):
        table[0, _kind(Category.PAIR, rank)] = max(rank - _SIX + 1, 0)
        table[0, _kind(Category.THREE_OF_A_KIND, rank)] = 10 + rank
    for row, name in (1, "middle"), (2, "back"):
        *values, royal = (getattr(rules, f"royalty_{name}_{hand}") for hand in ROYALTY_HANDS)
        for category, value in zip(list(Category)[Category.THREE_OF_A_KIND :], values, strict=True):
            table[row, _kind(category) : _kind(category, ACE) + 1] = value
        table[row, _kind(Category.STRAIGHT_FLUSH, ACE)] = royal
    return table


def row_royalties(batch: Deals, hands: Hands) -> Array:
    """By row and seat. A foul has none."""
    tables = np.stack([_royalties_by_kind(rules) for rules in batch.rules], axis=1)
    kinds = np.where(hands.foul, 0, hands.strengths >> _RANK_SHIFT)
    if len(batch.rules) > 1:
        kinds += batch.deals["rules"][batch.deal_of] * tables.shape[2]
    return np.stack([table.ravel().take(own) for table, own in zip(tables, kinds, strict=True)])


def earns_fantasyland(batch: Deals, hands: Hands) -> Mask:
    """The seats that play their next deal in Fantasyland."""
    front, middle, back = hands.strengths >> _RANK_SHIFT
    enters = front >= _kind(Category.PAIR, _QUEEN)
    full_house_stays = batch.seat_rule(lambda rules: rules.stay == "full-house")
    stays = (
        (front >= _kind(Category.THREE_OF_A_KIND))
        | (back >= _kind(Category.FOUR_OF_A_KIND))
        | (full_house_stays & (middle >= _kind(Category.FULL_HOUSE)))
    )
    return ~hands.foul & np.where(batch.seats["in_fantasyland"], stays, enters)
