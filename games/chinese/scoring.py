"""Chinese Poker: fouls, the pairwise settlements, bonuses, specials and house rules."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.cards import NO_CARD, ROW_SLICES
from scorepad.schemas.deals import SPECIALS, Deals, Declared
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import DOUBLE, Rules
from scorepad.scoring.grid import SeatGrid
from scorepad.scoring.outcome import Outcome, units_to_cents
from scorepad.scoring.strength import CATEGORY_SHIFT, Category, evaluate

MAX_PLAYERS = 4


class Hands(NamedTuple):
    """One entry per seat."""

    strengths: Array
    """Of the front, the middle and the back."""
    is_set: Mask
    """Three rows of cards stand on the table, and no special or surrender replaces them."""
    foul: Mask


class Pairs(NamedTuple):
    """Every pair of places in compass order, by deal."""

    grid: SeatGrid
    first: Array
    second: Array
    compared: Mask
    """Both are there, and rows are compared."""
    signs: Array
    """By row: 1 where the first wins it, and -1 where the second does."""


@dataclass(frozen=True)
class ChineseOutcome(Outcome):
    hands: Hands
    pairs: Pairs
    row_units: Array
    """By row, pair and deal, as the pair's first player sees it."""
    pair_units: Array

    @property
    def home_runs(self) -> Mask:
        return self.pairs.grid.gather(_home_runs(self.deals, self.pairs))


def row_strengths(cards: Array) -> Array:
    return np.stack([evaluate(cards[:, row]) for row in ROW_SLICES])


def is_legal(front: Array, middle: Array, back: Array, equal_rows: Mask | bool) -> Mask:
    in_order = back > middle
    if np.any(equal_rows):
        in_order |= (back == middle) & equal_rows
    return in_order & (middle > front)


def equal_rows_allowed(batch: Deals) -> Mask:
    return batch.rule(lambda rules: rules.allows_equal_rows).repeat(batch.deals["size"])


def read_hands(batch: Deals) -> Hands:
    cards, declared = batch.seats["cards"], batch.seats["declared"]
    strengths = row_strengths(cards)
    written_foul = declared == Declared.FOUL
    is_set = ((declared == Declared.NOTHING) | written_foul) & (cards[:, 0] != NO_CARD)
    front, middle, back = strengths
    foul = is_set & ~is_legal(front, middle, back, equal_rows_allowed(batch)) | written_foul
    return Hands(strengths, is_set, foul)


def row_values(rules: Rules) -> Array:
    """What a won row pays, by row and category."""
    values = np.ones((3, len(Category)), np.int32)
    if rules.bonuses:
        values[0, Category.THREE_OF_A_KIND] = rules.front_trips
        values[1, Category.FULL_HOUSE] = rules.middle_full_house
        values[1:, Category.FOUR_OF_A_KIND] = rules.middle_quads, rules.back_quads
        values[1:, Category.STRAIGHT_FLUSH] = rules.middle_straight_flush, rules.back_straight_flush
    return values


def special_values(rules: Rules) -> list[int]:
    """What each declaration collects."""
    return [getattr(rules, kind.name.lower()) if kind in SPECIALS else 0 for kind in Declared]


def compare(batch: Deals, hands: Hands) -> Pairs:
    """Who wins each row of each pair. A foul loses all three, and ties with another foul."""
    grid = SeatGrid(batch)
    first, second = np.array(list(combinations(range(grid.width), 2))).T
    plays = grid.spread(hands.is_set | hands.foul)
    compared = plays[first] & plays[second]
    signs = np.empty((3, *compared.shape), np.int8)
    for row, strength in enumerate(hands.strengths):
        table = grid.spread(strength * ~hands.foul)
        ours, theirs = table[first], table[second]
        signs[row] = ((ours > theirs).view(np.int8) - (ours < theirs).view(np.int8)) * compared
    return Pairs(grid, first, second, compared, signs)


def pay(checker: Checker, hands: Hands, pairs: Pairs) -> ChineseOutcome:
    batch = checker.deals
    row_units = _row_units(batch, hands, pairs)
    units = _house_rules(batch, pairs, row_units.sum(axis=0, dtype=np.int32))
    if batch.seats["declared"].any():
        units = units + _declarations(batch, pairs)
    won = pairs.grid.gather(_by_place(pairs, units)).astype(np.int64)
    net = units_to_cents(checker, won)
    return ChineseOutcome(batch, won, won * 100, net, hands, pairs, row_units, units)


def _row_units(batch: Deals, hands: Hands, pairs: Pairs) -> Array:
    grid, first, second, _, signs = pairs
    if not any(rules.bonuses for rules in batch.rules):
        return signs
    values = np.stack([row_values(rules) for rules in batch.rules], axis=1)
    own_rules = batch.deals["rules"] * len(Category)
    units = np.empty(signs.shape, np.int32)
    for row, strength in enumerate(hands.strengths):
        value = values[row].ravel().take((grid.spread(strength) >> CATEGORY_SHIFT) + own_rules)
        units[row] = value[first] * (signs[row] > 0) - value[second] * (signs[row] < 0)
    return units


def _house_rules(batch: Deals, pairs: Pairs, units: Array) -> Array:
    """`overall`, then `scoop`, then `home_run`."""
    if any(rules.overall for rules in batch.rules):
        units = units + batch.rule(lambda rules: rules.overall, np.int32) * np.sign(units)
    if any(rules.scoop for rules in batch.rules):
        scoop, scooped = batch.rule(lambda rules: rules.scoop, np.int32), _scoops(pairs)
        units = units + np.where(scoop == DOUBLE, units * np.abs(scooped), scoop * scooped)
    if any(rules.home_run for rules in batch.rules):
        runs = _home_runs(batch, pairs)
        units = units << (runs[pairs.first] | runs[pairs.second])
    return units


def _scoops(pairs: Pairs) -> Array:
    """For each pair, 1 where the first wins all three rows and -1 where the second does."""
    rows_won = pairs.signs.sum(axis=0, dtype=np.int8)
    return np.sign(rows_won) * (np.abs(rows_won) == 3)


def _home_runs(batch: Deals, pairs: Pairs) -> Mask:
    scoops = _by_place(pairs, _scoops(pairs))
    return (scoops == MAX_PLAYERS - 1) & batch.rule(lambda rules: rules.home_run)


def _by_place(pairs: Pairs, of_pairs: Array) -> Array:
    """What each place takes in all, where a pair's value goes from its second to its first."""
    totals = np.zeros((pairs.grid.width, pairs.grid.count), of_pairs.dtype)
    for first, second, value in zip(pairs.first, pairs.second, of_pairs, strict=True):
        totals[first] += value
        totals[second] -= value
    return totals


def _declarations(batch: Deals, pairs: Pairs) -> Array:
    """The units of the pairs in which a special or a surrender stands in for the rows."""
    grid, first, second = pairs[:3]
    declared = grid.spread(batch.seats["declared"])
    values = np.array([special_values(rules) for rules in batch.rules], np.int32)
    value = values[batch.deals["rules"], declared]
    rank = declared * (declared <= SPECIALS[-1])
    special = value[first] * (rank[first] > rank[second])
    special -= value[second] * (rank[first] < rank[second])
    gave_up = declared == Declared.SURRENDER
    price = batch.rule(lambda rules: rules.surrender, np.int32)
    surrender = price * gave_up[second] - price * gave_up[first]
    return np.where(gave_up[first] | gave_up[second], surrender, special) * grid.present[second]


def score(checker: Checker, hands: Hands | None = None) -> ChineseOutcome:
    hands = hands or read_hands(checker.deals)
    return pay(checker, hands, compare(checker.deals, hands))
