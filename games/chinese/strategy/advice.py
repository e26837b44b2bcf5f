"""How to set 13 cards, and what a given arrangement gives away."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from scorepad.games.advice import Position, in_reading_order
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import good_arrangements
from scorepad.games.chinese.strategy.values import UNIT, arrangement_values, values_under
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


class Advice(NamedTuple):
    """The best ways to play a hand, and how the given one compares."""

    arrangements: list[Arrangement]
    specials: list[Special]
    """Those that the cards bear out and that have a value, highest first."""
    given: Arrangement | None
    foul: str | None
    """Why the given arrangement fouls."""
    unpaid_specials: list[Special]
    """Those that the cards bear out and that are off."""


def best_few(cards: Array, rules: ChineseRules, count: int) -> list[Arrangement]:
    """The `count` best arrangements of 13 cards, best first."""
    found = good_arrangements(
        np.sort(cards), values_under(rules), rules.allows_equal_rows, count, rules.wheel_is_second
    )
    return [Arrangement(*each) for each in found]


def advise(text: str, rules: ChineseRules, count: int) -> Advice:
    """Read a hand as it is typed, and find the `count` best ways to set it."""
    cards, is_set = read_one_hand(text, rules.notation)
    seat = Frame(SEATS, 1, player=Words.constant("the player", 1), cards=cards[None])
    check_deck(checker := Checker(Deals(Frame(DEALS, 1, size=np.ones(1)), seat)), cards[None])
    for problem in checker.problems:
        raise InvalidValue(problem.cause, problem.fix)
    given = foul = None
    if is_set:
        front, middle, back = strengths = row_strengths(cards[None], rules.wheel_is_second)
        equal_rows = rules.allows_equal_rows
        legal = is_legal(front, middle, back, equal_rows)
        value = arrangement_values(values_under(rules), strengths * legal, rules.wheel_is_second)
        given = Arrangement(int(value[0]), cards)
        foul = None if legal[0] else foul_words(strengths[:, 0], equal_rows)
    held = [special for special in reversed(SPECIALS) if special.holds(cards[None])[0]]
    paid = [special for special in reversed(rules.ranked_specials) if special in held]
    unpaid = [special for special in held if special not in paid]
    return Advice(best_few(cards, rules, count), paid, given, foul, unpaid)


def advice_table(position: Position, rules: ChineseRules, count: int) -> pa.Table:
    """The `count` best settings of a hand."""
    if position.board or position.dead:
        cause = "closed Chinese Poker has no board and no dead cards"
        raise InvalidValue(cause, "for Open Face, add --set game=open-face")
    advice = advise(position.cards, rules, count)
    best, rows = advice.arrangements[0].value, []
    for place, arrangement in enumerate(advice.arrangements):
        notes = []
        if advice.given and advice.given.strengths == arrangement.strengths:
            notes.append("yours")
        if place == 0 and advice.specials:
            notes.append(f"may declare {advice.specials[0].name}")
        rows.append(
            {
                **dict(zip(ROWS, map(cards_text, arrangement.rows), strict=True)),
                "expected": in_units(arrangement.value),
                "gives_away": in_units(best - arrangement.value),
                "note": "; ".join(notes) or None,
            }
        )
    return with_remarks(results.from_rows(results.ADVICE, rows), _remarks(advice, rules))


def _remarks(advice: Advice, rules: ChineseRules) -> Iterator[str]:
    best = advice.arrangements[0].value
    if advice.given:
        lost = in_units(best - advice.given.value)
        verdict = f"gives away {lost} units" if lost else "is the best, and gives away nothing"
        foul = f" fouls, as {advice.foul}. It" if advice.foul else ""
        yield f"Your setting{foul} expects {in_units(advice.given.value)} and {verdict}."
    for special in advice.specials:
        units = rules.pays_for(special)
        verdict = (
            "more than any setting" if units * UNIT > best else "but the best setting expects more"
        )
        agreed = "" if rules.specials else " where specials are agreed"
        yield f"You could declare {special.name}{agreed}: {units} units, {verdict}."
    for special in advice.unpaid_specials:
        yield f"Some tables pay for {special.name}, which this is. Here {special.key} is off."
    if rules.surrender != UNSET and -rules.surrender * UNIT > best:
        yield f"A surrender costs {rules.surrender}, less than any setting expects to lose."
    if (advice.arrangements[0].cards >= SUITLESS).any():
        yield "Some cards have no suit, so a flush may have been missed."
    if rules.pays_across_rows:
        yield "The values leave out overall, scoop and home_run."
    if rules.banker_ties:
        yield "The values leave out banker_ties."
