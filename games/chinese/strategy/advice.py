"""How to set 13 cards, and what a given arrangement gives away."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from scorepad.games.advice import Position, check_distinct, on_your_setting
from scorepad.games.chinese.rules import ChineseRules
from scorepad.games.chinese.strategy.search import Arrangement, arrangement_values, best_few
from scorepad.games.rows.comparing import is_legal, row_strengths
from scorepad.games.rows.declarations import SPECIALS, Special
from scorepad.games.rows.explain import foul_words
from scorepad.games.rows.reading import read_one_hand
from scorepad.schemas import results
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import ROWS, SUITLESS, cards_text
from scorepad.schemas.errors import InvalidValue
from scorepad.schemas.remarks import with_remarks
from scorepad.schemas.rules import UNSET
from scorepad.scoring.luck import MILLION, in_units


def specials_held(cards: Array, among: Sequence[Special]) -> list[Special]:
    """Those of some specials that 13 cards bear out, last first."""
    return [special for special in reversed(among) if special.holds(cards[None])[0]]


def advice_table(position: Position, rules: ChineseRules, count: int) -> pa.Table:
    """The `count` best settings of a hand."""
    if position.board or position.dead:
        cause = "closed Chinese Poker has no board and no dead cards"
        raise InvalidValue(cause, "for Open Face, add --set game=open-face")
    cards, is_set = read_one_hand(position.cards, rules.notation)
    check_distinct(cards.tolist())

    found, specials = best_few(cards, rules, count), specials_held(cards, rules.ranked_specials)
    best, yours = found[0].value, Arrangement(0, cards).strengths if is_set else None
    rows = []
    for place, setting in enumerate(found):
        notes = ["yours"] if setting.strengths == yours else []
        if specials and place == 0:
            notes.append(f"may declare {specials[0].name}")
        row = {"expected": in_units(setting.value), "gives_away": in_units(best - setting.value)}
        texts = dict(zip(ROWS, map(cards_text, setting.rows), strict=True))
        rows.append({**row, **texts, "note": "; ".join(notes) or None})
    remarks = [_on_the_given_setting(cards, rules, best)] if is_set else []
    remarks += _remarks(cards, rules, best)
    return with_remarks(results.from_rows(results.ADVICE, rows), remarks)


def _on_the_given_setting(cards: Array, rules: ChineseRules, best: int) -> str:
    front, middle, back = strengths = row_strengths(cards[None], rules.wheel_is_second)
    legal = is_legal(front, middle, back, rules.allows_equal_rows)
    value = int(arrangement_values(strengths * legal, rules)[0])
    foul = "" if legal[0] else f"fouls, as {foul_words(strengths[:, 0], rules.allows_equal_rows)}"
    return on_your_setting(in_units(value), in_units(best - value), foul)


def _remarks(cards: Array, rules: ChineseRules, best: int) -> Iterator[str]:
    for special in specials_held(cards, rules.ranked_specials):
        units = rules.pays_for(special)
        is_best = units * MILLION > best
        verdict = "more than any setting" if is_best else "but the best setting expects more"
        agreed = "" if rules.specials else " where specials are agreed"
        yield f"You could declare {special.name}{agreed}: {units} units, {verdict}."
    for special in specials_held(cards, SPECIALS):
        if rules.pays_for(special) == UNSET:
            yield f"Some tables pay for {special.name}, which this is. Here {special.key} is off."
    if rules.surrender != UNSET and -rules.surrender * MILLION > best:
        yield f"A surrender costs {rules.surrender}, less than any setting expects to lose."
    if (cards >= SUITLESS).any():
        yield "Some cards have no suit, so a flush may have been missed."
    if rules.pays_across_rows:
        yield "The values leave out overall, scoop and home_run."
    if rules.banker_ties:
        yield "The values leave out banker_ties."
