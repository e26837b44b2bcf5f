"""What the pairs of Open Face pay: rows, the scoop, royalties, and no more than a stack."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa

from scorepad.games.open_face.rules import ROYALTY_HANDS, TITLE, OpenFaceRules
from scorepad.games.rows import checks, declarations
from scorepad.games.rows.comparing import (
    Hands,
    Pairs,
    RowOutcome,
    compare,
    judge_hands,
    units_to_cents,
    with_scoops,
)
from scorepad.schemas.arrays import Array, Mask, to_arrow
from scorepad.schemas.cards import ACE, RANKS
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed
from scorepad.schemas.money import MAX_HUNDREDTHS, NO_AMOUNT, amount_text
from scorepad.schemas.problems import Checker
from scorepad.scoring.deck import check_deck
from scorepad.scoring.outcome import Columns
from scorepad.scoring.strength import CATEGORY_SHIFT, Category
from scorepad.scoring.trials import nets_if, nets_in_words, unconfirmed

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


class Royalties(Enum):
    """When a royalty counts. Only an audit, trying out a slip, departs from the first."""

    ALWAYS = auto()
    WHEN_WON = auto()
    NEVER = auto()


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
        return earns_fantasyland(self.deals, self.hands)

    def seat_columns(self) -> Columns:
        return super().seat_columns() | {
            "royalties": to_arrow(self.royalties.sum(axis=0), pa.int64()),
            "fantasyland": to_arrow(self.fantasyland),
        }


def check(checker: Checker) -> None:
    """Find the deals that cannot be scored."""
    batch, seats = checker.deals, checker.deals.seats
    checks.check_seats(checker, TITLE)
    dealt = (
        np.hstack([seats["cards"], seats["discards"]]) if seats.has("discards") else seats["cards"]
    )
    check_deck(checker, dealt)
    checker.in_seats(
        (seats["declared"] != declarations.NOTHING) & (seats["declared"] != declarations.FOUL),
        lambda seat: (
            f"{checks.claim(batch, seat)}, but {TITLE} has no specials and no surrender",
            "give the three rows or foul, or check the game",
        ),
    )
    if seats.has("stack"):
        _check_stacks(checker)


def _check_stacks(checker: Checker) -> None:
    batch, stack = checker.deals, checker.deals.seats["stack"]
    checker.in_seats(
        (stack != NO_AMOUNT) & (stack < 0),
        lambda seat: (
            f"{batch.player(seat)} has a stack of {amount_text(stack[seat])}",
            "give the money held before the deal",
        ),
    )


def question_stacks(checker: Checker, outcome: RowOutcome) -> None:
    """Where only some have a stack nothing is capped. That matters if one of theirs runs out."""
    batch = checker.deals
    if not batch.seats.has("stack"):
        return
    missing = batch.seats["stack"] == NO_AMOUNT
    among = unconfirmed(outcome, batch.any_seat(missing) & batch.any_seat(~missing))
    capped = nets_if(outcome, among, _with_deep_stacks)

    def wording(deal: int) -> tuple[str, str]:
        names = listed(batch.player(seat) for seat in batch.seats_of(deal) if missing[seat])
        cause = (
            f"no stack is written for {names}, so the deal may be paid in full "
            f"({nets_in_words(batch, deal, outcome.net)}) or capped by the stacks that are "
            f"({nets_in_words(batch, deal, capped)})"
        )
        return cause, "give every player's stack, or none"

    checker.in_deals(batch.any_seat(capped != outcome.net), wording, code="missing-stack")


def _with_deep_stacks(checker: Checker) -> OpenFaceOutcome:
    """Score the deals as if each stack that is not written were too large to run out."""
    seats = checker.deals.seats
    stacks = np.where(seats["stack"] == NO_AMOUNT, MAX_HUNDREDTHS, seats["stack"])
    batch = replace(checker.deals, seats=seats.replace(stack=stacks))
    hands = judge_hands(batch)
    return pay(Checker(batch), hands, compare(batch, hands))


def pay(
    checker: Checker, hands: Hands, pairs: Pairs, counted: Royalties = Royalties.ALWAYS
) -> OpenFaceOutcome:
    """What each pair pays, for rows that have been compared."""
    batch, royalties = checker.deals, row_royalties(checker.deals, hands)
    units = with_scoops(batch, pairs, pairs.signs.sum(axis=0, dtype=np.int32))
    units = units + _royalty_gains(pairs, royalties, counted)
    won = pairs.by_seat(units)
    net, capped = units_to_cents(checker, won), _table_stakes(batch, pairs, units)
    if capped is not None:
        net = pairs.by_seat(capped)
    return OpenFaceOutcome(
        batch, won, won * 100, net, hands, pairs, pairs.signs, units, royalties, capped
    )


def _royalty_gains(pairs: Pairs, royalties: Array, counted: Royalties) -> Array:
    """The royalties of each pair's first player, less those of its second."""
    gains = np.zeros(pairs.compared.shape, np.int32)
    if counted == Royalties.ALWAYS:
        totals = pairs.grid.spread(royalties.sum(axis=0, dtype=np.int32))
        gains = np.where(pairs.compared, totals[pairs.first] - totals[pairs.second], 0)
    elif counted == Royalties.WHEN_WON:
        for own, signs in zip(map(pairs.grid.spread, royalties), pairs.signs, strict=True):
            gains += signs * np.where(signs > 0, own[pairs.first], own[pairs.second])
    return gains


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
