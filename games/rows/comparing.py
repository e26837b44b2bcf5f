"""Three rows against three rows: fouls, who wins each row, and the pairs that settle.

Arrays about pairs have one row for each pair of places at the table and one column for each deal.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.games.rows import declarations
from scorepad.games.rows.rules import DOUBLE
from scorepad.schemas.arrays import Array, Mask, Words, to_arrow
from scorepad.schemas.cards import NO_CARD, ROW_SLICES, ROWS
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.results import AMOUNT
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.outcome import Columns, Outcome, ResultRows
from scorepad.scoring.refusals import multiply_within_limit
from scorepad.scoring.strength import CATEGORY_NAMES, categories, evaluate, with_wheel_second

MAX_PLAYERS = 4
_HAND_NAMES = [" / ".join(rows) for rows in product(CATEGORY_NAMES, repeat=3)]


class Hands(NamedTuple):
    """One entry per seat."""

    strengths: Array
    """Of the front, the middle and the back."""
    is_set: Mask
    """Three rows of cards stand on the table, and no special or surrender replaces them."""
    foul: Mask


class Pairs(NamedTuple):
    """Every pair of places, in seat order: 1-2, 1-3, and so on."""

    grid: SeatGrid
    first: Array
    second: Array
    settles: Mask
    """Both players are there, and where there is a banker it is one of them."""
    compared: Mask
    """The pair settles, and does so by its rows."""
    signs: Array
    """By row: 1 where the first player wins it, and -1 where the second does."""

    @property
    def scoops(self) -> Array:
        """1 where the first player wins all three rows, and -1 where the second does."""
        rows_won = self.signs.sum(axis=0, dtype=np.int8)
        return np.sign(rows_won) * (np.abs(rows_won) == 3)

    def by_place(self, gains: Array) -> Array:
        """What each place takes in all, given what the first of each pair takes from the second."""
        totals = np.zeros((self.grid.width, self.grid.count), gains.dtype)
        for first, second, gain in zip(self.first, self.second, gains, strict=True):
            totals[first] += gain
            totals[second] -= gain
        return totals

    def by_seat(self, gains: Array) -> Array:
        return self.grid.gather(self.by_place(gains)).astype(np.int64)


@dataclass(frozen=True, eq=False)
class RowOutcome(Outcome):
    """The outcome of a game that compares three rows, pair by pair."""

    hands: Hands
    pairs: Pairs
    row_units: Array
    """By row, pair and deal, as the pair's first player sees it."""
    pair_units: Array

    @property
    def pair_nets(self) -> Array:
        """The cents that the first of each pair takes from the second."""
        return self.pair_units * self.batch.rule(lambda rules: rules.unit, np.int64)

    def seat_columns(self) -> Columns:
        front, middle, back = categories(self.hands.strengths).astype(np.int32)
        kinds = len(CATEGORY_NAMES)
        as_set = len(declarations.NAMES) + (front * kinds + middle) * kinds + back
        declared = self.batch.seats["declared"]
        as_declared = np.where(declared == declarations.FOUL, declarations.NOTHING, declared)
        codes = np.where(self.hands.is_set, as_set, as_declared)
        hands = Words(codes, declarations.NAMES + _HAND_NAMES)
        return {"hands": hands.to_text(), "foul": to_arrow(self.hands.foul)}

    def played_pairs(self) -> tuple[Array, Array]:
        """The pair and the deal of each pair that settles, deal by deal."""
        deal, pair = np.nonzero(self.pairs.settles.T)
        return pair, deal

    def pair_rows(self) -> ResultRows:
        pair, deal = self.played_pairs()
        compared, starts = self.pairs.compared[pair, deal], self.batch.starts[deal]
        columns = {
            name: to_arrow(units[pair, deal], pa.int64(), compared)
            for name, units in zip(ROWS, self.row_units, strict=True)
        }
        columns["units"] = to_arrow(self.pair_units[pair, deal], pa.int64())
        columns["net"] = to_arrow(self.pair_nets[pair, deal], AMOUNT)
        first, second = starts + self.pairs.first[pair], starts + self.pairs.second[pair]
        return ResultRows(deal, {"player": first, "opponent": second}, columns)


def row_strengths(cards: Array, wheel_second: Mask | bool = False) -> Array:
    """By row and hand."""
    strengths = np.stack([evaluate(cards[:, row]) for row in ROW_SLICES])
    if np.any(wheel_second):
        return np.where(wheel_second, with_wheel_second(strengths), strengths)
    return strengths


def is_legal(front: Array, middle: Array, back: Array, equal_rows: Mask | bool) -> Mask:
    """Which hands are no foul, given the strengths of their rows."""
    in_order = back > middle
    if np.any(equal_rows):
        in_order |= (back == middle) & equal_rows
    return in_order & (middle > front)


def equal_rows_allowed(batch: Deals) -> Mask:
    """The seats whose back may equal their middle."""
    return batch.seat_rule(lambda rules: rules.allows_equal_rows)


def judge_hands(batch: Deals) -> Hands:
    """How strong each seat's rows are, and whether they foul."""
    cards, declared = batch.seats["cards"], batch.seats["declared"]
    strengths = row_strengths(cards, batch.seat_rule(lambda rules: rules.wheel_is_second))
    written_foul = declared == declarations.FOUL
    is_set = ((declared == declarations.NOTHING) | written_foul) & (cards[:, 0] != NO_CARD)
    front, middle, back = strengths
    foul = is_set & ~is_legal(front, middle, back, equal_rows_allowed(batch)) | written_foul
    return Hands(strengths, is_set, foul)


def unwritten_fouls(batch: Deals, hands: Hands) -> Mask:
    """The fouls that only the cards show, as nobody wrote the word."""
    return hands.foul & (batch.seats["declared"] == declarations.NOTHING)


def compare(batch: Deals, hands: Hands) -> Pairs:
    """Who wins each row of each pair. A foul loses all three, and ties with another foul."""
    grid = SeatGrid(batch)
    first, second = np.triu_indices(grid.width, 1)
    plays = grid.spread(hands.is_set | hands.foul)
    compared, settles = plays[first] & plays[second], grid.present[second]
    if batch.seats.has("banker"):
        banks = grid.spread(batch.seats["banker"].view(bool))
        settles &= banks[first] | banks[second] | ~banks.any(axis=0)
        compared &= settles
    signs = np.empty((3, *compared.shape), np.int8)
    for row, strength in enumerate(hands.strengths):
        table = grid.spread(strength * ~hands.foul)
        ours, theirs = table[first], table[second]
        signs[row] = ((ours > theirs).view(np.int8) - (ours < theirs).view(np.int8)) * compared
    if any(rules.banker_ties for rules in batch.rules):
        # Two fouls are no tie, and still pay nothing.
        takes_ties = grid.spread((batch.seats["banker"] != 0) & ~hands.foul)
        takes_ties = (takes_ties & batch.rule(lambda rules: rules.banker_ties)).view(np.int8)
        signs = np.where(signs == 0, (takes_ties[first] - takes_ties[second]) * compared, signs)
    return Pairs(grid, first, second, settles, compared, signs)


def with_scoops(batch: Deals, pairs: Pairs, units: Array) -> Array:
    """The pairs' units, with what `scoop` adds for winning all three rows."""
    if not any(rules.scoop for rules in batch.rules):
        return units
    scoop, scooped = batch.rule(lambda rules: rules.scoop, np.int32), pairs.scoops
    return units + np.where(scoop == DOUBLE, units * np.abs(scooped), scoop * scooped)


def units_to_cents(checker: Checker, units: Array) -> Array:
    """Each seat's units as money. A net over the limit is an error."""
    return multiply_within_limit(checker, units, checker.batch.seat_rule(lambda rules: rules.unit))
