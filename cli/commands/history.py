"""The commands that keep a history: import, export, pay, remove, merge, undo and log."""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import Files, given_options
from scorepad.cli.inputs.history import Request, Terminal
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.library.archive import Archive
from scorepad.library.arguments import database_path
from scorepad.library.database import ImportResult
from scorepad.library.scored_files import Refusal, ScoredFiles
from scorepad.output.files import SUFFIXES_FOR_DEALS
from scorepad.output.formats import FORMATS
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
@options.change
@options.output
@options.reading
def import_(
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
        run.refuse(refusal)
    run.add_found(done.problems)
    _tell_import(path, done, dry_run, output)
    run.finish()


def _tell_import(path: str, done: ImportResult, dry_run: bool, output: Output) -> None:
    deals, paid = done.deals, done.payments
    lines = [f"Removed {what}" for what in deals.removed + paid.removed]
    lines += [f"Moved {what}" for what in deals.moved + paid.moved]
    if output.for_reading and output.path is None:
        _say_change([*lines, *_counts_in_words(path, done)], dry_run)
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
        counts = f"{paid.added:,} added, {paid.unchanged:,} unchanged"
        lines.append(f"Payments: {counts}, {len(paid.removed):,} removed.")
    return lines


@click.command("export")
@options.output_file(metavar="FILE", help="Write to a file; .txt gives a notebook.")
@click.option(
    "--format",
    type=click.Choice(["notebook", *FORMATS]),
    help="Default: from the file's extension, else notebook.",
)
@options.force
@options.database
def export(**chosen: Any) -> None:
    """Write out every stored deal, so that import can read it back.

    \b
    Example:
      scorepad export -o backup.txt
      scorepad export -o deals.parquet
    """
    asked = Request((), chosen)
    output = Output(chosen, asked.inputs, SUFFIXES_FOR_DEALS)
    backup = asked.archive.database.backup()
    with output.stream(backup.merges) as stream:
        backup.write(stream, output.format)
    if output.path:
        terminal.complain(f"Wrote {counted(backup.deals, 'deal')} to {output.path}.")


@click.command("pay")
@click.argument("payer")
@click.argument("payee")
@click.argument("amount")
@click.option("--date", metavar="DATE", help="When it was paid. Default: today.")
@click.option("--session", metavar="NAME", help="The night that it is for, whose date it takes.")
@click.option("--game", metavar="GAME", help="The game that it is for.")
@options.allow
@options.change
def pay(payer: str, payee: str, amount: str, dry_run: bool, **chosen: Any) -> None:
    """Store a payment, so that settle takes it off the debt.

    Each call stores a new payment, unless it may be one that a file gave. With --session, add
    --date if several sessions have that name.

    \b
    Example:
      scorepad pay Bob Ann 12.50
      scorepad pay Bob Ann 5 --date 2026-03-09
    """
    occasion = given_options(chosen, ("date", "session", "game", "allow"))
    with Request((), chosen).answering() as history:
        done = history.pay(payer, payee, amount, dry_run=dry_run, **occasion)
        _say_change([done], dry_run)


@click.command("remove")
@click.argument("session")
@click.option(
    "--date", metavar="DATE", help="The session's date, or none, if several have that name."
)
@options.change
def remove(session: str, date: str | None, dry_run: bool, **chosen: Any) -> None:
    """Take a session out of the database.

    Its deals and its payments go. 'scorepad undo' brings them back.

    \b
    Example:
      scorepad remove "Friday at Ann's" --date 2026-03-06
    """
    with Request((), chosen).answering() as history:
        _say_change([history.remove(session, date=date, dry_run=dry_run)], dry_run)


@click.command("merge")
@click.argument("wrong")
@click.argument("right")
@options.change
def merge(wrong: str, right: str, dry_run: bool, **chosen: Any) -> None:
    """Make two spellings one player.

    All of WRONG's deals and payments become RIGHT's, in later imports too. If RIGHT is a new
    name, the player is renamed.

    \b
    Example:
      scorepad merge Anne Ann
    """
    with Request((), chosen).answering() as history:
        _say_change([history.merge(wrong, right, dry_run=dry_run)], dry_run)


@click.command("undo")
@options.change
def undo(dry_run: bool, **chosen: Any) -> None:
    """Take back the last import, pay, merge or remove.

    Run it again to take back the one before. 'scorepad log' lists them.

    \b
    Example:
      scorepad undo --dry-run
      scorepad undo
    """
    with Request((), chosen).answering() as history:
        _say_change(history.undo(dry_run=dry_run).split("\n", 1), dry_run)


@click.command("log")
@options.database
@options.output
def log(**chosen: Any) -> None:
    """List the changes that undo can take back.

    The latest comes first.

    \b
    Example:
      scorepad log
      scorepad log -o changes.csv
    """
    asked = Request((), chosen)
    output = Output(chosen, asked.inputs)
    with asked.answering() as history:
        changes = history.log()
        if output.for_reading and not len(changes):
            output.lines(["There is no change to take back."])
        else:
            output.table(changes)


def _say_change(lines: list[str], dry_run: bool) -> None:
    """Say what was done to the database, or what would have been."""
    if dry_run:
        lines = ["Dry run, so nothing is stored. Without --dry-run:", *lines]
    terminal.say("\n".join(map(printable, lines)))
