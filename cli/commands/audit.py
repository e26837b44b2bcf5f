"""`scorepad audit`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("audit")
@options.files()
@options.output
@options.reading
def command(files: tuple[str, ...], **chosen: Any) -> None:
    """Check recorded results, cards and betting.

    Each mismatch comes with its likely cause. The exit status is 1 if anything was found.

    \b
    Example:
      scorepad audit ledger.csv
      scorepad audit results/ --column Payout=result -o findings.csv
    """
    from scorepad.analysis.audit import audit, is_finding
    from scorepad.cli.inputs.files import Files
    from scorepad.cli.output import terminal
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views import audit_view

    run = Files(files, chosen)
    output = Output(chosen, run.inputs)
    result = audit(run.batches(told=is_finding))
    summary = audit_view.summary(result)
    if output.for_reading:
        in_full = chosen["all_problems"] or output.path is not None
        output.lines(audit_view.findings(result, in_full) + summary)
    else:
        output.table(result.findings)
    if output.path or not output.for_reading:
        terminal.say("\n".join(summary), err=True)
    run.finish(found=len(result.findings) > 0)
