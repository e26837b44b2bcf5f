"""JSON Lines, a JSON list of objects, or an object that wraps one.

Arrow's reader takes long and regular JSON Lines, and Python's takes any other.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.json as arrow_json

from scorepad.parsers.formats.arrow import memory_table
from scorepad.parsers.formats.records import OF_THE_DEAL, ObjectOnLine, Record, records_table
from scorepad.parsers.formats.table import Meaning, Row, Table, cell_text
from scorepad.parsers.options import Reading
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted

_TINY_TEXT = 1 << 13
"""Python's reader is done with so many characters before Arrow's has got going."""
_COMMENT_MARKS = ("#", "//", "```")
_BROKEN = InvalidValue("the line is not one JSON object with each key once", "mend it")


def json_table(reading: Reading, place: int, text: str, meaning: Meaning) -> Table:
    """`place` is the file's among the accounts."""
    file = reading.accounts[place].file
    if any(mark in text for mark in _COMMENT_MARKS):
        text = _without_comments(reading, place, text.split("\n"))
    if text.lstrip().startswith("["):
        start = text.index("[")
        records, end = _list_records(file, text, start, text.count("\n", 0, start) + 1)
        if text[end:].strip():
            raise _not_a_list(file, text.count("\n", 0, end) + 1)
        return records_table(file, records, meaning)
    if len(text) > _TINY_TEXT and (table := _regular(text)):
        return memory_table(file, table, reading.options, meaning)
    if wrapped := _wrapped(file, text):
        return records_table(file, [wrapped], meaning)
    return records_table(file, _line_records(file, text.split("\n"), meaning), meaning)


def _without_comments(reading: Reading, place: int, lines: list[str]) -> str:
    for number, line in enumerate(lines, 1):
        if line.startswith(_COMMENT_MARKS):
            lines[number - 1] = ""
            reading.mark(place, [number], "note", "it is a comment")
            if "{" in line:
                cause = "this object was not counted, as it is in a comment"
                reading.warn(place, number, cause, "if it should count, take out the mark", "note")
    return "\n".join(lines)


def _regular(text: str) -> pa.Table:
    """The table, if each line is an object and each key keeps to one plain type."""
    kinds = {str: pa.string(), bool: pa.bool_(), int: pa.int64(), float: pa.float64()}
    with suppress(ValueError, RecursionError, AttributeError, KeyError, pa.ArrowException):
        found: dict[str, pa.DataType] = {}
        for line in text[: 1 << 20].split("\n")[:-1][:1000]:
            for key, value in json.loads(line).items():
                if value is not None and found.get(key) in (None, pa.null(), pa.int64()):
                    found[key] = kinds[type(value)]
                found.setdefault(key, pa.null())
        schema = pa.schema({k: pa.string() if t == pa.null() else t for k, t in found.items()})
        options = arrow_json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")
        table = arrow_json.read_json(pa.py_buffer(text.encode()), parse_options=options)
        table.validate(full=True)
        if len(table) == text.count("\n") + (not text.endswith("\n")):
            return table
    return None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        twice = next(key for key, n in Counter(key for key, _ in pairs).items() if n > 1)
        raise ValueError(f"the key {quoted(twice)} is given twice")
    return record


_GAP = re.compile(r"\s*,?\s*")
_DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def _object(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(values := _DECODER.decode(text), dict):
            return values
    return None


def _wrapped(file: str, text: str) -> Record | None:
    """The record of a file that is one object. The objects in its lists know their own lines."""
    if (outer := _object(text)) is None:
        return None
    at = text.index("{") + 1
    first_line = text.count("\n", 0, at) + 1
    line, counted = first_line, at
    for key, value in outer.items():
        _, at = _DECODER.raw_decode(text, _after_gap(text, at))
        at = _after_gap(text, text.index(":", at) + 1)
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            line, counted = line + text.count("\n", counted, at), at
            records, at = _list_records(file, text, at, line)
            outer[key] = list(map(ObjectOnLine, records))
        else:
            _, at = _DECODER.raw_decode(text, at)
    return Record(outer, first_line)


def _after_gap(text: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(text, at)) else at


def _line_records(file: str, lines: list[str], meaning: Meaning) -> list[Record]:
    records: list[Record] = []
    broken: list[Row] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if (values := _object(line)) is None:
            broken.append(Row(number, [line]))
            continue
        for row in broken:
            neighbours = [*(last.values for last in records[-1:]), values]
            records += _spoiled(row, neighbours, meaning)
        broken = []
        records.append(Record(values, number))
    if not records:
        raise _not_json(file, "\n".join(lines))
    for row in broken:
        records += _spoiled(row, [records[-1].values], meaning)
    return records


def _spoiled(row: Row, neighbours: list[dict[str, Any]], meaning: Meaning) -> list[Record]:
    """A broken line spoils its deal. Where it does not show which, it spoils both neighbours."""
    pairs = re.findall(r'"([^"\\]{1,40})"\s*:\s*("[^"\\]*"|[0-9]+(?=\s*[,}]))', row.cells[0])
    legible = {key: value.strip('"') for key, value in pairs if meaning(key) in OF_THE_DEAL}
    keys = [{k: v for k, v in near.items() if meaning(k) in OF_THE_DEAL} for near in neighbours]
    fitting = [key for key in keys if all(cell_text(key.get(k)) == v for k, v in legible.items())]
    return [Record(key, row.line, _BROKEN) for key in fitting or [keys[0] | legible]]


def _list_records(file: str, text: str, start: int, line: int) -> tuple[list[Record], int]:
    """The objects of the list that begins at `start`, on `line`, and where it ends."""
    records: list[Record] = []
    at, counted = start + 1, start
    with suppress(ValueError, RecursionError):
        while True:
            at = _after_gap(text, at)
            line, counted = line + text.count("\n", counted, at), at
            if text.startswith("]", at):
                return records, at + 1
            values, at = _DECODER.raw_decode(text, at)
            if not isinstance(values, dict):
                break
            records.append(Record(values, line))
    raise _not_a_list(file, line)


def _not_json(file: str, text: str) -> UnreadableFile:
    line, why = None, "it is no object"
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line, why = error.lineno, error.msg
    except (ValueError, RecursionError) as error:
        why = str(error)
    cause = f"this begins as JSON, but cannot be read ({why})"
    return UnreadableFile(file, cause, "mend it, or give one object to a line", line)


def _not_a_list(file: str, line: int) -> UnreadableFile:
    cause = "this is not a JSON list of objects"
    return UnreadableFile(file, cause, "mend it, or use JSON Lines", line)
