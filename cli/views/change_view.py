"""What a command that changes the database says that it did."""

from collections.abc import Sequence

from scorepad.cli.output import terminal
from scorepad.schemas.names import printable


def tell_change(lines: Sequence[str], dry_run: bool) -> None:
    if dry_run:
        lines = ["Dry run, so nothing is stored. Without --dry-run:", *lines]
    terminal.say("\n".join(map(printable, lines)))
