"""`scorepad import`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import Files
from scorepad.cli.inputs.history import Terminal
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.library.archive import Archive
from scorepad.library.arguments import database_path
from scorepad.library.database import ImportResult
from scorepad.library.scored_files import Refusal, ScoredFiles
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError, counted
from scorepad.schemas.names import printable


@options.command("import")
@options.files()
@click.option(
    "--replace",
    is_flag=True,
    help="Store corrections, and remove deals that you deleted from a file.",
)
@options.skip_bad
@options.dry_run
@options.database
@options.output
@options.reading
def command(
    files: tuple[str, ...], replace: bool, skip_bad: bool, dry_run: bool, **chosen: Any
) -> None:
    """Keep deals in the database.

    It is all or nothing, and importing the same deals again changes nothing.

    \b
    Example:
      scorepad import season/
      scorepad import friday.txt --replace
    """
    run, path = Files(files, chosen), database_path(chosen["db"])
    output = Output(chosen, [path, *run.inputs])
    output.expect(results.IMPORTED)
    database = Archive(path, listener=Terminal()).database
    run.options = run.options._replace(knows_both=database.knows_both)
    try:
        done = database.add(ScoredFiles(run.batches()), replace, skip_bad, dry_run)
    except Refusal as refusal:
        run.add_found(refusal.problems)
        run.finish(refusal.verdict)
    else:
        run.add_found(done.problems)
        _tell_import(path, done, dry_run, output)
        run.finish()


def _tell_import(path: str, done: ImportResult, dry_run: bool, output: Output) -> None:
    deals, paid = done.deals, done.payments
    lines = [f"Removed {what}" for what in deals.removed + paid.removed]
    lines += [f"Moved {what}" for what in deals.moved + paid.moved]
    if output.for_reading and output.path is None:
        terminal.say_change([*lines, *_counts_in_words(path, done)], dry_run)
        return
    for line in ["Dry run, so nothing is stored.", *lines] if dry_run else lines:
        terminal.complain(printable(line))
    try:
        output.table(results.from_rows(results.IMPORTED, [done.counts]))
    except (OSError, ScorepadError) as error:
        if dry_run:
            raise
        terminal.complain(f"The import is stored, but its counts could not be written: {error}")


def _counts_in_words(path: str, done: ImportResult) -> list[str]:
    deals, paid = done.deals, done.payments
    lines = [
        f"{path}: {counted(deals.added, 'deal')} added, {deals.unchanged:,} unchanged, "
        f"{deals.replaced:,} replaced, {len(deals.removed):,} removed."
    ]
    if paid.count or paid.unchanged:
        counts = (
            f"{paid.added:,} added, {paid.unchanged:,} unchanged, {len(paid.removed):,} removed"
        )
        lines.append(f"Payments: {counts}.")
    return lines
