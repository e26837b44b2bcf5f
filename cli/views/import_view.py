"""What an import did, in words or as a table of one row."""

from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.cli.views.change_view import tell_change
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError, counted
from scorepad.schemas.names import printable
from scorepad.store.importing import ImportResult


def tell_import(path: str, done: ImportResult, dry_run: bool, output: Output) -> None:
    deals, paid = done.deals, done.payments
    lines = [f"Removed {what}" for what in deals.removed + paid.removed]
    lines += [f"Moved {what}" for what in deals.moved + paid.moved]
    if output.for_reading and output.path is None:
        tell_change([*lines, *_counts_in_words(path, done)], dry_run)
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
