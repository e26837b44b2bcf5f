"""How to set 13 cards, and what a given arrangement gives away."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.games.advice import Position, in_reading_order, on_your_setting
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import (
    UNIT,
    arrangement_values,
    good_arrangements,
    values_under,
)
from scorepad.games.rows.comparing import is_legal, row_strengths
from scorepad.games.rows.declarations import SPECIALS, Special
from scorepad.games.rows.explain import foul_words
from scorepad.games.rows.reading import read_one_hand
from scorepad.schemas import results
from scorepad.schemas.arrays import Array, Words
from scorepad.schemas.cards import ROW_SLICES, ROWS, SUITLESS, cards_text
from scorepad.schemas.deals import DEALS, SEATS, Deals
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.frame import Frame
from scorepad.schemas.problems import Checker
from scorepad.schemas.remarks import with_remarks
from scorepad.schemas.rules import UNSET
from scorepad.scoring.deck import check_deck
from scorepad.scoring.luck import in_units


class Arrangement(NamedTuple):
    """Thirteen cards, front first, and the millionths of a unit that they expect to win."""

    value: int
    cards: Array

    @property
    def rows(self) -> list[list[int]]:
        return [in_reading_order(self.cards[row]) for row in ROW_SLICES]

    @property
    def strengths(self) -> list[int]:
        return row_strengths(self.cards[None])[:, 0].tolist()

    def __str__(self) -> str:
        return " / ".join(map(cards_text, self.rows))


def best_few(cards: Array, rules: ChineseRules, count: int) -> list[Arrangement]:
    """The `count` best arrangements of 13 cards, best first."""
    found = good_arrangements(
        np.sort(cards), values_under(rules), rules.allows_equal_rows, count, rules.wheel_is_second
    )
    return [Arrangement(*each) for each in found]


def specials_held(cards: Array, among: Sequence[Special]) -> list[Special]:
    """Those of some specials that 13 cards bear out, last first."""
    return [special for special in reversed(among) if special.holds(cards[None])[0]]


def advice_table(position: Position, rules: ChineseRules, count: int) -> pa.Table:
    """The `count` best settings of a hand."""
    if position.board or position.dead:
        cause = "closed Chinese Poker has no board and no dead cards"
        raise InvalidValue(cause, "for Open Face, add --set game=open-face")
    cards, is_set = read_one_hand(position.cards, rules.notation)
    seat = Frame(SEATS, 1, player=Words.constant("the player", 1), cards=cards[None])
    check_deck(checker := Checker(Deals(Frame(DEALS, 1, size=np.ones(1)), seat)), cards[None])
    for problem in checker.problems:
        raise InvalidValue(problem.cause, problem.fix)

    found, specials = best_few(cards, rules, count), specials_held(cards, rules.ranked_specials)
    best, rows = found[0].value, []
    for each in found:
        notes = ["yours"] if is_set and each.strengths == Arrangement(0, cards).strengths else []
        if specials and each is found[0]:
            notes.append(f"may declare {specials[0].name}")
        row = {"expected": in_units(each.value), "gives_away": in_units(best - each.value)}
        texts = dict(zip(ROWS, map(cards_text, each.rows), strict=True))
        rows.append({**row, **texts, "note": "; ".join(notes) or None})
    remarks = [_on_the_given_setting(cards, rules, best)] if is_set else []
    remarks += _remarks(cards, rules, best)
    return with_remarks(results.from_rows(results.ADVICE, rows), remarks)


def _on_the_given_setting(cards: Array, rules: ChineseRules, best: int) -> str:
    front, middle, back = strengths = row_strengths(cards[None], rules.wheel_is_second)
    legal = is_legal(front, middle, back, rules.allows_equal_rows)
    value = int(
        arrangement_values(values_under(rules), strengths * legal, rules.wheel_is_second)[0]
    )
    foul = "" if legal[0] else f"fouls, as {foul_words(strengths[:, 0], rules.allows_equal_rows)}"
    return on_your_setting(in_units(value), in_units(best - value), foul)


def _remarks(cards: Array, rules: ChineseRules, best: int) -> Iterator[str]:
    for special in specials_held(cards, rules.ranked_specials):
        units = rules.pays_for(special)
        is_best = units * UNIT > best
        verdict = "more than any setting" if is_best else "but the best setting expects more"
        agreed = "" if rules.specials else " where specials are agreed"
        yield f"You could declare {special.name}{agreed}: {units} units, {verdict}."
    for special in specials_held(cards, SPECIALS):
        if rules.pays_for(special) == UNSET:
            yield f"Some tables pay for {special.name}, which this is. Here {special.key} is off."
    if rules.surrender != UNSET and -rules.surrender * UNIT > best:
        yield f"A surrender costs {rules.surrender}, less than any setting expects to lose."
    if (cards >= SUITLESS).any():
        yield "Some cards have no suit, so a flush may have been missed."
    if rules.pays_across_rows:
        yield "The values leave out overall, scoop and home_run."
    if rules.banker_ties:
        yield "The values leave out banker_ties."
