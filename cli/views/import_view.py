"""What an import did, in words or as a table of one row."""

import pyarrow as pa

from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.cli.views.change_view import import_lines, tell_change
from scorepad.schemas import results
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.names import printable
from scorepad.store.importing import Imported


def tell_import(path: str, done: Imported, dry_run: bool, output: Output) -> None:
    lines = import_lines(path, done)
    if output.for_reading and output.path is None:
        tell_change(lines, dry_run)
        return
    terminal.complain(
        "Dry run, so nothing is stored." if dry_run else "\n".join(map(printable, lines))
    )
    schema = pa.schema(dict.fromkeys(done.counts, pa.int64()))
    try:
        output.table(results.from_rows(schema, [done.counts]))
    except (OSError, ScorepadError) as error:
        if dry_run:
            raise
        terminal.complain(f"The import is stored, but its counts could not be written: {error}")
