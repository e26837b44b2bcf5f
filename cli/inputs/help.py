"""Helps with a command's many options: headings in its `--help`, and a hint for a wrong one."""

from collections import defaultdict

import click


class Filter(click.Option):
    heading = "Filters"


class ReadingOption(click.Option):
    heading = "How to read the files"


class Command(click.Command):
    """Its own options come first, and then those that it shares with other commands."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Somebody who types `--unit` wants the rule key, and not the option `--until`."""
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            from scorepad.games.registry import KEYS

            key = error.option_name.lstrip("-").replace("-", "_")
            if key in KEYS and any("--set" in each.opts for each in self.params):
                ctx.fail(f"there is no option {error.option_name}; write --set {key}=VALUE")
            raise

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = defaultdict(list, Options=[])
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                sections[getattr(parameter, "heading", "Options")].append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=24)
