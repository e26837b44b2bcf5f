"""`scorepad export`"""

from typing import Any

import click

from scorepad.cli.inputs import options

_FORMATS = ("notebook", "csv", "json", "jsonl", "parquet", "xlsx")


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
    type=click.Choice(_FORMATS),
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
    from scorepad.cli.inputs.history import Request
    from scorepad.cli.output import terminal
    from scorepad.cli.output.destination import SUFFIXES, Output
    from scorepad.cli.views.export_view import merges_in, write_deals
    from scorepad.schemas.errors import counted

    asked = Request((), chosen)
    output = Output(chosen, asked.inputs, SUFFIXES | {".txt": "notebook"}, of_deals=True)
    output.merges = merges_in(asked.archive)
    deals = write_deals(asked.archive, output).deals
    if output.path:
        terminal.complain(f"Wrote {counted(deals, 'deal')} to {output.path}.")
