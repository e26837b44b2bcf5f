"""`scorepad inspect`"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pyarrow as pa

from scorepad.analysis.inspection import Inspection, inspect
from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import Files
from scorepad.cli.output import fitting, terminal
from scorepad.cli.output.destination import Output
from scorepad.schemas import results
from scorepad.schemas.names import printable

_LINES = pa.schema(
    {"file": pa.string(), "line": pa.int32(), "role": pa.string(), "detail": pa.string()}
)
_MOST_LISTED = 30


@options.command("inspect")
@options.files()
@options.output
@options.reading
def command(files: tuple[str, ...], **chosen: Any) -> None:
    """Say how each file was read, and which rows were not counted.

    With --format it gives each row's role: deal, payment, setting, header, total, note or error.

    \b
    Example:
      scorepad inspect sheet.xlsx
      scorepad inspect sheet.csv --shape running-totals --format csv
    """
    run = Files(files, chosen)
    run.options = run.options._replace(keep_roles=True)
    output, inspected = Output(chosen, run.inputs), inspect(run.batches())
    if output.for_reading and not chosen["format"]:
        output.lines([line for file in inspected for line in (*_description(file), "")][:-1])
    else:
        output.tables(_LINES, map(_line_table, inspected))
    run.finish()


def _line_table(file: Inspection) -> pa.Table:
    name = file.account.file
    rows = ({"file": name, "line": n, **line._asdict()} for n, line in file.lines.items())
    return results.from_rows(_LINES, rows)


def _description(file: Inspection) -> Iterator[str]:
    account = file.account
    yield terminal.bold(printable(account.file))
    counts = Counter(line.role for line in file.lines.values())
    facts = {
        "format": account.format,
        "encoding": account.encoding,
        "rows": ", ".join(f"{role}: {count:,}" for role, count in counts.most_common()),
        "refused": f"{file.refusal.cause}; {file.refusal.fix}" if file.refusal else "",
    }
    yield from _listing([(name, text) for name, text in facts.items() if text], "  ")
    for header in account.headers[:_MOST_LISTED]:
        where = f", with its header on line {header.line}" if header.line else ""
        yield f"  Shape {header.shape}{where}:"
        yield from _listing([(title or "(no header)", became) for title, became in header.columns])
    if account.guesses:
        yield "  Guesses, and the option that overrides each:"
        yield from _listing(list(account.guesses.items()))
    if not file.refusal and (left_out := _not_counted(file)):
        yield "  Not counted:"
        yield from _listing(left_out[:_MOST_LISTED])
        if len(left_out) > _MOST_LISTED:
            yield f"    ... and {len(left_out) - _MOST_LISTED:,} more: --format csv lists them."


def _not_counted(file: Inspection) -> list[tuple[str, ...]]:
    """Lines that follow each other and have one reason stand together."""
    listed: list[tuple[str, ...]] = []
    for line, group in groupby(file.lines, file.lines.__getitem__):
        if line.role in ("error", "total", "note"):
            first, *rest = group
            place = f"lines {first}-{rest[-1]}" if rest else f"line {first}"
            listed.append((place, line.role, line.detail))
    return listed


def _listing(rows: list[tuple[str, ...]], indent: str = "    ") -> list[str]:
    return fitting.listing([list(map(printable, row)) for row in rows], terminal.room(), indent)
