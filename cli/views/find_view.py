"""The deals that `find` found: as a table, or each explained."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.output.destination import Output
from scorepad.cli.views.deal_view import deal_lines
from scorepad.schemas.errors import ScorepadError
from scorepad.schemas.remarks import remarks_of
from scorepad.store.filters import read_filters
from scorepad.store.finding import NOTHING_FOUND, found_deals, read_conditions

_FOR_READING = ["session", "deal", "player", "net", "hands", "foul", "game", "date", "table"]
"""All the columns of several games would not fit on a line."""


def write_found(rows: pa.Table, output: Output) -> None:
    if not output.for_reading:
        output.table(rows)
    elif len(rows):
        output.table(rows.select(_FOR_READING), [terminal.dim(line) for line in remarks_of(rows)])
    else:
        output.lines(remarks_of(rows))


def explain_found(asked: Request, conditions: Mapping[str, Any], output: Output) -> None:
    if not output.for_reading:
        raise ScorepadError(f"--show gives text, and not {output.format}; leave out one of them")
    wanted, lines = read_conditions(**conditions), list[str]()
    with asked.archive.selected(read_filters(**asked.filters)) as selection:
        for outcome in found_deals(selection, wanted):
            lines += [terminal.fitted(deal_lines(outcome)), "", ""]
    output.lines(lines[:-2] or [NOTHING_FOUND])
