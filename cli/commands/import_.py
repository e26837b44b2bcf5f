"""`scorepad import`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@click.command("import")
@options.files()
@click.option(
    "--replace",
    is_flag=True,
    help="Take deals that changed or moved, and remove those a file lost.",
)
@options.skip_bad
@options.dry_run
@options.database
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
    from scorepad.cli.inputs.files import Files
    from scorepad.cli.views.change_view import tell_change
    from scorepad.schemas.errors import counted
    from scorepad.store import database
    from scorepad.store.importing import import_deals
    from scorepad.store.journal import Change
    from scorepad.store.staging import stage

    run, path = Files(files, chosen), database.path_of(chosen["db"])
    staged = stage(run.batches())
    run.insist(skip_bad, "Nothing was imported")
    with database.opened_or_made(path, dry_run) as connection:
        done = import_deals(Change(connection, dry_run), staged, replace)
        run.add(done.problems)
        if done.refused:
            run.finish("Nothing was imported.")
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
    tell_change(lines, dry_run)
    run.finish()
