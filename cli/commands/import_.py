"""`scorepad import`"""

from typing import Any

import click

from scorepad.cli.inputs import options


@options.command("import")
@options.files()
@click.option(
    "--replace",
    is_flag=True,
    help="Store corrections, and remove deals that you deleted from a file.",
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
    from scorepad.cli.inputs.history import Terminal
    from scorepad.cli.views.change_view import import_lines, tell_change
    from scorepad.library.archive import Archive, Refused, ScoredFiles
    from scorepad.store.location import database_path

    run, path = Files(files, chosen), database_path(chosen["db"])
    try:
        done = Archive(path, ScoredFiles(), Terminal()).add(
            ScoredFiles(run.batches()), replace, skip_bad, dry_run
        )
    except Refused as refusal:
        run.add_found(refusal.problems)
        run.finish(refusal.verdict)
    else:
        run.add_found(done.problems)
        tell_change(import_lines(path, done), dry_run)
        run.finish()
