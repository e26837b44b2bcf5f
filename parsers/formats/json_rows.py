"""JSON Lines, or a JSON list of objects. Arrow's reader takes a regular file, Python's any."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.json as arrow_json

from scorepad.parsers.deals.raw import RawDeals
from scorepad.parsers.formats.arrow import cell_text, read_batches, read_chunks
from scorepad.parsers.formats.encoding import split_lines
from scorepad.parsers.options import Origin, Reading
from scorepad.parsers.tables.columns import KEY_COLUMNS, our_name
from scorepad.parsers.tables.rows import Chunk
from scorepad.schemas import arrays, limits
from scorepad.schemas.errors import UnreadableFile

_Record = tuple[dict[str, Any], int, str]
"""The object, its line, and why it could not be read."""


def read_json(reading: Reading, origin: Origin, text: str) -> Iterator[RawDeals]:
    if text.lstrip().startswith("["):
        records = _list_records(origin.file, text)
    elif table := _regular(text):
        batches = table.combine_chunks().to_batches(reading.options.batch_rows)
        return read_batches(reading, origin, table.column_names, len(table), batches)
    else:
        records = _line_records(origin.file, split_lines(origin.file, text))
    header = list({key: None for record, _, _ in records for key in record})
    if len(header) > limits.COLUMNS:
        cause = f"it has more than {limits.COLUMNS:,} different keys"
        raise UnreadableFile(origin.file, cause, "check that this is a table of deals")
    columns = [arrays.strings([cell_text(r.get(key)) for r, _, _ in records]) for key in header]
    lines = np.array([line for _, line, _ in records], np.int32)
    chunk = Chunk(columns, lines, arrays.strings([fault for _, _, fault in records]))
    return read_chunks(reading, origin, header, iter([chunk] if header else []))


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
        raise ValueError("a key is given twice")
    return record


_GAP = re.compile(r"\s*,?\s*")
_DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def _line_records(file: str, lines: list[str]) -> list[_Record]:
    records: list[_Record] = []
    broken: list[int] = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith(("#", "//", "```")):
            continue
        record = None
        with suppress(ValueError, RecursionError):
            record = _DECODER.decode(line)
        if not isinstance(record, dict):
            broken.append(number)
            continue
        for at in broken:
            records += _suspects(lines[at - 1], at, [*(r[0] for r in records[-1:]), record])
        broken = []
        records.append((record, number, ""))
    if not records:
        raise UnreadableFile(file, "no line is a JSON object", "give one object to a line", 1)
    for at in broken:
        records += _suspects(lines[at - 1], at, [records[-1][0]])
    return records


def _suspects(line: str, number: int, neighbours: list[dict[str, Any]]) -> list[_Record]:
    """A broken line spoils its deal. Where it does not show which, it spoils both neighbours."""
    pairs = re.findall(r'"([^"\\]{1,40})"\s*:\s*("[^"\\]*"|[0-9]+(?=\s*[,}]))', line)
    legible = {key: value.strip('"') for key, value in pairs if our_name(key) in KEY_COLUMNS}
    keys = [{k: v for k, v in near.items() if our_name(k) in KEY_COLUMNS} for near in neighbours]
    fitting = [key for key in keys if all(cell_text(key.get(k)) == v for k, v in legible.items())]
    fault = "the line is not one JSON object with each key once; mend it"
    return [(key, number, fault) for key in fitting or [keys[0] | legible]]


def _list_records(file: str, text: str) -> list[_Record]:
    records: list[_Record] = []
    at, line, counted = text.index("[") + 1, 1, 0
    with suppress(ValueError, RecursionError):
        while True:
            at = gap.end() if (gap := _GAP.match(text, at)) else at
            line, counted = line + text.count("\n", counted, at), at
            if text.startswith("]", at) and not text[at + 1 :].strip():
                return records
            record, at = _DECODER.raw_decode(text, at)
            if not isinstance(record, dict):
                break
            records.append((record, line, ""))
    raise UnreadableFile(
        file, "this is not a JSON list of objects", "mend it, or use JSON Lines", line
    )
