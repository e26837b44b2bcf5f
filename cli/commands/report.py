"""`scorepad report`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import tell
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.output.files import SUFFIXES_FOR_PAGES
from scorepad.report.build import build_report
from scorepad.schemas.catalogue import read_allowed
from scorepad.schemas.errors import counted


@options.command("report")
@options.files(required=False)
@options.output_file(required=True, metavar="FILE.html", help="The page to write.")
@options.force
@click.option("--title", metavar="TEXT", help="The page's heading.")
@click.option("--no-luck", is_flag=True, help="Leave out luck and play, the one slow part.")
@options.skip_bad
@options.filters
@options.database
@options.reading
def command(
    files: tuple[str, ...], title: str | None, no_luck: bool, skip_bad: bool, **chosen: Any
) -> None:
    """Write a page for the group, or for one player.

    It is one HTML file that needs no network. With one --player it is that player's own page.
    Without FILE it reads the database.

    \b
    Example:
      scorepad report -o season.html --title "Friday nights"
      scorepad report -o ann.html --player Ann
      scorepad report friday.txt -o friday.html
    """
    asked = Request(files, chosen)
    output = Output(chosen, asked.inputs, SUFFIXES_FOR_PAGES)
    archive = asked.archive
    with asked.answering(), archive.database.selected(asked.filters) as selection:
        report = build_report(
            selection,
            archive.files if files else None,
            title=title,
            with_luck=not no_luck,
            skip_bad=skip_bad,
            allowed=read_allowed(chosen["allow"]),
            progress=archive.listener.judged,
        )
        archive.listener.finished()
        output.text(report.html)
        tell(report.doubts)
        asked.files.write_down(report.doubts)
        if report.findings:
            cause = f"an audit of these deals has {counted(report.findings, 'finding')}"
            terminal.warn(f"{cause}; see 'scorepad audit'")
        if output.path:
            terminal.complain(f"Wrote {output.path}")
    if report.doubts:
        raise click.exceptions.Exit(1)
