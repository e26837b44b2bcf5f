"""What the pairs of closed Chinese Poker pay: bonuses, house rules, specials and surrender."""

from dataclasses import dataclass

import numpy as np

from scorepad.games.chinese import banker
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.rows import declarations
from scorepad.games.rows.comparing import MAX_PLAYERS, Hands, Pairs, RowOutcome, with_scoops
from scorepad.schemas.arrays import Array, Mask
from scorepad.schemas.deals import Deals
from scorepad.schemas.problems import Checker
from scorepad.schemas.rules import POINT_VALUE_PLACES
from scorepad.scoring.strength import CATEGORY_SHIFT, Category


@dataclass(frozen=True, eq=False)
class ChineseOutcome(RowOutcome):
    """The closed game adds home runs, and bets against a banker."""

    @property
    def home_runs(self) -> Mask:
        return self.pairs.grid.gather(_home_runs(self.batch, self.pairs))

    @property
    def pair_nets(self) -> Array:
        if not self.batch.seats.has("bet"):
            return super().pair_nets
        grid, first, second = self.pairs.grid, self.pairs.first, self.pairs.second
        value = grid.spread(banker.unit_values(self.batch))
        banks = grid.spread(self.batch.seats["banker"])
        return self.pair_units * np.where(banks[first], value[second], value[first])

    def overpaid(self) -> Array:
        """A unit that is wrongly recorded against a banker is worth its player's bet to both."""
        batch, at_unit = self.batch, super().overpaid()
        if not batch.seats.has("bet"):
            return at_unit
        unit = batch.seat_rule(lambda rules: rules.unit)
        above_unit = np.where(self.in_money, 0, banker.unit_values(batch) - unit)
        more = self.recorded_excess().astype(object) * above_unit * 10**POINT_VALUE_PLACES // 100
        return at_unit + banker.paid_by_the_banker(batch, more)


def row_values(rules: ChineseRules) -> Array:
    """What a won row pays, by row and category."""
    values = np.ones((3, len(Category)), np.int32)
    if rules.bonuses:
        values[0, Category.THREE_OF_A_KIND] = rules.front_trips
        values[1, Category.FULL_HOUSE] = rules.middle_full_house
        values[1:, Category.FOUR_OF_A_KIND] = rules.middle_quads, rules.back_quads
        values[1:, Category.STRAIGHT_FLUSH] = rules.middle_straight_flush, rules.back_straight_flush
    return values


def special_values(rules: ChineseRules) -> list[int]:
    """What each declaration collects, by its code."""
    paid = {special.code: rules.pays_for(special) for special in rules.ranked_specials}
    return [paid.get(code, 0) for code in range(len(declarations.NAMES))]


def special_ranks(rules: ChineseRules) -> list[int]:
    """By code: 1 for the lowest special, and 0 for what is no special."""
    ranks = {special.code: rank for rank, special in enumerate(rules.ranked_specials, 1)}
    return [ranks.get(code, 0) for code in range(len(declarations.NAMES))]


def pay(checker: Checker, hands: Hands, pairs: Pairs) -> ChineseOutcome:
    """What each pair pays, for rows that have been compared."""
    batch = checker.batch
    row_units = _row_units(batch, hands, pairs)
    units = _house_rules(batch, pairs, row_units.sum(axis=0, dtype=np.int32))
    if batch.seats["declared"].any():
        units = units + _declarations(batch, pairs)
    won = pairs.by_seat(units)
    net = banker.nets(checker, won)
    return ChineseOutcome(batch, won, won * 100, net, hands, pairs, row_units, units)


def _row_units(batch: Deals, hands: Hands, pairs: Pairs) -> Array:
    grid, first, second, signs = pairs.grid, pairs.first, pairs.second, pairs.signs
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
    """Apply `overall`, then `scoop`, then `home_run`."""
    if any(rules.overall for rules in batch.rules):
        overall = batch.rule(lambda rules: rules.overall, np.int32)
        units = units + overall * ahead(batch, pairs, units)
    units = with_scoops(batch, pairs, units)
    if any(rules.home_run for rules in batch.rules):
        runs = _home_runs(batch, pairs)
        units = np.where(runs[pairs.first] | runs[pairs.second], 2 * units, units)
    return units


def ahead(batch: Deals, pairs: Pairs, row_units: Array) -> Array:
    """1 where a pair's first player takes `overall`, and -1 where its second does."""
    by_rows = batch.rule(lambda rules: rules.overall_by == "rows")
    return np.sign(np.where(by_rows, pairs.signs.sum(axis=0, dtype=np.int8), row_units))


def _home_runs(batch: Deals, pairs: Pairs) -> Mask:
    scooped_all = pairs.by_place(pairs.scoops) == MAX_PLAYERS - 1
    return scooped_all & batch.rule(lambda rules: rules.home_run)


def _declarations(batch: Deals, pairs: Pairs) -> Array:
    """The units of the pairs in which a special or a surrender stands in for the rows."""
    grid, first, second = pairs.grid, pairs.first, pairs.second
    declared = grid.spread(batch.seats["declared"])
    values = np.array([special_values(rules) for rules in batch.rules], np.int32)
    value = values[batch.deals["rules"], declared]
    ranks = np.array([special_ranks(rules) for rules in batch.rules], np.int8)
    rank = ranks[batch.deals["rules"], declared]
    special = value[first] * (rank[first] > rank[second])
    special -= value[second] * (rank[first] < rank[second])
    gave_up = declared == declarations.SURRENDER
    price = batch.rule(lambda rules: rules.surrender, np.int32)
    surrender = price * gave_up[second] - price * gave_up[first]
    return np.where(gave_up[first] | gave_up[second], surrender, special) * pairs.settles
