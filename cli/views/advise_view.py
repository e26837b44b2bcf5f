"""Advice on a hand, as a table with remarks."""

from collections.abc import Iterator, Mapping
from typing import Any

from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.games.chinese.rules import NAME, ChineseRules
from scorepad.games.chinese.strategy.advice import Advice, advise
from scorepad.games.chinese.strategy.values import UNIT
from scorepad.games.rule_sets import overrides
from scorepad.schemas import results
from scorepad.schemas.cards import ROWS, SUITLESS, cards_text
from scorepad.schemas.rules import UNSET
from scorepad.scoring.luck import in_units

_OTHER_GAME = "warning: advice is for closed Chinese Poker, so another game's rules are not used"


def write_advice(text: str, count: int, chosen: Mapping[str, Any]) -> None:
    output, rules = Output(chosen, chosen["rules"]), ChineseRules()
    for layer in overrides(chosen["rules"], chosen["settings"]):
        if layer.touches(NAME):
            rules = rules.changed(layer.values)
        else:
            terminal.complain(_OTHER_GAME, "yellow")
    advice = advise(text, rules, count)
    best, given = advice.arrangements[0].value, advice.given
    special = f"may declare {advice.specials[0].name}" if advice.specials else None
    rows = [
        dict(
            zip(
                ROWS,
                map(terminal.cards if output.for_reading else cards_text, arrangement.rows),
                strict=True,
            )
        )
        | {
            "expected": in_units(arrangement.value),
            "gives_away": in_units(best - arrangement.value),
            "note": "yours" if given and given.strengths == arrangement.strengths else None,
        }
        for arrangement in advice.arrangements
    ]
    remarks = list(_remarks(advice, rules))
    if output.for_reading:
        header = [terminal.bold(name) for name in (*ROWS, "expected", "gives_away")]
        cells = [
            [*header, ""],
            *(
                [str(cell or "") if name == "note" else str(cell) for name, cell in row.items()]
                for row in rows
            ),
        ]
        lines = terminal.grid(cells, [False, False, False, True, True])
        units = terminal.dim("Expected units are against each opponent.")
        output.lines([*lines, "", *remarks, units])
    else:
        rows[0]["note"] = "; ".join(str(n) for n in (rows[0]["note"], special) if n) or None
        output.table(results.from_rows(results.ADVICE, rows))
        for remark in remarks:
            terminal.complain(remark)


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
