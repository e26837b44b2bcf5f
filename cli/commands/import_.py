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
@options.output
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
    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.import_view import tell_import
    from scorepad.library.archive import Archive, Refusal, ScoredFiles
    from scorepad.schemas import results
    from scorepad.store.location import database_path

    run, path = Files(files, chosen), database_path(chosen["db"])
    output = Output(chosen, [path, *run.inputs])
    output.expect(results.IMPORTED)
    archive = Archive(path, ScoredFiles(), Terminal())
    run.options = run.options._replace(knows_both=archive.knows_both)
    try:
        done = archive.add(ScoredFiles(run.batches()), replace, skip_bad, dry_run)
    except Refusal as refusal:
        run.add_found(refusal.problems)
        run.finish(refusal.verdict)
    else:
        run.add_found(done.problems)
        tell_import(path, done, dry_run, output)
        run.finish()
