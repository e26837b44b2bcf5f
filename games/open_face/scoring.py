"""What the pairs of Open Face pay: rows, the scoop, royalties, and no more than a stack."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa

from scorepad.games.open_face.rules import ROYALTY_HANDS, OpenFaceRules
from scorepad.games.rows.comparing import Hands, Pairs, RowOutcome, units_to_cents, with_scoops
from scorepad.schemas.arrays import Array, Mask, to_arrow
from scorepad.schemas.cards import ACE, RANKS
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT
from scorepad.schemas.problems import Checker
from scorepad.scoring.outcome import Columns
from scorepad.scoring.strength import CATEGORY_SHIFT, Category
from scorepad.scoring.trials import nets_if, nets_in_words, unconfirmed

KIND_SHIFT = CATEGORY_SHIFT - 4
"""What is left of a strength after this shift is its kind: its category and its leading rank."""
KINDS = len(Category) << 4
_SIX, _QUEEN = RANKS.index("6"), RANKS.index("Q")


def _kind(category: Category, rank: int = 0) -> int:
    return category << 4 | rank + 1


@lru_cache(maxsize=256)
def royalties_by_kind(rules: OpenFaceRules) -> Array:
    """By row, the royalty of each kind of hand."""
    table = np.zeros((3, KINDS), np.int32)
    for rank in range(ACE + 1):
        table[0, _kind(Category.PAIR, rank)] = max(rank - _SIX + 1, 0)
        table[0, _kind(Category.THREE_OF_A_KIND, rank)] = 10 + rank
    for row, name in (1, "middle"), (2, "back"):
        *values, royal = (getattr(rules, f"royalty_{name}_{hand}") for hand in ROYALTY_HANDS)
        for category, value in zip(list(Category)[Category.THREE_OF_A_KIND :], values, strict=True):
            table[row, _kind(category) : _kind(category, ACE) + 1] = value
        table[row, _kind(Category.STRAIGHT_FLUSH, ACE)] = royal
    return table


def _row_royalties(batch: Deals, hands: Hands) -> Array:
    """By row and seat. A foul has none."""
    tables = np.stack([royalties_by_kind(rules) for rules in batch.rules], axis=1)
    kinds = np.where(hands.foul, 0, hands.strengths >> KIND_SHIFT)
    if len(batch.rules) > 1:
        kinds += batch.deals["rules"][batch.deal_of] * KINDS
    return np.stack([table.ravel().take(own) for table, own in zip(tables, kinds, strict=True)])


def least_for_fantasyland(rules: OpenFaceRules, is_there: bool) -> list[int]:
    """By row, the least kind of hand that earns Fantasyland, or that stays there. KINDS is none."""
    if not is_there:
        return [_kind(Category.PAIR, _QUEEN), KINDS, KINDS]
    middle = _kind(Category.FULL_HOUSE) if rules.stay == "full-house" else KINDS
    return [_kind(Category.THREE_OF_A_KIND), middle, _kind(Category.FOUR_OF_A_KIND)]


@dataclass(frozen=True, eq=False)
class OpenFaceOutcome(RowOutcome):
    """Open Face adds royalties, Fantasyland and table stakes."""

    royalties: Array
    """By row and seat."""
    capped_nets: Array | None
    """What each pair paid in cents, where some deal of the batch is played for table stakes."""

    @property
    def pair_nets(self) -> Array:
        return super().pair_nets if self.capped_nets is None else self.capped_nets

    @cached_property
    def fantasyland(self) -> Mask:
        """The seats that play their next deal in Fantasyland."""
        batch, kinds = self.batch, self.hands.strengths >> KIND_SHIFT
        least = [[least_for_fantasyland(r, there) for there in (False, True)] for r in batch.rules]
        own = np.array(least)[batch.deals["rules"][batch.deal_of], batch.seats["in_fantasyland"]]
        return ~self.hands.foul & (kinds >= own.T).any(axis=0)

    def seat_columns(self) -> Columns:
        return super().seat_columns() | {
            "royalties": to_arrow(self.royalties.sum(axis=0), pa.int64()),
            "fantasyland": to_arrow(self.fantasyland),
        }


def question_stacks(
    checker: Checker, outcome: RowOutcome, score: Callable[[Checker], RowOutcome]
) -> None:
    """Where only some have a stack nothing is capped. That matters if one of theirs runs out."""
    batch = checker.batch
    if not batch.seats.has("stack"):
        return
    missing = batch.seats["stack"] == NO_AMOUNT
    among = unconfirmed(outcome, batch.any_seat(missing) & batch.any_seat(~missing))
    deep = np.where(missing, MAX_HUNDREDTHS, batch.seats["stack"])
    with_deep_stacks = replace(outcome, batch=replace(batch, seats=batch.seats.replace(stack=deep)))
    capped = nets_if(with_deep_stacks, among, score)

    def wording(deal: int) -> tuple[str, str]:
        names = listed(batch.player(seat) for seat in batch.seats_of(deal) if missing[seat])
        cause = (
            f"no stack is written for {names}, so the deal may be paid in full "
            f"({nets_in_words(batch, deal, outcome.net)}) or capped by the stacks that are "
            f"({nets_in_words(batch, deal, capped)})"
        )
        return cause, "give every player's stack, or none"

    checker.in_deals(batch.any_seat(capped != outcome.net), wording, code="missing-stack")


def pay(
    checker: Checker, hands: Hands, pairs: Pairs, gains: Array | None = None
) -> OpenFaceOutcome:
    """What each pair pays, for rows that have been compared.

    `gains` are the royalties of each pair's first player less those of its second. Only an audit
    gives them, to try out a slip.
    """
    batch, royalties = checker.batch, _row_royalties(checker.batch, hands)
    if gains is None:
        totals = pairs.grid.spread(royalties.sum(axis=0, dtype=np.int32))
        gains = (totals[pairs.first] - totals[pairs.second]) * pairs.compared
    units = with_scoops(batch, pairs, pairs.signs.sum(axis=0, dtype=np.int32)) + gains
    won = pairs.by_seat(units)
    net, capped = units_to_cents(checker, won), _table_stakes(batch, pairs, units)
    if capped is not None:
        net = pairs.by_seat(capped)
    return OpenFaceOutcome(
        batch, won, won * 100, net, hands, pairs, pairs.signs, units, royalties, capped
    )


def _table_stakes(batch: Deals, pairs: Pairs, units: Array) -> Array | None:
    """The cents that each pair pays, in seat order, each at most the smaller stack as it stands."""
    if not batch.seats.has("stack"):
        return None
    has_stack = batch.seats["stack"] != NO_AMOUNT
    capped = ~batch.any_seat(~has_stack)
    stacks = pairs.grid.spread(np.where(has_stack, batch.seats["stack"], 0))
    nets = units * batch.rule(lambda rules: rules.unit, np.int64)
    for pair, (first, second) in enumerate(zip(pairs.first, pairs.second, strict=True)):
        most = np.minimum(stacks[first], stacks[second])
        nets[pair] = np.where(capped, np.clip(nets[pair], -most, most), nets[pair])
        stacks[first] += nets[pair]
        stacks[second] -= nets[pair]
    return nets
