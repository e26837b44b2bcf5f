"""The result tables. Their columns are part of the public interface."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scorepad.schemas import arrays
from scorepad.schemas.arrays import Array
from scorepad.schemas.money import NO_AMOUNT
from scorepad.schemas.problems import Problem

AMOUNT = pa.decimal128(18, 2)
TOTAL = pa.decimal128(38, 2)
_TEXT, _COUNT = pa.string(), pa.int64()


def _schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(list(columns.items()))


def _of_deals(**columns: pa.DataType) -> pa.Schema:
    return _schema(session=_TEXT, deal=_TEXT, **columns, game=_TEXT, date=pa.date32(), table=_TEXT)


PLAYERS = _schema(player=_TEXT, deals=_COUNT, units=_COUNT, net=TOTAL, rake=TOTAL)
SEAT_RESULTS = _of_deals(
    seat=_COUNT,
    player=_TEXT,
    units=_COUNT,
    net=AMOUNT,
    hands=_TEXT,
    foul=pa.bool_(),
    show_order=_COUNT,
    put_in=AMOUNT,
    won=AMOUNT,
)
# A column that is added goes last, so that those of an earlier release keep their places.
SEAT_RESULTS = pa.schema(
    [*SEAT_RESULTS, *_schema(royalties=_COUNT, fantasyland=pa.bool_(), rake=AMOUNT)]
)
PAIRS = _of_deals(
    player=_TEXT, opponent=_TEXT, front=_COUNT, middle=_COUNT, back=_COUNT, units=_COUNT, net=AMOUNT
)
POTS = _of_deals(pot=_COUNT, amount=AMOUNT, player=_TEXT, won=AMOUNT)
PROBLEMS = _of_deals(
    player=_TEXT, level=_TEXT, code=_TEXT, cause=_TEXT, fix=_TEXT, file=_TEXT, line=_COUNT
)
AUDIT = _of_deals(
    player=_TEXT,
    kind=_TEXT,
    cause=_TEXT,
    recorded=AMOUNT,
    computed=AMOUNT,
    detail=_TEXT,
    file=_TEXT,
    line=_COUNT,
)
AUDIT = AUDIT.append(pa.field("difference", TOTAL))
AUDIT_PLAYERS = _schema(player=_TEXT, overpaid=TOTAL, at_risk=TOTAL)
IMPORTED = _schema(
    added=_COUNT,
    unchanged=_COUNT,
    replaced=_COUNT,
    removed=_COUNT,
    payments_added=_COUNT,
    payments_removed=_COUNT,
)
SETTLEMENT = _schema(payer=_TEXT, payee=_TEXT, amount=TOTAL)
_EXPECTED = pa.decimal128(18, 3)
ADVICE = _schema(
    front=_TEXT, middle=_TEXT, back=_TEXT, expected=_EXPECTED, gives_away=_EXPECTED, note=_TEXT
)
_PERCENT = pa.decimal128(18, 2)
OPEN_FACE_ADVICE = pa.schema(
    [*ADVICE, *_schema(discards=_TEXT, royalties=_EXPECTED, foul=_PERCENT, fantasyland=_PERCENT)]
)
ODDS = _schema(hand=_TEXT, win=_PERCENT, tie=_PERCENT, share=_PERCENT)
LUCK = _schema(
    player=_TEXT,
    game=_TEXT,
    deals=_COUNT,
    net=TOTAL,
    cards=TOTAL,
    play=TOTAL,
    chance=TOTAL,
    gives_away=_EXPECTED,
    margin=_EXPECTED,
    best_found=pa.decimal128(18, 1),
    unjudged=_COUNT,
    rake=TOTAL,
    play_margin=TOTAL,
    verdict=_TEXT,
    sample_margin=TOTAL,
    compared=_COUNT,
)
MISTAKES = _of_deals(player=_TEXT, played=_TEXT, better=_TEXT, gives_away=_EXPECTED, cost=AMOUNT)
MISTAKES = pa.schema([*MISTAKES, *_schema(decision=_TEXT, drawn=_TEXT)])


def from_rows(schema: pa.Schema, rows: Iterable[Mapping[str, Any]]) -> pa.Table:
    """A table from Python values. A missing entry is null.

    It goes by way of text, which is exact and keeps pandas from being imported.
    """
    rows = list(rows)
    columns = []
    for field in schema:
        values = [row.get(field.name) for row in rows]
        texts = arrays.strings(["" if value is None else str(value) for value in values])
        valid = np.array([value is not None for value in values], bool)
        columns.append(pc.cast(arrays.take(texts, np.arange(len(rows)), valid), field.type))
    return pa.Table.from_arrays(columns, schema=schema)


def problems_table(problems: Iterable[Problem]) -> pa.Table:
    """A doubt is shown as the error that it is, and every problem has its code."""
    rows = (
        problem._asdict()
        | {"level": "error" if problem.level == "doubt" else problem.level}
        | {"code": problem.code or ("unreadable" if problem.level == "unreadable" else "invalid")}
        for problem in problems
    )
    return from_rows(PROBLEMS, rows)


def amounts_to_arrow(hundredths: Array) -> pa.Array:
    """Amounts as decimals, null where none was recorded."""
    return arrays.to_arrow(hundredths, AMOUNT, hundredths != NO_AMOUNT)


def amounts_from_arrow(column: pa.ChunkedArray) -> Array:
    """The hundredths that `amounts_to_arrow` was given."""
    values = arrays.unchunked(column)
    return np.where(arrays.to_numpy(values.is_valid()), arrays.to_numpy(values), NO_AMOUNT)
