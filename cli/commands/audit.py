"""`scorepad audit`"""

import os
from collections.abc import Mapping
from typing import Any

import click

from scorepad.analysis.audit.auditor import NO_FINDINGS, is_told_by_audit, read_terms
from scorepad.analysis.audit.result import Audit
from scorepad.cli.commands.settle import write_payments
from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.cli.views import audit_view
from scorepad.output.files import SUFFIXES, SUFFIXES_FOR_DEALS, SUFFIXES_FOR_PAGES
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError

_TABLES = {"finding": results.AUDIT, "player": results.AUDIT_PLAYERS, "payment": results.SETTLEMENT}
_NOTHING_TO_PAY = "There is nothing to pay for what was checked."
_IN_DOUBT = "No payments while a doubt is open: 'scorepad audit' lists them."


@options.command("audit")
@options.files(required=False)
@options.by(*_TABLES)
@click.option("--strict", is_flag=True, help="Also report whatever could not be checked.")
@click.option("--tolerance", metavar="AMOUNT", help="Forgive a result off by this much or less.")
@options.repeatable(
    "--accepted", "FILE", "Hide the findings listed in this file.", type=options.PATH
)
@click.option(
    "--corrected", type=options.PATH, metavar="FILE", help="Write the deals with the right results."
)
@options.question
def command(files: tuple[str, ...], **chosen: Any) -> None:
    """Check recorded results, cards and betting.

    Each mismatch comes with its likely cause. The exit status is 1 if anything was found.
    Without FILE it reads the database. -o FILE.html writes a page.

    \b
    Example:
      scorepad audit ledger.csv
      scorepad audit results/ --column Payout=result -o findings.csv
      scorepad audit --since 2026-03-01 --accepted findings.csv --by payment
    """
    asked = Request(files, chosen | {"allow": (*chosen["allow"], *NO_FINDINGS)}, is_told_by_audit)
    inputs = [*asked.inputs, *chosen["accepted"]]
    output = Output(chosen, inputs, SUFFIXES | SUFFIXES_FOR_PAGES)
    output.expect(_TABLES[chosen["by"]])
    corrected = _corrected_output(chosen, inputs, output)
    terms = read_terms(chosen["strict"], chosen["tolerance"] or "0", chosen["accepted"])
    with asked.answering():
        needs_the_deals = corrected is not None or output.format == "html"
        result, batches = asked.archive.audit(asked.filters, terms, keep=needs_the_deals)
        if output.format == "html":
            # Only a page needs Jinja.
            from scorepad.report.audit_page import render

            output.text(render(result, batches, asked.filters, inputs))
            terminal.say("\n".join(audit_view.summary(result, "finding", not files)), err=True)
        else:
            _write(result, output, chosen, is_stored=not files)
        if corrected:
            backup = asked.archive.database.corrected(result, batches)
            with corrected.stream(backup.merges) as stream:
                answers = backup.write(stream, corrected.format)
            lines = audit_view.corrected(result, chosen["corrected"], backup.deals, answers)
            terminal.complain("\n".join(lines))
    if len(result.findings.table) or result.coverage.is_empty:
        raise click.exceptions.Exit(1)


def _corrected_output(
    chosen: Mapping[str, Any], inputs: list[str], output: Output
) -> Output | None:
    if (path := chosen["corrected"]) is None:
        return None
    if path == "-" or (output.path and os.path.realpath(output.path) == os.path.realpath(path)):
        raise ScorepadError(f"--corrected {path}: the findings go there; name a file of its own")
    own = {"output": path, "force": chosen["force"]}
    return Output(own, inputs, SUFFIXES_FOR_DEALS, "--corrected")


def _write(result: Audit, output: Output, chosen: Mapping[str, Any], is_stored: bool) -> None:
    by, summary = chosen["by"], audit_view.summary(result, chosen["by"], is_stored)
    if by == "finding" and output.for_reading:
        in_full = chosen["all_problems"] or output.path is not None
        output.lines(audit_view.findings(result, in_full) + summary)
    elif by == "payment":
        write_payments(result.table(by), output, _IN_DOUBT if result.doubts else _NOTHING_TO_PAY)
    else:
        output.table(result.table(by))
    if output.path or not output.for_reading or by != "finding":
        terminal.say("\n".join(summary), err=True)
