"""`scorepad audit`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@options.command("audit")
@options.files(required=False)
@click.option(
    "--by",
    type=click.Choice(["finding", "player", "payment"]),
    default="finding",
    show_default=True,
    help="What each row is.",
)
@click.option("--strict", is_flag=True, help="Also report whatever could not be checked.")
@click.option("--tolerance", metavar="AMOUNT", help="Forgive a result off by this much or less.")
@click.option(
    "--accepted",
    multiple=True,
    type=options.PATH,
    metavar="FILE",
    help="Hide the findings listed in this file. Repeatable.",
)
@click.option(
    "--corrected", type=options.PATH, metavar="FILE", help="Write the deals with the right results."
)
@options.filters
@options.database
@options.output
@options.reading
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
    from scorepad.cli.views.audit_run import run_audit

    run_audit(files, chosen)
