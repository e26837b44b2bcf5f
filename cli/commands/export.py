"""`scorepad export`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.output.files import SUFFIXES_FOR_DEALS
from scorepad.output.formats import FORMATS
from scorepad.schemas.errors import counted


@click.command("export")
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="FILE",
    help="Write to a file; .txt gives a notebook.",
)
@click.option(
    "--format",
    type=click.Choice(["notebook", *FORMATS]),
    help="Default: from the file's extension, else notebook.",
)
@options.force
@options.database
def command(**chosen: Any) -> None:
    """Write out every stored deal, so that import can read it back.

    \b
    Example:
      scorepad export -o backup.txt
      scorepad export -o deals.parquet
    """
    asked = Request((), chosen)
    output = Output(chosen, asked.inputs, SUFFIXES_FOR_DEALS, of_deals=True)
    backup = asked.archive.database.backup()
    with output.stream(backup.merges) as stream:
        backup.write(stream, output.format)
    if output.path:
        terminal.complain(f"Wrote {counted(backup.deals, 'deal')} to {output.path}.")
