"""`scorepad record`"""

import click


@click.command("record")
@click.argument("file", type=click.Path(readable=False))
def command(file: str) -> None:
    """Take down a night at the table, checking each hand.

    FILE is a notebook, which is saved after every deal. If it exists, the night goes on from it.
    Type help at a prompt to see what may be typed.

    \b
    Example:
      scorepad record friday.txt
    """
    from scorepad.cli.recording.run import record

    record(file)
