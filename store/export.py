"""Stored deals as they were recorded: as a table, as a notebook, or back through the scorer."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from scorepad import pipeline
from scorepad.parsers.deals.raw import ROUND_COLUMNS
from scorepad.parsers.formats.sources import Source, Sources
from scorepad.parsers.notebook.lines import key_of
from scorepad.parsers.options import ReadOptions
from scorepad.pipeline import Batch
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Words
from scorepad.schemas.cards import ROWS
from scorepad.schemas.money import amount_text
from scorepad.schemas.rules import GAME_NAMES, KEYS, Game, Rules
from scorepad.store.history import History
from scorepad.store.sql_files import sql_file

_T = TypeVar("_T")
_Row = dict[str, Any]
_ALWAYS = ("session", "deal", "game", "seat", "player", "result")
_PLACE = ("game", "session", "date", "table")


def as_table(history: History, deal: str | None = None, payments: bool = True) -> pa.Table:
    """No cell is left to mean "as above": a missing game, date or table is written as none."""
    table = history.select(sql_file("export"), deal=deal, payments=payments)
    columns = {name: table[name].combine_chunks() for name in table.column_names}
    rules, games = (arrays.fill_nulls(columns[name]) for name in ("rules", "game"))
    # A payment has a game and no rules.
    games = arrays.choose(arrays.lengths(arrays.fill_nulls(columns["deal"])) > 0, games, rules)
    settings = Words.of(arrays.joined([games, rules], " "))
    del columns["rules"]
    written = [
        dict(pair.split("=") for pair in text.split(" ")[1:] if pair) for text in settings.words
    ]
    for name, key in KEYS.items():
        if any(name in each for each in written):
            played = (Game(GAME_NAMES.index(text.partition(" ")[0])) for text in settings.words)
            values = [
                each.get(name, Rules().text(name)) if game and key.game in (game, Game.NONE) else ""
                for each, game in zip(written, played, strict=True)
            ]
            columns[name] = Words(settings.codes, values).to_text()
    kept = {n: c for n, c in columns.items() if n in _ALWAYS or c.null_count < len(c)}
    for name in _PLACE:
        if name in kept and kept[name].null_count:
            kept[name] = arrays.fill_nulls(pc.cast(kept[name], pa.string()), "none")
    return pa.Table.from_arrays(list(kept.values()), list(kept))


def rescore(
    history: History, consume: Callable[[Iterator[Batch]], _T], deal: str | None = None
) -> _T:
    """Send the chosen deals through the pipeline, under the rules that they were stored with."""
    table = as_table(history, deal, payments=False)
    sources = Sources([Source("<database>", table=table)] if len(table) else [], [])
    return pipeline.run(sources, ReadOptions(), consume)


def as_notebook(table: pa.Table) -> Iterator[str]:
    """The lines of a notebook, from what `as_table` gives."""
    keys = [name for name in KEYS if name in table.column_names]
    standing = dict.fromkeys(_PLACE, "none") | {"session": ""} | {k: Rules().text(k) for k in keys}
    rows = (row for batch in table.to_batches(10_000) for row in batch.to_pylist())
    for _, group in groupby(rows, lambda row: [row.get(name) for name in (*_PLACE, "deal")]):
        seats = list(group)
        wanted = {name: str(seats[0][name]) for name in (*_PLACE, *keys) if seats[0].get(name)}
        if seats[0]["deal"] is None:
            wanted = {name: text for name, text in wanted.items() if name in _PLACE[:3]}
        if changed := {name: text for name, text in wanted.items() if standing[name] != text}:
            yield from (f"{name}: " + _quoted(text, r"[^\W_].*") for name, text in changed.items())
            yield ""
            standing |= changed
        yield from _deal(seats) if seats[0]["deal"] else (f"paid: {row['paid']}" for row in seats)
        yield ""


def _quoted(text: str, plain: str) -> str:
    return text if re.fullmatch(plain, text) else '"' + text.replace('"', '""') + '"'


def _name(row: _Row) -> str:
    name = row["player"]
    is_key = key_of(name) or re.match(r"(?i)deal\b", name)
    return _quoted(name, "" if is_key else r"[^\W\d_]+( [^\W\d_]+)*")


def _amount(value: Any, signed: bool = False) -> str:
    return amount_text(int(value * 100), signed)


def _deal(seats: list[_Row]) -> Iterator[str]:
    first = seats[0]
    yield "deal " + _quoted(first["deal"], r"\w([\w -]*\w)?")
    hands = [", ".join(filter(None, _parts(row))) for row in seats]
    rounds = [(name[-1], first[name]) for name in ROUND_COLUMNS if first.get(name)]
    if any(hands) or rounds:
        yield from (
            f"{_name(row)}: {hand}".rstrip() for row, hand in zip(seats, hands, strict=True)
        )
    if first.get("vela"):
        yield f"vela: {first['vela']}"
    yield from (f"round {number}: {moves}" for number, moves in rounds)
    yield from (f"last bet: {_name(row)}" for row in seats if row.get("last_bet"))
    results = [f"{_name(r)} {_amount(r['result'], True)}" for r in seats if r["result"] is not None]
    if results:
        yield f"result: {', '.join(results)}"


def _parts(row: _Row) -> Iterator[str | None]:
    yield row.get("declared")
    yield " / ".join(row[name] for name in ROWS) if row.get("front") else row.get("cards")
    marks = (row.get("status") or "").split(", ")
    if row.get("put_in") is not None:
        yield f"{marks.pop(0) if marks[0] == 'all-in' else 'in'} {_amount(row['put_in'])}"
    yield from marks
    if row.get("stack") is not None:
        yield f"stack {_amount(row['stack'])}"
