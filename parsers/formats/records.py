"""Objects with named values as a table. An object with a list of others gives a row for each."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import numpy as np

from scorepad.parsers.formats.table import SAMPLE_ROWS, Chunk, Row, Table, cell_text, check_width
from scorepad.schemas import arrays
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed, quoted

_USUAL_LISTS = ("players", "seats", "results", "hands", "deals")


class Record(NamedTuple):
    """One object, with the line on which it begins."""

    values: dict[str, Any]
    line: int
    error: InvalidValue | None = None


def inner_list(file: str, values: dict[str, Any], line: int) -> str | None:
    """The key of the list of objects in an object, if it has one."""
    lists = [
        key
        for key, value in values.items()
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value)
    ]
    if len(lists) < 2:
        return lists[0] if lists else None
    if len(usual := [key for key in lists if key.lower() in _USUAL_LISTS]) == 1:
        return usual[0]
    cause = f"the lists {listed(map(quoted, lists[:5]))} could each hold the deals or the players"
    raise UnreadableFile(file, cause, "keep one of them", line)


def within(outer: dict[str, Any], key: str, inner: dict[str, Any]) -> dict[str, Any]:
    """An object of the list at `key`, with the values of the object that holds the list."""
    around = {name: value for name, value in outer.items() if name != key}
    if "id" in inner and key.lower() in ("players", "seats"):
        inner = {"player_id" if name == "id" else name: value for name, value in inner.items()}
    return {f"outer {n}" if n in inner else n: value for n, value in around.items()} | inner


def _flattened(file: str, record: Record) -> Iterator[Record]:
    if key := inner_list(file, record.values, record.line):
        for inner in record.values[key]:
            yield from _flattened(file, record._replace(values=within(record.values, key, inner)))
    else:
        yield record


def records_table(file: str, records: list[Record]) -> Table:
    """The objects as rows, under a header that has every key."""
    records = [row for record in records for row in _flattened(file, record)]
    header = Row(0, list({key: None for record in records for key in record.values}))
    check_width(file, header)

    def chunk(some: list[Record], as_dates: Collection[int]) -> Chunk:
        columns = [
            arrays.strings([cell_text(each.values.get(key), n in as_dates) for each in some])
            for n, key in enumerate(header.cells)
        ]
        errors = np.array([each.error for each in some], object)
        lines = np.array([each.line for each in some], np.int32)
        return Chunk(columns, lines, errors if errors.any() else None)

    head = [header] if header.cells else []
    for values, line, _ in records[:SAMPLE_ROWS] if head else ():
        head.append(Row(line, [cell_text(values.get(key)).strip() for key in header.cells]))
    return Table(file, head, lambda _, as_dates: iter([chunk(records, as_dates)]), has_header=True)
