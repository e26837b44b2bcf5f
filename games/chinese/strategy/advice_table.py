"""Advice on a hand, as a table with remarks."""

import warnings
from collections.abc import Iterable, Iterator

import pyarrow as pa

from scorepad.games.chinese.rules import NAME, ChineseRules
from scorepad.games.chinese.strategy.advice import Advice, advise
from scorepad.games.chinese.strategy.values import UNIT
from scorepad.schemas import results
from scorepad.schemas.cards import ROWS, SUITLESS, cards_text
from scorepad.schemas.errors import ScorepadWarning
from scorepad.schemas.remarks import with_remarks
from scorepad.schemas.rules import UNSET, RuleSet
from scorepad.scoring.luck import in_units

_OTHER_GAME = "advice is for closed Chinese Poker, so another game's rules are not used"


def advice_table(text: str, count: int, overrides: Iterable[RuleSet]) -> pa.Table:
    """The best few settings of a hand, under the default rules with `overrides` laid over them."""
    rules = ChineseRules()
    for layer in overrides:
        if layer.touches(NAME):
            rules = rules.changed(layer.values)
        else:
            warnings.warn(_OTHER_GAME, ScorepadWarning, stacklevel=3)
    advice = advise(text, rules, count)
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
