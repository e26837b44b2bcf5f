"""Findings that someone has looked at already, from a table that an earlier audit wrote."""

import os
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from typing import Any

import numpy as np

from scorepad.analysis.audit.findings import Findings
from scorepad.cells.dates import day_named
from scorepad.parsers.formats.plain_rows import read_rows
from scorepad.schemas.arrays import Mask
from scorepad.schemas.errors import InvalidValue, UnreadableFile, listed, quoted
from scorepad.schemas.money import parse_amount, value_text
from scorepad.schemas.names import player_key, session_key

_COLUMNS = (
    "session", "deal", "player", "kind", "recorded", "computed", "detail", "file", "game", "date",
    "table",
)  # fmt: skip
FindingKey = tuple[object, ...]
"""It stays the same when a finding's lines move, and changes when its amounts do."""


def read_accepted(paths: Iterable[str]) -> frozenset[FindingKey]:
    return frozenset(key for path in paths for key in _read(path))


def are_accepted(findings: Findings, accepted: Set[FindingKey]) -> Mask:
    if not accepted:
        return np.zeros(len(findings.numbers), bool)
    table = findings.table.select(_COLUMNS)
    rows = (row for batch in table.to_batches(10_000) for row in batch.to_pylist())
    return np.array([_key(_as_text(row)) in accepted for row in rows], bool)


def _read(path: str) -> Iterator[FindingKey]:
    for line, row in read_rows(path):
        if missing := [name for name in _COLUMNS if name not in row]:
            cause = f"this is no table of findings, as it lacks {listed(missing)}"
            raise UnreadableFile(path, cause, "write one with 'scorepad audit -o FILE.csv'")
        try:
            yield _key(row)
        except InvalidValue as bad:
            raise UnreadableFile(path, bad.cause, bad.fix, line) from None


def _as_text(row: Mapping[str, Any]) -> dict[str, str]:
    return {name: "" if value is None else value_text(value) for name, value in row.items()}


def _key(row: Mapping[str, str]) -> FindingKey:
    kind = row["kind"]
    if not row["deal"]:
        return kind, os.path.basename(row["file"]), row["detail"]
    day = day_named(row["date"]) if row["date"] else None
    if row["date"] and not day:
        raise InvalidValue(f"the date {quoted(row['date'])} is not clear", "write it as 2026-03-20")
    place = session_key(row["session"]), day, session_key(row["table"]), row["game"], row["deal"]
    amounts = _amount(row["recorded"]), _amount(row["computed"])
    # The other kinds' details name lines and likely causes, which may change while they do not.
    detail = row["detail"] if kind in ("error", "doubt", "breach") else ""
    return kind, place, player_key(row["player"]), amounts, detail


def _amount(text: str) -> int | str:
    with suppress(InvalidValue):
        return parse_amount(text).value
    return text
