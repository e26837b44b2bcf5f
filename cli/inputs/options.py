"""The options that commands share. `--help` loads this, so it imports only click."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

_F = TypeVar("_F", bound=Callable[..., Any])
FORMATS = ("table", "csv", "json", "jsonl", "parquet", "xlsx")
SHAPES = ("seats", "deals", "scores", "running-totals", "ledger", "nights-across", "pokernow")
CUTS = ("month", "year", "weekday", "stake", "seat", "table", "game")
PATH = click.Path(readable=False)
"""It checks nothing, as our own messages say more, but has the shell complete file names."""
_SHAPE_HELP = f"How a table is laid out: {', '.join(SHAPES)}."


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


rules = _several(
    click.option(
        "--rules",
        multiple=True,
        type=PATH,
        metavar="NAME|FILE.toml",
        help="A rule set, over what the files say.",
    ),
    click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_pairs,
        help="One rule key, over all else. Repeatable.",
    ),
)

reading = _several(
    rules,
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="THEIRS=OURS",
        callback=_pairs,
        help="Read a column as one of ours, or as 'ignore'. Repeatable.",
    ),
    click.option("--fill-down", is_flag=True, help="A blank in a rule column means 'as above'."),
    click.option("--encoding", metavar="NAME", help="The files' encoding, if it is not UTF-8."),
    click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2026."),
    click.option(
        "--decimal-mark", type=click.Choice(["point", "comma"]), help="How to read 1.250."
    ),
    click.option("--shape", type=click.Choice(SHAPES), metavar="SHAPE", help=_SHAPE_HELP),
    click.option("--header-row", type=int, metavar="N", help="The line of a table's header."),
    click.option("--sheet", multiple=True, metavar="NAME", help="Only this sheet. Repeatable."),
    click.option(
        "--totals",
        type=click.Choice(["auto", "labelled"]),
        help="With labelled, only a row that says so is a total.",
    ),
    click.option("--scale", metavar="FACTOR", help="Multiply the amounts: 0.01 is for cents."),
    click.option("--year", type=int, metavar="YEAR", help="The year of dates that have none."),
    click.option(
        "--unbalanced",
        type=click.Choice(["refuse", "keep", "winners"]),
        metavar="HOW",
        help="For results that do not sum to zero: refuse, keep or winners.",
    ),
    click.option("--day-starts", metavar="HH:MM", help="Earlier times belong to the night before."),
    click.option("--all-problems", is_flag=True, help="List every problem, not the first few."),
)

output = _several(
    click.option("--format", type=click.Choice(FORMATS), help="Default: by -o, else table."),
    click.option("-o", "--output", type=PATH, metavar="PATH", help="Write to a file."),
)

database = click.option(
    "--db",
    type=PATH,
    metavar="PATH",
    help="The database. Default: SCOREPAD_DB, else scorepad.duckdb.",
)

dry_run = click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")

skip_bad = click.option(
    "--skip-bad", is_flag=True, help="Go on without the deals that have errors."
)

game = click.option("--game", metavar="GAME", help="Only this game, such as chinese or telesina.")

settling_filters = _several(
    game,
    click.option("--player", multiple=True, metavar="NAME", help="Only this player. Repeatable."),
    click.option(
        "--session",
        multiple=True,
        metavar="NAME",
        help="Only the session of this name or date. Repeatable.",
    ),
    click.option("--since", metavar="DATE", help="From this date on."),
    click.option("--until", metavar="DATE", help="Up to and including this date."),
    click.option("--last", type=int, metavar="N", help="Only the last N sessions."),
)
"""Those that choose payments as well as deals, and so can say what is owed."""

filters = _several(
    settling_filters,
    click.option(
        "--opponent", multiple=True, metavar="NAME", help="Only deals with this player. Repeatable."
    ),
    click.option("--table", multiple=True, metavar="NAME", help="Only this table. Repeatable."),
    click.option(
        "--stake",
        multiple=True,
        metavar="AMOUNT",
        help="Only this money for a unit or chip. Repeatable.",
    ),
    click.option("--min-deals", type=int, metavar="N", help="Hide rows of fewer than N deals."),
)
