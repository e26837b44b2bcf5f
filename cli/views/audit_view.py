"""An audit for the terminal: the findings deal by deal, the summary, and the payments."""

import click

from scorepad.analysis.audit import summary as audit_summary
from scorepad.analysis.audit.findings import Row
from scorepad.analysis.audit.result import Audit
from scorepad.cli.inputs.files import LISTED_IN_FULL
from scorepad.cli.output.terminal import bold, dim, grid, paragraph, wrapped
from scorepad.schemas.errors import counted, listed
from scorepad.schemas.money import decimal_text, to_decimal
from scorepad.schemas.names import player_key, printable

_FIRST_FEW = 20
_MOST_PLAYERS = 40
_STORED = "Stored deals keep their rules: give the rules to 'scorepad import --replace'."


def findings(result: Audit, in_full: bool) -> list[str]:
    """Mismatches that house rules or a rake explain are left to the summary, which says so once."""
    shown = result.findings if in_full else result.unexplained()
    count = shown.total()
    most = count if in_full or count <= LISTED_IN_FULL else _FIRST_FEW
    lines = [line for _, rows in shown.first(most) for line in (*_finding(rows), "")]
    if count > most:
        lines += [f"... and {count - most:,} more. --all-problems or -o FILE.csv gives all.", ""]
    return lines


def _finding(rows: list[Row]) -> list[str]:
    first = rows[0]
    place = first["file"] + (f":{first['line']}" if first["line"] else "")
    place += f": deal {first['deal']}" if first["deal"] else ""
    what = first["kind"] + (f" ({first['cause']})" if first["cause"] else "")
    lines = [f"{bold(printable(place))}: {click.style(what, fg='yellow')}"]
    lines += wrapped(printable(first["detail"]), 78, "  ", "  ")
    if first["recorded"] is not None:
        cells = [
            [row["player"], *_amount(row, "recorded"), *_amount(row, "computed")] for row in rows
        ]
        lines += grid(cells, [False, False, True, False, True], "  ")
    return lines


def _amount(row: Row, column: str) -> tuple[str, str]:
    return dim(column), decimal_text(row[column], signed=True)


def summary(result: Audit, by: str, is_stored: bool) -> list[str]:
    """The counts and caveats, and the options that would explain many mismatches.

    The findings get their causes and their money too. The other tables are that money.
    """
    lines = [bold(audit_summary.counts(result))]
    for caveat in audit_summary.caveats(result, by):
        lines += paragraph(printable(caveat))
    if by == "finding":
        lines += _causes(result) + _overpaid(result)
    for subject, seems, share, flags in audit_summary.suggestions(result):
        lines += ["", f"{bold(subject)} {seems}", f"{share} are right with: {bold(flags)}"]
    if result.hints and is_stored:
        lines += ["", _STORED]
    if result.hints and by != "finding":
        lines += ["", bold("Do not pay these amounts yet. They do not go by those options.")]
    return lines


def _causes(result: Audit) -> list[str]:
    rows = [[f"{count:,}", kind, words] for count, kind, words in audit_summary.causes(result)]
    return ["", bold("Findings by cause"), *grid(rows, [True], "  ")] if rows else []


def _overpaid(result: Audit) -> list[str]:
    cents = {name: n for name, n in result.overpaid.items() if result.scope.has_player(name)}
    names = sorted(cents, key=lambda name: (-abs(cents[name]), player_key(name)))
    rows = [
        [name, "overpaid" if cents[name] > 0 else "underpaid", str(to_decimal(abs(cents[name])))]
        for name in sorted(names[:_MOST_PLAYERS], key=lambda name: -cents[name])
    ]
    lines = ["", bold("In money, by the rules in force"), *grid(rows, [False, False, True], "  ")]
    if len(names) > _MOST_PLAYERS:
        lines.append(f"  ... and {len(names) - _MOST_PLAYERS:,} with less")
    return lines if names else []


def corrected(result: Audit, path: str, deals: int, answers: list[str]) -> list[str]:
    """What the corrected file holds, and what it does not."""
    text = f"Wrote {counted(deals, 'deal')} to {path}."
    lacking = {
        "duplicate": len(result.everything.deals_with("duplicate")),
        "unreadable deal": len(result.everything.deals_with("error")),
        "ledger": len(result.ledgers),
        "unread file": len(result.coverage.passed_over),
    }
    if what := listed(counted(count, noun) for noun, count in lacking.items() if count):
        text += f" It leaves out {what}."
    if breaches := len(result.breaches()):
        text += f" It gives only the stakes of {counted(breaches, 'deal')} with a breach."
    if answers:
        text += f" It takes the deals as they stand despite {listed(answers)}."
    if result.hints:
        text += " Its results go by the rules in force, and not by the flags that are suggested."
    return paragraph(text)
