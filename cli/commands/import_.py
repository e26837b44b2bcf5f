"""`scorepad import`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("import")
@options.files()
@click.option(
    "--replace", is_flag=True, help="Take deals that changed, and remove those that a file lost."
)
@options.skip_bad
@options.database
@options.reading
def command(files: tuple[str, ...], replace: bool, skip_bad: bool, **chosen: Any) -> None:
    """Keep deals in the database.

    It is all or nothing, and importing the same deals again changes nothing.

    \b
    Example:
      scorepad import season/
      scorepad import friday.txt --replace
    """
    from scorepad.cli.inputs.files import Files
    from scorepad.cli.output import terminal
    from scorepad.schemas.errors import counted
    from scorepad.schemas.names import printable
    from scorepad.store import database
    from scorepad.store.importing import import_deals
    from scorepad.store.staging import stage

    run, path = Files(files, chosen), database.path_of(chosen["db"])
    staged = stage(run.batches())
    run.insist(skip_bad, "Nothing was imported")
    with database.opened_or_made(path) as connection:
        done = import_deals(connection, staged, replace)
        run.add(done.problems)
        if done.refused:
            run.finish("Nothing was imported.")
    paid = done.payments
    lines = [f"Removed {what}" for what in done.removed + paid.removed]
    lines += [f"Moved {what}" for what in done.moved]
    lines.append(
        f"{path}: {counted(done.added, 'deal')} added, {done.unchanged:,} unchanged, "
        f"{done.replaced:,} replaced, {len(done.removed):,} removed."
    )
    if paid.count or paid.unchanged:
        counts = (
            f"{paid.added:,} added, {paid.unchanged:,} unchanged, {len(paid.removed):,} removed"
        )
        lines.append(f"Payments: {counts}.")
    terminal.say("\n".join(map(printable, lines)))
    run.finish()
