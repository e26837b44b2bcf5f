"""Tables with one row per deal, made into one row per player: hands, or a plain score sheet."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import pyarrow as pa

from scorepad.games.registry import split_player_line
from scorepad.parsers.cells.amounts import BLANK
from scorepad.parsers.cells.dates import same_day_key
from scorepad.parsers.deals.vocabulary import is_hand
from scorepad.parsers.options import Origin
from scorepad.parsers.tables import totals
from scorepad.parsers.tables.columns import (
    KEY_COLUMNS,
    SAT_OUT,
    is_remark,
    is_row_total,
    looks_like_amount,
    split_title,
)
from scorepad.parsers.tables.headers import Layout, is_whole_deal
from scorepad.parsers.tables.rows import (
    ENDS_IN_TOTAL,
    FAULT,
    Chunk,
    Rows,
    is_furniture,
    labelled_total,
    trimmed,
)
from scorepad.schemas import arrays
from scorepad.schemas.arrays import Mask, Words
from scorepad.schemas.cards import ROWS
from scorepad.schemas.errors import InvalidValue, UnreadableFile, quoted
from scorepad.schemas.names import clean, player_key, session_key
from scorepad.schemas.problems import Problem

_Player = dict[str, int]
"""A player's columns, by our names."""
Counts = Counter[tuple[str, ...]]
"""How many deals each session has had, where they are labelled by counting."""
_COMPASS = ("north", "east", "south", "west")
_SAT_OUT = rf"{BLANK}|^({'|'.join(SAT_OUT)})$"


def wide_rows(
    origin: Origin, layout: Layout, chunk: Chunk, problems: list[Problem], counts: Counts
) -> tuple[Rows, list[int]]:
    """The rows, and the columns that were not read."""
    columns = [trimmed(column, chunk.guarded) for column in chunk.columns]
    shared = dict(layout.columns)
    _find_labels(layout, columns, shared)
    players, ignored = _find_players(origin, layout, columns, shared)
    own = {f"{n} {field}": index for n, (_, p) in enumerate(players) for field, index in p.items()}
    table = Rows({name: columns[index] for name, index in (shared | own).items()}, chunk.lines)
    if chunk.faults is not None:
        table.cells[FAULT] = chunk.faults

    is_total, is_sum = labelled_total(table), np.zeros(len(chunk.lines), bool)
    if 0 in ignored:
        is_total |= arrays.matches(columns[0], ENDS_IN_TOTAL) & ~table.filled(*KEY_COLUMNS)
    drop = is_furniture(origin, Layout(layout.header, shared | own), table, columns[0], is_sum)
    if scores := {name: f"{n} result" for n, (name, p) in enumerate(players) if [*p] == ["result"]}:
        amounts = totals.amounts_of(table, list(scores.values()))
        checked = (
            is_total & amounts.any(axis=1) & ~arrays.matches(columns[0], "^(average|avg|mean)")
        )
        problems += totals.check_totals(
            origin.file, table.lines, amounts, is_total, checked, [*scores]
        )
        timed = np.any([is_sum, *(arrays.matches(columns[i], r"\d:\d\d") for i in ignored)], axis=0)
        is_sum = totals.unnamed_totals(table, amounts, is_total | timed, is_total)
        # Among labelled deals, a row with no label that adds them up is their total.
        is_total |= is_sum & ("deal" in shared) & ~table.filled("deal")
    kept = np.flatnonzero(~drop & ~is_total)
    table = table.select(kept)
    table = _label(table, table.filled(*own), is_sum[kept], counts)
    return _one_row_per_player(table, players), ignored


def _find_labels(layout: Layout, columns: list[pa.Array], shared: dict[str, int]) -> None:
    """A first column holds the labels if it has no header, or counts 1, 2, 3 beside whole deals."""
    used = [i for i in sorted(layout.others) if arrays.lengths(columns[i]).any()]
    if "deal" not in shared and used:
        rows = np.flatnonzero(arrays.matches(columns[used[0]], r"^\d+(\.0)?$"))[:3]
        counts = [
            cell.removesuffix(".0") for cell in arrays.take(columns[used[0]], rows).to_pylist()
        ]
        beside = [columns[index][row].as_py() for row in rows[:1] for index in used[1:]]
        counting = counts == ["1", "2", "3"][: len(counts)] and is_whole_deal(beside)
        if counting or not layout.header[used[0]].strip():
            shared["deal"] = used[0]


def _find_players(
    origin: Origin, layout: Layout, columns: list[pa.Array], shared: dict[str, int]
) -> tuple[list[tuple[str, _Player]], list[int]]:
    others = [index for index in sorted(layout.others) if index not in shared.values()]
    unguarded = trimmed(arrays.strings(layout.header), guarded=True).to_pylist()
    titles = {index: clean(unguarded[index]) for index in others}
    splits = {index: split for index in others if (split := split_title(titles[index]))}
    if max(Counter(field for _, field in splits.values()).values(), default=0) < 2:
        splits = {}
    owners = {player_key(owner) for owner, _ in splits.values()}
    players: dict[str, tuple[str, _Player]] = {}
    ignored = []
    for index in others:
        owner, field = splits.get(index) or (titles[index], _holds(columns[index]))
        if index not in splits and player_key(owner) in owners:
            has_result = any(
                player_key(o) == player_key(owner) and f == "result" for o, f in splits.values()
            )
            field = "player" if not field or (field == "result" and has_result) else field
        elif index not in splits and (owners or is_remark(owner) or is_row_total(owner)):
            field = None
        if not owner or not field:
            ignored.append(index)
        elif (
            players.setdefault(player_key(owner), (owner, {}))[1].setdefault(field, index) != index
        ):
            cause = f"there are two columns for {quoted(titles[index])}"
            raise UnreadableFile(origin.file, cause, "give each player a name of their own")
    if len(players) < 2:
        fix = "give each player a column, or have the columns deal and player"
        raise UnreadableFile(origin.file, "the table has no columns for two players", fix)
    if set(players) <= set(_COMPASS):
        return [players[key] for key in _COMPASS if key in players], ignored
    return list(players.values()), ignored


def _holds(column: pa.Array) -> str | None:
    """What a column's cells are: hands, results, or neither."""
    filled = np.flatnonzero(~arrays.matches(column, _SAT_OUT))
    sample = arrays.take(column, filled[:50]).to_pylist()
    hands = sum(map(is_hand, sample))
    amounts = sum(looks_like_amount(cell) and not is_hand(cell) for cell in sample)
    if hands > amounts:
        return "cards"
    errors = sum(cell.startswith("#") for cell in sample)
    return "result" if 3 * (amounts + errors) >= len(sample) else None


def _label(table: Rows, is_deal: Mask, is_sum: Mask, counts: Counts) -> Rows:
    """Give every deal a label. One without, or one that adds up the others, is in doubt."""
    count = len(table.lines)
    faults = table.cells[FAULT].to_pylist() if FAULT in table.cells else [""] * count
    for row in np.flatnonzero(is_sum).tolist():
        faults[row] = "this row is the sum of those above; call it Total, or number the deals"
    if "deal" in table.cells:
        labels = table.cells["deal"].to_pylist()
        for row in np.flatnonzero(is_deal & ~table.filled("deal")).tolist():
            labels[row], faults[row] = f"on line {table.lines[row]}", "it has no label; give it one"
    else:
        places = [
            Words.of(table.cells[name]).mapped(same_day_key if name == "date" else session_key)
            for name in KEY_COLUMNS
            if name in table.cells
        ]
        labels, place = [], ("",) * len(places)
        for row in range(count):
            place = tuple(
                cells.at(row) or above for cells, above in zip(places, place, strict=True)
            )
            counts[place] += int(is_deal[row])
            labels.append(str(counts[place]))
    made = {"deal": arrays.strings(labels), FAULT: arrays.strings(faults)}
    return Rows(table.cells | made, table.lines)


def _one_row_per_player(table: Rows, players: list[tuple[str, _Player]]) -> Rows:
    """Each deal gives a row for what is shared, and then one for each player who has a cell."""
    count = len(table.lines)
    blank = arrays.repeated("", count)
    shared = {name: cells for name, cells in table.cells.items() if not name[0].isdigit()}
    parts, present = [shared], [np.arange(count)]
    for number, (name, fields) in enumerate(players):
        cells = {field: table.cells[f"{number} {field}"] for field in fields}
        if "cards" in cells and not {*ROWS, "put_in"} & set(cells):
            cells |= _split_hands(cells["cards"])
        plays = np.any(
            [~arrays.matches(c, _SAT_OUT) for f, c in cells.items() if f != "player"], axis=0
        )
        named = cells.get("player", blank)
        cells["player"] = arrays.choose(
            arrays.lengths(named) > 0, named, arrays.repeated(name, count)
        )
        parts.append(cells | {"deal": shared["deal"]})
        present.append(np.flatnonzero(plays if len(fields) > 1 or "player" not in fields else []))
    row = np.concatenate(present)
    order = np.argsort(row, kind="stable")
    source = np.concatenate([part * count + rows for part, rows in enumerate(present)])[order]
    names = {name for part in parts for name in part}
    stacked = {n: pa.concat_arrays([part.get(n, blank) for part in parts]) for n in sorted(names)}
    return Rows({n: arrays.take(c, source) for n, c in stacked.items()}, table.lines[row[order]])


def _split_hands(cells: pa.Array) -> dict[str, pa.Array]:
    """A Telesina cell is spelled as a player's line in the notebook."""
    if not arrays.matches(cells, r"in\b|fold|muck|stack").any():
        return {}

    def split(cell: str) -> Mapping[str, str]:
        with suppress(InvalidValue):
            return split_player_line(cell)
        return {"cards": cell}

    parts = [split(cell) for cell in cells.to_pylist()]
    names = ("cards", "put_in", "stack", "status")
    return {name: arrays.strings([each.get(name, "") for each in parts]) for name in names}
