"""The options that commands share, their headings in `--help`, and a hint for a wrong one."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from scorepad.cli.output.problem_file import writing_problems
from scorepad.games.registry import KEYS
from scorepad.output.formats import FORMATS
from scorepad.parsers.options import SHAPE_NAMES

_F = TypeVar("_F", bound=Callable[..., Any])
PATH = click.Path(readable=False)
"""It checks nothing, as our own messages say more, but has the shell complete file names."""
_SHAPE_HELP = f"How a table is laid out: {', '.join(SHAPE_NAMES)}."


class _Filter(click.Option):
    heading = "Filters"


class _ReadingOption(click.Option):
    heading = "How to read the files"


class _CommandWithHeadings(click.Command):
    """Its own options come first, and then those that it shares with other commands."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Somebody who types `--unit` wants the rule key, and not the option `--until`."""
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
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


command = partial(click.command, cls=_CommandWithHeadings)
"""For a command that has filters or reading options."""


def repeatable(flag: str, metavar: str, words: str, *name: str, **more: Any) -> Callable[[_F], _F]:
    """An option that may be given several times, as its help then says."""
    words += " Repeatable."
    return click.option(flag, *name, multiple=True, metavar=metavar, help=words, **more)


_filter = partial(click.option, cls=_Filter)
_repeatable_filter = partial(repeatable, cls=_Filter)
_reading = partial(click.option, cls=_ReadingOption)
_repeatable_reading = partial(repeatable, cls=_ReadingOption)


def _several(*options: Callable[[Any], Any]) -> Callable[[_F], _F]:
    def decorate(function: _F) -> _F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _pairs(
    _: click.Context, option: click.Parameter, texts: tuple[str, ...]
) -> list[tuple[str, str]]:
    pairs = [text.rpartition("=") for text in texts]
    if not all(name and value for name, _, value in pairs):
        raise click.BadParameter(f"write it as {option.metavar}")
    return [(name.strip(), value.strip()) for name, _, value in pairs]


def files(required: bool = True) -> Callable[[_F], _F]:
    metavar = "FILE..." if required else "[FILE...]"
    return click.argument("files", nargs=-1, required=required, metavar=metavar, type=PATH)


def by(*rows: str) -> Callable[[_F], _F]:
    """What a row of the answer may be. The first is the default."""
    words = "What each row is."
    return click.option(
        "--by", type=click.Choice(rows), default=rows[0], show_default=True, help=words
    )


rules = _several(
    click.option(
        "--rules",
        multiple=True,
        type=PATH,
        metavar="NAME|FILE.toml",
        help="Use this rule set, whatever the files say.",
    ),
    repeatable(
        "--set", "KEY=VALUE", "Set one rule key, as in unit=0.50.", "settings", callback=_pairs
    ),
)

allow = _repeatable_reading(
    "--allow", "CODE", "Take the input as it stands despite this doubt, or 'all'."
)


def force(function: _F) -> _F:
    """A command has it once, however many files it can write."""
    if any(each.name == "force" for each in getattr(function, "__click_params__", ())):
        return function
    words = "Write over a file even if it may hold deals or payments."
    return click.option("--force", is_flag=True, help=words)(function)


reading = _several(
    rules,
    _repeatable_reading(
        "--column",
        "THEIRS=OURS",
        "Read a column as one of ours, or as 'ignore'.",
        "columns",
        callback=_pairs,
    ),
    _reading("--fill-down", is_flag=True, help="A blank in a rule column means 'as above'."),
    _reading("--encoding", metavar="NAME", help="The files' encoding, if it is not UTF-8."),
    _reading("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2026."),
    _reading("--decimal-mark", type=click.Choice(["point", "comma"]), help="How to read 1.250."),
    _reading("--shape", type=click.Choice(SHAPE_NAMES), metavar="SHAPE", help=_SHAPE_HELP),
    _reading("--header-row", type=int, metavar="N", help="The line of a table's header."),
    _repeatable_reading("--sheet", "NAME", "Only this sheet."),
    _reading(
        "--totals",
        type=click.Choice(["auto", "labelled"]),
        help="With labelled, only a row that says so is a total.",
    ),
    _reading("--scale", metavar="FACTOR", help="Multiply the amounts: 0.01 is for cents."),
    _reading("--year", type=int, metavar="YEAR", help="The year of the first date that has none."),
    _reading(
        "--unbalanced",
        type=click.Choice(["refuse", "keep", "winners"]),
        metavar="HOW",
        help="For results that do not sum to zero: refuse, keep or winners.",
    ),
    _reading("--day-starts", metavar="HH:MM", help="Earlier times belong to the night before."),
    _reading("--time-zone", metavar="ZONE", help="Where you played, such as America/New_York."),
    allow,
    _reading("--all-problems", is_flag=True, help="List every problem, not the first few."),
    _reading(
        "--problems", type=PATH, metavar="FILE", help="Write every problem to a file, as a table."
    ),
    force,
    writing_problems,
)

output_file = partial(click.option, "-o", "--output", type=PATH)

output = _several(
    click.option(
        "--format",
        type=click.Choice(["table", *FORMATS]),
        help="Default: from the extension of -o, else table.",
    ),
    output_file(metavar="PATH", help="Write to a file."),
    force,
)

database = click.option(
    "--db",
    type=PATH,
    metavar="PATH",
    help="The database. Default: SCOREPAD_DB, else scorepad.duckdb.",
)

change = _several(
    click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing."),
    database,
)
"""For a command that changes the database."""

skip_bad = click.option(
    "--skip-bad", is_flag=True, help="Go on without the deals that have errors."
)

settling_filters = _several(
    _filter("--game", metavar="GAME", help="Only this game, such as chinese or telesina."),
    _repeatable_filter("--player", "NAME", "Only this player."),
    _repeatable_filter("--session", "NAME", "Only the session of this name or date."),
    _filter("--since", metavar="DATE", help="From this date on."),
    _filter("--until", metavar="DATE", help="Up to and including this date."),
    _filter("--last", type=int, metavar="N", help="Only the last N sessions."),
)
"""Those that choose payments as well as deals, and so can say what is owed."""

filters = _several(
    settling_filters,
    _repeatable_filter("--opponent", "NAME", "Only deals with this player."),
    _repeatable_filter("--table", "NAME", "Only this table."),
    _repeatable_filter("--stake", "AMOUNT", "Only deals at this money for a unit or chip."),
    _filter("--min-deals", type=int, metavar="N", help="Hide rows of fewer than N deals."),
)

question = _several(filters, database, output, reading)
"""For a command that asks about some of the deals of files, or of the database."""
