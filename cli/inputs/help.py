"""Sorts a command's many options under headings in its `--help`."""

from collections import defaultdict

import click


class Filter(click.Option):
    heading = "Filters"


class ReadingOption(click.Option):
    heading = "How to read the files"


class Command(click.Command):
    """Its own options come first, and then those that it shares with other commands."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = defaultdict(list, Options=[])
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                sections[getattr(parameter, "heading", "Options")].append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=24)
