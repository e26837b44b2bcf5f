"""Findings that someone has looked at already, from a table that an earlier audit wrote."""

import os
from collections.abc import Iterable, Mapping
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
_Key = tuple[object, ...]


class AcceptedFindings:
    """A finding stays accepted when its lines move, and is new again when its amounts change."""

    def __init__(self, paths: Iterable[str] = ()) -> None:
        self._keys = {key for path in paths for key in _read(path)}

    def among(self, findings: Findings) -> Mask:
        if not self._keys:
            return np.zeros(len(findings.numbers), bool)
        table = findings.table.select(_COLUMNS)
        rows = (row for batch in table.to_batches(10_000) for row in batch.to_pylist())
        return np.array([_key(_as_text(row)) in self._keys for row in rows], bool)


def _read(path: str) -> list[_Key]:
    keys = []
    for line, row in read_rows(path):
        if missing := [name for name in _COLUMNS if name not in row]:
            cause = f"this is no table of findings, as it lacks {listed(missing)}"
            raise UnreadableFile(path, cause, "write one with 'scorepad audit -o FILE.csv'")
        try:
            keys.append(_key(row))
        except InvalidValue as bad:
            raise UnreadableFile(path, bad.cause, bad.fix, line) from None
    return keys


def _as_text(row: Mapping[str, Any]) -> dict[str, str]:
    return {name: "" if value is None else value_text(value) for name, value in row.items()}


def _key(row: Mapping[str, str]) -> _Key:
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
