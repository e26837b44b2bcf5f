"""An audit for the terminal: the findings deal by deal, the summary, and the payments."""

from itertools import chain
from typing import Any

import click

from scorepad.analysis.audit import Audit
from scorepad.analysis.audit import summary as audit_summary
from scorepad.cli.inputs.files import LISTED_IN_FULL
from scorepad.cli.output.terminal import bold, dim, grid, paragraph, wrapped
from scorepad.schemas.errors import counted, listed
from scorepad.schemas.money import decimal_text, to_decimal
from scorepad.schemas.names import player_key, printable
from scorepad.schemas.notices import allowed_in_words

_FIRST_FEW = 20
_MOST_PLAYERS = 40


def findings(result: Audit, in_full: bool) -> list[str]:
    """Mismatches that house rules or a rake explain are left to the summary, which says so once."""
    shown = result.found if in_full else result.found.only(~result.explained())
    count = int(shown.starts().sum())
    most = count if in_full or count <= LISTED_IN_FULL else _FIRST_FEW
    lines = [line for _, rows in shown.first(most) for line in (*_finding(rows), "")]
    if count > most:
        lines += [f"... and {count - most:,} more. --all-problems or -o FILE.csv gives all.", ""]
    return lines


def _finding(rows: list[dict[str, Any]]) -> list[str]:
    first = rows[0]
    place = first["file"] + (f":{first['line']}" if first["line"] else "")
    place += f": deal {first['deal']}" if first["deal"] else ""
    what = first["kind"] + (f" ({first['cause']})" if first["cause"] else "")
    lines = [f"{bold(printable(place))}: {click.style(what, fg='yellow')}"]
    lines += wrapped(printable(first["detail"]), 78, "  ", "  ")
    if first["recorded"] is not None:
        cells = [
            [
                row["player"],
                dim("recorded"),
                decimal_text(row["recorded"], signed=True),
                dim("computed"),
                decimal_text(row["computed"], signed=True),
            ]
            for row in rows
        ]
        lines += grid(cells, [False, False, True, False, True], "  ")
    return lines


def summary(result: Audit, is_stored: bool) -> list[str]:
    """The counts, the causes, the money, and the options that would explain the rest."""
    lines = _opening(result)
    if causes := audit_summary.causes(result):
        rows = [[f"{cause.findings:,}", cause.kind, cause.words] for cause in causes]
        lines += ["", bold("Findings by cause"), *grid(rows, [True], "  ")]
    overpaid = {name: n for name, n in result.overpaid.items() if result.scope.has_player(name)}
    if overpaid:
        lines += ["", bold("In money, by the rules in force"), *_overpaid(overpaid)]
    return lines + _suggestions(result, is_stored)


def _opening(result: Audit) -> list[str]:
    said = [*audit_summary.remarks(result), *allowed_in_words(result.notices)]
    remarks = (paragraph(printable(remark)) for remark in said)
    return [bold(audit_summary.counts(result)), *chain(*remarks)]


def _overpaid(overpaid: dict[str, int]) -> list[str]:
    names = sorted(overpaid, key=lambda name: (-abs(overpaid[name]), player_key(name)))
    rows = [
        [
            name,
            "overpaid" if overpaid[name] > 0 else "underpaid",
            str(to_decimal(abs(overpaid[name]))),
        ]
        for name in sorted(names[:_MOST_PLAYERS], key=lambda name: -overpaid[name])
    ]
    lines = grid(rows, [False, False, True], "  ")
    if len(names) > _MOST_PLAYERS:
        lines.append(f"  ... and {len(names) - _MOST_PLAYERS:,} with less")
    return lines


def _suggestions(result: Audit, is_stored: bool) -> list[str]:
    lines = []
    for subject, seems, share, flags in audit_summary.suggestions(result):
        lines += ["", f"{bold(subject)} {seems}", f"{share} are right with: {bold(flags)}"]
    if lines and is_stored:
        lines += [
            "",
            "Stored deals keep their rules: give the rules to 'scorepad import --replace'.",
        ]
    return lines


def caveats(result: Audit, by: str, is_stored: bool) -> list[str]:
    """What to know before acting on the table by player or by payment."""
    lines = _opening(result)
    if by == "payment":
        lines += chain(*map(paragraph, audit_summary.payment_remarks(result)))
    if suggestions := _suggestions(result, is_stored):
        lines += [
            *suggestions,
            "",
            bold("Do not pay these amounts yet. They do not go by those options."),
        ]
    return lines


def corrected(result: Audit, path: str, deals: int, answers: list[str]) -> list[str]:
    """What the corrected file holds, and what it does not."""
    done, text = result.corrections, f"Wrote {counted(deals, 'deal')} to {path}."
    lacking = {
        "duplicate": len(done.duplicates),
        "unreadable deal": done.errors,
        "ledger": len(done.ledgers),
        "unread file": len(result.coverage.passed_over),
    }
    if what := listed(counted(count, noun) for noun, count in lacking.items() if count):
        text += f" It leaves out {what}."
    if len(done.breaches):
        text += f" It gives only the stakes of {counted(len(done.breaches), 'deal')} with a breach."
    if answers:
        text += f" It takes the deals as they stand despite {listed(answers)}."
    if result.house_rules or result.rakes:
        text += " Its results go by the rules in force, and not by the flags that are suggested."
    return paragraph(text)
