"""What a command that changes the database says that it did."""

from collections.abc import Sequence

from scorepad.cli.output import terminal
from scorepad.schemas.errors import counted
from scorepad.schemas.names import printable
from scorepad.store.importing import Imported


def tell_change(lines: Sequence[str], dry_run: bool) -> None:
    if dry_run:
        lines = ["Dry run, so nothing is stored. Without --dry-run:", *lines]
    terminal.say("\n".join(map(printable, lines)))


def import_lines(path: str, done: Imported) -> list[str]:
    deals, paid = done.deals, done.payments
    lines = [f"Removed {what}" for what in deals.removed + paid.removed]
    lines += [f"Moved {what}" for what in deals.moved + paid.moved]
    lines.append(
        f"{path}: {counted(deals.added, 'deal')} added, {deals.unchanged:,} unchanged, "
        f"{deals.replaced:,} replaced, {len(deals.removed):,} removed."
    )
    if paid.count or paid.unchanged:
        counts = (
            f"{paid.added:,} added, {paid.unchanged:,} unchanged, {len(paid.removed):,} removed"
        )
        lines.append(f"Payments: {counts}.")
    return lines
